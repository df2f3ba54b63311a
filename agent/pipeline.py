"""Dishes in, translations out. The command line and the Python API both run this."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple, Self

from ..documents import Dish, InputError
from ..lexicon import has_chinese, pinyin
from ..recipes_db import Hit, RecipeStore
from .dishes.asides import split_prices
from .dishes.checks import checks_not_run
from .dishes.hints import hints_for
from .dishes.offline import translate_offline
from .dishes.reading import read_name
from .dishes.surroundings import doubting_meat, doubting_reading, seems_porkless
from .evidence import Evidence
from .house import HouseKnowledge
from .identify import Identifier
from .llm import Models
from .llm.batch import Plan
from .llm.budget import Budget
from .llm.engine import ModelEngine
from .results import Identification, Outcome, Progress, Result, Run, no_progress
from .settings import Settings
from .translators import open_translator
from .workspace import Workspace

LONGEST_NAME = 200
_NO_SPANS = Identification((), 0)


class Item(NamedTuple):
    """What decides a translation."""

    source: str
    section: str | None = None
    description: str | None = None
    heading: bool = False


def item_of(dish: Dish) -> Item:
    return Item(dish.source, dish.section, dish.description)


def _heading(section: str) -> Item:
    return Item(section, heading=True)


class Pipeline:
    """Holds the workspace and the recipe store open; use it in a `with` block."""

    def __init__(
        self,
        settings: Settings,
        progress: Progress = no_progress,
        *,
        may_call: bool = True,
        budget: Budget | None = None,
        workspace: Workspace | None = None,
    ) -> None:
        """Pipelines that are given one `budget` share its ceiling."""
        self.settings, self.progress = settings, progress
        with ExitStack() as opened:
            self.workspace = workspace or opened.enter_context(Workspace(settings.home))
            self.recipes = opened.enter_context(RecipeStore(settings.recipes_path, settings.restaurant))
            self._house = HouseKnowledge(self.workspace, settings.restaurant, settings.to)
            budget = budget or Budget(settings.max_cost, settings.max_requests)
            self.models = Models(settings, self.workspace, budget, may_call=may_call)
            self.identifier = Identifier(
                settings, self.workspace, self.models, self.recipes.title_word_counts
            )
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def engine(self, model: str, strategy: str | None = None) -> ModelEngine:
        settings = replace(self.settings, strategy=strategy or self.settings.strategy)
        return ModelEngine(model, settings, self.workspace, self.models)

    def gather(
        self,
        dishes: Sequence[Dish],
        *,
        related_recipes: bool,
        given: Mapping[str, Identification] | None = None,
    ) -> dict[Item, Evidence]:
        """Evidence for each distinct dish and section heading. A name in `given` skips the identifier."""
        if overlong := next(
            (d for d in dishes if max(len(d.source), len(d.section or "")) > LONGEST_NAME), None
        ):
            raise InputError(
                f"The name at {overlong.origin or overlong.source[:20]} is over the limit of {LONGEST_NAME} "
                "characters; shorten it, or choose the dish column with --column."
            )
        found = dict(given or {})
        found |= self.identifier.identify_all(
            [d.source for d in dishes if d.source not in found], self.progress
        )
        items = {item_of(dish): dish for dish in dishes} | {
            _heading(dish.section): Dish(dish.section) for dish in dishes if dish.section
        }
        gathered: dict[Item, Evidence] = {}
        for item, dish in items.items():
            gathered[item] = self._evidence(
                dish, _NO_SPANS if item.heading else found[dish.source], item.heading, related_recipes
            )
            self.progress("Gathering evidence", len(gathered), len(items))
        return gathered

    def _evidence(
        self, dish: Dish, identification: Identification, heading: bool, related_recipes: bool
    ) -> Evidence:
        if not self._house.approved(dish):
            dish = replace(dish, source=split_prices(dish.source)[0])
        reading = read_name(dish.source, self._house.lexicon, american=self.settings.locale == "en-US")
        spans = [span.text for span in identification.spans] if related_recipes else []
        recipe = None if heading else self._recipe(dish.source, spans)
        glossary, approved = self._house.terms_in(dish.source, reading), self._house.similar_to(dish.source)
        return Evidence(dish, reading, identification, recipe, glossary, approved, heading)

    def _recipe(self, name: str, spans: Sequence[str]) -> Hit | None:
        mode = self.settings.recipes
        if mode == "paper":
            hit = self.recipes.search_as_paper(name, spans)
            return hit and replace(hit, match="nearest")
        if mode == "random":
            recipe = self.recipes.random_recipe(f"{self.settings.seed} {name}")
            return recipe and Hit(recipe, 0.0, "nearest")
        hits = self.recipes.search(name, spans, limit=1 + (mode == "imported")) if mode != "none" else []
        return next((hit for hit in hits if mode == "relevant" or hit.recipe.source != "starter"), None)

    def _without_a_model(self, evidence: Evidence, engine: ModelEngine | None) -> Outcome | None:
        """The outcome of a dish that needs no call."""
        if approved := self._house.approved(evidence.dish):
            return Outcome(approved, "memory")
        is_offline = engine is None and not self.settings.nmt
        if self.settings.to != "en":
            if is_offline:
                raise InputError(
                    f"The offline engine writes only English; name a model for {self.settings.language}."
                )
            return None
        if is_offline or not has_chinese(evidence.dish.source):
            return translate_offline(evidence, self._house.lexicon, self.settings)
        # Most headings are stock phrases, and not worth paying for.
        if (
            evidence.heading
            and not (outcome := translate_offline(evidence, self._house.lexicon, self.settings)).notes
        ):
            return outcome
        return None

    def prepare(
        self, dishes: Sequence[Dish], given: Mapping[str, Identification] | None = None
    ) -> tuple[dict[Item, Evidence], ModelEngine | None]:
        """The evidence and the engine that the settings call for."""
        engine = self.engine(self.settings.model) if self.settings.model else None
        related_recipes = engine is not None and engine.strategy.uses_recipe
        return self.gather(dishes, related_recipes=related_recipes, given=given), engine

    def plan(self, gathered: dict[Item, Evidence], engine: ModelEngine | None) -> Plan:
        """The requests that translating would make."""
        if engine is None:
            raise InputError("There are no requests without a model; name one with --model.")
        questions = (
            engine.question(e) for e in gathered.values() if self._without_a_model(e, engine) is None
        )
        missing = {question.key: question for question in questions if not engine.asker.cached(question.key)}
        return Plan(engine.asker, engine.asker.packs(missing.values()))

    def translate(self, dishes: Sequence[Dish]) -> Run:
        return self.run(dishes, *self.prepare(dishes))

    def run(self, dishes: Sequence[Dish], gathered: dict[Item, Evidence], engine: ModelEngine | None) -> Run:
        """Translate from evidence already gathered, so that several engines can share it."""
        outcomes = {item: done for item, e in gathered.items() if (done := self._without_a_model(e, engine))}
        remaining = {item: evidence for item, evidence in gathered.items() if item not in outcomes}
        answers, stopped = self._answers(list(remaining.values()), engine)
        outcomes |= zip(remaining, answers, strict=True)
        porkless = seems_porkless(gathered.values())
        outcomes = {
            item: self._finished(item, done, gathered[item], porkless) for item, done in outcomes.items()
        }
        hints = {item: hints_for(evidence, outcomes[item].translation) for item, evidence in gathered.items()}
        results = tuple(
            Result(
                dish,
                self.settings.to,
                doubting_reading(outcomes[item := item_of(dish)], dish),
                gathered[item].identification,
                pinyin(dish.source),
                outcomes[_heading(dish.section)].translation if dish.section else None,
                hints[item],
                gathered[item].recipe,
            )
            for dish in dishes
        )
        doubted = tuple(item.source for item, outcome in outcomes.items() if item.heading and outcome.notes)
        return Run(
            results,
            self.models.budget.take_usage(),
            tuple(self._notices()),
            stopped,
            doubted_headings=doubted,
        )

    def _answers(
        self, dishes: Sequence[Evidence], engine: ModelEngine | None
    ) -> tuple[list[Outcome], str | None]:
        """The outcomes, and why the run stopped early if it did."""
        if engine:
            return engine.translate(dishes, self.progress), engine.asker.client.stopped
        if not self.settings.nmt:
            return [], self.models.stopped
        from .dishes.machine import translate_by_machine

        translator = open_translator(replace(self.settings, source="zh"), self.workspace, self.models)
        answers = translate_by_machine(
            dishes, translator, self.settings.to, self.settings.checks, self.progress
        )
        return answers, translator.stopped

    def _finished(self, item: Item, outcome: Outcome, evidence: Evidence, porkless: bool) -> Outcome:
        outcome = doubting_meat(outcome, evidence, porkless)
        if (
            outcome.translation
            and outcome.engine != "memory"
            and (note := self._house.approved_elsewhere(evidence.dish))
        ):
            outcome = replace(outcome, notes=(*outcome.notes, note))
        if outcome.translation and evidence.dish.source != item.source:
            outcome = replace(outcome, translation=outcome.translation + split_prices(item.source)[1])
        return outcome

    def _notices(self) -> Iterable[str]:
        if self.settings.restaurant and self._house.is_empty:
            yield f"{self.settings.restaurant} has no memory or glossary in {self.settings.language} yet."
        yield from self.identifier.notices
        yield from self.models.notices
        yield from filter(None, [checks_not_run(self.settings.to)])
