"""How far annotators agree: Fleiss' kappa for all of them, and Cohen's for each pair."""

import re
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path

from ..documents import InputError, read_sheets


@dataclass(frozen=True)
class Agreement:
    items: int
    fleiss: float
    cohen: dict[str, float]


def _labels(path: Path, prefix: str) -> tuple[list[str], list[list[str]]]:
    pattern = re.compile(rf"{re.escape(prefix)}[ _]?\d+", re.IGNORECASE)
    for sheet in read_sheets(path):
        for at, header in enumerate(sheet.rows):
            if len(columns := [n for n, cell in enumerate(header) if pattern.fullmatch(cell.strip())]) > 1:
                rows = (
                    [row[n].strip().casefold().removesuffix(".0") for n in columns]
                    for row in sheet.rows[at + 1 :]
                )
                return [header[n] for n in columns], [row for row in rows if all(row)]
    raise InputError(
        f"{path} has no columns {prefix}_1, {prefix}_2 and so on; name their prefix with --columns."
    )


def agreement(path: Path, prefix: str) -> Agreement:
    """Over the rows that every annotator labelled, in the columns named by the prefix and a number."""
    if not find_spec("statsmodels"):
        raise InputError('Kappa needs its extra; run pip install ".[agreement]" in the Transcreate folder.')
    import numpy as np
    from statsmodels.stats import inter_rater

    annotators, rows = _labels(path, prefix)
    if len({label for row in rows for label in row}) < 2:
        raise InputError(f"{path} needs fully labelled rows, and at least two different labels, for a kappa.")
    labels = np.unique(rows, return_inverse=True)[1].reshape(len(rows), -1)
    cohen = {
        f"{annotators[a]} / {annotators[b]}": float(
            inter_rater.cohens_kappa(inter_rater.to_table(labels[:, [a, b]])[0])["kappa"]
        )
        for a, b in combinations(range(len(annotators)), 2)
    }
    return Agreement(
        len(rows), float(inter_rater.fleiss_kappa(inter_rater.aggregate_raters(labels)[0])), cohen
    )
