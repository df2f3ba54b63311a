"""Check a model's answer against the parsed name. Each complaint is a sentence for the model and the owner."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from ...lexicon import FOODS, HAN, INGREDIENTS, Part, has_chinese, normalise, parse, pinyin
from ...lexicon.dictionary import senses
from ...lexicon.patterns import fill, plural
from ...lexicon.synonyms import related_stems, stems
from ...recipes_db import main_ingredients
from ..evidence import Evidence
from .meat_check import meat_complaints
from .quantities import numbers_in

_LONGEST_NAME = 100
_CONTENT = FOODS | {"sauce", "flavour", "section", "sundry"}
_PROSE = re.compile(
    r"\b(?:is|are|was|it|this|you|me|i|sure|maybe|something|translat\w+|means|dish name|recipe)\b|[!?]|\w{3}\. \w",
    re.IGNORECASE,
)
_NOT_MENU_TEXT = re.compile(r"[{}<>\\*#_]|https?:|www\.|[$£€¥]\s*\d")
_DIETARY_CLAIM = re.compile(
    r"\b(?:\w+[- ]free|free(?![- ]range)|halal|kosher|vegan|vegetarian|allerg\w+|no added|contains no)\b(?![- ]range)",
    re.IGNORECASE,
)
_METHODS = stems("braised steamed fried stir-fried deep-fried sautéed stewed poached boiled sliced shredded")
_ANY_SEAFOOD = stems("fish seafood shellfish")
_OPPOSITES = [
    pair for words in ("large small", "iced hot", "half whole") for pair in permutations(stems(words))
]
_WRITTEN_WITH_HAN = ("zh", "yue", "ja")


@lru_cache(maxsize=16_384)
def _words_for(text: str, english: str, figurative: bool) -> frozenset[str]:
    spelt = pinyin(text, tones=False)
    romanised = stems(f"{spelt} {spelt.replace(' ', '')}") if len(text) > 1 else frozenset()
    if figurative:
        # Neither its image nor its method shows that the translation says what the dish is.
        return related_stems(plural(english)) - _METHODS | romanised
    return related_stems(plural(english)) | stems(" ".join(senses(text)[:4])) | romanised


def words_for(part: Part) -> frozenset[str]:
    """English words, any one of which shows that a translation speaks of this part."""
    if not (dish := part.term.dish):
        return _words_for(part.text, part.term.english, False)
    literal = dish.literal if dish.level < 2 else ""
    return _words_for(part.text, f"{dish.english} {dish.ingredients} {literal}", dish.level > 1)


def expected_words(evidence: Evidence) -> frozenset[str]:
    return frozenset[str]().union(*map(words_for, evidence.reading.parts))


def _main_parts(evidence: Evidence, said: frozenset[str]) -> Iterator[Part]:
    for clause in evidence.reading.clauses:
        foods = [part for part in clause if part.role in FOODS - {"seasoning", "meat"}]
        # Meats have a check of their own, and "fish" may stand for a sea bass, though "salmon" may not.
        foods = [part for part in foods if part.role != "seafood" or said.isdisjoint(_ANY_SEAFOOD)]
        yield from (part for part in foods if len(part.text) > 1 or part is clause[-1])


def _wording_complaints(evidence: Evidence, text: str) -> Iterator[str]:
    """Faults of a name or a description that need no knowledge of the food."""
    ours = " ".join((evidence.reading.english, evidence.dish.source, *evidence.glossary.values())).lower()
    claims = {claim.lower() for claim in _DIETARY_CLAIM.findall(text)}
    is_meatless = re.search("[素斋齋]", evidence.dish.source)
    if unfounded := sorted(c for c in claims if c not in ours and not (c == "vegetarian" and is_meatless)):
        yield f"It claims “{unfounded[0]}”, which the Chinese name does not."
    if _NOT_MENU_TEXT.search(text):
        yield "The answer does not read as a menu name."


def fit_to_print(evidence: Evidence, description: str, language: str) -> bool:
    """A description is optional, so a faulty one is left out instead of being asked for again."""
    chinese_left = has_chinese(description) and not language.startswith(_WRITTEN_WITH_HAN)
    return not (chinese_left or any(_wording_complaints(evidence, description)))


def _content_complaints(evidence: Evidence, translation: str) -> Iterator[str]:
    said, ours, parts = stems(translation), stems(evidence.reading.english), evidence.reading.parts
    unexplained = said - expected_words(evidence) - related_stems(" ".join(evidence.glossary.values()))
    missing = [part for part in parts if part.role in _CONTENT and said.isdisjoint(words_for(part))]
    main = list(_main_parts(evidence, said))
    # A word of the model's own may be its rendering of a sauce; with no such word, the sauce is just gone.
    lost = [part for part in missing if not unexplained or part in main]
    for part in lost:
        if not part.term.from_glossary and "vague" not in part.term.implies:
            yield f"{part.text} ({plural(fill(part.term.english, ''))}) seems to be missing."
    if not lost and missing and said == unexplained:
        yield f"The translation has nothing in common with the lexicon's reading, “{evidence.reading.english}”."
    if not lost and len(said) == 1 and said < ours and len(ours) > 2:
        yield f"Most of the name, “{evidence.reading.english}”, seems to be missing."
    for one, other in _OPPOSITES:
        if one in ours and other in said - ours and one not in said:
            yield f"The translation contradicts the lexicon's reading, “{evidence.reading.english}”."
    last = translation.lower().split()[-1]
    unfinished = (word for word in evidence.reading.english.lower().split() if word[:-2].startswith(last))
    if last in ("in", "with", "and") or any(
        len(last) > 1 and word not in translation.lower() for word in unfinished
    ):
        yield "The answer seems to be cut off."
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
    found += _wording_complaints(evidence, translation)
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
        f"The checks for meat, ingredients, dietary claims and a neighbour's answer{script} run only in English, "
        "so have a speaker read this menu."
    )
