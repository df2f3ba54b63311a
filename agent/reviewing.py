"""A translated menu under review: the engine's answers, with the restaurant's memory laid over them.

An approval is written only to the memory. So it reaches every menu at once, and undoing it uncovers the
engine's answer again.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

from ..documents import Dish, InputError
from ..documents.cells import printable
from ..lexicon import has_chinese, pinyin
from .dishes.asides import split_prices
from .dishes.offline import translate_offline
from .house import HouseKnowledge
from .menus import section_names
from .pipeline import Pipeline, item_of
from .results import Hint, Identification, Outcome, Result, Run
from .settings import STYLES, Settings
from .workspace import Entry, HouseBook, Workspace, approvals, dish_key
from .workspace.shelf import NotFound

_WITHDRAWN = "Its approval has been withdrawn; approve it again, or translate the menu again."
# Every edit looks through all of a menu's names.
_key = lru_cache(2**16)(dish_key)


@dataclass(frozen=True)
class ReviewRow:
    row: int
    """Its place among the dishes, from 0. The sections' headings follow the last dish."""
    heading: bool
    source: str
    pinyin: str
    number: str | None
    price: str | None
    section: str | None
    description: str | None
    origin: str
    pictured: bool
    """Whether it was read from a photo or a page, of which there is a crop."""
    translation: str | None
    status: Literal["approved", "ok", "review", "failed"]
    notes: Sequence[str]
    question: str | None
    hints: Sequence[Hint]


@dataclass(frozen=True)
class Alternative:
    text: str
    kind: str
    """Where it comes from: "model", "file", "lexicon", or the name of a style or an equivalent."""


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


