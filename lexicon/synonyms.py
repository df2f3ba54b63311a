"""English words that name the same food, or nearly, so that a check does not fault a fair wording."""

import re
import unicodedata
from functools import cache, lru_cache

from .entries import read_rows

_EMPTY_WORDS = frozenset(
    "a an and the of in on with or for over to its style chinese sauce fresh served dish special house".split()
)


def _stem(word: str) -> str:
    return re.sub(r"(?<=...)(?:ies|ied|y|es|ed|ing|s|e)$", "", word)


@lru_cache(maxsize=16_384)
def stems(english: str) -> frozenset[str]:
    """The content words of a text, without accents or endings."""
    plain = unicodedata.normalize("NFKD", english.lower()).encode("ascii", "ignore").decode()
    return frozenset(_stem(word) for word in re.findall("[a-z]{2,}", plain) if word not in _EMPTY_WORDS)


@cache
def groups(*kinds: str) -> tuple[tuple[str, ...], ...]:
    """Groups of the kind "same" can replace one another; those of the kind "near" cannot."""
    return tuple(tuple(words.split(", ")) for kind, words in read_rows("synonyms.tsv") if kind in kinds)


@cache
def _related() -> list[tuple[frozenset[str], frozenset[str]]]:
    pairs = (tuple(pair) for pair in read_rows("american.tsv"))
    return [
        (stems(word), stems(" ".join(group)))
        for group in (*groups("same", "near"), *pairs)
        for word in group
        if stems(word)
    ]


@lru_cache(maxsize=16_384)
def related_stems(english: str) -> frozenset[str]:
    own = stems(english)
    return own.union(*(related for word, related in _related() if word <= own))
