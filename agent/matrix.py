"""A comparison cell by cell. Each dish is asked alone, so a cell's prompt, reply and cost are its own."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from ..documents import Dish
from ..lexicon import pinyin
from ..recipes_db import Hit, trim
from .evidence import Evidence
from .jobs import explain_failure
from .llm.budget import Budget
from .llm.client import Client
from .llm.engine import ModelEngine
from .llm.request import Reply, Request
from .pipeline import Pipeline, item_of
from .results import CATEGORY_NAMES, Outcome, Span, Usage
from .settings import Settings


@dataclass(frozen=True)
class DishEvidence:
    dish: int
    source: str
    pinyin: str
    spans: Sequence[Span]
    category: str
    recipe: Hit | None


@dataclass(frozen=True)
class Cell:
    dish: int
    system: int
    translation: str | None
    status: str
    outcome: Outcome
    """Its notes are what the checks found."""
    prompt: str | None = None
    replies: Sequence[str] = ()
    """As received. There are several if one was unusable, and none if another command paid for the answer."""
    cached: bool = False
    usage: Usage = field(default_factory=Usage)
    """What the answer cost, whenever it was paid for."""
    seconds: float = 0.0
    chrf: float | None = None


class _RecordingClient(Client):
    def __init__(self, model: str, settings: Settings, budget: Budget) -> None:
        super().__init__(model, settings.api_base, budget, settings.timeout)
        self.replies: list[str] = []

    def send(self, request: Request) -> Reply:
        reply = super().send(request)
        self.replies.append(reply.text)
        return reply


def evidence_for(dishes: Sequence[Dish], settings: Settings, budget: Budget) -> list[Evidence]:
    with Pipeline(settings, budget=budget) as pipeline:
        gathered = pipeline.gather(dishes, related_recipes=True)
    return [gathered[item_of(dish)] for dish in dishes]


def describe(at: int, evidence: Evidence) -> DishEvidence:
    found, hit, source = evidence.identification, evidence.recipe, evidence.dish.source
    recipe = hit and replace(hit, recipe=replace(trim(hit.recipe), corpus=""))
    return DishEvidence(at, source, pinyin(source), found.spans, CATEGORY_NAMES[found.category], recipe)


def _replies(pipeline: Pipeline, key: str, outcome: Outcome, received: Sequence[str]) -> Sequence[str]:
    """The cache holds answers and not replies, so these are kept beside the answer that came from them."""
    place = f"{key} {list(outcome.effort)}"
    if received and outcome.translation:
        pipeline.workspace.remember("replies", {place: received})
    return received or pipeline.workspace.cached("replies", place) or ()


def _ask(pipeline: Pipeline, engine: ModelEngine, dish: Dish, evidence: Evidence, blank: Cell) -> Cell:
    client = _RecordingClient(engine.asker.client.model, pipeline.settings, pipeline.models.budget)
    engine.asker = replace(engine.asker, client=client)
    prompt, facts, started = engine.prompt(evidence), client.facts, time.perf_counter()
    run = pipeline.run([dish], {item_of(dish): evidence}, engine)
    outcome, seconds = run.results[0].outcome, time.perf_counter() - started
    cell = replace(blank, translation=outcome.translation, status=outcome.status, outcome=outcome)
    if outcome.engine == "offline":
        return cell
    replies = _replies(pipeline, engine.question(evidence).key, outcome, client.replies)
    cell = replace(cell, prompt=prompt, replies=replies, usage=run.usage, seconds=seconds)
    if outcome.translation and not client.replies:
        tokens_in, tokens_out, seconds = outcome.effort
        return replace(
            cell, cached=True, usage=facts.usage(round(tokens_in), round(tokens_out)), seconds=seconds
        )
    return cell


def _cell(at: tuple[int, int], dish: Dish, evidence: Evidence, settings: Settings, budget: Budget) -> Cell:
    blank, started = (
        Cell(*at, None, "failed", Outcome(None, settings.model or "offline")),
        time.perf_counter(),
    )
    try:
        with Pipeline(replace(settings, repair=False), budget=budget) as pipeline:
            if settings.model:
                return _ask(pipeline, pipeline.engine(settings.model), dish, evidence, blank)
            outcome = pipeline.run([dish], {item_of(dish): evidence}, None).results[0].outcome
    except Exception as error:  # One cell's failure must leave the rest alone.
        outcome = replace(blank.outcome, notes=(explain_failure(error),))
    return Cell(*at, outcome.translation, outcome.status, outcome, seconds=time.perf_counter() - started)


def cells(
    dishes: Sequence[Dish],
    evidence: Sequence[Evidence],
    systems: Sequence[Settings],
    budget: Callable[[], Budget],
) -> Iterator[Cell]:
    """Each as it is ready. A model has workers of its own, so that a slow one holds up no other."""
    with ExitStack() as stack:
        pools = {system.model: ThreadPoolExecutor(system.concurrency) for system in systems}
        for pool in pools.values():
            stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        futures = [
            pools[system.model].submit(_cell, (row, column), dish, evidence[row], system, budget())
            for row, dish in enumerate(dishes)
            for column, system in enumerate(systems)
        ]
        yield from (future.result() for future in as_completed(futures))
