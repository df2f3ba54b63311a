"""Questions for the kitchen: likely allergens (the UK's 14), hidden pork and mock meat. Never assurances."""

from collections.abc import Iterator

from ...lexicon import animals_named, parse
from ..evidence import Evidence
from ..results import Hint

_ABOUT = {
    "celery": "celery",
    "gluten": "cereals containing gluten",
    "prawn": "crustaceans",
    "crab": "crustaceans",
    "lobster": "crustaceans",
    "egg": "eggs",
    "fish": "fish",
    "lupin": "lupin",
    "milk": "milk",
    "squid": "molluscs",
    "shellfish": "molluscs",
    "seafood": "fish, crustaceans or molluscs",
    "mustard": "mustard",
    "nut": "tree nuts",
    "peanut": "peanuts",
    "sesame": "sesame",
    "soya": "soya",
    "sulphite": "sulphites",
    "pork": "hidden pork",
    "mock": "mock meat",
}


def _clues(evidence: Evidence) -> Iterator[tuple[str, str]]:
    for part in evidence.reading.parts:
        for tag in part.term.implies:
            yield tag.rstrip("?"), f"usual in {part.text}" if tag.endswith("?") else part.text
    texts = [(evidence.affirmed_description, "the description")]
    if (recipe := evidence.recipe_for_dish) and recipe.source != "starter":
        whose = "your recipe" if recipe.source == "kitchen" else "a public recipe"
        texts += ((line, whose) for line in recipe.ingredients)
    for text, where in texts:
        for part in parse(text) if text else ():
            yield from ((tag.rstrip("?"), f"{part.text} in {where}") for tag in part.term.implies)


def hints_for(evidence: Evidence, translation: str | None) -> tuple[Hint, ...]:
    found: dict[str, dict[str, None]] = {}
    for tag, clue in _clues(evidence):
        if tag in _ABOUT and not (tag == "pork" and "pork" in animals_named(translation or "")):
            found.setdefault(_ABOUT[tag], {})[clue] = None
    return tuple(Hint(about, tuple(clues)[:3]) for about, clues in found.items())
