"""Check a model's answer against the parsed name. Each complaint is a sentence for the model and the owner."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ...lexicon import HAN, HEADS, INGREDIENTS, Part, has_chinese, normalise, parse, pinyin
from ...lexicon.dictionary import senses
from ...lexicon.patterns import fill, plural
from ...lexicon.synonyms import related_stems, stems
from ...recipes_db import main_ingredients
from ..evidence import Evidence
from .meat_check import meat_complaints
from .quantities import numbers_in

_LONGEST_NAME = 100
_CONTENT = INGREDIENTS | HEADS | {"sauce", "flavour", "section", "sundry"}
_PROSE = re.compile(
    r"\b(?:is|are|was|it|this|you|translat\w+|means|dish name|recipe)\b|[{}<>\\*#_]|https?:", re.I
)
_WRITTEN_WITH_HAN = ("zh", "yue", "ja")


@lru_cache(maxsize=65_536)
def _words_for(text: str, english: str) -> frozenset[str]:
    spelt = pinyin(text, tones=False)
    romanised = stems(f"{spelt} {spelt.replace(' ', '')}") if len(text) > 1 else frozenset()
    return related_stems(plural(english)) | stems(" ".join(senses(text)[:4])) | romanised


def words_for(part: Part) -> frozenset[str]:
    """English words, any one of which shows that a translation speaks of this part."""
    dish = part.term.dish
    return _words_for(
        part.text, f"{dish.english} {dish.literal} {dish.ingredients}" if dish else part.term.english
    )


def expected_words(evidence: Evidence) -> frozenset[str]:
    return frozenset[str]().union(*map(words_for, evidence.reading.parts))


def _main_parts(evidence: Evidence) -> Iterator[Part]:
    for clause in evidence.reading.clauses:
        foods = [part for part in clause if part.role in (INGREDIENTS | HEADS) - {"seasoning"}]
        # The meat check has its own, looser idea of what names an animal.
        yield from (part for part in foods if part.role not in ("meat", "seafood") and len(part.text) > 1)
        yield from (
            part for part in foods[-1:] if part.role not in ("meat", "seafood") and len(part.text) == 1
        )


def _content_complaints(evidence: Evidence, translation: str) -> Iterator[str]:
    said, parts = stems(translation), evidence.reading.parts
    unexplained = said - expected_words(evidence) - related_stems(" ".join(evidence.glossary.values()))
    missing = [part for part in parts if part.role in _CONTENT and said.isdisjoint(words_for(part))]
    # A word of the model's own may be its rendering of a sauce; with no such word, the sauce is just gone.
    lost = [part for part in missing if not unexplained or part in list(_main_parts(evidence))]
    for part in lost:
        if not part.term.from_glossary and "vague" not in part.term.implies:
            yield f"{part.text} ({plural(fill(part.term.english, ''))}) seems to be missing."
    if not lost and missing and said == unexplained:
        yield f"The translation has nothing in common with the lexicon's reading, “{evidence.reading.english}”."
    if (
        not lost
        and len(said) == 1
        and said < stems(evidence.reading.english)
        and len(stems(evidence.reading.english)) > 2
    ):
        yield f"Most of the name, “{evidence.reading.english}”, seems to be missing."
    if _PROSE.search(translation) or re.search(r"\b(\w{4,})\b(?:.*\b\1\b){3}", translation, re.I):
        yield "The answer does not read as a menu name."


def _borrowed_ingredients(evidence: Evidence, translation: str) -> list[str]:
    recipe = evidence.recipe and evidence.recipe.recipe
    if not recipe or recipe.source != "public":
        return []
    kitchens = (words_for(part) for text in evidence.kitchen_says for part in parse(text))
    unsupported = stems(translation) - expected_words(evidence).union(*kitchens)
    foods = (part for name in main_ingredients(recipe) for part in parse(name) if part.role in INGREDIENTS)
    return [
        english for food in foods if stems((english := plural(food.term.english)).split()[-1]) & unsupported
    ]


def _number_complaints(source: str, translation: str) -> Iterator[str]:
    written, given = set(re.findall(r"\d+", normalise(source))), set(re.findall(r"\d+", translation))
    if lost := written - numbers_in(translation):
        yield f"The number {', '.join(sorted(lost))} is missing."
    if added := given - numbers_in(normalise(source)):
        yield f"The number {', '.join(sorted(added))} is not in the name."


def complaints(evidence: Evidence, translation: str, language: str = "en") -> list[str]:
    """What a second attempt might put right."""
    source, found = evidence.dish.source, []
    if has_chinese(translation) and not language.startswith(_WRITTEN_WITH_HAN):
        found.append(f"Chinese is left in: {' '.join(re.findall(f'[{HAN}]+', translation))}.")
    for chinese, wording in evidence.glossary.items():
        required = fill(wording, "")
        if required.casefold().removesuffix("s") not in translation.casefold():
            found.append(f"The glossary renders {chinese} as “{required}”.")
    found += _number_complaints(source, translation)
    if len(translation) > max(_LONGEST_NAME, 2 * len(evidence.reading.english)):
        found.append("The name is too long for a menu.")
    if language == "en":
        found += meat_complaints(evidence, translation)
        found += _content_complaints(evidence, translation)
    return list(dict.fromkeys(found))


def reservations(evidence: Evidence, translation: str, language: str = "en") -> list[str]:
    """What only a person can settle, so that asking the model again would be wasted."""
    if language == "en" and (borrowed := _borrowed_ingredients(evidence, translation)):
        return [f"Only a public recipe supports {', '.join(dict.fromkeys(borrowed))}."]
    return []


def checks_not_run(language: str) -> str | None:
    if language == "en":
        return None
    script = ", and for Chinese left in," if language.startswith(_WRITTEN_WITH_HAN) else ""
    return (
        f"The checks for meat and ingredients{script} run only in English, so have a speaker read this menu."
    )
