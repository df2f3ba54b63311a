"""Review a translated menu, and download it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from pydantic import Field

from ....agent import InputError, Run, Usage, menus
from ....agent.alternatives import Alternative
from ....agent.reviewing import Review, ReviewRow
from ....agent.workspace.corrections import Reading, correct, corrected, corrections
from ....agent.workspace.shelf import MenuOptions, SavedMenu
from ....documents import OUTPUT_SUFFIXES, Design, Origin
from ....documents.writing import PHOTO_SUFFIXES
from ..workbench import Bench, Workbench
from .shared import Body, download, suffix_of

router = APIRouter(prefix="/menus/{menu_id}", tags=["reviews"])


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


class Correction(Body):
    reading: Reading
    seen: Reading | None = Field(default=None, description="The reading that this one is meant to replace.")


@dataclass(frozen=True)
class _Translated:
    bench: Workbench
    saved: SavedMenu
    options: MenuOptions
    run: Run

    def review(self) -> Review:
        # Reviewing calls no model, so it goes on even if the server no longer offers this menu's.
        settings = self.bench.settings_for(**self.options.model_dump(exclude={"model"}))
        workspace = self.bench.workspace
        return Review(self.run, corrections(workspace, self.saved.id), settings, workspace)

    def place_on_page(self, row: int) -> Origin:
        origin = self.review().dish(row).origin
        if not (origin and origin.box):
            raise InputError("That row was not read from a photo or a PDF; correct it in the file itself.")
        return origin


def _translated(bench: Bench, menu_id: int) -> _Translated:
    return _Translated(bench, *bench.shelf.translated(menu_id))


Translated = Annotated[_Translated, Depends(_translated)]


@router.get("/rows")
def rows(menu: Translated) -> Rows:
    """Every dish and then every section's heading, with the restaurant's approvals as they now stand."""
    unfit = {".jpeg"} if menu.saved.upload.is_photos else PHOTO_SUFFIXES
    formats = [suffix for suffix in OUTPUT_SUFFIXES if suffix not in unfit]
    review = menu.review()
    return Rows(review.rows(), review.notices(), menu.run.stopped, menu.run.usage, formats)


@router.get("/alternatives")
def alternatives(menu: Translated) -> dict[int, list[Alternative]]:
    """By row, other wordings for each doubtful dish. No model is called."""
    return menu.review().alternatives()


@router.put("/rows/{row}/approval")
def approve(menu: Translated, row: int, approval: Approval) -> list[ReviewRow]:
    """Write it to the memory, and return the rows that may have changed. 409 if another edit came first."""
    return menu.review().approve(row, approval.translation, approval.seen)


@router.delete("/rows/{row}/approval")
def undo(menu: Translated, row: int, seen: str) -> list[ReviewRow]:
    """Undo the approval of `seen`, bringing back whatever it replaced."""
    return menu.review().undo(row, seen)


@router.get("/rows/{row}/crop")
def crop(bench: Bench, menu: Translated, row: int) -> Response:
    """A PNG of where the dish stands in its photo or PDF."""
    return Response(bench.shelf.crop(menu.saved.upload, menu.place_on_page(row)), media_type="image/png")


@router.put("/rows/{row}/reading")
def correct_reading(bench: Bench, menu: Translated, row: int, correction: Correction) -> list[ReviewRow]:
    """Confirm or correct the name and price that were read there, or leave the row out."""
    menu.place_on_page(row)
    correct(bench.workspace, menu.saved.id, row, correction.reading, correction.seen)
    return [menu.review().row(row)]


@router.get("/download")
def download_menu(
    bench: Bench, menu: Translated, format: str, paper: str = "A4", pinyin: bool = False
) -> Response:
    """The menu as it now stands, in one of the formats that its rows list."""
    upload, run, suffix = menu.saved.upload, menu.review().run(), suffix_of(format)
    read = corrected(bench.shelf.menus(upload), corrections(bench.workspace, menu.saved.id), omitting=True)
    if not run.results:
        raise InputError("Every row is left out, so there is nothing to download.")
    if [dish.source for dish in menus.dishes_of(read)] != [result.dish.source for result in run.results]:
        raise InputError("The file now reads differently from when it was translated; translate it again.")
    rendered = menus.render(
        read, run, suffix, Design(title=menu.options.restaurant, paper=paper, pinyin=pinyin)
    )
    return download(rendered.data, f"{Path(upload.files[0]).stem}-{menu.options.to}{suffix}", rendered.losses)
