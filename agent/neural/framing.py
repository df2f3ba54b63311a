"""How each family of models is told its languages, and how KG-MT's names are appended to a sentence."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...documents import InputError
from ..languages import Language, language, usual_script
from .tokeniser import END, Tokeniser

KG, ARROW = "[KG]", "→"
_TAG = re.compile(r"([a-z]{3})_([A-Z][a-z]{3})|__([a-z]{2,3})__|([a-z]{2})_[A-Z]{2}")
_TAGGED, _PROMPTED = ("m2m_100", "mbart"), ("t5", "mt5")
_SAME_LANGUAGE = {"no": "nb"}


def check_family(name: str, config: Mapping[str, Any]) -> None:
    if config.get("model_type") not in (*_TAGGED, *_PROMPTED):
        raise InputError(
            f"{name} is a {config.get('model_type')} model; give one of the NLLB, M2M-100, mBART-50 or T5 families."
        )


def as_model_writes(wanted: Language) -> Language:
    """NLLB cuts Traditional Chinese short and the others lack it, so Chinese goes through Simplified."""
    return language("zh") if wanted.code == "zh" else wanted


def _tag_for(wanted: Language, special: Iterable[str]) -> str | None:
    from babel.core import get_global

    def standard(code: str) -> str:
        code = get_global("language_aliases").get(code, code).partition("_")[0]
        return _SAME_LANGUAGE.get(code, code)

    for tag in filter(None, map(_TAG.fullmatch, sorted(special))):
        code = standard(tag[1] or tag[3] or tag[4])
        script = {"Hang": "Kore"}.get(tag[2], tag[2]) or usual_script(code)
        if (code, script) == (standard(wanted.code), wanted.script):
            return tag[0]
    return None


def _t5_task(source: Language, target: Language) -> str:
    return f"translation_{source.code}_to_{target.code}"


def teach_pair(config: Any, source: Language, target: Language) -> None:
    """A T5 knows the pairs that its config lists, and training adds to them."""
    if config.model_type in _PROMPTED:
        prefix = f"translate {language(source.code).name} to {language(target.code).name}: "
        config.task_specific_params = {
            _t5_task(source, target): {"prefix": prefix},
            **(getattr(config, "task_specific_params", None) or {}),
        }


@dataclass(frozen=True)
class Framing:
    tokeniser: Tokeniser
    before_source: tuple[str, ...]
    before_target: tuple[str, ...]
    """The first token, which generation must force."""

    @classmethod
    def of(
        cls, name: str, config: Mapping[str, Any], tokeniser: Tokeniser, source: Language, target: Language
    ) -> "Framing":
        if config["model_type"] in _TAGGED:
            tags = [_tag_for(as_model_writes(wanted), tokeniser.special) for wanted in (source, target)]
            if tags[0] and tags[1]:
                return cls(tokeniser, (tags[0],), (tags[1],))
            lacking = target if tags[0] else source
            raise InputError(
                f"{name} does not know {lacking.name}; choose another model with --nmt or --model."
            )
        tasks = config.get("task_specific_params") or {}
        if task := tasks.get(_t5_task(source, target)):
            return cls(tokeniser, tuple(tokeniser.tokens(task["prefix"].strip())), ())
        pairs = [" ".join(task.split("_")[1:]) for task in tasks if task.startswith("translation_")]
        raise InputError(
            f"{name} cannot translate {source.name} to {target.name}; its pairs are: {', '.join(pairs) or 'none'}."
        )

    def source(self, text: str, names: Sequence[tuple[str, str]] = ()) -> list[str]:
        cut = self.tokeniser.tokens
        tokens = [*self.before_source, *cut(text), *([KG] if names else [])]
        for at, (here, there) in enumerate(names, 1):
            tokens += [*cut(here), ARROW, *cut(there + "," * (at < len(names)))]
        return [*tokens, END]

    def target(self, text: str) -> list[str]:
        return [*self.before_target, *self.tokeniser.tokens(text), END]
