"""Whether a recipe may speak for a dish. A wrong recipe does more harm than none."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ..lexicon import ANIMALS, SEAFOOD, Part, animals_stated, normalise, parse
from .ingredients import listed_names
from .names import FOODS, exact_key
from .records import Entry, lines_of

_MEATLESS = re.compile("(?<![荤色要元酵])[素斋]|(?:无|没有|不放)肉")
# Parsing a recipe's steps would take longer than the whole search; these find the meat that lists omit.
_MEAT_IN_STEPS = re.compile(
    "[猪牛羊鸡鸭鹅鱼虾蟹]肉|五花肉|(?<![牛羊鸡鸭鹅鱼虾蟹果])肉[末沫丝片丁馅]|火腿|培根|腊[肉肠]|排骨|虾仁"
)


class Reading(NamedTuple):
    """What the lexicon makes of a name: the animals that it states, and all that it leaves possible."""

    parts: list[Part]
    stated: frozenset[str]
    possible: frozenset[str]
    meatless: bool

    @property
    def foods(self) -> set[str]:
        return {part.text for part in self.parts if part.role in FOODS}


@lru_cache(maxsize=8192)
def _read(name: str) -> Reading:
    parts = parse(name)
    stated, meatless = animals_stated(parts), _MEATLESS.search(normalise(name)) is not None
    possible = ANIMALS.intersection(tag.rstrip("?") for part in parts for tag in part.term.implies)
    return Reading(parts, stated, possible | SEAFOOD if "seafood" in stated else possible, meatless)


def _animals(foods: Iterable[str]) -> Iterator[frozenset[str]]:
    """The animals of each food that has any."""
    return filter(None, (_read(food).stated for food in foods))


def _listed(entry: Entry) -> Iterator[str]:
    return listed_names(lines_of(entry.ingredients), lines_of(entry.instructions))


def title_fits(name: str, title: str) -> bool:
    """Whether the title keeps to the dish's meat: 鱼香肉丝（鸡肉版） and 鱼香肉丝（素） do not."""
    if title == name:
        return True
    dish, titled = _read(name), _read(title)
    if dish.meatless != titled.meatless:
        return dish.meatless and not titled.possible
    return titled.stated <= dish.possible


def ingredients_fit(name: str, entry: Entry) -> bool:
    """For a recipe under the dish's own name: false if something else stands in for the dish's meat."""
    dish = _read(name)
    if dish.meatless:
        return _read(entry.name).meatless or adds_no_meat(name, entry)
    if not dish.stated:
        return True
    other_meat = False
    for animals in _animals(_listed(entry)):
        if animals & dish.possible:
            return True
        other_meat = True
    # A list without meat may only be incomplete, unless the title offers a substitute: 豆腐版红烧肉.
    return not other_meat and _read(entry.name).foods <= dish.foods


def adds_no_meat(name: str, entry: Entry) -> bool:
    """The stricter test, for another dish's recipe: it has no animal that this dish could not have."""
    dish = _read(name)
    # Venison and dog are both "game" to the lexicon.
    allowed = frozenset() if dish.meatless else dish.possible - {"game"}
    sources = (_listed(entry), (found[0] for found in _MEAT_IN_STEPS.finditer(entry.instructions)))
    return all(animals <= allowed for foods in sources for animals in _animals(foods))


def label_fits(entry: Entry) -> bool:
    """Corpora file 鱼香肉丝包子 under 鱼香肉丝, but the last food in a name says what the dish is."""
    label, title = exact_key(entry.dish), normalise(entry.name).casefold()
    found = re.search(rf"{label}(\w+)", title)
    if not found:
        return True
    following = (part for part in _read(title[: found.end()]).parts if part.end > found.start(1))
    return not any(part.role in FOODS or part.role == "cut" for part in following)


def shares_span(name_key: str, key: str, span: str) -> bool:
    """Whether the span is a word of this other name, doing the job that it does in the dish's."""
    start = key.find(span)
    if start < 0:
        return False
    end = start + len(span)
    if name_key.endswith(span) and end < len(key) and _read(span).foods:  # 蒸蛋糕 is no 蒸蛋.
        return False
    touched = [part for part in _read(key).parts if part.start < end and start < part.end]
    if len(touched) == 1:  # 宫保鸡丁 has 宫保, but 地三鲜 has no 三鲜.
        return touched[0].start == start or touched[0].role == "unknown" or bool(_read(span).foods)
    return all(
        part.role == "unknown" or start <= part.start < part.end <= end for part in touched
    )  # 鲈鱼|香菇
