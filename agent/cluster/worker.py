"""A Ray Data actor: one pipeline, with one copy of its models."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import ray
from filelock import FileLock
from platformdirs import user_cache_path

from ...documents import InputError, write_whole
from ..llm.budget import RunStopped
from ..llm.request import digest
from ..settings import Settings
from .keeper import CHUNK_BYTES, KeptBudget, KeptWorkspace, ask


def _copied_home(keeper: Any, original: Path) -> Path:
    """This machine's own copy of the recipes and the graph, since SQLite is not safe over a network."""
    home = user_cache_path("transcreate", appauthor=False) / digest(str(original))[:16]
    home.mkdir(parents=True, exist_ok=True)
    stores, stamp = ask(keeper.stores), home / "copied"
    with FileLock(home / "copied.lock"):
        if not (stamp.exists() and stamp.read_text() == digest(stores)):
            for stale in (*home.glob("*.sqlite*"), *home.glob("dense/*"), *home.glob("strategies/*"), stamp):
                stale.unlink(missing_ok=True)
            for name, size, _ in stores:
                (home / name).parent.mkdir(exist_ok=True)
                write_whole(home / name, (ask(keeper.read, name, at) for at in range(0, size, CHUNK_BYTES)))
            stamp.write_text(digest(stores))
    return home


class Worker:
    def __init__(self, work: Callable[..., Any], settings: Settings, keeper: Any, keepers_node: str) -> None:
        self._work, self._settings, self._keeper, self._keepers_node = work, settings, keeper, keepers_node

    @cached_property
    def _do(self) -> Callable[[Any], Any]:
        home, keeper = self._settings.home, self._keeper
        if ray.get_runtime_context().get_node_id() != self._keepers_node:
            home = _copied_home(keeper, home)
        return self._work(
            replace(self._settings, home=home, ray=None), KeptWorkspace(keeper, home), KeptBudget(keeper)
        )

    def __call__(self, row: dict[str, Any]) -> dict[str, bytes]:
        try:
            done = self._do(pickle.loads(ask(self._keeper.part, int(row["part"]))))
        except (InputError, RunStopped) as error:
            done = error
        return {"done": pickle.dumps(done)}
