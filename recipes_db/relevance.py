"""Whether a recipe may speak for a dish. A wrong recipe does more harm than none."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ..lexicon import ANIMALS, FOODS, INGREDIENTS, SEAFOOD, Part, animals_stated, normalise, parse
from .ingredients import listed_names
from .names import exact_key
from .records import Entry, lines_of

_MEATLESS = re.compile("(?<![荤色要元酵])[素斋]|(?:无|没有|不放)肉")
# Parsing a recipe's steps would take longer than the whole search; these find the meat that lists omit.
_MEAT_IN_STEPS = re.compile(
    "[猪牛羊鸡鸭鹅鱼虾蟹]肉|五花肉|(?<![牛羊鸡鸭鹅鱼虾蟹果])肉[末沫丝片丁馅糜碎]|火腿|培根|排骨|虾仁"
    "|[腊瘦肥]肉|[腊香]肠"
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
    # Wontons are usually pork, but not once the name gives them another filling.
    filled = any(part.role in INGREDIENTS for part in parts)
    tags = (
        tag if filled and part.role != "dish" else tag.rstrip("?")
        for part in parts
        for tag in part.term.implies
    )
    possible = ANIMALS.intersection(tags)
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
    sources = (
        _listed(entry),
        (found[0] for found in _MEAT_IN_STEPS.finditer(entry.ingredients + entry.instructions)),
    )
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
    parts = _read(key).parts
    if any(part.role in ("staple", "drink") and part.text[-1] not in name_key for part in parts):
        return False  # 冰花 on dumplings says nothing of 冰花 on bird's nest.
    if _read(name_key).stated and _read(span).foods and not _read(key).stated:
        return False  # 陈皮 in a preserve says nothing of 陈皮 with beef.
    touched = [part for part in parts if part.start < end and start < part.end]
    if len(touched) > 1:  # 鲈鱼|香菇 has no 鱼香.
        return all(part.role == "unknown" or start <= part.start < part.end <= end for part in touched)
    [part] = touched
    if part.text == span:  # 水煮 is chilli broth for beef, and plain water for corn.
        return part.role in FOODS or all(
            own.term == part.term for own in _read(name_key).parts if own.text == span
        )
    # 宫保鸡丁 has 宫保, but 地三鲜 has no 三鲜, nor a plain 水煮蛋 any 水煮.
    opens_a_csi = part.start == start and part.term.level > 0 and part.role not in INGREDIENTS
    return opens_a_csi or part.role == "unknown" or bool(_read(span).foods)
