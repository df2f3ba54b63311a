"""What one server holds: its settings, models, workspace and jobs."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from fastapi import Depends, Request

from ...agent import InputError, Settings
from ...agent.inspection import OFFLINE
from ...agent.jobs import Ceiling, Jobs
from ...agent.llm import Models
from ...agent.redaction import hide
from ...agent.workspace import Workspace
from ...agent.workspace.shelf import NotFound, Shelf
from ...prompts.loader import TEMPLATES, strategy_files


class Workbench:
    def __init__(self, settings: Settings, models: Iterable[str] = ()) -> None:
        self.settings = settings
        self.models = [model for model in dict.fromkeys(models) if model != OFFLINE]
        self.workspace = Workspace(settings.home)
        self.shelf = Shelf(self.workspace)
        self.jobs = Jobs(Ceiling(settings.max_cost, settings.max_requests))
        self._hide_addresses()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.jobs.cancel()
        self.workspace.close()

    def _hide_addresses(self) -> None:
        """A library's error may quote a model's address."""
        clients = Models(self.settings, self.workspace, self.jobs.ceiling)
        for model in self.models:
            if address := clients.client(model).address:
                hide(urlsplit(address).netloc or address)

    def strategy_file(self, name: str) -> Path:
        """By name only, so that a browser can never have a file of its choosing read as a template."""
        if path := strategy_files(self.settings.home).get(name):
            return path
        raise NotFound(f"There is no strategy {name}; it may have been removed.")

    def settings_for(
        self, *, model: str | None = None, strategy: str | None = None, **chosen: Any
    ) -> Settings:
        """The server's settings with a person's choices, which name only what the server offers."""
        if model is not None and model not in self.models:
            raise InputError(f"This server does not offer {model}; start it with --model {model}.")
        if model and strategy:
            path = self.strategy_file(strategy)
            chosen["strategy"] = strategy if path.parent == TEMPLATES else str(path)
        return replace(self.settings, **{"model": model, "nmt": None, **chosen})


async def _workbench(request: Request) -> Workbench:
    return request.app.state.workbench


Bench = Annotated[Workbench, Depends(_workbench)]
