"""Take the answers out of a model's reply, and leave anything that is not plainly an answer."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...documents.cells import printable
from ..workspace import dish_key
from .request import EQUIVALENTS

_TAG = "think|thinking|thought|reasoning|reflection|analysis|scratchpad"
_REASONING_END = re.compile(rf"</[\w:]*(?:{_TAG})>|\[/THINK\]|<\|channel\|>final|◁/think▷", re.IGNORECASE)
_REASONING_START = re.compile(
    rf"<[\w:]*(?:{_TAG})\b[^<>]*>|\[THINK\]|<\|channel\|>analysis|◁think▷", re.IGNORECASE
)
_NOT_AN_ANSWER = re.compile(
    r"^\W*$|<[^<>]*>|^(?:string|translation|menu name|n/?a|null|none|unknown|error|undefined|todo|tbd)\W*$"
    r"|^(?:i'm |i am |we're )?sorry\b|\bi (?:cannot|can't|can not|won't|apologi[sz]e|am unable|don't know)\b"
    r"|\bi'm (?:unable|not able|afraid)\b|\bas an ai\b|\b(?:unable to|cannot|can't) (?:be )?(?:translat|assist|help)"
    r"|\bi must\b|\bdeclin|\bblocked\b|\bpolic(?:y|ies)\b|\b(?:fuck|shit|bitch|cunt)"
    r"|抱歉|无法翻译|übersetz|entschuldig|tut mir leid|\btradu[icz]|désolé|lo siento|mi dispiace|翻訳|번역|перев[ео]",
    re.IGNORECASE,
)
_DECODER = json.JSONDecoder(strict=False)


class UnusableReply(Exception):
    """The message says why, for the dish's notes."""


@dataclass(frozen=True)
class Answer:
    translation: str
    description: str | None = None
    doubt: str | None = None
    explanation: str | None = None
    candidates: Mapping[str, str] = field(default_factory=dict)
    choice: str | None = None
    sent: Mapping[str, object] = field(default_factory=dict)
    effort: Sequence[float] = (0, 0, 0)
    """This dish's share of its request's input tokens, output tokens and seconds."""
    from_batch: bool = False


def without_reasoning(text: str) -> str:
    """What follows the last thought that ends, up to any thought that never does."""
    return _REASONING_START.split(_REASONING_END.split(text)[-1])[0]


def json_values(text: str, opening: str) -> Iterator[object]:
    """Every JSON value that starts with the pattern, whatever surrounds it and even if that is cut off."""
    for match in re.finditer(opening, text):
        try:
            yield _DECODER.raw_decode(text, match.start())[0]
        except (ValueError, RecursionError):
            continue


def clean(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    return " ".join(printable(value).split()) or None


def _name(value: object) -> str | None:
    name = clean(value)
    return None if name is None or _NOT_AN_ANSWER.search(name.replace("’", "'")) else name


def _answer(fields: Mapping[str, object], shape: str) -> Answer | None:
    if shape == "equivalents":
        candidates = {kind: name for kind in EQUIVALENTS if (name := _name(fields.get(kind)))}
        chosen = (clean(fields.get("choice")) or "").lower()
        choice = next(
            (k for k, name in candidates.items() if chosen in (k, f"{k} equivalent", name.lower())), None
        )
        if choice is None or len(candidates) < len(EQUIVALENTS):
            return None
        return Answer(candidates[choice], candidates=candidates, choice=choice)
    translation = _name(fields.get("translation"))
    return Answer(translation, explanation=clean(fields.get("explanation"))) if translation else None


def _objects(text: str) -> Iterator[dict[str, object]]:
    return (value for value in json_values(without_reasoning(text), r"\{\s*\"") if isinstance(value, dict))


def read_answer(text: str, shape: str) -> Answer:
    """The answer about one dish."""
    answers = [answer for fields in _objects(text) if (answer := _answer(fields, shape))]
    if len({answer.translation for answer in answers}) > 1:
        raise UnusableReply("The model gave conflicting answers.")
    if not answers:
        raise UnusableReply(why_no_answer(text))
    return answers[-1]


def read_sentence(text: str) -> str:
    """A sentence, unlike a dish's name, may well say "sorry"."""
    found = {sentence for fields in _objects(text) if (sentence := clean(fields.get("translation")))}
    if len(found := found - {"<translation>"}) != 1:
        raise UnusableReply("The model gave conflicting answers." if found else why_no_answer(text))
    return found.pop()


def read_spans(text: str) -> list[str]:
    for fields in reversed(list(_objects(text))):
        if isinstance(spans := fields.get("spans"), list):
            return [span for span in spans if isinstance(span, str)]
    raise UnusableReply(why_no_answer(text))


def _rows(text: str) -> Iterator[list[Any]]:
    """Arrays as asked for, or the flat objects that a model with no schema may give instead."""
    for value in json_values(text, r"[\[{]\s*\""):
        row = (
            list(value.values() if isinstance(value, dict) else value)
            if isinstance(value, dict | list)
            else []
        )
        while len(row) > 2 and row[-1] in ("", None):
            row.pop()
        yield row


def read_pack(text: str, names: Sequence[str], describe: bool) -> dict[str, Answer]:
    """The answers that carry one of these names exactly. A name answered in two ways gets neither."""
    asked = {dish_key(name): name for name in names}
    found: dict[str, list[Answer]] = {}
    for row in _rows(without_reasoning(text)):
        if not 2 <= len(row) <= 3 + describe or not isinstance(row[0], str):
            continue
        name, translation, *extras = (
            asked.get(dish_key(row[0])),
            _name(row[1]),
            *map(clean, row[2:]),
            None,
            None,
        )
        runs_into_next = any(
            isinstance(cell, str) and dish_key(cell) in asked.keys() - {dish_key(row[0])} for cell in row
        )
        if name and translation and not runs_into_next:
            description, doubt = extras[:2] if describe else (None, extras[0])
            found.setdefault(name, []).append(Answer(translation, _name(description), _name(doubt)))
    return {name: given[0] for name, given in found.items() if len({a.translation for a in given}) == 1}


def why_no_answer(text: str) -> str:
    visible = without_reasoning(text).strip()
    if not visible:
        return "The model's reply held only reasoning." if text.strip() else "The model's reply was empty."
    if "{" not in visible and _NOT_AN_ANSWER.search(visible.replace("’", "'")):
        return "The model refused."
    if visible.count("{") > visible.count("}"):
        return "The model's reply was cut off."
    return "The model's reply held no usable answer."
