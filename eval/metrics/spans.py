"""Exact matches between predicted and gold span strings, pooled over dishes."""

from collections.abc import Callable

from .base import MetricUnavailable, Pairs, Scores, mean, ratio


def _require_spans(pairs: Pairs) -> None:
    if all(prediction.spans is None for _, prediction in pairs):
        raise MetricUnavailable("The predictions have no spans.")


def _pooled(pairs: Pairs, name: str, denominator: Callable[[int, int], float]) -> Scores:
    _require_spans(pairs)
    if not any(example.spans for example, _ in pairs):
        raise MetricUnavailable("The data has no gold spans.")
    rows: list[tuple[float, float]] = []
    for example, prediction in pairs:
        gold, found = set(example.spans or ()), set(prediction.spans or ())
        # As in the paper, plain dishes are not pooled in; the metric "spanned" speaks for them.
        counted = example.spans is not None and example.category != 0
        rows.append((len(gold & found), denominator(len(gold), len(found))) if counted else (0, 0))
    return ratio(rows, f"{name} of exact span strings, pooled over dishes that are not plain")


def precision(pairs: Pairs) -> Scores:
    return _pooled(pairs, "precision", lambda _, found: found)


def recall(pairs: Pairs) -> Scores:
    return _pooled(pairs, "recall", lambda gold, _: gold)


def f1(pairs: Pairs) -> Scores:
    return _pooled(pairs, "F1", lambda gold, found: (gold + found) / 2)


def spanned(pairs: Pairs) -> Scores:
    _require_spans(pairs)
    values = [bool(prediction.spans) if example.category == 0 else None for example, prediction in pairs]
    return mean(values, "share of plain dishes that got a span", False)
