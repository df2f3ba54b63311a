"""Chinese text: one spelling for look-up, and pinyin for people."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any, cast

from opencc import OpenCC

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAN_RUN = re.compile(f"[{HAN}]+")

# Variant and Japanese forms that menus use and OpenCC's Traditional table leaves alone.
_VARIANTS = str.maketrans("菓蕃麺焼塩鶏豊氷腳", "果番面烧盐鸡丰冰脚")
_COMPATIBILITY_FORM = re.compile("[\u00a0\u2000-\u200a\u2e80-\u2fdf\u3000\uf900-\ufaff\ufe30-\uffef]")
# Unicode gives these radicals no plain form, as it does the traditional ones.
_SIMPLIFIED_RADICALS = str.maketrans(
    "⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⺠",
    "西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟民",
)
_SHARED_GLYPH = re.compile("[\u2e80-\u2fdf\uf900-\ufb06]")


@cache
def _converter() -> OpenCC:
    return OpenCC("t2s")


def _fold(match: re.Match[str]) -> str:
    folded = unicodedata.normalize("NFKC", match[0])
    return folded if len(folded) == 1 else match[0]


def normalise(text: str) -> str:
    """Simplified characters and ASCII-width punctuation, with every character still at its offset."""
    text = _COMPATIBILITY_FORM.sub(_fold, text)
    return HAN_RUN.sub(lambda run: _simplify(run[0]), text)


@lru_cache(maxsize=16_384)
def _simplify(run: str) -> str:
    return _converter().convert(run).translate(_VARIANTS)


def without_radicals(text: str) -> str:
    """PDFs often give 鱼 and 面 as the radicals of the same shape, and fi as its ligature."""
    plain = text.translate(_SIMPLIFIED_RADICALS)
    return _SHARED_GLYPH.sub(lambda found: unicodedata.normalize("NFKC", found[0]), plain)


def is_traditional(text: str) -> bool:
    """Whether it is written in Traditional characters, and does not just have one or two."""
    chinese = "".join(HAN_RUN.findall(text))
    return sum(own != simple for own, simple in zip(chinese, normalise(chinese), strict=True)) * 12 > len(
        chinese
    )


def dish_key(text: str | None) -> str:
    """The same for a name in either script, and in any case, width or spacing."""
    return "".join(normalise(text or "").casefold().split())


def has_chinese(text: str) -> bool:
    return HAN_RUN.search(text) is not None


# Kitchen readings of characters that pypinyin reads otherwise when it does not know the word.
_KITCHEN_READINGS = {"干": "gān", "肚": "dǔ", "参": "shēn", "仔": "zǎi", "茄": "qié", "什": "shí", "扒": "pá"}
# It has no reading at all for these.
_KITCHEN_READINGS |= {"𦟌": "zhǎn", "𪮶": "lài", "䲝": "chāng", "𫊻": "xún"}


@lru_cache(maxsize=16_384)
def _syllables(run: str, tones: bool) -> str:
    from pypinyin import Style, lazy_pinyin
    from pypinyin.contrib.tone_convert import to_normal

    readings = lazy_pinyin(run, style=Style.TONE, errors=cast(Any, list))
    readings = [
        reading if run[at : at + 2] in ("雪茄", "什么") else _KITCHEN_READINGS.get(character, reading)
        for at, (character, reading) in enumerate(zip(run, readings, strict=True))
    ]
    return " ".join(readings if tones else (to_normal(reading, v_to_u=True) for reading in readings))


def pinyin(text: str, *, tones: bool = True) -> str:
    """The text with its Chinese spelt out, a space between syllables."""
    spelt = HAN_RUN.sub(lambda run: f" {_syllables(run[0], tones)} ", normalise(text))
    return re.sub(r"(?<=[(\[/]) | (?=[)\]/,;:、。])", "", " ".join(spelt.split()))
