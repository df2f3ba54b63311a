"""The numbers of a report: scores by category, differences from the baseline, and the dishes that moved."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ...agent.results import CATEGORY_NAMES
from ...documents import InputError
from ..metrics import MetricUnavailable, Scorer, Scores, metric_name
from ..record import DataRun, RunRecord
from ..significance import (
    Difference,
    Interval,
    difference_with_interval,
    holm,
    item_differences,
    paired_difference,
    score_with_interval,
)

OVERALL = "overall"
_MOVERS = 5


@dataclass(frozen=True)
class Line:
    system: str
    scores: Mapping[str, Interval]
    baseline: str | None = None
    difference: Difference | None = None
    corrected_p: float | None = None
    category_differences: Mapping[str, Interval] = field(default_factory=dict)


@dataclass(frozen=True)
class Mover:
    system: str
    source: str
    reference: str
    before: str | None
    after: str | None
    change: float


@dataclass(frozen=True)
class MetricReport:
    data: str
    metric: str
    signature: str
    lines: Sequence[Line]
    movers: Sequence[Mover]


@dataclass(frozen=True)
class Report:
    record: RunRecord
    metrics: Sequence[MetricReport]
    unavailable: Mapping[str, str]
    """Why a metric has no figures."""


def _movers(data: DataRun, lines: Sequence[Line], scores: Mapping[str, Scores]) -> list[Mover]:
    runs, movers = {system.name: system.predictions for system in data.systems}, []
    for line in lines:
        if line.baseline and line.difference:
            changes = np.nan_to_num(item_differences(scores[line.system], scores[line.baseline]))
            order = np.argsort(-changes, kind="stable")
            for at in (
                at for at in dict.fromkeys((*order[:_MOVERS], *order[-_MOVERS:])) if abs(changes[at]) > 1e-9
            ):
                example = data.examples[at]
                before, after = (
                    p.translation or " ".join(p.spans or ()) or None
                    for p in (runs[line.baseline][at], runs[line.system][at])
                )
                reference = (
                    " ".join(example.spans or ())
                    if not runs[line.system][at].translation and example.spans
                    else None
                )
                reference = reference or next(iter(example.references), "")
                movers.append(
                    Mover(line.system, example.source, reference, before, after, float(changes[at]))
                )
    return movers


def _metric_report(
    record: RunRecord, data: DataRun, metric: str, scores: Mapping[str, Scores]
) -> MetricReport:
    categories = np.array([-1 if example.category is None else example.category for example in data.examples])
    by_category = {
        name: items
        for number, name in CATEGORY_NAMES.items()
        if len(items := np.flatnonzero(categories == number))
    }
    by_mean = record.spec["overall"] == "category-mean" and by_category
    overall = list(by_category.values()) if by_mean else [np.arange(len(categories))]
    columns = {name: [items] for name, items in by_category.items()} | {OVERALL: overall}
    sampling = record.spec["resamples"], record.spec["seed"]
    lines: list[Line] = []
    for system in (system for system in data.systems if system.name in scores):
        own = scores[system.name]
        cells = {
            name: found
            for name, groups in columns.items()
            if (found := score_with_interval(own, groups, *sampling))
        }
        line = Line(system.name, cells, system.baseline)
        if system.baseline in scores and own.higher_is_better is not None:
            theirs = scores[system.baseline or ""]
            overall_difference = paired_difference(own, theirs, overall, *sampling)
            by_name = {
                name: interval
                for name, items in by_category.items()
                if (interval := difference_with_interval(own, theirs, [items], *sampling))
            }
            line = replace(
                line, difference=overall_difference, category_differences=by_name if len(by_name) > 1 else {}
            )
        lines.append(line)
    corrected = iter(holm([line.difference.p for line in lines if line.difference]))
    lines = [replace(line, corrected_p=next(corrected)) if line.difference else line for line in lines]
    return MetricReport(
        data.name, metric, next(iter(scores.values())).signature, lines, _movers(data, lines, scores)
    )


def build_report(
    record: RunRecord, home: Path, metrics: Sequence[str] = (), comet_model: str | None = None
) -> Report:
    """By the spec's metrics, or by these. No model is called."""
    scorer = Scorer(home, comet_model or record.spec["comet_model"])
    names = list(dict.fromkeys(map(metric_name, metrics or record.spec["metrics"])))
    if "comet" in names:
        with suppress(MetricUnavailable):
            scorer.comet.prefetch(
                list(zip(d.examples, s.predictions, strict=True)) for d in record.data for s in d.systems
            )
    reports: list[MetricReport] = []
    unavailable: dict[str, str] = {}
    for data in record.data:
        for metric in names:
            scores, reason = {}, "No system translates."
            for system in (s for s in data.systems if s.translates or metric.startswith(("span", "hits"))):
                try:
                    scores[system.name] = scorer.score(metric, data.examples, system.predictions)
                except MetricUnavailable as error:
                    reason = str(error)
                    if metric == "comet":
                        scores.clear()
                        break
            if scores:
                reports.append(_metric_report(record, data, metric, scores))
            else:
                unavailable[f"{metric} on {data.name}"] = reason
    return Report(record, reports, unavailable)


def compare_runs(before: RunRecord, after: RunRecord) -> RunRecord:
    """A record in which each system of the later run has its namesake in the earlier one as its baseline."""
    data: list[DataRun] = []
    for new in after.data:
        for old in (old for old in before.data if old.examples == new.examples):
            earlier = [replace(s, name=f"{s.name} (run {before.id})", baseline=None) for s in old.systems]
            namesakes = {
                system.name: renamed.name for system, renamed in zip(old.systems, earlier, strict=True)
            }
            only = earlier[0].name if len(earlier) == 1 else None
            later = [
                replace(s, name=f"{s.name} (run {after.id})", baseline=namesakes.get(s.name, only))
                for s in new.systems
            ]
            data.append(DataRun(new.name, new.examples, [*earlier, *later]))
            break
    if not data or before.id == after.id:
        raise InputError(
            "These are not two runs on the same data, so they cannot be compared; see transcreate eval list."
        )
    notices = [
        f"Run {run.id}: {said}" for run in (before, after) for said in (*run.notices, run.stopped) if said
    ]
    provenance = {f"run {run.id}": run.provenance for run in (before, after)}
    name, spec = f"{after.name}: run {after.id} against run {before.id}", {**after.spec, "published": []}
    return replace(after, name=name, spec=spec, provenance=provenance, data=data, id=None, notices=notices)
