"""A language with its script, and text put into that script."""

from dataclasses import dataclass
from functools import cache

import regex
from opencc import OpenCC

from ..documents.files import CHINESE_ENCODINGS
from .settings import find_language

_UNICODE_SCRIPTS = {
    "Hans": ("Han",),
    "Hant": ("Han",),
    "Jpan": ("Han", "Hiragana", "Katakana"),
    "Kore": ("Hangul", "Han"),
}
_WINDOWS_ENCODINGS = {
    "Jpan": "cp932", "Kore": "cp949", "Cyrl": "cp1251", "Grek": "cp1253", "Hebr": "cp1255", "Arab": "cp1256",
    "Thai": "cp874", "tr": "cp1254", "vi": "cp1258", **dict.fromkeys("pl cs sk hu sl hr ro".split(), "cp1250"),
    **dict.fromkeys(("lt", "lv", "et"), "cp1257"),
}  # fmt: skip
_WITHOUT_SPACES = ("Hans", "Hant", "Jpan")
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
"""For a `regex` class: scripts in which a name can touch the next word. Korean joins its particles on."""


@dataclass(frozen=True)
class Language:
    tag: str
    name: str
    code: str
    script: str
    territory: str | None

    @property
    def locale(self) -> str:
        return self.tag.replace("-", "_")

    @property
    def space(self) -> str:
        """What stands between two sentences."""
        return "" if self.script in _WITHOUT_SPACES else " "

    @property
    def encodings(self) -> tuple[str, ...]:
        """Those in which Windows saves it, besides Unicode's."""
        if self.code == "zh":
            return CHINESE_ENCODINGS
        return (_WINDOWS_ENCODINGS.get(self.code) or _WINDOWS_ENCODINGS.get(self.script, "cp1252"),)

    @property
    def capitalises_nouns(self) -> bool:
        return self.code in ("de", "lb")

    def writes(self, text: str) -> bool:
        """Whether any letter of the text is in this language's script."""
        return _letters(self.script).search(text) is not None

    def in_script(self, text: str) -> str:
        """Chinese as this language writes it, Simplified or Traditional; any other text unchanged."""
        if self.code != "zh" or text.isascii():
            return text
        traditional = "s2hk" if self.territory in ("HK", "MO") else "s2tw"
        return _opencc("t2s" if self.script == "Hans" else traditional).convert(text)


@cache
def _opencc(conversion: str) -> OpenCC:
    return OpenCC(conversion)


@cache
def _letters(script: str) -> regex.Pattern[str]:
    return regex.compile("|".join(rf"\p{{{name}}}" for name in _UNICODE_SCRIPTS.get(script, (script,))))


@cache
def usual_script(code: str) -> str:
    from babel.core import get_global

    return get_global("likely_subtags").get(code, "und_Latn").split("_")[1]


@cache
def language(wanted: str) -> Language:
    from babel.core import parse_locale

    tag, name = find_language(wanted)
    code, territory, script = parse_locale(tag, "-")[:3]
    return Language(tag, name, code, script or usual_script(code), territory)
