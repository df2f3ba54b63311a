"""A vision model's reading of photos and scans, held against what OCR saw on the same page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from ..documents import Dish, Menu
from ..prompts.loader import render_task
from .llm import Models
from .llm.budget import RunStopped
from .llm.client import CallFailed
from .llm.replies import UnusableReply
from .llm.request import Request
from .llm.transcripts import read_transcript
from .settings import Settings

_REPLY_TOKENS = 2_000


def reread(menus: Sequence[Menu], settings: Settings, models: Models) -> list[Menu]:
    """The menus, with the model's reading of each page that OCR read. Where none comes, OCR's stands."""
    model = settings.vision_model
    return [_reread(m, model, models, settings.refresh) if model and m.scans else m for m in menus]


def _reread(menu: Menu, model: str, models: Models, refresh: bool) -> Menu:
    from ..documents.pictures.transcripts import checked, picture_for_model

    def page_of(dish: Dish) -> int:
        return (dish.origin and dish.origin.page) or 1

    pages = {page: list(own) for page, own in groupby(menu.dishes, page_of)}
    notes = list(menu.notes)
    for scan in menu.scans:
        number = scan.origin.page or 1
        request = Request(render_task("_transcribe"), "transcript", _REPLY_TOKENS, picture_for_model(scan))
        try:
            rows = models.ask_cached(model, request, "transcript", read_transcript, refresh=refresh)
        except (RunStopped, CallFailed, UnusableReply) as error:
            notes.append(f"{scan.origin}: {model} did not read it, so OCR's reading stands. {error}")
        else:
            pages[number] = checked(rows, pages.get(number, []), scan)
    return replace(
        menu, dishes=tuple(dish for page in sorted(pages) for dish in pages[page]), notes=tuple(notes)
    )
