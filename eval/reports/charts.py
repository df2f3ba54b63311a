"""The geometry of the HTML report's two charts, in the page's own units."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..record import DataRun
from .scoring import OVERALL, MetricReport


@dataclass(frozen=True)
class Axis:
    place: Callable[[float], float]
    ticks: Sequence[tuple[float, str]]


def _axis(values: Sequence[float], start: float, end: float, prefix: str = "") -> Axis:
    low, high = min(values), max(values)
    rough = (high - low or abs(high) or 1) / 4
    magnitude = 10 ** math.floor(math.log10(rough))
    step = next(size * magnitude for size in (1, 2, 5, 10) if size * magnitude >= rough)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)

    def place(value: float) -> float:
        return round(start + (value / step - first) / (last - first) * (end - start), 1)

    return Axis(place, [(place(n * step), f"{prefix}{n * step:,.10g}") for n in range(first, last + 1)])


def difference_chart(metric: MetricReport) -> dict[str, object] | None:
    compared = [(line, line.difference.interval) for line in metric.lines if line.difference]
    if not compared:
        return None
    axis = _axis([0, *(end for _, interval in compared for end in (interval.low, interval.high))], 270, 610)
    rows = [
        {
            "label": line.system,
            "y": 20 + 26 * at,
            "low": axis.place(interval.low),
            "x": axis.place(interval.value),
            "high": axis.place(interval.high),
            "significant": (line.corrected_p or 0) < 0.05,
        }
        for at, (line, interval) in enumerate(compared)
    ]
    return {"rows": rows, "ticks": axis.ticks, "zero": axis.place(0), "bottom": 12 + 26 * len(rows)}


def cost_chart(metric: MetricReport, data: DataRun) -> dict[str, object] | None:
    """Against dollars if every price is known and some are not zero; else against tokens, or else seconds."""
    scores = {line.system: line.scores[OVERALL].value for line in metric.lines if OVERALL in line.scores}
    systems = [system for system in data.systems if system.name in scores]
    if not systems:
        return None
    if all(system.cost is not None for system in systems) and any(system.cost for system in systems):
        unit, costs = "cost in US dollars", [system.cost or 0.0 for system in systems]
    elif any(system.tokens for system in systems):
        unit, costs = "tokens (a price is unknown)", [float(system.tokens) for system in systems]
    else:
        unit, costs = "seconds (no tokens were counted)", [system.seconds for system in systems]
    across, up = (
        _axis([0, *costs], 50, 390, "$" * unit.endswith("dollars")),
        _axis(list(scores.values()), 270, 20),
    )
    ranked = sorted(zip(systems, costs, strict=True), key=lambda point: -scores[point[0].name])
    # The names stand in a column, each on a line to its point, so that close points stay readable.
    gap = 250 / max(len(ranked) - 1, 1)
    points = [
        {
            "label": system.name,
            "x": across.place(cost),
            "y": up.place(scores[system.name]),
            "label_y": 20 + gap * at,
        }
        for at, (system, cost) in enumerate(ranked)
    ]
    return {"points": points, "across": across.ticks, "up": up.ticks, "unit": unit}
