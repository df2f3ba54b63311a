"""The cultural-uniqueness voter: a word is culture-specific if dish names hardly ever use it."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...documents import read_menu
from ...lexicon import load_lexicon, normalise, search_words

_PERCENTILE = 0.95


def count_words(names: Iterable[str]) -> Counter[str]:
    return Counter(word for word, _, _ in search_words("\n".join(names)) if word.strip())


class WordFrequencies:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        commonest_first = sorted(counts.values(), reverse=True) or [1]
        self._rare_count = commonest_first[math.ceil(_PERCENTILE * len(commonest_first)) - 1]

    @classmethod
    def of_file(cls, path: Path) -> "WordFrequencies":
        return cls(count_words(normalise(dish.source) for dish in read_menu(path).dishes))

    @classmethod
    def of_lexicon(cls, title_words: Mapping[str, int]) -> "WordFrequencies":
        lexicon = load_lexicon()
        counts = count_words([*lexicon.terms, *lexicon.dishes])
        counts.update(title_words)
        return cls(counts)

    def count(self, word: str) -> int:
        return self._counts.get(word, 0)

    def is_unique(self, word: str) -> bool:
        """Its inverse frequency, 1 for a word never seen, is at or above the 95th percentile."""
        return self.count(word) <= self._rare_count
