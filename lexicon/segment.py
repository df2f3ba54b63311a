"""jieba's segmentation, taught the lexicon's words."""

from functools import cache
from typing import TYPE_CHECKING

from .entries import load_lexicon

if TYPE_CHECKING:
    from rjieba import Jieba

# High enough to beat jieba's own entries for fragments such as 宫保鸡 and 香肉.
_CULINARY_FREQUENCY = 2_000


def culinary_words() -> dict[str, int]:
    """The words added to jieba's dictionary, with their frequencies."""
    lexicon = load_lexicon()
    return {word: _CULINARY_FREQUENCY for word in (*lexicon.terms, *lexicon.dishes) if len(word) > 1}


@cache
def _jieba() -> "Jieba":
    import rjieba

    jieba = rjieba.Jieba()
    for word, frequency in culinary_words().items():
        jieba.add_word(word, frequency, None)
    return jieba


def segment(text: str) -> list[str]:
    """Words that cover normalised text exactly."""
    return _jieba().cut(text)


def search_words(text: str) -> list[tuple[str, int, int]]:
    """jieba's search-mode cut of normalised text: words, and the shorter words inside them, with offsets."""
    return _jieba().tokenize(text, "search")
