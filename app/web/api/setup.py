"""What this server offers, and what it has spent."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter

from ....agent.settings import LOCALES, RECIPE_MODES, STYLES
from ....agent.translators import DEFAULT_NMT
from ....agent.workspace import approvals, dish_key
from ..access import MAX_UPLOAD_BYTES
from ..workbench import Bench
from .texts import MAX_TEXT_CHARACTERS

router = APIRouter(tags=["setup"])


@dataclass(frozen=True)
class Setup:
    models: Sequence[str]
    restaurants: Sequence[str]
    nmt: str
    """What translates a passage when no model is chosen."""
    nmt_is_default: bool
    tagger: bool
    online: bool
    styles: Sequence[str] = STYLES
    locales: Sequence[str] = LOCALES
    recipe_modes: Sequence[str] = RECIPE_MODES
    max_upload_bytes: int = MAX_UPLOAD_BYTES
    max_text_characters: int = MAX_TEXT_CHARACTERS


@dataclass(frozen=True)
class Spending:
    spent: float
    """In US dollars since the server started, leaving out models whose price is unknown."""
    ceiling: float
    requests: int


@router.get("/setup")
def setup(bench: Bench) -> Setup:
    """The choices that other requests may make."""
    as_typed = (menu.options.restaurant for menu in bench.shelf.all() if menu.options)
    names = {dish_key(name): name for name in (*approvals.restaurants(bench.workspace), *as_typed)}
    nmt = bench.settings.nmt or DEFAULT_NMT
    return Setup(
        models=bench.models,
        restaurants=sorted(names.values(), key=str.casefold),
        nmt=Path(nmt).name,
        nmt_is_default=nmt == DEFAULT_NMT,
        tagger=bench.settings.tagger,
        online=bench.settings.online,
    )


@router.get("/spending")
async def spending(bench: Bench) -> Spending:
    ceiling = bench.jobs.ceiling
    return Spending(ceiling.spent, ceiling.max_cost, ceiling.requests)
