"""One system of a spec, run on one data set through the product's own pipeline."""

import os
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from ..agent import Dish, InputError, Settings, Usage
from ..agent.identify import online
from ..agent.identify.service import Service
from ..agent.llm.batch import Plan
from ..agent.llm.budget import Budget
from ..agent.llm.request import digest
from ..agent.pipeline import Pipeline
from ..agent.redaction import redact
from ..agent.results import Identification, Progress, Result, Span
from ..lexicon import has_chinese
from .datasets import Example
from .fetch import fetched_file
from .predictions import read_predictions
from .record import Prediction, SystemRun
from .spec import SystemSpec

_STAGES = "strategy identifier recipes checks repair online round_trip restaurant to style locale".split()


@dataclass(frozen=True)
class Finished:
    run: SystemRun
    paid: Usage
    notices: Sequence[str]
    stopped: str | None = None


def _gold(examples: Sequence[Example]) -> dict[str, Identification]:
    def spans(example: Example) -> tuple[Span, ...]:
        places = ((example.source.find(text), text) for text in example.spans or ())
        return tuple(Span(text, start, start + len(text), {"gold": True}) for start, text in places)

    return {
        e.source: Identification(spans(e), e.category or 0) for e in reversed(examples) if e.spans is not None
    }


@dataclass(frozen=True)
class System:
    label: str
    baseline: str | None
    spec: SystemSpec
    settings: Settings

    @classmethod
    def of(
        cls, spec: SystemSpec, model: str | None, label: str, baseline: str | None, shared: Settings
    ) -> "System":
        """Only limits and addresses come from `shared`, so a run never sees a memory that its spec does not name."""
        if (spec.online or spec.engine == "google") and not shared.online:
            raise InputError(
                f"The system {spec.name!r} sends the data to outside services; allow that with --online."
            )
        frequencies = None if spec.frequencies is None else Path(spec.frequencies)
        if frequencies and not frequencies.exists():
            frequencies = fetched_file(str(spec.frequencies), shared.home)
        stages = {stage: getattr(spec, stage) for stage in _STAGES}
        address = shared.api_base or spec.api_base
        return cls(
            label,
            baseline,
            spec,
            replace(shared, model=model, api_base=address, frequencies=frequencies, **stages),
        )

    def _pipeline(self, progress: Progress, budget: Budget | None) -> AbstractContextManager[Pipeline]:
        def labelled(stage: str, done: int, total: int) -> None:
            progress(f"{self.label}: {stage}", done, total)

        return Pipeline(self.settings, labelled, may_call=budget is not None, budget=budget)

    def check(self, examples: Sequence[Example], progress: Progress) -> None:
        """Refuse now whatever would be refused after other systems had been paid for."""
        if self.spec.engine == "file":
            read_predictions(Path(self.spec.predictions or ""), examples)
            return
        if not any(has_chinese(example.source) for example in examples):
            raise InputError(
                f"The system {self.spec.name!r} translates only Chinese dish names; use a predictions file."
            )
        if self.spec.engine == "google":
            online.require_online_extra()
        if self.spec.engine != "model" and self.settings.to != "en":
            raise InputError(f"The system {self.spec.name!r} writes only English; name a model for it.")
        if self.spec.spans == "gold" and self.spec.recipes != "none" and not any(e.spans for e in examples):
            raise InputError(f"The system {self.spec.name!r} wants gold spans, but the data has none.")
        if (
            self.spec.online
            and self.spec.identifier in ("vote", "history")
            and not os.environ.get("TRANSCREATE_CONTACT")
        ):
            raise InputError(
                f"The system {self.spec.name!r} asks Wikipedia; put your e-mail address in TRANSCREATE_CONTACT."
            )
        with self._pipeline(progress, None) as pipeline:
            strategy = pipeline.engine(self.settings.model).strategy if self.settings.model else None
            is_recipe_condition = (
                strategy
                and strategy.uses_recipe
                and not (strategy.packed and self.spec.recipes == "imported")
            )
            if is_recipe_condition and self.spec.recipes != "none" and not pipeline.recipes.count():
                raise InputError(
                    f"The system {self.spec.name!r} needs imported recipes, since the starter ones would leak "
                    "English answers; run transcreate recipes import first."
                )

    def plan(self, examples: Sequence[Example], progress: Progress) -> tuple[Plan | None, Usage]:
        """The translations to ask for, and the cost of the questions that voters would put to a model."""
        if self.spec.engine != "model" and not self._models_vote:
            return None, Usage()
        with self._pipeline(progress, None) as pipeline:
            gathered, engine = pipeline.prepare(*self._inputs(examples))
            plan = pipeline.plan(gathered, engine) if self.spec.engine == "model" else None
            return plan, pipeline.models.withheld()

    def _inputs(self, examples: Sequence[Example]) -> tuple[list[Dish], dict[str, Identification]]:
        gold = _gold(examples) if self.spec.spans == "gold" else {}
        return [Dish(example.source) for example in examples], gold

    @property
    def _models_vote(self) -> bool:
        return self.spec.identifier == "llm" or not set(self.spec.round_trip or ()) <= {"google", "deepl"}

    def run(self, examples: Sequence[Example], progress: Progress, budget: Budget) -> Finished:
        described = self.spec.model_dump(exclude_defaults=True, exclude={"name"}) | {
            "model": self.settings.model
        }
        blank = SystemRun(self.label, self.baseline, (), self.spec.engine != "identifier", settings=described)
        if self.spec.engine == "file":
            predictions = read_predictions(Path(self.spec.predictions or ""), examples)
            return Finished(replace(blank, predictions=predictions, cost=None), Usage(), ())
        started = time.perf_counter()
        with self._pipeline(progress, budget) as pipeline:
            if self.spec.engine == "google":
                finished = self._by_google(pipeline, examples, blank)
            else:
                finished = self._by_pipeline(pipeline, examples, blank)
        seconds = finished.run.seconds or time.perf_counter() - started
        return replace(finished, run=replace(finished.run, seconds=seconds))

    def _by_google(self, pipeline: Pipeline, examples: Sequence[Example], blank: SystemRun) -> Finished:
        service = Service(
            "google into English", online.google(True), pipeline.workspace, self.settings.timeout
        )
        predictions = [Prediction(service.ask(example.source)) for example in examples]
        notices = [f"Google did not always answer ({service.failure})."] if service.failure else []
        return Finished(replace(blank, predictions=predictions), Usage(), notices)

    def _prediction(self, result: Result) -> Prediction:
        found = result.identification
        spans = None if self.spec.spans == "gold" else [span.text for span in found.spans]
        if self.spec.engine == "identifier":
            return Prediction(None, spans, None if found.complete else "failed")
        note = " ".join(result.outcome.notes) or None
        return Prediction(result.translation, spans, result.status if self.spec.checks else None, note)

    def _by_pipeline(self, pipeline: Pipeline, examples: Sequence[Example], blank: SystemRun) -> Finished:
        dishes, gold = self._inputs(examples)
        gathered, engine = pipeline.prepare(dishes, gold)
        engine = engine if self.spec.engine == "model" else None
        run = pipeline.run(dishes, gathered, engine)
        outcomes = {result.dish.source: result.outcome for result in run.results}.values()
        tokens_in, tokens_out, seconds = (sum(outcome.effort[at] for outcome in outcomes) for at in range(3))
        cost = engine.asker.client.facts.usage(round(tokens_in), round(tokens_out)).cost if engine else 0.0
        address, history = engine and engine.asker.client.address, pipeline.identifier.cached_history
        state = {
            "recipe_store": pipeline.recipes.fingerprint(),
            "cached_wikipedia": history and not self.spec.online and digest(history)[:16],
            "address": address and redact(address),
            "sent": list({digest(o.sent): dict(o.sent) for o in outcomes if o.sent}.values()),
        }
        result = replace(
            blank,
            predictions=[self._prediction(result) for result in run.results],
            tokens=round(tokens_in + tokens_out),
            cost=None if self._models_vote else cost,
            seconds=seconds,
            settings={**blank.settings, **{name: value for name, value in state.items() if value}},
        )
        return Finished(result, run.usage, run.notices, run.stopped)
