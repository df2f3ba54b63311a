"""Has a translation changed, added or dropped an animal?"""

import re
from collections.abc import Iterator

from ...lexicon import ANIMAL_ROLES, ANIMALS, INGREDIENTS, MEATS, SEAFOOD, Part, animals_named, animals_stated
from ...lexicon.patterns import plural
from ...lexicon.synonyms import stems
from ..evidence import Evidence
from .doubts import needs_explaining

# The characters that name an animal outright. 排骨 and 肥肠 are pork only by custom.
_CHARACTERS = {
    "pork": "猪豚肉叉",
    "beef": "牛",
    "lamb": "羊",
    "chicken": "鸡",
    "duck": "鸭",
    "goose": "鹅",
    "pigeon": "鸽",
    "quail": "鹌",
    "turkey": "鸡",
    "rabbit": "兔",
    "frog": "蛙鸡",
    "game": "驴鹿蛇狗马",
    "fish": "鱼",
    "prawn": "虾",
    "crab": "蟹",
    "lobster": "虾",
    "squid": "鱿",
    "shellfish": "贝鲍蚝螺",
}
_ANY_MEAT = re.compile(r"\bmeat ?(?:ball|sauce|loaf|floss|patt)|\bminced? meat|\bmince\b", re.IGNORECASE)
_CUTS = stems("shredded sliced diced minced dried roast")


def _owed(part: Part, translation: str) -> frozenset[str]:
    """The animals of this part that a translation must name."""
    english, stated = plural(part.term.english), animals_stated([part])
    if (
        part.role in ANIMAL_ROLES
        and (own_words := stems(english) - _CUTS)
        and own_words <= stems(translation)
    ):
        return frozenset()
    if part.role == "seafood":
        return animals_named(english) or stated
    if part.role in ("meat", "dish", "staple"):
        return frozenset(animal for animal in stated if set(_CHARACTERS.get(animal, "")) & set(part.text))
    return frozenset()


def _is_vegetarian(evidence: Evidence) -> bool:
    return any(
        part.role == "style" and part.term.english.startswith(("vegetarian", "vegan"))
        for part in evidence.reading.parts
    )


def _allowed(evidence: Evidence) -> frozenset[str]:
    parts = evidence.reading.parts
    stated = animals_stated(parts)
    if _is_vegetarian(evidence):
        return animals_named(evidence.reading.english)
    # A name that hides its contents is sent for review anyway; it cannot show that a meat was added.
    if not stated and not evidence.kitchen_says and needs_explaining(evidence.reading):
        return ANIMALS
    # Dumplings are usually pork, but not once the name says beef, or names only vegetables.
    filled_otherwise = stated & (MEATS - {"pork"}) or (
        not stated and any(p.role in INGREDIENTS for p in parts)
    )
    usual = (part for part in parts if part.role != "staple" or not filled_otherwise)
    tags = ANIMALS.intersection(tag.rstrip("?") for part in usual for tag in part.term.implies)
    allowed = stated.union(
        tags, evidence.kitchen_animals, *(animals_named(plural(p.term.english)) for p in parts)
    )
    if "seafood" in allowed:
        return allowed | SEAFOOD
    return allowed | {"seafood"} if allowed & SEAFOOD else allowed


def meat_complaints(evidence: Evidence, translation: str) -> Iterator[str]:
    named = animals_named(translation)
    added = named - _allowed(evidence)
    dropped = frozenset[str]().union(*(_owed(part, translation) for part in evidence.reading.parts)) - named
    if _is_vegetarian(evidence):
        dropped = frozenset[str]()
    if named & SEAFOOD:
        dropped -= {"seafood"}
    if _ANY_MEAT.search(translation) or named & evidence.kitchen_animals & MEATS:
        dropped -= {"pork"}
    was, now = " and ".join(sorted(dropped)), " and ".join(sorted(added))
    if added and dropped:
        yield f"The Chinese name has {was}, but the translation has {now}."
    elif added:
        yield f"The translation adds {now}, which the Chinese name does not state."
    elif dropped:
        yield f"The translation leaves out the {was}."
