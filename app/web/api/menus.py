"""Upload a menu, see its cost, and translate it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile

from ....agent import Dish, Estimate, RunStopped, menus
from ....agent.bulk import translate_in_parts
from ....agent.jobs import Job
from ....agent.pipeline import Pipeline
from ....agent.workspace.corrections import corrected, corrections
from ....agent.workspace.shelf import MenuOptions, SavedMenu
from ....documents import Menu
from ..workbench import Bench
from .jobs import JobStatus, status_of

router = APIRouter(prefix="/menus", tags=["menus"])
_PREVIEWED = 8


@dataclass(frozen=True)
class MenuSummary:
    id: int
    files: Sequence[str]
    added: str
    dishes: int
    options: MenuOptions | None
    """Those of its latest translation, if it has one."""
    unfinished: MenuOptions | None
    """Those of a translation that is under way, or that never finished."""
    job: str | None


@dataclass(frozen=True)
class Preview:
    dishes: Sequence[Dish]
    notes: Sequence[str]


def _subject(menu_id: int) -> str:
    return f"menu {menu_id}"


def _summary(bench: Bench, saved: SavedMenu) -> MenuSummary:
    upload, job = saved.upload, next((job.id for job in bench.jobs.running(_subject(saved.id))), None)
    return MenuSummary(
        saved.id, upload.files, upload.added, upload.dishes, saved.options, saved.started_with, job
    )


def _read(bench: Bench, saved: SavedMenu) -> list[Menu]:
    return corrected(bench.shelf.menus(saved.upload), corrections(bench.workspace, saved.id), omitting=False)


@router.post("", status_code=201)
def upload(
    bench: Bench,
    files: list[UploadFile],
    dish_column: Annotated[str, Form(description="By header or letter, if it is not found unaided.")] = "",
) -> MenuSummary:
    """Keep one menu, which may be several files, and read its dishes."""
    contents = [(file.filename or "", file.file.read()) for file in files]
    return _summary(bench, bench.shelf.add(contents, {"dish": dish_column} if dish_column else {}))


@router.get("")
def list_menus(bench: Bench) -> list[MenuSummary]:
    return [_summary(bench, saved) for saved in bench.shelf.all()]


@router.get("/{menu_id}")
def get_menu(bench: Bench, menu_id: int) -> MenuSummary:
    return _summary(bench, bench.shelf.get(menu_id))


@router.delete("/{menu_id}", status_code=204)
def remove_menu(bench: Bench, menu_id: int) -> None:
    """Its approvals stay in the restaurant's memory."""
    bench.jobs.cancel(_subject(menu_id))
    bench.shelf.remove(bench.shelf.get(menu_id))


@router.get("/{menu_id}/preview")
def preview(bench: Bench, menu_id: int) -> Preview:
    """The first dishes, as they were read."""
    read = _read(bench, bench.shelf.get(menu_id))
    return Preview(menus.dishes_of(read)[:_PREVIEWED], [note for menu in read for note in menu.notes])


@router.post("/{menu_id}/estimate")
def estimate(bench: Bench, menu_id: int, options: MenuOptions) -> Estimate:
    """What translating would cost, before any repairs. No model is called."""
    settings = bench.settings_for(**options.model_dump())
    return menus.estimate(_read(bench, bench.shelf.get(menu_id)), settings)


@router.post("/{menu_id}/translation", status_code=202)
def translate(bench: Bench, menu_id: int, options: MenuOptions) -> JobStatus:
    """Start a job. One that is cancelled or stopped never replaces a finished translation."""
    saved, settings = bench.shelf.get(menu_id), bench.settings_for(**options.model_dump())

    def work(job: Job) -> None:
        bench.shelf.begin(saved, options)
        read = _read(bench, saved)
        with Pipeline(settings, job.progress, budget=job.budget()) as pipeline:
            run = translate_in_parts(pipeline, menus.dishes_of(read))
        replaces_whole_run = run.stopped and saved.options and not bench.shelf.translated(menu_id)[2].stopped
        if run.stopped and (replaces_whole_run or not any(result.translation for result in run.results)):
            raise RunStopped(run.stopped)
        notices = (*(note for menu in read for note in menu.notes), *run.notices)
        with job.finishing():
            bench.shelf.keep(saved, options, replace(run, notices=notices))

    return status_of(bench.jobs.start(work, _subject(menu_id)))
