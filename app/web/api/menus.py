"""Upload, translate, review and download a menu."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import Field

from ....agent import Dish, Estimate, InputError, RunStopped, Usage, menus
from ....agent.jobs import Job
from ....agent.pipeline import Pipeline
from ....agent.reviewing import Alternative, Review, ReviewRow
from ....agent.workspace.shelf import MenuOptions, SavedMenu
from ....documents import OUTPUT_SUFFIXES
from ..workbench import Bench
from .jobs import JobStatus, status_of
from .shared import Body, download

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


@dataclass(frozen=True)
class Rows:
    rows: Sequence[ReviewRow]
    notices: Sequence[str]
    stopped: str | None
    usage: Usage
    formats: Sequence[str]


class Approval(Body):
    translation: str = Field(max_length=500)
    seen: str | None = Field(default=None, description="The translation that this one is meant to replace.")


def _subject(menu_id: int) -> str:
    return f"menu {menu_id}"


def _summary(bench: Bench, saved: SavedMenu) -> MenuSummary:
    upload, job = saved.upload, next((job.id for job in bench.jobs.running(_subject(saved.id))), None)
    return MenuSummary(
        saved.id, upload.files, upload.added, upload.dishes, saved.options, saved.started_with, job
    )


def _review(bench: Bench, menu_id: int) -> Review:
    _, options, run = bench.shelf.translated(menu_id)
    # Reviewing calls no model, so it goes on even if the server no longer offers this menu's.
    return Review(run, bench.settings_for(**options.model_dump(exclude={"model"})), bench.workspace)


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
    read = bench.shelf.menus(bench.shelf.get(menu_id).upload)
    return Preview(menus.dishes_of(read)[:_PREVIEWED], [note for menu in read for note in menu.notes])


@router.post("/{menu_id}/estimate")
def estimate(bench: Bench, menu_id: int, options: MenuOptions) -> Estimate:
    """What translating would cost, before any repairs. No model is called."""
    settings = bench.settings_for(**options.model_dump())
    return menus.estimate(bench.shelf.menus(bench.shelf.get(menu_id).upload), settings)


@router.post("/{menu_id}/translation", status_code=202)
def translate(bench: Bench, menu_id: int, options: MenuOptions) -> JobStatus:
    """Start a job. One that is cancelled or stopped never replaces a finished translation."""
    saved, settings = bench.shelf.get(menu_id), bench.settings_for(**options.model_dump())

    def work(job: Job) -> None:
        bench.shelf.begin(saved, options)
        read = bench.shelf.menus(saved.upload)
        with Pipeline(settings, job.progress, budget=job.budget()) as pipeline:
            run = pipeline.translate(menus.dishes_of(read))
        replaces_whole_run = run.stopped and saved.options and not bench.shelf.translated(menu_id)[2].stopped
        if run.stopped and (replaces_whole_run or not any(result.translation for result in run.results)):
            raise RunStopped(run.stopped)
        # An empty memory is how every restaurant starts here, and the first approval would belie the notice.
        lasting = (notice for notice in run.notices if " has no memory or glossary " not in notice)
        notices = (*(note for menu in read for note in menu.notes), *lasting)
        with job.finishing():
            bench.shelf.keep(saved, options, replace(run, notices=notices))

    return status_of(bench.jobs.start(work, _subject(menu_id)))


@router.get("/{menu_id}/rows")
def rows(bench: Bench, menu_id: int) -> Rows:
    """Every dish and then every section's heading, with the restaurant's approvals as they now stand."""
    run = bench.shelf.translated(menu_id)[2]
    return Rows(_review(bench, menu_id).rows(), run.notices, run.stopped, run.usage, OUTPUT_SUFFIXES)


@router.get("/{menu_id}/alternatives")
def alternatives(bench: Bench, menu_id: int) -> dict[int, list[Alternative]]:
    """By row, other wordings for each doubtful dish. No model is called."""
    return _review(bench, menu_id).alternatives()


@router.put("/{menu_id}/rows/{row}/approval")
def approve(bench: Bench, menu_id: int, row: int, approval: Approval) -> list[ReviewRow]:
    """Write it to the memory, and return the rows that may have changed. 409 if another edit came first."""
    return _review(bench, menu_id).approve(row, approval.translation, approval.seen)


@router.delete("/{menu_id}/rows/{row}/approval")
def undo(bench: Bench, menu_id: int, row: int, seen: str) -> list[ReviewRow]:
    """Undo the approval of `seen`, bringing back whatever it replaced."""
    return _review(bench, menu_id).undo(row, seen)


@router.get("/{menu_id}/download")
def download_menu(bench: Bench, menu_id: int, format: str) -> Response:
    """The menu as it now stands, in one of the formats that its rows list."""
    upload, run = bench.shelf.get(menu_id).upload, _review(bench, menu_id).run()
    read, suffix = bench.shelf.menus(upload), f".{format.lstrip('.')}"
    if [dish.source for dish in menus.dishes_of(read)] != [result.dish.source for result in run.results]:
        raise InputError("The file now reads differently from when it was translated; translate it again.")
    rendered = menus.render(read, run, suffix)
    return download(
        rendered.data, f"{Path(upload.files[0]).stem}-{run.results[0].language}{suffix}", rendered.losses
    )
