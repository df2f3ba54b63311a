"""The menu jobs: translate names or files, estimate the cost, or export the requests as a batch."""

import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from ..documents import (
    TABLE_SUFFIXES,
    Design,
    Dish,
    InputError,
    Menu,
    Rendered,
    check_format,
    read_menu,
    render_menu,
)
from ..documents.writing import PAGE_SUFFIXES, json_line
from .bulk import translate_in_parts
from .legend import legend
from .pipeline import Pipeline
from .results import Progress, Result, Run, Usage, no_progress
from .review_sheet import IMPORT_KEY, rows_for, with_open_doubts
from .settings import Settings
from .vision import reread
from .workspace import check_writable, write_output

Files = str | Path | Iterable[str | Path]


@dataclass(frozen=True)
class Estimate:
    dishes: int
    """Distinct dishes and headings that neither the memory nor the cache answers."""
    usage: Usage


def as_dishes(names: str | Iterable[str | Dish]) -> list[Dish]:
    given = [names] if isinstance(names, str) else names
    dishes = [Dish(name.strip()) if isinstance(name, str) else name for name in given]
    if not all(dish.source.strip() for dish in dishes):
        raise InputError("A dish's name is empty; give the Chinese name.")
    return dishes


def read_menus(
    files: Files,
    columns: Mapping[str, str] | None = None,
    *,
    may_be_empty: bool = False,
    progress: Progress = no_progress,
) -> list[Menu]:
    """`may_be_empty` lets through a photo or a scan in which OCR finds nothing, for a vision model to try."""
    paths = [files] if isinstance(files, str | Path) else files
    menus = (read_menu(path, columns or {}, may_be_empty=may_be_empty, progress=progress) for path in paths)
    return [with_open_doubts(menu) for menu in menus]


def dishes_of(menus: Sequence[Menu]) -> list[Dish]:
    return [dish for menu in menus for dish in menu.dishes]


def section_names(run: Run) -> dict[str, str]:
    return {
        result.dish.section: result.section_translation or "" for result in run.results if result.dish.section
    }


def render(menus: Sequence[Menu], run: Run, suffix: str, design: Design | None = None) -> Rendered:
    rows = rows_for(run.results, with_records=suffix.lower() not in TABLE_SUFFIXES)
    is_printed = suffix.lower() in PAGE_SUFFIXES and rows and run.results[0].language == "en"
    key = legend([row.dish for row in rows]) if is_printed else {}
    return render_menu(
        run.menus or menus,
        rows,
        suffix,
        hidden=[IMPORT_KEY],
        headings=section_names(run),
        design=design,
        legend=key,
    )


def translate_dishes(
    dishes: str | Iterable[str | Dish], settings: Settings | None = None, progress: Progress = no_progress
) -> Run:
    with Pipeline(settings or Settings(), progress) as pipeline:
        return translate_in_parts(pipeline, as_dishes(dishes))


def translate_menus(
    menus: Sequence[Menu],
    output: str | Path | None = None,
    settings: Settings | None = None,
    *,
    design: Design | None = None,
    force: bool = False,
    stream: bool = False,
    progress: Progress = no_progress,
) -> Run:
    """Translate menus that have been read. A bad `output` is refused before anything is paid for.

    With `stream`, JSON Lines go to `output` or standard output as they come, and the run keeps no results.
    """
    path = None if output is None else Path(output)
    if stream and path and path.suffix.lower() != ".jsonl":
        raise InputError(f"Only JSON Lines can be streamed; end {path.name} in .jsonl.")
    with Pipeline(settings or Settings(), progress) as pipeline, ExitStack() as opened:
        design = design or Design()
        design = replace(design, title=design.title or pipeline.settings.restaurant)
        if path:
            check_format(menus, path.suffix, design)
            check_writable(pipeline.workspace, path, force=force, inputs=[menu.file for menu in menus])
        menus = reread(menus, pipeline.settings, pipeline.models)
        if empty := next((menu for menu in menus if not menu.dishes), None):
            raise InputError(" ".join([f"{empty.file} has no dishes that could be read.", *empty.notes[-1:]]))
        sink = None
        if stream:
            sink = (
                opened.enter_context(tempfile.TemporaryFile(dir=path.parent)) if path else sys.stdout.buffer
            )
        any_translated = False

        def write(results: Sequence[Result]) -> None:
            nonlocal any_translated
            any_translated = any_translated or any(
                r.translation for r in results if r.outcome.engine != "memory"
            )
            if sink:
                sink.writelines(f"{json_line(r.as_record())}\n".encode(errors="replace") for r in results)

        run = translate_in_parts(pipeline, dishes_of(menus), write, keep=not stream)
        run = replace(run, menus=tuple(menus) if pipeline.settings.vision_model else ())
        notices = [*(note for menu in menus for note in menu.notes), *run.notices]
        if path and path.exists() and run.stopped and not any_translated:
            notices.append(f"Nothing was translated, so {path} is left as it was.")
        elif path:
            data, losses = (sink, ()) if sink else astuple(render(menus, run, path.suffix, design))
            write_output(pipeline.workspace, path, data, force=force)
            notices += [f"Wrote {path}.", *losses]
    return replace(run, notices=tuple(notices))


def translate_menu(
    files: Files,
    output: str | Path | None = None,
    settings: Settings | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    design: Design | None = None,
    force: bool = False,
    stream: bool = False,
    progress: Progress = no_progress,
) -> Run:
    """Translate menu files, and write the result to `output` in the format of its extension."""
    menus = read_menus(
        files, columns, may_be_empty=bool(settings and settings.vision_model), progress=progress
    )
    return translate_menus(
        menus, output, settings, design=design, force=force, stream=stream, progress=progress
    )


def estimate(menus: Sequence[Menu], settings: Settings, progress: Progress = no_progress) -> Estimate:
    """What translating would cost. No model is called."""
    if not (settings.model or settings.vision_model):
        return Estimate(0, Usage())
    with Pipeline(settings, progress, may_call=False) as pipeline:
        menus = reread(menus, settings, pipeline.models)
        if not settings.model:
            return Estimate(0, pipeline.models.withheld())
        plan = pipeline.plan(*pipeline.prepare(dishes_of(menus)))
        return Estimate(plan.dishes, plan.estimate() + pipeline.models.withheld())


def export_requests(
    menus: Sequence[Menu],
    output: str | Path,
    settings: Settings,
    *,
    force: bool = False,
    progress: Progress = no_progress,
) -> Estimate:
    """Write the uncached requests in OpenAI's Batch format. With none left, the file is not touched."""
    with Pipeline(settings, progress, may_call=False) as pipeline:
        menus = reread(menus, settings, pipeline.models)
        if settings.vision_model and pipeline.models.withheld().requests:
            raise InputError(
                "A batch cannot hold pictures; run once with --vision-model and no --model first."
            )
        plan = pipeline.plan(*pipeline.prepare(dishes_of(menus)))
        if plan.packs:
            check_writable(
                pipeline.workspace, Path(output), force=force, inputs=[menu.file for menu in menus]
            )
            write_output(pipeline.workspace, Path(output), plan.export(pipeline.workspace), force=force)
        return Estimate(plan.dishes, plan.estimate())
