"""Everything known about a dish before it is translated."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..documents import Dish
from ..lexicon import animals_named, animals_stated, load_lexicon, parse
from ..recipes_db import Hit, Recipe, main_ingredients
from .dishes.reading import Reading, read_name
from .results import Identification


@dataclass(frozen=True, slots=True)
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

    @property
    def kitchen_says(self) -> list[str]:
        """The kitchen's description, and the main ingredients of its own recipe."""
        recipe = self.recipe_for_dish
        ingredients = main_ingredients(recipe) if recipe and recipe.source == "kitchen" else []
        return [*filter(None, [self.dish.description]), *ingredients]

    @property
    def kitchen_animals(self) -> frozenset[str]:
        return frozenset().union(
            *(animals_stated(parse(text)) | animals_named(text) for text in self.kitchen_says)
        )
