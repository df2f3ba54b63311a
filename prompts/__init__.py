"""Prompt strategies: one Jinja template each, and their loader."""

from .context import DishContext, House, RecipeContext, Repair
from .loader import Strategy, load_strategy, render_task, strategy_names

__all__ = [
    "DishContext",
    "House",
    "RecipeContext",
    "Repair",
    "Strategy",
    "load_strategy",
    "render_task",
    "strategy_names",
]
