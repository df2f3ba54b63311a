"""On a halal menu, an unmarked 肉 is lamb or beef. Notice such a menu before printing "pork" on it."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ...lexicon import Part, animals_named, animals_stated, normalise
from ..evidence import Evidence
from ..results import Outcome

_HALAL = re.compile("清真|halal|穆斯林|回民|回族|维吾尔|抓饭|馕", re.IGNORECASE)
_PORK_OUTRIGHT = re.compile("[猪豚叉腊]|五花|肥肠|排骨|培根|火腿|回锅|扣肉|红烧肉|东坡|蹄|肘|咕噜")
_LAMB_OR_BEEF_DISHES = 8


def _is_unmarked_pork(parts: Iterable[Part]) -> bool:
    pork = [part for part in parts if "pork" in part.term.implies]
    return bool(pork) and not any(
        _PORK_OUTRIGHT.search(part.text) or part.term.from_glossary for part in pork
    )


def seems_porkless(menu: Iterable[Evidence]) -> bool:
    """The menu never names pork outright, and either has halal words or is full of lamb and beef."""
    dishes = list(menu)
    if any(
        "pork" in p.term.implies and _PORK_OUTRIGHT.search(p.text) for e in dishes for p in e.reading.parts
    ):
        return False
    red_meat = sum(not animals_stated(e.reading.parts).isdisjoint(("lamb", "beef")) for e in dishes)
    return red_meat >= _LAMB_OR_BEEF_DISHES or any(_HALAL.search(normalise(e.dish.source)) for e in dishes)


def doubting_pork(outcome: Outcome, evidence: Evidence, porkless_menu: bool) -> Outcome:
    """The outcome, sent for review if its pork rests only on a custom that may not hold here."""
    if outcome.engine == "memory" or not outcome.translation or not _is_unmarked_pork(evidence.reading.parts):
        return outcome
    section = normalise(evidence.dish.section or "")
    other_meat = re.search("[牛羊]", section) and not re.search("[猪鸡鸭]", section)
    suspect = porkless_menu or other_meat or _HALAL.search(normalise(evidence.dish.source) + section)
    if not suspect or "pork" in evidence.kitchen_animals or "pork" not in animals_named(outcome.translation):
        return outcome
    note = "The name does not say which meat it is. That usually means pork, but here it may be lamb or beef."
    neutral = (
        outcome.translation.replace("Pork", "Meat") if outcome.engine == "offline" else outcome.translation
    )
    return replace(outcome, translation=neutral, notes=(*outcome.notes, note))
