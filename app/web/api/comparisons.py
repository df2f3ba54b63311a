"""Compare strategies and models on a few dishes, and export that as an ablation."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Self

from fastapi import APIRouter, Response
from pydantic import Field, model_validator

from ....agent import Settings, matrix
from ....agent.jobs import Job
from ....agent.menus import as_dishes
from ....documents import read_text
from ....eval.datasets import Example
from ....eval.metrics.surface import chrf
from ....eval.record import Prediction
from ....prompts import strategy_names
from ....prompts.loader import compile_strategy
from ..spec_bundle import spec_bundle
from ..workbench import Bench
from .jobs import JobStatus, status_of
from .shared import Body, download
from .strategies import DRAFT, Template, Wording, draft_file

router = APIRouter(prefix="/comparisons", tags=["comparisons"])


class ComparedDish(Body):
    source: str = Field(max_length=200)
    references: tuple[str, ...] = ()


class System(Body):
    """With no model, the offline engine. With no strategy, the comparison's draft template."""

    model: str | None = None
    strategy: str | None = None


class Comparison(Body):
    dishes: list[ComparedDish] = Field(min_length=1, max_length=100)
    systems: list[System] = Field(min_length=1, max_length=64)
    draft: Template | None = None
    wording: Wording = Wording()
    refresh: bool = Field(default=False, description="Pay for new answers instead of cached ones.")

    @model_validator(mode="after")
    def _has_its_draft(self) -> Self:
        if self.draft is None and any(system.model and not system.strategy for system in self.systems):
            raise ValueError("a model needs a strategy or a draft")
        return self


def _systems(bench: Bench, comparison: Comparison) -> list[Settings]:
    if comparison.draft is not None:
        compile_strategy(DRAFT, comparison.draft)
    shared = {**comparison.wording.model_dump(), "refresh": comparison.refresh}
    return [bench.settings_for(**system.model_dump(), **shared) for system in comparison.systems]


def _scored(cell: matrix.Cell, references: Sequence[str]) -> matrix.Cell:
    if not references:
        return cell
    return replace(cell, chrf=chrf([(Example("", references), Prediction(cell.translation))]).over())


@router.post("", status_code=202)
def compare(bench: Bench, comparison: Comparison) -> JobStatus:
    """Start a job. Its results are each dish's evidence, and then each cell as it is ready."""
    dishes, systems = as_dishes(dish.source for dish in comparison.dishes), _systems(bench, comparison)

    def work(job: Job) -> None:
        total = len(dishes) * len(systems)
        job.progress("Gathering evidence", 0, total)
        evidence = matrix.evidence_for(dishes, systems[0], job.budget())
        job.results.extend(matrix.describe(at, found) for at, found in enumerate(evidence))
        with nullcontext("") if comparison.draft is None else draft_file(comparison.draft) as draft:
            ready = [
                settings if system.strategy else replace(settings, strategy=draft)
                for system, settings in zip(comparison.systems, systems, strict=True)
            ]
            for done, cell in enumerate(matrix.cells(dishes, evidence, ready, job.budget), 1):
                job.results.append(_scored(cell, comparison.dishes[cell.dish].references))
                job.progress("Translating", done, total)

    return status_of(bench.jobs.start(work))


@router.post("/spec")
def export_spec(bench: Bench, comparison: Comparison) -> Response:
    """A ZIP archive for `transcreate eval run`: the spec, its dishes, and any template that is not built in."""
    settings = _systems(bench, comparison)[0]
    systems = list(
        dict.fromkeys((s.model, s.strategy or DRAFT) if s.model else None for s in comparison.systems)
    )
    templates = {
        name: read_text(bench.strategy_file(name))
        for name in {system.strategy for system in comparison.systems if system.model}
        if name and name not in strategy_names()
    }
    if comparison.draft is not None:
        templates[DRAFT] = comparison.draft
    examples = [Example(dish.source, dish.references) for dish in comparison.dishes]
    return download(spec_bundle(examples, systems, templates, settings), "comparison.zip")
