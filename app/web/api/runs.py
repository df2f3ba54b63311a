"""Ablation runs, their reports, and blind ratings of their translations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, StringConstraints

from ....agent import InputError
from ....agent.jobs import Job
from ....agent.workspace.shelf import NotFound
from ....documents import render_table
from ....eval import Ablation, RunRecord, build_report, list_runs, load_run, load_spec
from ....eval.metrics import METRICS
from ....eval.metrics.human import save_rating
from ....eval.reports import REPORT_FILES
from ....eval.reports.ballot import BallotDish, ballot, ratings_of, translations_in
from ..workbench import Bench
from .jobs import JobStatus, status_of
from .shared import Body, download, suffix_of

router = APIRouter(prefix="/runs", tags=["runs"])

Rater = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"


@dataclass(frozen=True)
class RunSummary:
    id: int
    name: str
    started: str


@dataclass(frozen=True)
class RunDetails(RunSummary):
    metrics: Sequence[str]
    """Those that its report has unless others are asked for."""
    offered_metrics: Sequence[str]
    formats: Sequence[str]
    translates: bool
    ratings: int
    raters: int


class GivenRating(Body):
    rater: Rater
    source: str
    translation: str
    rating: float = Field(ge=0, le=10)


def _record(bench: Bench, run_id: int) -> RunRecord:
    """The run, without the addresses of its models."""
    if run_id not in (number for number, _, _ in list_runs(bench.settings.home)):
        raise NotFound(f"There is no run {run_id}.")
    record = load_run(bench.settings.home, run_id)
    data = [
        replace(
            data,
            systems=[
                replace(system, settings={k: v for k, v in system.settings.items() if k != "address"})
                for system in data.systems
            ],
        )
        for data in record.data
    ]
    return replace(record, data=data)


Record = Annotated[RunRecord, Depends(_record)]


@router.get("")
def runs(bench: Bench) -> list[RunSummary]:
    return [RunSummary(*row) for row in reversed(list_runs(bench.settings.home))]


@router.post("/sample", status_code=202)
def run_sample(bench: Bench) -> JobStatus:
    """Start the shipped spec `quick`, which is offline and free. The job's result is the run's number."""

    def work(job: Job) -> None:
        job.results.append(Ablation(load_spec("quick"), bench.settings, job.progress).run().id)

    return status_of(bench.jobs.start(work, "sample run"))


@router.get("/{run_id}")
def details(bench: Bench, run_id: int, record: Record) -> RunDetails:
    ratings = ratings_of(record, bench.settings.home)
    # COMET's first use installs gigabytes, which opening a page must not set off.
    has_comet = bench.workspace.query("SELECT 1 FROM cache WHERE kind = 'comet' LIMIT 1")
    offered = [metric for metric in METRICS if metric != "comet" or has_comet]
    # Ratings come second, since the first metric leads the charts and a few ratings would make poor ones.
    first, *others = map(str, record.spec["metrics"])
    wanted = [first, "human", *others] if ratings else [first, *others]
    return RunDetails(
        run_id,
        record.name,
        record.started,
        [metric for metric in dict.fromkeys(wanted) if metric in offered] or ["chrf"],
        offered,
        [Path(name).suffix for name in REPORT_FILES],
        any(system.translates for data in record.data for system in data.systems),
        len(ratings),
        len({rating.rater for rating in ratings}),
    )


@router.get("/{run_id}/report")
def report(
    bench: Bench,
    run_id: int,
    record: Record,
    metric: Annotated[list[str] | None, Query(description="Repeatable.")] = None,
    format: Annotated[str | None, Query(description="A file to save, instead of the page.")] = None,
) -> Response:
    """Scored now, so it has the latest ratings. No model is called."""
    known, suffix = details(bench, run_id, record), suffix_of(format or "html")
    if suffix not in known.formats:
        raise InputError(f"A report cannot be written as '{suffix}'; use {', '.join(known.formats)}.")
    if unknown := set(metric or ()) - set(known.offered_metrics):
        raise InputError(
            f"{min(unknown)} is not offered here; use transcreate eval report {run_id} --metric."
        )
    content = REPORT_FILES[f"report{suffix}"](
        build_report(record, bench.settings.home, metric or known.metrics)
    )
    if format:
        return download(content, f"report-{run_id}{suffix}")
    return HTMLResponse(content, headers={"Content-Security-Policy": _REPORT_POLICY})


@router.get("/{run_id}/ballot")
def get_ballot(bench: Bench, record: Record, rater: Rater) -> list[BallotDish]:
    """The dishes to rate, shuffled for this rater, with no system's name and nobody else's ratings."""
    return ballot(record, rater, bench.settings.home)


@router.put("/{run_id}/ratings", status_code=204)
def rate(bench: Bench, record: Record, given: GivenRating) -> None:
    if given.translation not in translations_in(record).get(given.source, ()):
        raise InputError(f"No system of this run gave that translation of {given.source}.")
    save_rating(bench.settings.home, given.rater, given.source, given.translation, given.rating)


@router.get("/{run_id}/ratings")
def download_ratings(bench: Bench, run_id: int, record: Record) -> Response:
    """A CSV file that `transcreate eval ratings` can import elsewhere."""
    header, rows = ("dish", "translation", "rater", "rating"), ratings_of(record, bench.settings.home)
    return download(render_table(header, rows, ".csv"), f"ratings-{run_id}.csv")
