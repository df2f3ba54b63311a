"""The recipe store: import recipes into one SQLite file, and find the ones that explain a dish."""

from .importer import import_recipes
from .ingredients import main_ingredients
from .records import Hit, ImportReport, Recipe
from .store import RecipeStore
from .trimming import trim

__all__ = ["Hit", "ImportReport", "Recipe", "RecipeStore", "import_recipes", "main_ingredients", "trim"]
