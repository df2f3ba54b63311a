"""Chinese text and the culinary lexicon."""

from .compounds import animals_stated, parse
from .entries import (
    ANIMAL_ROLES,
    FOODS,
    HEADS,
    INGREDIENTS,
    MODIFIERS,
    EstablishedDish,
    Lexicon,
    Term,
    load_lexicon,
)
from .lattice import Part, split_terms
from .meats import ANIMALS, MEATS, SEAFOOD, animals_named
from .segment import search_words, segment
from .text import HAN, dish_key, has_chinese, is_traditional, normalise, pinyin, without_radicals

__all__ = [
    "ANIMALS",
    "ANIMAL_ROLES",
    "FOODS",
    "HAN",
    "HEADS",
    "INGREDIENTS",
    "MEATS",
    "MODIFIERS",
    "SEAFOOD",
    "EstablishedDish",
    "Lexicon",
    "Part",
    "Term",
    "animals_named",
    "animals_stated",
    "dish_key",
    "has_chinese",
    "is_traditional",
    "load_lexicon",
    "normalise",
    "parse",
    "pinyin",
    "search_words",
    "segment",
    "split_terms",
    "without_radicals",
]
