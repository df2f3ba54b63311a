"""A run's translations and all that is needed to repeat it. Scores are not stored: any metric can be added."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..agent.workspace import Workspace
from ..documents import InputError
from .datasets import Example


@dataclass(frozen=True)
class Prediction:
    translation: str | None
    spans: Sequence[str] | None = None
    status: str | None = None
    note: str | None = None
    entities: Sequence[str] | None = None
    """The ids retrieved, best first."""


@dataclass(frozen=True)
class SystemRun:
    """One system on one data set. Tokens, cost and seconds include answers that came from the cache."""

    name: str
    baseline: str | None
    predictions: Sequence[Prediction]
    translates: bool = True
    tokens: int = 0
    cost: float | None = 0.0
    seconds: float = 0.0
    settings: Mapping[str, Any] = field(default_factory=dict)

    @property
    def failed(self) -> int:
        """Items with no translation or, for an identifier, on which a voter abstained."""
        return sum(
            p.translation is None if self.translates else p.status == "failed" for p in self.predictions
        )


@dataclass(frozen=True)
class DataRun:
    name: str
    examples: Sequence[Example]
    systems: Sequence[SystemRun]


@dataclass(frozen=True)
class RunRecord:
    name: str
    started: str
    spec: Mapping[str, Any]
    provenance: Mapping[str, Any]
    data: Sequence[DataRun]
    notices: Sequence[str] = ()
    stopped: str | None = None
    id: int | None = None

    @property
    def failed(self) -> int:
        return sum(system.failed for data in self.data for system in data.systems)


def save_run(home: Path, record: RunRecord) -> int:
    with Workspace(home) as workspace, workspace.transaction() as connection:
        row = (record.name, record.started, json.dumps(asdict(record)))
        return (
            connection.execute("INSERT INTO runs (name, started, record) VALUES (?, ?, ?)", row).lastrowid
            or 0
        )


def list_runs(home: Path) -> list[tuple[int, str, str]]:
    """Each run's number, name and start, oldest first."""
    with Workspace(home) as workspace:
        return workspace.query("SELECT id, name, started FROM runs ORDER BY id")


def load_run(home: Path, run: int | str) -> RunRecord:
    """A run by its number, or the latest of that name."""
    with Workspace(home) as workspace:
        rows = workspace.query(
            "SELECT id, record FROM runs WHERE id = ?1 OR name = ?1 ORDER BY id DESC LIMIT 1", (run,)
        )
    if not rows:
        raise InputError(f"There is no run {run}; see transcreate eval list.")
    stored = json.loads(rows[0][1])
    data = [
        DataRun(
            data["name"],
            [Example(**example) for example in data["examples"]],
            [
                SystemRun(**system | {"predictions": [Prediction(**p) for p in system["predictions"]]})
                for system in data["systems"]
            ],
        )
        for data in stored["data"]
    ]
    return RunRecord(**stored | {"data": data, "id": rows[0][0]})
