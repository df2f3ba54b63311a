"""Okapi BM25 with rank-bm25's constants and scores, over postings kept in SQLite.

FTS5's own BM25 cannot weigh the words of a query, and visits every match one row at a time.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import count, pairwise
from math import log
from sqlite3 import Connection
from statistics import fmean
from typing import NamedTuple

import numpy as np
import rjieba
from numpy.typing import NDArray

from ..lexicon import normalise
from .database import Totals
from .names import exact_key

K1, B, EPSILON = 1.5, 0.75, 0.25
_ID, _COUNT = np.dtype("<u4"), np.dtype("u1")
Ids = NDArray[np.uint32]
Scores = NDArray[np.float64]


def _cut(text: str) -> list[str]:
    # Stock jieba: with the lexicon's words added, each new lexicon would orphan part of the index.
    return rjieba.cut_for_search(text)


# Normalising each distinct token costs far less than normalising every recipe's steps.
_word = lru_cache(maxsize=2**17)(exact_key)


def words(name: str, instructions: str = "") -> list[str]:
    """The words of a query, or of a recipe's document, as the index has them."""
    return [word for word in map(_word, _cut(f"{normalise(name)}\n{instructions}")) if word]


def index_documents(connection: Connection, documents: Iterable[str], first_id: int) -> None:
    """Append the documents' lengths, and a row of postings for each of their words."""
    vocabulary, occurrences, lengths = _occurrences(documents)
    connection.execute("INSERT INTO lengths VALUES (?, ?)", (first_id, lengths.astype(_ID).tobytes()))
    pairs, counts = np.unique(occurrences, return_counts=True)
    # sqlite3 binds a bytearray directly, and looks for an adapter for every other kind of buffer.
    ids, counts = bytearray(pairs.astype(_ID) + first_id), bytearray(counts.clip(max=255).astype(_COUNT))
    starts = pairs.searchsorted(np.arange(len(vocabulary) + 1) << 32).tolist()
    connection.executemany(
        "INSERT INTO postings VALUES (?, ?, ?, ?, ?)",
        (
            (word, first_id, end - start, ids[4 * start : 4 * end], counts[start:end])
            for word, (start, end) in zip(vocabulary, pairwise(starts), strict=True)
        ),
    )


def _occurrences(documents: Iterable[str]) -> tuple[list[str], NDArray[np.int64], NDArray[np.intp]]:
    """The sorted words; each occurrence as a word's number above a document's; the documents' lengths."""
    tokens: defaultdict[str, int] = defaultdict(count().__next__)
    token_ids, sizes = array("I"), array("I")
    for cut in map(_cut, documents):
        token_ids.fromlist(list(map(tokens.__getitem__, cut)))
        sizes.append(len(cut))
    spelt = [_word(token) for token in tokens]
    vocabulary = sorted(set(spelt) - {""})
    numbers = dict(zip(vocabulary, count()))
    word_ids = np.array([numbers.get(word, -1) for word in spelt], np.int32)[np.asarray(token_ids)]
    is_word = word_ids >= 0
    places = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[is_word]
    return (
        vocabulary,
        word_ids[is_word].astype(np.int64) << 32 | places,
        np.bincount(places, minlength=len(sizes)),
    )


def _idf(matching: int, recipes: int) -> float:
    return log(recipes - matching + 0.5) - log(matching + 0.5)


def mean_idf(connection: Connection, recipes: int) -> float:
    """A share of this stands in for the negative idf of a word that most recipes have."""
    sizes = connection.execute("SELECT sum(size) FROM postings GROUP BY word")
    return fmean(_idf(size, recipes) for (size,) in sizes) if recipes else 0.0


class Postings(NamedTuple):
    """The recipes that have a word, in ascending order, and how often each has it."""

    recipes: Ids
    counts: NDArray[np.uint8]
    idf: float


class Index:
    """The first `totals.recipes` recipes of a store."""

    def __init__(self, connection: Connection, totals: Totals) -> None:
        self._connection, self._totals = connection, totals
        rows = connection.execute("SELECT words FROM lengths WHERE first_recipe < ?", (totals.recipes,))
        lengths = np.frombuffer(b"".join(blob for (blob,) in rows), _ID)
        self.relative_lengths: Scores = lengths / (lengths.mean() or 1)
        self._saturation = K1 * (1 - B + B * self.relative_lengths)

    def postings(self, wanted: Iterable[str]) -> dict[str, Postings]:
        """Words that no recipe has are left out."""
        found: dict[str, Postings] = {}
        query = (
            "SELECT recipes, counts FROM postings WHERE word = ? AND first_recipe < ? ORDER BY first_recipe"
        )
        for word in wanted:
            if rows := self._connection.execute(query, (word, self._totals.recipes)).fetchall():
                recipes, counts = map(b"".join, zip(*rows, strict=True))
                idf = _idf(len(counts), self._totals.recipes)
                idf = idf if idf >= 0 else EPSILON * self._totals.mean_idf
                found[word] = Postings(np.frombuffer(recipes, _ID), np.frombuffer(counts, _COUNT), idf)
        return found

    def scores(self, postings: Mapping[str, Postings], weights: Mapping[str, float], pool: Ids) -> Scores:
        """The score of each recipe in the pool, with each word's share multiplied by its weight."""
        total = np.zeros(len(pool))
        saturation = self._saturation.take(pool)
        for word, (recipes, counts, idf) in postings.items():
            at = recipes.searchsorted(pool)
            frequency = counts.take(at, mode="clip") * (recipes.take(at, mode="clip") == pool)
            total += weights[word] * idf * (K1 + 1) * frequency / (frequency + saturation)
        return total
