"""Doubt a translation's meat from what surrounds the name: the kitchen's words, the section, the menu."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ...documents import Dish
from ...lexicon import MEATS, Part, animals_named, animals_stated, normalise, parse
from ..evidence import Evidence
from ..results import Outcome

_HALAL = re.compile("清真|halal|穆斯林|回民|回族|维吾尔|抓饭|馕", re.IGNORECASE)
_VEGETARIAN = re.compile("素[菜食类斋]|[全纯]素|斋|^素$|vegetarian|vegan", re.IGNORECASE)
_PORK_OUTRIGHT = re.compile("[猪豚叉腊]|五花|肥肠|排骨|培根|火腿|回锅|扣肉|红烧肉|东坡|蹄|肘|咕噜")
_LAMB_OR_BEEF_DISHES = 8


def _names_pork_outright(parts: Iterable[Part]) -> bool:
    pork = (part for part in parts if "pork" in part.term.implies)
    return any(_PORK_OUTRIGHT.search(part.text) or part.term.from_glossary for part in pork)


def seems_porkless(menu: Iterable[Evidence]) -> bool:
    """The menu never names pork outright, and either has halal words or is full of lamb and beef."""
    dishes = list(menu)
    if any(_names_pork_outright(evidence.reading.parts) for evidence in dishes):
        return False
    red_meat = sum(not animals_stated(e.reading.parts).isdisjoint(("lamb", "beef")) for e in dishes)
    return red_meat >= _LAMB_OR_BEEF_DISHES or any(_HALAL.search(normalise(e.dish.source)) for e in dishes)


def _and(animals: Iterable[str]) -> str:
    return " and ".join(sorted(animals))


def _against_kitchen(named: frozenset[str], evidence: Evidence) -> str | None:
    if denied := named & evidence.kitchen_denies:
        return f"The translation has {_and(denied)}, which the kitchen says that the dish has not."
    meats = evidence.kitchen_animals & MEATS
    if meats and (other := named & MEATS - meats):
        return f"The translation has {_and(other)}, but the kitchen says {_and(meats)}."
    return None


def _against_section(named: frozenset[str], evidence: Evidence) -> str | None:
    name, section = normalise(evidence.dish.source), normalise(evidence.dish.section or "")
    if _VEGETARIAN.search(section) and not animals_stated(parse(section)):
        return f"The translation has {_and(named)}, but the section is vegetarian."
    if "pork" in named and "清真" in name + section:
        return "The translation has pork, but the dish is called halal."
    meats = animals_stated(parse(section)) & MEATS if "pork" in named and "猪" not in name else None
    if meats and "pork" not in meats and "禽" not in section and not re.search("[鸡鸭牛羊]", name):
        return f"The name usually means pork, but its section is for {_and(meats)}."
    return None


def doubting_meat(outcome: Outcome, evidence: Evidence, porkless_menu: bool) -> Outcome:
    named = animals_named(outcome.translation or "")
    if outcome.engine == "memory" or evidence.heading or not outcome.translation or not named:
        return outcome
    translation, note = outcome.translation, _against_kitchen(named, evidence)
    if not named <= evidence.kitchen_animals:
        note = note or _against_section(named, evidence)
    by_custom = "pork" in named - evidence.kitchen_animals and not _names_pork_outright(
        evidence.reading.parts
    )
    if by_custom and (note or porkless_menu or _HALAL.search(normalise(evidence.dish.source))):
        note = (
            note
            or "The name does not say which meat it is. That usually means pork, but here it may be lamb or beef."
        )
        translation = translation.replace("Pork", "Meat") if outcome.engine == "offline" else translation
    return replace(outcome, translation=translation, notes=(*outcome.notes, note)) if note else outcome


def doubting_reading(outcome: Outcome, dish: Dish) -> Outcome:
    """Add the doubts about how a page was read. A name that a person has approved was read rightly."""
    settled = ("english", "name") if outcome.engine == "memory" else ("english",)
    doubts = [reason for about, reason in dish.doubts if about not in settled]
    return replace(outcome, notes=(*doubts, *outcome.notes)) if doubts else outcome
