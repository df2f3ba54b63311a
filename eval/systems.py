"""One system of a spec, run on one data set through the product's own pipeline."""

import os
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from ..agent import Dish, InputError, Settings, Usage
from ..agent.identify.identifier import is_llm
from ..agent.llm.batch import Plan
from ..agent.llm.budget import Budget
from ..agent.llm.request import digest
from ..agent.pipeline import Pipeline
from ..agent.redaction import redact
from ..agent.results import Identification, Progress, Result, Span
from ..agent.translators import DEFAULT_NMT, SERVICES
from ..lexicon import has_chinese
from .datasets import Example
from .fetch import fetched_file
from .predictions import read_predictions
from .record import Prediction, SystemRun
from .spec import SystemSpec
from .text_systems import TEXT_ENGINES, check_text_system, run_text_system

_STAGES = "strategy identifier recipes checks repair online round_trip restaurant to style locale".split()
_STAGES += "beams source guarantee tagger encoder retrieval".split()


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
        nmt = (
            spec.engine
            if spec.engine in SERVICES
            else spec.nmt or (DEFAULT_NMT if spec.engine == "nmt" else None)
        )
        if (spec.online or (nmt or "").lower() in SERVICES) and not shared.online:
            raise InputError(
                f"The system {spec.name!r} sends the data to outside services; allow that with --online."
            )
        frequencies = None if spec.frequencies is None else Path(spec.frequencies)
        if frequencies and not frequencies.exists():
            frequencies = fetched_file(str(spec.frequencies), shared.home)
        stages = {stage: getattr(spec, stage) for stage in _STAGES} | {"entities": spec.entities != "none"}
        if spec.engine in SERVICES:  # The paper's baseline is the service's own answer.
            stages["checks"] = False
        address = shared.api_base or spec.api_base
        return cls(
            label,
            baseline,
            spec,
            replace(shared, model=model, nmt=nmt, api_base=address, frequencies=frequencies, **stages),
        )

    def _labelled(self, progress: Progress) -> Progress:
        return lambda stage, done, total: progress(f"{self.label}: {stage}", done, total)

    def _pipeline(self, progress: Progress, budget: Budget | None) -> AbstractContextManager[Pipeline]:
        return Pipeline(self.settings, self._labelled(progress), may_call=budget is not None, budget=budget)

    def check(self, examples: Sequence[Example], progress: Progress) -> None:
        """Refuse now whatever would be refused after other systems had been paid for."""
        if self.spec.engine == "file":
            read_predictions(Path(self.spec.predictions or ""), examples)
            return
        if self.spec.engine in TEXT_ENGINES:
            check_text_system(self.spec, self.settings, examples)
            return
        if not any(has_chinese(example.source) for example in examples):
            raise InputError(
                f"The system {self.spec.name!r} translates only Chinese dish names; "
                "set its engine to text, or use a predictions file."
            )
        if self.spec.engine != "model" and not self.settings.nmt and self.settings.to != "en":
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
            if self.settings.nmt:
                pipeline.translate([])  # Loads the translator, which refuses a language that it lacks.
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
        return self.spec.identifier == "llm" or any(map(is_llm, self.spec.round_trip or ()))

    def run(self, examples: Sequence[Example], progress: Progress, budget: Budget) -> Finished:
        described = self.spec.model_dump(exclude_defaults=True, exclude={"name"}) | {
            "model": self.settings.model
        }
        blank = SystemRun(
            self.label,
            self.baseline,
            (),
            self.spec.engine not in ("identifier", "retriever"),
            settings=described,
        )
        if self.spec.engine == "file":
            predictions = read_predictions(Path(self.spec.predictions or ""), examples)
            return Finished(replace(blank, predictions=predictions, cost=None), Usage(), ())
        started = time.perf_counter()
        if self.spec.engine in TEXT_ENGINES:
            finished = self._by_text(examples, blank, self._labelled(progress), budget)
        else:
            with self._pipeline(progress, budget) as pipeline:
                finished = self._by_pipeline(pipeline, examples, blank)
        seconds = finished.run.seconds or time.perf_counter() - started
        return replace(finished, run=replace(finished.run, seconds=seconds))

    def _by_text(
        self, examples: Sequence[Example], blank: SystemRun, progress: Progress, budget: Budget
    ) -> Finished:
        state = dict(blank.settings)
        predictions, run = run_text_system(
            self.spec, self.settings, examples, progress, budget, state.__setitem__
        )
        # Cached sentences do not record what they cost.
        cost = None if self.settings.model else 0.0
        return Finished(
            replace(blank, predictions=predictions, settings=state, cost=cost),
            run.usage,
            run.notices,
            run.stopped,
        )

    def _prediction(self, result: Result) -> Prediction:
        found = result.identification
        spans = None if self.spec.spans == "gold" else [span.text for span in found.spans]
        if self.spec.engine == "identifier":
            return Prediction(None, spans, None if found.complete else "failed")
        note = " ".join(result.outcome.notes) or None
        return Prediction(result.translation, spans, result.status if self.settings.checks else None, note)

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