class Review:
    """Reads the memory when it is first needed, so make a new one for each request."""

    def __init__(self, run: Run, settings: Settings, workspace: Workspace) -> None:
        self._run, self._settings, self._workspace = run, settings, workspace
        self._memory = HouseBook(workspace, "memory", settings.restaurant or "")
        headings = (
            Result(
                Dish(name),
                settings.to,
                Outcome(translation or None, "heading"),
                Identification((), 0),
                pinyin(name),
                None,
                (),
                None,
            )
            for name, translation in section_names(run).items()
        )
        self._results = (*run.results, *headings)

    @cached_property
    def _house(self) -> HouseKnowledge:
        return HouseKnowledge(self._workspace, self._settings.restaurant, self._settings.to)

    def _approved(self, dish: Dish) -> str | None:
        if self._house.is_empty:
            return None
        if exact := self._house.approved(dish):
            return exact
        name, prices = split_prices(dish.source)
        unpriced = prices and self._house.approved(replace(dish, source=name))
        return unpriced + prices if unpriced else None

    def _current(self, result: Result) -> Result:
        outcome = result.outcome
        if approved := self._approved(result.dish):
            # A description that was written for another name may contradict the correction.
            description = outcome.menu_description if approved == outcome.translation else None
            return replace(result, outcome=Outcome(approved, "memory", menu_description=description))
        if outcome.engine == "memory":
            return replace(result, outcome=Outcome(outcome.translation, "withdrawn", (_WITHDRAWN,)))
        if (note := self._house.approved_elsewhere(result.dish)) and note not in outcome.notes:
            return replace(result, outcome=replace(outcome, notes=(*outcome.notes, note)))
        return result

    def run(self) -> Run:
        """The menu as it now stands, ready to be written."""
        dishes = len(self._run.results)
        current = [self._current(result) for result in self._results]
        headings = {heading.dish.source: heading.translation for heading in current[dishes:]}
        results = (
            replace(r, section_translation=headings.get(r.dish.section or "")) for r in current[:dishes]
        )
        return replace(self._run, results=tuple(results))

    def _row(self, at: int) -> ReviewRow:
        result = self._current(self._results[at])
        dish, outcome = result.dish, result.outcome
        return ReviewRow(
            at,
            at >= len(self._run.results),
            dish.source,
            result.pinyin,
            dish.number,
            dish.price,
            dish.section,
            dish.description,
            str(dish.origin or ""),
            getattr(dish.origin, "box", None) is not None,
            result.translation,
            "approved" if outcome.engine == "memory" else result.status,
            outcome.notes,
            outcome.question,
            result.hints,
        )

    def rows(self) -> list[ReviewRow]:
        return [self._row(at) for at in range(len(self._results))]

    def dish(self, row: int) -> Dish:
        if not 0 <= row < len(self._results):
            raise NotFound(f"This menu has no row {row}.")
        return self._results[row].dish

    def _sharing_a_name(self, dish: Dish) -> list[int]:
        """The rows that an approval of this dish may change, as one of 水煮鱼 does 水煮鱼(大/小)."""
        name = _key(dish.source)
        return [at for at, result in enumerate(self._results) if _key(result.dish.source).startswith(name)]

    def _entry(self, dish: Dish, translation: str) -> Entry:
        """For this section alone if the memory already has it so, or else for every section."""
        entry = Entry(dish.source, translation, self._settings.to, dish.section or "")
        return entry if approvals.stored_wording(self._memory, entry) else replace(entry, section="")

    def _differs_elsewhere(self, dish: Dish, translation: str, related: Iterable[int]) -> bool:
        namesakes = (self._results[at] for at in related)
        return any(
            other.dish.section != dish.section
            and _key(other.dish.source) == _key(dish.source)
            and self._current(other).translation != translation
            for other in namesakes
        )

    def _afresh(self, rows: Iterable[int]) -> list[ReviewRow]:
        vars(self).pop("_house", None)
        return [self._row(at) for at in rows]

    def approve(self, row: int, translation: str, seen: str | None) -> list[ReviewRow]:
        """The rows that may have changed. A name keeps its section where it means something else in another."""
        dish, wording = self.dish(row), one_line(translation)
        if not wording:
            raise InputError("The translation is empty; type one before approving it.")
        related = self._sharing_a_name(dish)
        entry = self._entry(dish, wording)
        if self._differs_elsewhere(dish, wording, related):
            entry = replace(entry, section=dish.section or "")
        approvals.approve(self._memory, entry, seen)
        return self._afresh(related)

    def undo(self, row: int, seen: str) -> list[ReviewRow]:
        dish = self.dish(row)
        approvals.undo(self._memory, self._entry(dish, seen))
        return self._afresh(self._sharing_a_name(dish))

    def alternatives(self) -> dict[int, list[Alternative]]:
        """By row, other wordings for each doubtful dish. No model is called."""
        doubted = {at: result for at, result in enumerate(self._run.results) if result.status != "ok"}
        readings = self._readings(list(doubted.values()))
        found: dict[int, list[Alternative]] = {}
        for at, result in doubted.items():
            distinct: dict[str, Alternative] = {}
            for alternative in (*_on_record(result), *readings.get(result.dish, ())):
                distinct.setdefault(alternative.text.casefold(), alternative)
            distinct.pop((result.translation or "").casefold(), None)
            found[at] = list(distinct.values())
        return found

    def _readings(self, results: Sequence[Result]) -> dict[Dish, list[Alternative]]:
        """The offline engine's, in each style."""
        if self._settings.to != "en":
            return {}
        dishes = [result.dish for result in results if has_chinese(result.dish.source)]
        known = {result.dish.source: result.identification for result in results}
        offline = replace(self._settings, model=None, identifier="default", online=False)
        styles = {style: replace(offline, style=style) for style in STYLES}
        with Pipeline(offline, may_call=False) as pipeline:
            gathered = pipeline.gather(dishes, related_recipes=False, given=known)
        return {
            dish: [
                Alternative(text + split_prices(dish.source)[1], "lexicon" if style == STYLES[0] else style)
                for style, settings in styles.items()
                if (
                    text := translate_offline(
                        gathered[item_of(dish)], self._house.lexicon, settings
                    ).translation
                )
            ]
            for dish in dishes
        }


def _on_record(result: Result) -> Iterator[Alternative]:
    if result.dish.english:
        yield Alternative(result.dish.english, "file")
    yield from (Alternative(text, "model") for text in result.outcome.alternatives)
    yield from (Alternative(text, kind) for kind, text in result.outcome.candidates.items())
