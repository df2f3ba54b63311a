"""What can be said of words that the lexicon lacks: the dictionary's sense if it is food, else pinyin."""

from functools import cache

from ...lexicon import INGREDIENTS, Term, load_lexicon, pinyin
from ...lexicon.dictionary import glosses, senses
from ...lexicon.patterns import plural, singular

_ALSO_NOT_FOOD = frozenset(
    "head water ball roll set box pot fun skin heart feet leg pieces oil ice spirit port".split()
)


@cache
def _food_nouns() -> frozenset[str]:
    terms = (term for senses in load_lexicon().terms.values() for term in senses)
    names = {term.english for term in terms if term.role in INGREDIENTS or term.role in ("staple", "drink")}
    return frozenset(form(name).split()[-1] for name in names for form in (plural, singular)) - _ALSO_NOT_FOOD


def _food_sense(word: str) -> str | None:
    food = (sense for sense in senses(word)[:2] if sense.split()[-1] in _food_nouns())
    return next((sense for sense in food if len(sense.split()) <= 3), None) if len(word) > 1 else None


def romanised(text: str) -> str:
    return pinyin(text, tones=False).title()


def literal_meaning(text: str) -> str | None:
    """Only from whole dictionary words: glossing character by character gives nonsense."""
    found = glosses(text)
    whole = all(sense and len(word) > 1 for word, sense in found)
    return " ".join(sense or "" for _, sense in found) if found and whole else None


def _name(word: str) -> str:
    """A place or brand as the dictionary spells it, or else the word in pinyin."""
    first = next(iter(senses(word)), "")
    return first if len(word) > 1 and first.istitle() and len(first.split()) <= 2 else romanised(word)


def read_unknown(text: str, is_the_food: bool) -> Term:
    foods = [(word, _food_sense(word)) for word, _ in glosses(text)]
    english = " ".join(sense or _name(word) for word, sense in foods)
    if is_the_food or foods[-1][1]:
        return Term("vegetable", english)
    return Term("person", f"{english} {{}}")
