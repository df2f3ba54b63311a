"""Retrieval as in Zhang et al. (2024), section 5.1. docs/recipes.md gives our reading of it."""

from collections.abc import Mapping, Sequence
from functools import partial, reduce
from sqlite3 import Connection

import numpy as np

from .bm25 import K1, Ids, Index, Postings, words
from .database import Totals
from .names import exact_key
from .records import Match

NAME_WEIGHT, SPAN_WEIGHT, NAME_WORD_FACTOR = 5, 3, 3


class PaperRanking:
    def __init__(self, connection: Connection, totals: Totals) -> None:
        self._connection, self._recipes = connection, totals.recipes
        self._index = Index(connection, totals)
        self._length_penalty = 1 + abs(self._index.relative_lengths - 1)

    def top(self, name: str, spans: Sequence[str]) -> tuple[int, float, Match]:
        """The best recipe's id and score, and the pool that it came from."""
        span_words = [words(span) for span in spans]
        weights = dict.fromkeys(words(name), NAME_WEIGHT * NAME_WORD_FACTOR)
        for word in dict.fromkeys(word for span in span_words for word in span):
            weights[word] = weights.get(word, 0) + SPAN_WEIGHT
        postings = self._index.postings(weights)
        if len(pool := self._titled(name)):
            return *self._best(postings, weights, pool), "dish"
        if len(pool := _with_a_span(postings, span_words)):
            return *self._best(postings, weights, pool), "csi"
        return *self._best_of_all(postings, weights), "nearest"

    def _titled(self, name: str) -> Ids:
        query = "SELECT recipe FROM names WHERE key = ? AND distance = 0 AND recipe < ?"
        rows = self._connection.execute(query, (exact_key(name), self._recipes))
        return np.array(sorted(recipe for (recipe,) in rows), np.uint32)

    def _best(
        self, postings: Mapping[str, Postings], weights: Mapping[str, int], pool: Ids
    ) -> tuple[int, float]:
        scores = self._index.scores(postings, weights, pool) / self._length_penalty.take(pool)
        best = scores.argmax()
        return int(pool[best]), float(scores[best])

    def _best_of_all(self, postings: Mapping[str, Postings], weights: Mapping[str, int]) -> tuple[int, float]:
        """MaxScore: try the recipes of the weightiest words, until the other words together cannot win."""
        ceilings = {word: max(0, weights[word] * found.idf * (K1 + 1)) for word, found in postings.items()}
        tops: list[tuple[int, float]] = []
        for word in sorted(ceilings, key=ceilings.__getitem__, reverse=True):
            if any(score > sum(ceilings.values()) for _, score in tops):
                break
            tops.append(self._best(postings, weights, postings[word].recipes))
            del ceilings[word]
        return max(tops, key=lambda top: (top[1], -top[0]), default=(0, 0.0))


def _with_a_span(postings: Mapping[str, Postings], span_words: Sequence[Sequence[str]]) -> Ids:
    """The recipes that have every word of some span."""
    pools = [
        reduce(partial(np.intersect1d, assume_unique=True), (postings[word].recipes for word in span))
        for span in span_words
        if span and all(word in postings for word in span)
    ]
    return reduce(np.union1d, pools) if pools else np.array([], np.uint32)
