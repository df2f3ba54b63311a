"""Mend a character that OCR took for one of like shape, such as 士豆 for 土豆."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from .entries import load_lexicon, read_rows
from .lattice import Part, split_terms
from .text import has_chinese, normalise

# The odds that a listed look-alike is meant, where OCR did not think of it.
_LISTED_ODDS, _LISTED_ODDS_IF_SURE, _SURE = 0.03, 0.003, 0.99
_ODDS_WEIGHT, _LEAST_GAIN = 0.45, 0.6
_LONGEST_NAME = 24


@cache
def _look_alikes() -> dict[str, str]:
    alike: dict[str, str] = {}
    for (group,) in read_rows("look_alikes.tsv"):
        for character in group:
            alike[character] = alike.get(character, "") + group.replace(character, "")
    return alike


def _oddness(parts: Sequence[Part]) -> float:
    """Least for a name made of few, long, known words."""
    return sum(
        2.5 * len(part.text) if part.role == "unknown" else 1.4 if len(part.text) == 1 else 1.0
        for part in parts
    )


def _mendings(name: str, guesses: Sequence[Mapping[str, float]]) -> Iterator[tuple[float, int, str]]:
    lexicon = load_lexicon()
    before = _oddness(split_terms(name, lexicon))
    for at, (character, odds) in enumerate(zip(name, guesses, strict=True)):
        listed = _LISTED_ODDS_IF_SURE if odds.get(character, 0) > _SURE else _LISTED_ODDS
        rivals = dict.fromkeys(_look_alikes().get(character, ""), listed) if odds else {}
        rivals |= {rival: max(own, rivals.get(rival, 0)) for rival, own in odds.items()}
        for rival, rival_odds in rivals.items():
            if has_chinese(rival) and normalise(rival) != normalise(character) and has_chinese(character):
                parts = split_terms(name[:at] + rival + name[at + 1 :], lexicon)
                word = next(part for part in parts if part.start <= at < part.end)
                if len(word.text) > 1 and word.role != "unknown":
                    reluctance = _ODDS_WEIGHT * math.log(odds[character] / rival_odds)
                    yield before - _oddness(parts) - reluctance, at, rival


def mend_look_alikes(name: str, guesses: Sequence[Mapping[str, float]]) -> str:
    """The name, with characters replaced where that makes a known word and OCR's odds allow it.

    `guesses` has, for each character, the odds of it and of its rivals; none, for one that is certain.
    """
    remaining = list(guesses)
    while len(name) <= _LONGEST_NAME:
        gain, at, rival = max(_mendings(name, remaining), default=(0.0, 0, ""))
        if gain < _LEAST_GAIN:
            break
        name, remaining[at] = name[:at] + rival + name[at + 1 :], {}
    return name
