"""Read, preview and save prompt strategies."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from ....agent import InputError
from ....agent.inspection import prompt_for
from ....agent.workspace.approvals import EditConflict
from ....documents import read_text
from ....prompts.loader import TEMPLATES, compile_strategy, save_strategy, strategy_files
from ..workbench import Bench
from .shared import Body

router = APIRouter(prefix="/strategies", tags=["strategies"])

DRAFT = "draft"
Template = Annotated[str, Field(max_length=20_000)]


@dataclass(frozen=True)
class StrategyText:
    name: str
    built_in: bool
    template: str


class Wording(Body):
    """The settings that shape a prompt."""

    to: str = "en"
    style: str = "descriptive"
    locale: str = "en-GB"
    recipes: str = "relevant"


class PreviewRequest(Body):
    template: Template
    dish: str
    wording: Wording = Wording()


class Saving(Body):
    template: Template
    replace: bool = False


@dataclass(frozen=True)
class Prompt:
    prompt: str


@contextmanager
def draft_file(template: str) -> Iterator[str]:
    """An unsaved template, checked, as the file that the pipeline wants."""
    compile_strategy(DRAFT, template)
    with TemporaryDirectory() as folder:
        path = Path(folder, DRAFT)
        path.write_text(template, encoding="utf-8")
        yield str(path)


def _text(name: str, path: Path) -> StrategyText:
    return StrategyText(name, path.parent == TEMPLATES, read_text(path) if path.stat().st_size else "")


@router.get("")
def list_strategies(bench: Bench) -> list[StrategyText]:
    return [_text(name, path) for name, path in strategy_files(bench.settings.home).items()]


@router.post("/preview")
def preview(bench: Bench, request: PreviewRequest) -> Prompt:
    """The whole prompt that a model would be sent for this dish. Nothing is called or sent."""
    # A preview follows every keystroke, so it asks no outside service.
    settings = bench.settings_for(**request.wording.model_dump(), online=False)
    with draft_file(request.template) as path:
        return Prompt(prompt_for(request.dish, replace(settings, strategy=path)))


@router.put("/{name}")
def save(bench: Bench, name: str, saving: Saving) -> StrategyText:
    """Keep it for `--strategy NAME`. 409 if the name is taken and `replace` is not set."""
    if name == DRAFT:
        raise InputError(f"“{DRAFT}” is the name of the unsaved template; choose another.")
    saved = {
        n.casefold() for n, path in strategy_files(bench.settings.home).items() if path.parent != TEMPLATES
    }
    if name.casefold() in saved and not saving.replace:
        raise EditConflict(f"A strategy named {name} is saved already; replace it, or choose another name.")
    return _text(name, save_strategy(name, saving.template, bench.settings.home))


@router.delete("/{name}", status_code=204)
def remove(bench: Bench, name: str) -> None:
    path = bench.strategy_file(name)
    if path.parent == TEMPLATES:
        raise InputError(f"{name} is a built-in strategy, which stays as it is.")
    path.unlink()
