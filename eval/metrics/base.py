"""What every metric returns."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..datasets import Example
from ..record import Prediction

Pairs = Sequence[tuple[Example, Prediction]]
Array = NDArray[np.float64]


class MetricUnavailable(Exception):
    """The metric cannot be computed here. The message says why."""


@dataclass(frozen=True)
class Scores:
    statistics: Array
    """A row for each item, all zero where the metric does not apply to it."""
    from_totals: Callable[[Array], float]
    signature: str
    higher_is_better: bool | None = True
    """None for a description, such as length, that has no better direction."""
    sampled: bool = False
    """True if only some items were judged, so that two systems are compared on those that both have."""

    def over(self, items: NDArray[np.intp] | slice = slice(None)) -> float:
        """NaN if the metric applies to none of the items."""
        totals = self.statistics[items].sum(axis=0)
        return self.from_totals(totals) if totals.any() else math.nan


def _percentage(totals: Array) -> float:
    return float(100 * totals[0] / totals[1]) if totals[1] else 0.0


def ratio(
    rows: Sequence[tuple[float, float]], signature: str, higher_is_better: bool | None = True
) -> Scores:
    return Scores(np.array(rows, dtype=float).reshape(-1, 2), _percentage, signature, higher_is_better)


def mean(values: Sequence[float | None], signature: str, higher_is_better: bool | None = True) -> Scores:
    """The mean of values from 0 to 1, as a percentage. None is an item that the metric does not apply to."""
    return ratio([(0, 0) if value is None else (value, 1) for value in values], signature, higher_is_better)
