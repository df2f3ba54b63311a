"""The lexicon's records, and loading them from the data files."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

DATA = Path(__file__).parent / "data"

ANIMAL_ROLES = frozenset({"meat", "seafood"})
INGREDIENTS = ANIMAL_ROLES | {"protein", "vegetable", "fruit", "seasoning"}
HEADS = frozenset({"staple", "drink", "dish"})
FOODS = INGREDIENTS | HEADS
MODIFIERS = frozenset({"method", "flavour", "sauce", "vessel", "quality", "style", "place", "person"})


class EstablishedDish(NamedTuple):
    """A dish whose name does not compose from terms."""

    spellings: tuple[str, ...]
    english: str
    literal: str
    level: int
    ingredients: str
    method: str
    implies: tuple[str, ...]
    named_after: str
    description: str


class Term(NamedTuple):
    """One sense of a word. `after` and `before` list the neighbours it needs, if it needs any."""

    role: str
    english: str
    implies: tuple[str, ...] = ()
    level: int = 0
    american: str = ""
    after: frozenset[str] = frozenset()
    before: frozenset[str] = frozenset()
    dish: EstablishedDish | None = None
    from_glossary: bool = False


@dataclass(frozen=True, eq=False)
class Lexicon:
    terms: Mapping[str, tuple[Term, ...]]
    dishes: Mapping[str, EstablishedDish]
    prefixes: frozenset[str]

    @cached_property
    def splits(self) -> dict[str, Any]:
        """Names lately split, which several stages ask for. Kept here so that they go when a glossary does."""
        return {}

    @cached_property
    def without_dishes(self) -> "Lexicon":
        """For taking an established name apart."""
        return Lexicon(self.terms, {}, self.prefixes)

    @classmethod
    def of(cls, terms: Mapping[str, tuple[Term, ...]], dishes: Mapping[str, EstablishedDish]) -> "Lexicon":
        words = (*terms, *dishes)
        return cls(terms, dishes, frozenset(word[:end] for word in words for end in range(1, len(word) + 1)))


def read_rows(pattern: str) -> Iterator[list[str]]:
    """The rows, below their headers, of the data files that match."""
    for path in sorted(DATA.glob(pattern)):
        lines = path.read_text(encoding="utf-8").splitlines()[1:]
        yield from csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)


def _neighbours(listed: str) -> frozenset[str]:
    names = frozenset(listed.split())
    return names | INGREDIENTS if "ingredient" in names else names


@cache
def load_lexicon() -> Lexicon:
    terms: dict[str, tuple[Term, ...]] = {}
    for chinese, role, english, implies, level, american in read_rows("terms/*.tsv"):
        senses = (Term(role, english, tuple(implies.split()), int(level or 0), american),)
        terms.update(dict.fromkeys(chinese.split(), senses))
    for chinese, role, english, implies, after, before in read_rows("senses.tsv"):
        term = Term(role, english, tuple(implies.split()), 0, "", _neighbours(after), _neighbours(before))
        for word in chinese.split():
            terms[word] = (*terms.get(word, ()), term)
    dishes: dict[str, EstablishedDish] = {}
    for chinese, english, literal, level, ingredients, method, implies, *story in read_rows("dishes/*.tsv"):
        spellings, tags = tuple(chinese.split()), tuple(implies.split())
        dish = EstablishedDish(spellings, english, literal, int(level), ingredients, method, tags, *story)
        dishes.update(dict.fromkeys(spellings, dish))
    return Lexicon.of(terms, dishes)
