"""What this server offers, and what it has spent."""

from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import APIRouter

from ....agent.settings import LOCALES, RECIPE_MODES, STYLES
from ....agent.workspace import approvals, dish_key
from ..access import MAX_UPLOAD_BYTES
from ..workbench import Bench

router = APIRouter(tags=["setup"])


@dataclass(frozen=True)
class Setup:
    models: Sequence[str]
    restaurants: Sequence[str]
    styles: Sequence[str] = STYLES
    locales: Sequence[str] = LOCALES
    recipe_modes: Sequence[str] = RECIPE_MODES
    max_upload_bytes: int = MAX_UPLOAD_BYTES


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
    return Setup(bench.models, sorted(names.values(), key=str.casefold))


@router.get("/spending")
async def spending(bench: Bench) -> Spending:
    ceiling = bench.jobs.ceiling
    return Spending(ceiling.spent, ceiling.max_cost, ceiling.requests)
