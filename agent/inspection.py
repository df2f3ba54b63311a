"""Look inside the pipeline: one dish explained, or strategies and models side by side."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ..documents import Dish
from ..lexicon import Part
from .menus import as_dishes
from .pipeline import Pipeline, item_of
from .results import Progress, Result, Run, no_progress
from .settings import Settings

OFFLINE = "offline"


@dataclass(frozen=True)
class Explanation:
    run: Run
    parts: tuple[Part, ...]
    prompt: str
    """What the model was sent for this dish, or with no model, what one would be sent."""

    @property
    def result(self) -> Result:
        return self.run.results[0]


def explain(dish: str | Dish, settings: Settings | None = None) -> Explanation:
    settings, dishes = settings or Settings(), as_dishes([dish])
    with Pipeline(settings) as pipeline:
        engine = pipeline.engine(settings.model or OFFLINE)
        gathered = pipeline.gather(dishes, related_recipes=True)
        evidence = next(iter(gathered.values()))
        run = pipeline.run(dishes, gathered, engine if settings.model else None)
        return Explanation(run, evidence.reading.parts, engine.prompt(evidence))


def prompt_for(dish: str | Dish, settings: Settings) -> str:
    """What a model would be sent for this dish, in any language. Nothing is translated."""
    with Pipeline(settings, may_call=False) as pipeline:
        engine = pipeline.engine(settings.model or OFFLINE)
        return engine.prompt(next(iter(pipeline.gather(as_dishes([dish]), related_recipes=True).values())))


@dataclass(frozen=True)
class Comparison:
    """One system's answers. Its usage is its own, and cached answers count nothing."""

    model: str
    strategy: str | None
    run: Run
    prompts: tuple[str, ...]
    """For each dish, the prompt that asks for it alone."""
    seconds: float


def compare(
    dishes: str | Iterable[str | Dish],
    strategies: Sequence[str] = (),
    models: Sequence[str] = (),
    settings: Settings | None = None,
    progress: Progress = no_progress,
) -> list[Comparison]:
    """The offline engine, then every model with every strategy. Answers are checked but not repaired."""
    settings, listed = replace(settings or Settings(), repair=False), as_dishes(dishes)
    models = [model for model in dict.fromkeys(models or filter(None, [settings.model])) if model != OFFLINE]
    with Pipeline(settings, progress) as pipeline:
        systems = [
            (model, name) for model in models for name in dict.fromkeys(strategies or [settings.strategy])
        ]
        engines = [(model, name, pipeline.engine(model, name)) for model, name in systems]
        gathered = pipeline.gather(listed, related_recipes=True)
        compared: list[Comparison] = []
        for model, name, engine in [
            *([(OFFLINE, None, None)] if settings.to == "en" or not models else []),
            *engines,
        ]:
            started = time.perf_counter()
            run = pipeline.run(listed, gathered, engine)
            prompts = tuple(engine.prompt(gathered[item_of(dish)]) for dish in listed) if engine else ()
            compared.append(Comparison(model, name, run, prompts, time.perf_counter() - started))
        return compared
