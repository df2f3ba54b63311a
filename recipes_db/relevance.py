"""Whether a recipe may speak for a dish. A wrong recipe does more harm than none."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..lexicon import ANIMALS, INGREDIENTS, Part, animals_stated, normalise, parse
from .ingredients import ingredient_names
from .names import FOODS, exact_key
from .records import Entry

_MEATLESS = re.compile("(?<![荤色要元])[素斋齋]|[无無]肉")


class Reading(NamedTuple):
    """What the lexicon makes of a name: the animals that it states, and those it states or implies."""

    parts: list[Part]
    stated: frozenset[str]
    possible: frozenset[str]


@lru_cache(maxsize=8192)
def _read(name: str) -> Reading:
    parts = parse(name)
    implied = ANIMALS.intersection(tag.rstrip("?") for part in parts for tag in part.term.implies)
    return Reading(parts, animals_stated(parts), implied)


def _animals_listed(entry: Entry) -> Iterator[frozenset[str]]:
    """The animals of each ingredient that is one."""
    for line in entry.ingredients.splitlines():
        for name in ingredient_names(line):
            if animals := _read(name).stated:
                yield animals


def title_fits(name: str, title: str) -> bool:
    """Whether the title keeps to the dish's meat: 鱼香肉丝（鸡肉版） and 鱼香肉丝（素） do not."""
    if title == name:
        return True
    dish = _read(name)
    made_meatless = dish.stated and _MEATLESS.search(title) and not _MEATLESS.search(name)
    return not made_meatless and _read(title).stated <= dish.possible


def ingredients_fit(name: str, entry: Entry) -> bool:
    """False if the dish states a meat and the recipe lists only others."""
    dish = _read(name)
    if not dish.stated:
        return True
    fits = True
    for animals in _animals_listed(entry):
        if animals & dish.possible:
            return True
        fits = False
    return fits


def adds_no_meat(name: str, entry: Entry) -> bool:
    """The stricter test for another dish's recipe. A name that says nothing of its food rules out nothing."""
    dish = _read(name)
    if not dish.possible and not any(part.role in FOODS for part in dish.parts):
        return True
    return all(animals <= dish.possible for animals in _animals_listed(entry))


def label_fits(entry: Entry) -> bool:
    """Corpora file 鱼香肉丝包子 under 鱼香肉丝, but the last food in a name says what the dish is."""
    _, found, rest = normalise(entry.name).casefold().partition(exact_key(entry.dish))
    following = re.match(r"\w*", rest) if found else None
    return not following or not any(
        part.role in FOODS or part.role == "cut" for part in _read(following[0]).parts
    )


def has_span(key: str, span: str) -> bool:
    """Whether the span is in the name as a word: 鲈鱼香菇 has no 鱼香."""
    start = key.find(span)
    if start < 0:
        return False
    end = start + len(span)
    touched = [part for part in _read(key).parts if part.start < end and start < part.end]
    if len(touched) == 1 and touched[0].role not in INGREDIENTS:
        return True
    first, last = touched[0], touched[-1]
    return (first.start == start or first.role == "unknown") and (
        last.end == end or last.role == "unknown" or first is last
    )
