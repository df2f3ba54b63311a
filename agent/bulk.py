"""A list of dishes of any length, translated a part at a time, here or on a cluster."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ..documents import Dish
from .llm.budget import Budget
from .pipeline import Pipeline
from .results import Result, Run, Usage
from .settings import Settings
from .workspace import Workspace

DISHES_IN_A_PART = 2_500
"""More than any one menu has. Checks across a menu hold within a part."""


def _in_a_worker(settings: Settings, workspace: Workspace, budget: Budget) -> Callable[[Sequence[Dish]], Run]:
    return Pipeline(settings, budget=budget, workspace=workspace).translate


def _runs(pipeline: Pipeline, dishes: Sequence[Dish]) -> Iterator[Run]:
    parts = (dishes[at : at + DISHES_IN_A_PART] for at in range(0, len(dishes), DISHES_IN_A_PART))
    if not pipeline.settings.ray:
        return map(pipeline.translate, parts)
    from .cluster import on_ray

    return on_ray(
        _in_a_worker, parts, pipeline.settings, pipeline.models.budget, neural=bool(pipeline.settings.nmt)
    )


def translate_in_parts(
    pipeline: Pipeline,
    dishes: Sequence[Dish],
    on_results: Callable[[Sequence[Result]], None] | None = None,
    *,
    keep: bool = True,
) -> Run:
    """Without `keep`, only `on_results` sees the results, and the run has just their counts."""
    results, passed_on, usage, stopped = list[Result](), Counter[str](), Usage(), None
    notices, headings = dict[str, None](), dict[str, None]()
    progress = pipeline.progress

    def overall(*_: object) -> None:
        progress("Translating", len(results) + passed_on.total(), len(dishes))

    if len(dishes) > DISHES_IN_A_PART:
        pipeline.progress = overall
    for run in _runs(pipeline, dishes):
        if on_results:
            on_results(run.results)
        if keep:
            results += run.results
        else:
            passed_on += run.statuses
        usage, stopped = usage + run.usage, stopped or run.stopped
        notices |= dict.fromkeys(run.notices)
        headings |= dict.fromkeys(run.doubted_headings)
        overall()
    usage += pipeline.models.budget.take_usage()
    return Run(
        tuple(results), usage, tuple(notices), stopped, doubted_headings=tuple(headings), passed_on=passed_on
    )
