"""COMET, in an environment of its own, since its pins clash with this package's."""

import json
import os
import subprocess
import sys
import venv
from collections.abc import Iterable
from functools import cached_property
from hashlib import file_digest
from pathlib import Path
from typing import Any

from ...agent.llm.request import digest
from ...agent.redaction import redact
from ...agent.workspace import Workspace
from .base import MetricUnavailable, Pairs, Scores, mean

DEFAULT_MODEL = "Unbabel/wmt22-comet-da"
# unbabel-comet imports pkg_resources, which setuptools 82 removed.
REQUIREMENTS = ("unbabel-comet==2.2.7", "setuptools<82", "torch==2.13.0")
_WORKER = Path(__file__).with_name("comet_worker.py")

Segment = tuple[str, str, str]


def _segments(pairs: Pairs) -> list[list[Segment]]:
    return [
        [(example.source, prediction.translation, reference) for reference in example.references]
        if prediction.translation
        else []
        for example, prediction in pairs
    ]


def _last_line(output: str) -> str:
    return redact(next(iter(reversed(output.strip().splitlines())), "it gave no reason"))[:300]


class Comet:
    def __init__(self, home: Path, model: str | None) -> None:
        self._home, self._model = home, model or DEFAULT_MODEL
        self._failure: str | None = None

    @cached_property
    def _checkpoint(self) -> Path | None:
        path = Path(self._model).expanduser()
        checkpoint = path / "checkpoints" / "model.ckpt" if path.is_dir() else path
        if not checkpoint.is_file() and (path.exists() or path.is_absolute() or path.suffix == ".ckpt"):
            raise MetricUnavailable(f"COMET's checkpoint {checkpoint} does not exist.")
        return checkpoint.resolve() if checkpoint.is_file() else None

    @cached_property
    def _identity(self) -> str:
        """A local checkpoint is known by its content, so that retraining it never meets a stale score."""
        if self._checkpoint is None:
            return self._model
        with self._checkpoint.open("rb") as file:
            return f"checkpoint {file_digest(file, 'sha256').hexdigest()[:16]}"

    def _python(self) -> str:
        if chosen := os.environ.get("TRANSCREATE_COMET_PYTHON"):
            return chosen
        folder = self._home / "comet"
        python, stamp = folder / ("Scripts" if os.name == "nt" else "bin") / "python", folder / "installed"
        if not (stamp.exists() and stamp.read_text() == " ".join(REQUIREMENTS)):
            print(f"Installing COMET and PyTorch into {folder}, once (1 to 6 GB).", file=sys.stderr)
            venv.create(folder, with_pip=True, clear=True)
            pip = subprocess.run(
                [python, "-m", "pip", "install", *REQUIREMENTS], capture_output=True, text=True
            )
            if pip.returncode:
                raise MetricUnavailable(f"COMET could not be installed: {_last_line(pip.stderr)}")
            stamp.write_text(" ".join(REQUIREMENTS))
        return str(python)

    def _compute(self, segments: list[Segment], workspace: Workspace) -> None:
        if self._checkpoint is None:
            size = " (2.3 GB)" if self._model == DEFAULT_MODEL else ""
            print(f"Scoring with {self._model}, which is downloaded on first use{size}.", file=sys.stderr)
        command = [self._python(), "-I", _WORKER, self._checkpoint or self._model]
        worker = subprocess.run(
            command, input=json.dumps(segments), capture_output=True, text=True, errors="replace"
        )
        # Each batch is a line of its own, so what was scored before a crash is kept.
        batches = (
            json.loads(line)
            for line in worker.stdout.splitlines()
            if line.startswith("[") and line.endswith("]")
        )
        scored = [score for batch in batches for score in batch]
        workspace.remember(
            "comet", {digest(self._identity, s): score for s, score in zip(segments, scored, strict=False)}
        )
        if worker.returncode or len(scored) != len(segments):
            raise MetricUnavailable(f"COMET could not score with {self._model}: {_last_line(worker.stderr)}")

    def _cached(self, segments: Iterable[Segment], workspace: Workspace) -> dict[Segment, Any]:
        return {segment: workspace.cached("comet", digest(self._identity, segment)) for segment in segments}

    def prefetch(self, all_pairs: Iterable[Pairs]) -> dict[Segment, float]:
        """Score each distinct segment once, loading the model at most once."""
        wanted = dict.fromkeys(
            segment for pairs in all_pairs for item in _segments(pairs) for segment in item
        )
        with Workspace(self._home) as workspace:
            known = self._cached(wanted, workspace)
            missing = [segment for segment, score in known.items() if score is None]
            if missing and self._failure is None:
                try:
                    self._compute(missing, workspace)
                except (MetricUnavailable, OSError, subprocess.CalledProcessError) as error:
                    self._failure = (
                        str(error)
                        if isinstance(error, MetricUnavailable)
                        else f"COMET could not start: {error}"
                    )
            if missing and self._failure:
                raise MetricUnavailable(self._failure)
            return known | self._cached(missing, workspace)

    def scores(self, pairs: Pairs) -> Scores:
        known = self.prefetch([pairs])
        values = [
            max((known[segment] for segment in item), default=0.0) if example.references else None
            for (example, _), item in zip(pairs, _segments(pairs), strict=True)
        ]
        return mean(
            values, f"{self._identity}|{REQUIREMENTS[0]}|mean of segments, best reference, failed is 0"
        )
