"""What goes into the store, and what comes out."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Source = Literal["kitchen", "public", "starter"]
Match = Literal["dish", "csi", "nearest"]


@dataclass(frozen=True)
class Recipe:
    """A recipe as its author wrote it. `corpus` is the file or folder that it came from."""

    name: str
    ingredients: tuple[str, ...]
    instructions: tuple[str, ...]
    description: str
    source: Source
    corpus: str


@dataclass(frozen=True)
class Hit:
    """A recipe for this dish, for one that shares its CSI, or (in the paper's mode) for the nearest."""

    recipe: Recipe
    score: float
    match: Match


@dataclass(frozen=True)
class ImportReport:
    """`replaced` counts the added recipes that corrected a kitchen's earlier ones."""

    added: int
    duplicates: int
    skipped: int
    replaced: int = 0
    first_skipped: tuple[str, ...] = ()


class Entry(NamedTuple):
    """A recipe as it is stored: an ingredient or a step a line, and the dish its corpus files it under."""

    name: str
    ingredients: str
    instructions: str
    description: str
    corpus: str
    dish: str = ""

    def recipe(self, source: Source) -> Recipe:
        ingredients, instructions = lines_of(self.ingredients), lines_of(self.instructions)
        return Recipe(self.name, ingredients, instructions, self.description, source, self.corpus)


def lines_of(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


ENTRY_COLUMNS = ", ".join(Entry._fields)
