"""What a template can see."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RecipeContext:
    name: str
    ingredients: tuple[str, ...]
    instructions: tuple[str, ...]
    match: str
    """"dish" if it is this dish, "csi" if it only shares a CSI, "nearest" if it is merely the top hit."""
    source: str
    """"kitchen", "public" or "starter"."""


@dataclass(frozen=True)
class DishContext:
    dish: str
    spans: tuple[str, ...] = ()
    meanings: tuple[tuple[str, str], ...] = ()
    unknown: tuple[str, ...] = ()
    recipe: RecipeContext | None = None
    section: str | None = None
    description: str | None = None
    glossary: tuple[tuple[str, str], ...] = ()
    approved: tuple[tuple[str, str], ...] = ()
    heading: bool = False


@dataclass(frozen=True)
class House:
    """What holds for the whole menu."""

    language: str
    locale: str | None
    style: str
    describe: bool


@dataclass(frozen=True)
class Repair:
    dish: str
    answer: str
    complaints: tuple[str, ...]
