"""Mend a word that has one wrong character of the right sound, such as 马蚁上树 for 蚂蚁上树."""

from functools import cache

from .entries import load_lexicon
from .lattice import Part
from .text import pinyin

# Shorter words sound like too many others.
_LENGTHS = (5, 4, 3)


@cache
def _with_a_gap() -> dict[str, list[str]]:
    lexicon = load_lexicon()
    words: dict[str, list[str]] = {}
    for word in (word for word in (*lexicon.dishes, *lexicon.terms) if len(word) in _LENGTHS):
        for at in range(len(word)):
            words.setdefault(f"{word[:at]}?{word[at + 1 :]}", []).append(word)
    return words


def find_misspelling(text: str, unknown: Part) -> tuple[str, str] | None:
    """A stretch of normalised text that covers the unknown part, and the lexicon's word that it must mean."""
    for length in _LENGTHS:
        for start in range(max(unknown.end - length, 0), min(unknown.start, len(text) - length) + 1):
            written = text[start : start + length]
            for at in range(length):
                for word in _with_a_gap().get(f"{written[:at]}?{written[at + 1 :]}", ()):
                    if word != written and pinyin(word[at], tones=False) == pinyin(written[at], tones=False):
                        return written, word
    return None
