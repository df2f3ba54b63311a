"""A report as plain tables, which every format then draws."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...agent.results import CATEGORY_NAMES
from ..record import DataRun
from ..significance import Interval
from .scoring import OVERALL, Line, MetricReport, Report


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    text_columns: int = 1
    """How many columns, from the left, hold words and not figures."""


def _score(interval: Interval | None, sign: str = "") -> str:
    return (
        f"{interval.value:{sign}.2f} [{interval.low:{sign}.1f}, {interval.high:{sign}.1f}]"
        if interval
        else "–"
    )


def _comparison(line: Line) -> list[str]:
    if not (difference := line.difference):
        return ["", "", ""]
    p = "<0.001" if (line.corrected_p or 0) < 0.001 else f"{line.corrected_p:.3f}"
    return [_score(difference.interval, "+"), p, f"{difference.wins}/{difference.ties}/{difference.losses}"]


def score_table(metric: MetricReport, overall: str) -> Table:
    categories = [
        name for name in CATEGORY_NAMES.values() if any(name in line.scores for line in metric.lines)
    ]
    columns = [*categories, OVERALL] if len(categories) > 1 else [OVERALL]
    compared = any(line.difference for line in metric.lines)
    rows = [
        [
            line.system,
            *(_score(line.scores.get(name)) for name in columns),
            *(_comparison(line) if compared else ()),
        ]
        for line in metric.lines
    ]
    note = f"{metric.signature}. Brackets are 95% bootstrap intervals."
    note += (
        " Overall is the mean of the categories." if overall == "category-mean" and len(columns) > 1 else ""
    )
    note += " p is from a paired randomisation test, with Holm's correction." if compared else ""
    header = ["system", *columns, *(("vs baseline", "p", "win/tie/loss") if compared else ())]
    return Table(f"{metric.metric} on {metric.data}", header, rows, note)


def differences_table(metric: MetricReport) -> Table:
    """By category, as the menu paper gives them."""
    lines = [line for line in metric.lines if line.category_differences]
    columns = [
        name for name in CATEGORY_NAMES.values() if any(name in line.category_differences for line in lines)
    ]
    rows = [
        [
            line.system,
            line.baseline or "",
            *(_score(line.category_differences.get(name), "+") for name in columns),
        ]
        for line in lines
    ]
    title = f"Differences in {metric.metric} on {metric.data}, by category"
    return Table(title, ["system", "baseline", *columns], rows, text_columns=2)


def published_table(published: Mapping[str, Any]) -> Table:
    rows = [
        [name, *(v if isinstance(v, str) else f"{v:.2f}" for v in values)]
        for name, values in published["rows"].items()
    ]
    return Table(
        f"Published, not measured here: {published['title']}",
        ["system", *published["columns"]],
        rows,
        published["note"] or "",
    )


def effort_table(data: DataRun) -> Table:
    rows = [
        [
            system.name,
            str(system.failed),
            f"{system.tokens:,}",
            "unknown" if system.cost is None else f"${system.cost:.4f}",
            f"{system.seconds:.1f}",
        ]
        for system in data.systems
    ]
    repeats = len(data.examples) - len({example.source for example in data.examples})
    note = (
        f"{len(data.examples):,} items, {repeats:,} of them repeats. Failed items stay in every denominator. "
        "Answers count at what they first cost, cached or not, leaving out unusable replies; "
        "a model's seconds add up its concurrent requests."
    )
    return Table(
        f"Cost and time on {data.name}", ["system", "failed", "tokens", "cost", "seconds"], rows, note
    )


def movers_table(metric: MetricReport, most: int | None = None) -> Table:
    movers = metric.movers if most is None else sorted(metric.movers, key=lambda m: -abs(m.change))[:most]
    rows = [
        [m.system, m.source, m.reference, m.before or "–", m.after or "–", f"{m.change:+.1f}"] for m in movers
    ]
    header = ["system", "dish", "reference", "baseline gave", "system gave", "gain"]
    return Table(f"Moved most by {metric.metric} on {metric.data}", header, rows, text_columns=5)


def headline(report: Report, data: DataRun) -> MetricReport | None:
    """The first metric that was scored, which the charts and the list of dishes use."""
    return next((metric for metric in report.metrics if metric.data == data.name), None)


def tables_for(report: Report, data: DataRun) -> Iterator[Table]:
    """Scores, each followed by any published figures for its metric, and then cost and time."""
    spec, scored = report.record.spec, [metric for metric in report.metrics if metric.data == data.name]
    for metric in scored:
        yield score_table(metric, spec["overall"])
        if metric is scored[0] and (differences := differences_table(metric)).rows:
            yield differences
        yield from (published_table(p) for p in spec["published"] if p["metric"] == metric.metric)
    yield from (
        published_table(p) for p in spec["published"] if p["metric"] not in (m.metric for m in scored)
    )
    yield effort_table(data)


def all_tables(report: Report, movers: int) -> Iterator[Table]:
    for data in report.record.data:
        yield from tables_for(report, data)
        if (metric := headline(report, data)) and metric.movers:
            yield movers_table(metric, movers)


def warnings(report: Report) -> list[str]:
    unscored = (f"No score for {what}. {reason}" for what, reason in report.unavailable.items())
    return [*unscored, *report.record.notices, *filter(None, [report.record.stopped])]


def reproduction(report: Report) -> dict[str, Any]:
    """All that is needed to repeat the run."""
    record = report.record
    return {
        "started": record.started,
        **record.provenance,
        "resamples": record.spec["resamples"],
        "metrics": {metric.metric: metric.signature for metric in report.metrics},
        "systems": {system.name: system.settings for data in record.data for system in data.systems},
    }
