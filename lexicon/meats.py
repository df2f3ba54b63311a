"""Which animals an English dish name mentions."""

import re
from functools import cache, lru_cache

from .entries import read_rows

MEATS = frozenset(
    {
        "pork",
        "beef",
        "lamb",
        "chicken",
        "duck",
        "goose",
        "pigeon",
        "quail",
        "turkey",
        "rabbit",
        "frog",
        "game",
    }
)
SEAFOOD = frozenset({"fish", "prawn", "crab", "lobster", "squid", "shellfish", "seafood"})
ANIMALS = MEATS | SEAFOOD

_IMITATION = r"(?:vegetarian|vegan|veggie|mock|imitation|meat-free|plant-based)"


@cache
def _vocabulary() -> tuple[re.Pattern[str], dict[str, tuple[str, bool]]]:
    kinds = {
        word.strip(): (kind, strength == "default")
        for kind, strength, words in read_rows("animal_words.tsv")
        for word in words.split(",")
    }
    words = "|".join(sorted(map(re.escape, kinds), key=len, reverse=True)).replace(r"\ ", "[ -]?")
    pattern = re.compile(
        rf"\b({_IMITATION} (?:(?!with|and|in )\S+ ){{0,4}}?)?({words})(?:e?s|'s)?\b(?!-shaped)"
    )
    return pattern, {word.replace(" ", ""): kind for word, kind in kinds.items()}


@lru_cache(maxsize=16_384)
def animals_named(english: str) -> frozenset[str]:
    """The tags of the animals named. "Oyster sauce" and "mock duck" name none; "lamb ribs" is not pork."""
    pattern, kinds = _vocabulary()
    text = english.lower().replace("’", "'")
    found: set[str] = set()
    last_end = None
    for match in pattern.finditer(text):
        kind, only_by_default = kinds[re.sub("[ -]", "", match[2])]
        qualified = last_end is not None and re.fullmatch(
            r"[ -](?:(?!with|and)\w+ )?", text[last_end : match.start()]
        )
        if kind != "none" and not match[1] and not (only_by_default and qualified):
            found.add(kind)
        last_end = match.end()
    return frozenset(found)
