"""Has a translation changed, added or dropped an animal?"""

import re
from collections.abc import Iterator

from ...lexicon import ANIMALS, MEATS, SEAFOOD, Part, animals_named, animals_stated
from ...lexicon.patterns import plural
from ...lexicon.synonyms import stems
from ..evidence import Evidence

# Characters that name an animal outright. 排骨 and 肥肠 are pork only by custom.
_NAMES_AN_ANIMAL = re.compile("[猪豚牛羊鸡鸭鹅鸽兔蛙驴鹿鱼虾蟹鱿贝鲍蚝]|肉(?![桂蔻])")
_ANY_MEAT = re.compile(r"\bmeat|\bmince\b", re.IGNORECASE)


def _required(parts: tuple[Part, ...], translation: str) -> frozenset[str]:
    def is_owed(part: Part) -> bool:
        if part.role in ("meat", "seafood"):
            # "Sea cucumber" or "fish maw" is enough, whatever the animal is called.
            own_words = stems(plural(part.term.english)) - stems("shredded sliced diced minced dried roast")
            return not (own_words and own_words <= stems(translation)) and (
                part.role == "seafood" or _NAMES_AN_ANIMAL.search(part.text) is not None
            )
        return part.role in ("dish", "staple") and _NAMES_AN_ANIMAL.search(part.text) is not None

    return animals_stated([part for part in parts if is_owed(part)])


def _allowed(evidence: Evidence) -> frozenset[str]:
    parts = evidence.reading.parts
    stated = animals_stated(list(parts))
    usual = ANIMALS.intersection(tag.rstrip("?") for part in parts for tag in part.term.implies)
    in_words = (animals_named(plural(part.term.english)) for part in parts)
    allowed = stated.union(usual, evidence.kitchen_animals, *in_words)
    if any(part.text in ("素", "斋") for part in parts):
        return stated
    return allowed | (SEAFOOD if "seafood" in allowed else {"seafood"} if allowed & SEAFOOD else set())


def meat_complaints(evidence: Evidence, translation: str) -> Iterator[str]:
    named = animals_named(translation)
    added = named - _allowed(evidence)
    dropped = _required(evidence.reading.parts, translation) - named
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
