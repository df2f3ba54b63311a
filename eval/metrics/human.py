"""People's ratings from 0 to 10. A rating belongs to a translation, whichever system or run gave it."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...agent.workspace import Workspace, dish_key
from ...documents import InputError, read_records
from ..datasets import SOURCE_HEADERS
from .base import MetricUnavailable, Pairs, Scores

_FIELDS = {
    "source": SOURCE_HEADERS,
    "translation": ("translation", "prediction", "english", "output"),
    "rater": ("rater", "annotator", "evaluator", "participant"),
}
_RATING_HEADER = re.compile(
    r"(?:rating|score|评分)[ _]?\d*|(?:rater|annotator|evaluator)[ _]?\d+", re.IGNORECASE
)
_WORKBENCH = "workbench"


class Rating(NamedTuple):
    source: str
    translation: str
    rater: str
    rating: float


def rating_key(source: str, translation: str) -> tuple[str, str]:
    return dish_key(source), " ".join(translation.split())


def _ratings(path: Path) -> Iterator[tuple[str, str, str, float]]:
    for record in read_records(path, _FIELDS, ("source", "translation")):
        for header, cell in ((header.strip(), cell.strip()) for header, cell in record.cells.items()):
            if cell and _RATING_HEADER.fullmatch(header):
                if not re.fullmatch(r"10(?:[.,]0*)?|\d(?:[.,]\d+)?", cell):
                    raise InputError(f"{record.origin} has the rating {cell!r}; ratings run from 0 to 10.")
                key, rater = (
                    rating_key(record.values["source"], record.values["translation"]),
                    record.values.get("rater"),
                )
                yield *key, rater or header, float(cell.replace(",", "."))


def import_ratings(home: Path, files: Iterable[Path]) -> int:
    """A file that was imported before replaces its own earlier ratings."""
    by_file = {path.resolve().as_uri(): list(_ratings(path)) for path in files}
    if not all(by_file.values()):
        raise InputError(
            "A file holds no rating; add a column named rating, or rating_1, rating_2 and so on."
        )
    with Workspace(home) as workspace, workspace.transaction() as connection:
        for origin, rows in by_file.items():
            connection.execute("DELETE FROM ratings WHERE origin = ?", (origin,))
            connection.executemany(
                "INSERT INTO ratings VALUES (?, ?, ?, ?, ?)", ((origin, *row) for row in rows)
            )
    return sum(map(len, by_file.values()))


def save_rating(home: Path, rater: str, source: str, translation: str, rating: float) -> None:
    """A rater's second thought replaces their first."""
    place = (_WORKBENCH, *rating_key(source, translation), rater)
    with Workspace(home) as workspace, workspace.transaction() as connection:
        connection.execute(
            "DELETE FROM ratings WHERE origin = ? AND source = ? AND translation = ? AND rater = ?", place
        )
        connection.execute("INSERT INTO ratings VALUES (?, ?, ?, ?, ?)", (*place, rating))


def stored_ratings(home: Path) -> list[Rating]:
    with Workspace(home) as workspace:
        rows = workspace.query("SELECT source, translation, rater, rating FROM ratings ORDER BY 1, 2, 3")
    return [Rating(*row) for row in rows]


def human_ratings(home: Path, pairs: Pairs) -> Scores:
    with Workspace(home) as workspace:
        stored = workspace.query("SELECT source, translation, avg(rating) FROM ratings GROUP BY 1, 2")
    means = {(source, translation): rating for source, translation, rating in stored}
    rated_dishes = {source for source, _ in means}
    keys = [rating_key(example.source, prediction.translation or "") for example, prediction in pairs]
    if not any(key in means for key in keys):
        raise MetricUnavailable("None of these translations has a rating; see transcreate eval ratings.")
    rows = [(means.get(key, 0), key in means or (not key[1] and key[0] in rated_dishes)) for key in keys]
    signature = "mean over rated translations of their mean rating, from 0 to 10"
    return Scores(
        np.array(rows, dtype=float), lambda totals: float(totals[0] / totals[1]), signature, sampled=True
    )
