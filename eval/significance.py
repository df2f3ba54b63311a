"""Bootstrap intervals, and a paired randomisation test, which stays true on small sets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .metrics.base import Array, Scores

_AT_ONCE = 500
Groups = Sequence[NDArray[np.intp]]
"""Sets of items. The score is the mean of theirs, and each is resampled by itself."""


@dataclass(frozen=True)
class Interval:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Difference:
    interval: Interval
    p: float
    wins: int
    ties: int
    losses: int


def _applicable(groups: Groups, *systems: Scores) -> Groups:
    applies = (np.all if systems[0].sampled else np.any)(
        [scores.statistics.any(axis=1) for scores in systems], axis=0
    )
    return [kept for group in groups if len(kept := group[applies[group]])]


def _score(scores: Scores, totals: Array) -> float:
    return scores.from_totals(totals) if totals.any() else 0.0


def _resampled(groups: Groups, systems: Sequence[Scores], resamples: int, seed: int) -> Array:
    """A row of resampled scores for each system, all on the same resamples."""
    random, total = np.random.default_rng(seed), np.zeros((len(systems), resamples))
    for group in groups:
        for start in range(0, resamples, _AT_ONCE):
            counts = random.multinomial(
                len(group), np.full(len(group), 1 / len(group)), min(_AT_ONCE, resamples - start)
            )
            for row, scores in zip(total, systems, strict=True):
                totals = counts.astype(float) @ scores.statistics[group]
                row[start : start + _AT_ONCE] += [_score(scores, t) for t in totals]
    return total / len(groups)


def _value(scores: Scores, groups: Groups) -> float:
    return sum(scores.over(group) for group in groups) / len(groups)


def score_with_interval(scores: Scores, groups: Groups, resamples: int, seed: int) -> Interval | None:
    if not (groups := _applicable(groups, scores)):
        return None
    low, high = np.percentile(_resampled(groups, [scores], resamples, seed)[0], [2.5, 97.5])
    return Interval(_value(scores, groups), float(low), float(high))


def item_differences(system: Scores, baseline: Scores) -> Array:
    """Positive where the system is better on that item; NaN where the metric does not apply to both."""
    differences = np.array(
        [system.over(np.array([at])) - baseline.over(np.array([at])) for at in range(len(system.statistics))]
    )
    return differences if system.higher_is_better else -differences


def _randomisation_p(
    system: Scores, baseline: Scores, groups: Groups, observed: float, trials: int, seed: int
) -> float:
    """If the systems were alike, swapping their answers on any items would matter only by chance."""
    random, chance = np.random.default_rng(seed), np.zeros(trials)
    for group in groups:
        ours, theirs = system.statistics[group], baseline.statistics[group]
        for start in range(0, trials, _AT_ONCE):
            moved = random.integers(0, 2, (min(_AT_ONCE, trials - start), len(group))).astype(float) @ (
                theirs - ours
            )
            swapped = zip(ours.sum(axis=0) + moved, theirs.sum(axis=0) - moved, strict=True)
            chance[start : start + _AT_ONCE] += [_score(system, a) - _score(baseline, b) for a, b in swapped]
    return float((np.sum(np.abs(chance / len(groups)) >= abs(observed) - 1e-9) + 1) / (trials + 1))


def difference_with_interval(
    system: Scores, baseline: Scores, groups: Groups, resamples: int, seed: int
) -> Interval | None:
    groups = _applicable(groups, system, baseline)
    if not groups or math.isnan(observed := _value(system, groups) - _value(baseline, groups)):
        return None
    ours, theirs = _resampled(groups, [system, baseline], resamples, seed)
    low, high = np.percentile(ours - theirs, [2.5, 97.5])
    return Interval(observed, float(low), float(high))


def paired_difference(
    system: Scores, baseline: Scores, groups: Groups, resamples: int, seed: int
) -> Difference | None:
    if not (interval := difference_with_interval(system, baseline, groups, resamples, seed)):
        return None
    groups = _applicable(groups, system, baseline)
    items = item_differences(system, baseline)[np.concatenate(groups)]
    return Difference(
        interval,
        _randomisation_p(system, baseline, groups, interval.value, resamples, seed),
        int(np.sum(items > 1e-9)),
        int(np.sum(np.abs(items) <= 1e-9)),
        int(np.sum(items < -1e-9)),
    )


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction for making all these comparisons at once."""
    corrected, highest = [0.0] * len(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        corrected[at] = highest = max(highest, min(1.0, p_values[at] * (len(p_values) - rank)))
    return corrected
