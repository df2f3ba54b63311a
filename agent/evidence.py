"""Everything known about a dish before it is translated."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..documents import Dish
from ..lexicon import ANIMALS, animals_named, animals_stated, load_lexicon, normalise, parse
from ..recipes_db import Hit, Recipe, main_ingredients
from .dishes.reading import Reading, read_name
from .results import Identification

_DENIAL = re.compile(
    r"(?:不[含放加用是]|没有|无(?![骨刺籽皮头锡花])|\b(?:no|without|not) )[^,.;。!]*|\b\w+[- ]free\b",
    re.IGNORECASE,
)
_NO_ANIMAL = re.compile(
    r"素食|[全纯]素|(?:不[含放加]|没有|无)肉|vegetarian|vegan|no meat|meat[- ]free", re.IGNORECASE
)


def _animals_in(texts: Sequence[str]) -> frozenset[str]:
    # In a description, a bare 肉 is whichever meat the dish has, as in 肉质鲜嫩.
    parts = ([part for part in parse(text) if part.text != "肉"] for text in texts)
    return frozenset[str]().union(*map(animals_stated, parts), *map(animals_named, texts))


@dataclass(frozen=True)
class Evidence:
    dish: Dish
    reading: Reading
    identification: Identification
    recipe: Hit | None = None
    glossary: Mapping[str, str] = field(default_factory=dict)
    """The house's terms that occur in the name."""
    approved: Mapping[str, str] = field(default_factory=dict)
    """The house's names for similar dishes."""
    heading: bool = False

    @classmethod
    def of_name(cls, name: str) -> "Evidence":
        """What the name alone says."""
        return cls(Dish(name), read_name(name, load_lexicon()), Identification((), 0))

    @property
    def recipe_for_dish(self) -> Recipe | None:
        return self.recipe.recipe if self.recipe and self.recipe.match == "dish" else None

    @cached_property
    def kitchen_says(self) -> list[str]:
        """What the kitchen's description affirms, and the main ingredients of its own recipe."""
        recipe = self.recipe_for_dish
        ingredients = main_ingredients(recipe) if recipe and recipe.source == "kitchen" else []
        return [*filter(None, [self.affirmed_description]), *ingredients]

    @property
    def affirmed_description(self) -> str:
        return _DENIAL.sub("", normalise(self.dish.description or "")).strip(" ,.;。")

    @property
    def kitchen_denies(self) -> frozenset[str]:
        description = normalise(self.dish.description or "")
        if _NO_ANIMAL.search(description):
            return ANIMALS - self.kitchen_animals
        return _animals_in(_DENIAL.findall(description))

    @cached_property
    def kitchen_animals(self) -> frozenset[str]:
        return _animals_in(self.kitchen_says)
