"""Run a spec: every system on every data set, under one spending ceiling."""

import hashlib
import platform
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

from .. import agent, lexicon, recipes_db
from ..agent import Estimate, InputError, Settings, Usage
from ..agent.llm.batch import Plan
from ..agent.llm.budget import Budget
from ..agent.results import Progress, no_progress
from ..agent.workspace import Workspace, check_writable, write_output
from ..lexicon.entries import DATA
from ..prompts.loader import TEMPLATES, strategy_files
from .datasets import Example, read_examples
from .fetch import fetched_file
from .record import DataRun, RunRecord, SystemRun, save_run
from .spec import DataSpec, Spec, SystemSpec
from .systems import System

_LIBRARIES = ("transcreate", "litellm", "sacrebleu", "rjieba", "opencc", "numpy")


def _hash(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:16]


def _label(system: SystemSpec, model: str | None) -> str:
    return f"{system.name} · {model}" if len(system.model) > 1 else system.name


def _systems(spec: Spec, settings: Settings) -> Iterator[System]:
    """A system with several models is run with each, against the baseline of the same model."""
    baseline = next((system for system in spec.system if system.name == spec.baseline), None)
    for system in spec.system:
        for model in system.model or [None]:
            theirs = baseline and (model if model in baseline.model else next(iter(baseline.model), None))
            against = _label(baseline, theirs) if baseline and system is not baseline else None
            yield System.of(system, model, _label(system, model), against, replace(settings, seed=spec.seed))


class Ablation:
    """Reads and checks everything when made, so that nothing is refused once money has been spent."""

    def __init__(
        self, spec: Spec, settings: Settings | None = None, progress: Progress = no_progress
    ) -> None:
        self.spec, self._settings, self._progress = spec, settings or Settings(), progress
        self._files = {data.name: self._file(data) for data in spec.data}
        self._data = {data.name: self._examples(data) for data in spec.data}
        self._systems = list(_systems(spec, self._settings))
        self.paid = Usage()
        for examples in self._data.values():
            for system in self._systems:
                system.check(examples, progress)

    def _file(self, data: DataSpec) -> Path:
        return Path(data.path) if data.path else fetched_file(data.fetched or "", self._settings.home)

    def _examples(self, data: DataSpec) -> list[Example]:
        examples = read_examples(self._files[data.name])
        if data.categories is not None:
            examples = [example for example in examples if example.category in data.categories]
        if not examples:
            raise InputError(
                f"{self._files[data.name]} has no rows in the categories {data.categories}; choose others."
            )
        return examples

    @cached_property
    def _planned(self) -> tuple[list[Plan], Usage]:
        """Each question once, though several systems may ask it; and the cost of the voters' questions."""
        plans, seen, voters = [], set[str](), Usage()
        everything = [example for examples in self._data.values() for example in examples]
        for plan, voting in (system.plan(everything, self._progress) for system in self._systems):
            voters += voting
            if plan:
                fresh = [question for pack in plan.packs for question in pack if question.key not in seen]
                seen.update(question.key for question in fresh)
                plans.append(Plan(plan.asker, plan.asker.packs(fresh)))
        return plans, voters

    def estimate(self) -> Estimate:
        plans, voters = self._planned
        return Estimate(
            sum(plan.dishes for plan in plans) + voters.requests,
            sum((plan.estimate() for plan in plans), voters),
        )

    def export_requests(self, path: Path, *, force: bool = False) -> list[Path]:
        """The files written. A provider takes one model a batch, so several models get a file each."""
        plans, voters = self._planned
        if voters.requests:
            raise InputError(
                "A model's votes on spans cannot be exported as a batch; run this spec directly."
            )
        batches: dict[str, bytes] = {}
        with Workspace(self._settings.home) as workspace:
            for plan in (plan for plan in plans if plan.packs):
                batches[plan.asker.client.model] = batches.get(plan.asker.client.model, b"") + plan.export(
                    workspace
                )
            paths = [
                path.with_stem(f"{path.stem}-{n + 1}") if len(batches) > 1 else path
                for n in range(len(batches))
            ]
            for target, data in zip(paths, batches.values(), strict=True):
                check_writable(workspace, target, force=force, inputs=self._files.values())
                write_output(workspace, target, data, force=force)
        return paths

    def _provenance(self) -> dict[str, object]:
        saved = {
            path.stem: path
            for path in strategy_files(self._settings.home).values()
            if path.parent != TEMPLATES
        }
        files = (
            (s.name, name)
            for s in self.spec.system
            for name in (saved.get(s.strategy, s.strategy), s.predictions, s.frequencies)
        )
        packages = (
            Path(file).parent for file in (agent.__file__, lexicon.__file__, recipes_db.__file__, __file__)
        )
        return {
            "versions": {"python": platform.python_version(), **{name: version(name) for name in _LIBRARIES}},
            "seed": self.spec.seed,
            "categories": {data.name: data.categories or "all" for data in self.spec.data},
            "sha256": {
                **{f"data {name}": _hash([path]) for name, path in self._files.items()},
                **{
                    f"{owner}: {Path(n).name}": _hash([Path(n)])
                    for owner, n in files
                    if n and Path(n).is_file()
                },
                "templates": _hash(TEMPLATES.glob("*.j2")),
                "lexicon": _hash(DATA.rglob("*.tsv")),
                "code": _hash(path for package in packages for path in package.rglob("*.py")),
            },
        }

    def run(self) -> RunRecord:
        """Translate, and save the record. A run that was killed or stopped carries on from the cache."""
        started, provenance = datetime.now(UTC).isoformat(timespec="seconds"), self._provenance()
        budget, stopped = Budget(self._settings.max_cost, self._settings.max_requests), None
        notices: dict[str, None] = {}
        data: list[DataRun] = []
        for name, examples in self._data.items():
            runs: list[SystemRun] = []
            for system in self._systems:
                finished = system.run(examples, self._progress, budget)
                runs.append(finished.run)
                notices |= dict.fromkeys(finished.notices)
                self.paid += finished.paid
                if finished.stopped and not stopped:
                    # The remaining systems give what the cache holds, and call nothing.
                    budget, stopped = Budget(0, 0), finished.stopped
            data.append(DataRun(name, examples, runs))
        record = RunRecord(
            self.spec.name, started, self.spec.model_dump(), provenance, data, list(notices), stopped
        )
        return replace(record, id=save_run(self._settings.home, record))
