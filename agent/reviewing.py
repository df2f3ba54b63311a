"""A translated menu under review: the engine's answers, with the restaurant's memory laid over them.

An approval is written only to the memory. So it reaches every menu at once, and undoing it uncovers the
engine's answer again.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from ..documents import Dish, InputError
from ..documents.cells import printable
from ..lexicon import pinyin
from .alternatives import Alternative, alternatives
from .dishes.asides import split_prices
from .dishes.surroundings import doubting_reading
from .house import HouseKnowledge
from .menus import section_names
from .results import Hint, Identification, Outcome, Result, Run
from .settings import Settings
from .workspace import Entry, HouseBook, Workspace, approvals, dish_key
from .workspace.corrections import Reading
from .workspace.shelf import NotFound

_NO_SPANS = Identification((), 0)
_RENAMED = "Its name was corrected after it was translated; check the translation."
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
    """Whether it was read from a photo or a page, so that it has a crop and its reading can be corrected."""
    misread: bool
    """Whether that reading is in doubt."""
    translation: str | None
    menu_description: str | None
    status: Literal["approved", "ok", "review", "failed", "omitted"]
    in_memory: bool
    """Whether its translation is approved. A doubt about its price keeps even such a dish under review."""
    notes: Sequence[str]
    question: str | None
    hints: Sequence[Hint]


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _reread(result: Result, reading: Reading | None) -> Result:
    if reading is None:
        return result
    dish, settled = reading.applied_to(result.dish), {doubt.reason for doubt in result.dish.doubts}
    outcome = replace(
        result.outcome, notes=tuple(note for note in result.outcome.notes if note not in settled)
    )
    if dish.source == result.dish.source:
        return replace(result, dish=dish, outcome=outcome)
    stale = Outcome(outcome.translation, "corrected", (_RENAMED,))
    return Result(
        dish, result.language, stale, _NO_SPANS, pinyin(dish.source), result.section_translation, (), None
    )


def _headings(run: Run) -> Iterator[Result]:
    """A run keeps no result for a section's heading: only its translation, and whether that is doubted."""
    for name, translation in section_names(run).items():
        notes = ("Check this heading's translation.",) if name in run.doubted_headings else ()
        outcome = Outcome(translation or None, "heading", notes)
        yield Result(Dish(name), run.results[0].language, outcome, _NO_SPANS, pinyin(name), None, (), None)


class Review:
    """Reads the memory when it is first needed, so make a new one for each request."""

    def __init__(
        self, run: Run, readings: Mapping[int, Reading], settings: Settings, workspace: Workspace
    ) -> None:
        results = (_reread(result, readings.get(at)) for at, result in enumerate(run.results))
        self._run, self._settings, self._workspace = replace(run, results=tuple(results)), settings, workspace
        self._omitted = {at for at, reading in readings.items() if reading.omitted}
        self._memory = HouseBook(workspace, "memory", settings.restaurant or "")
        self._results = (*self._run.results, *_headings(run))
        self._known: HouseKnowledge | None = None

    @property
    def _house(self) -> HouseKnowledge:
        # Not cached_property, whose lock all requests would share in Python 3.11, against the workspace's.
        self._known = self._known or HouseKnowledge(
            self._workspace, self._settings.restaurant, self._settings.to
        )
        return self._known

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
            outcome = Outcome(approved, "memory", menu_description=description)
            return replace(result, outcome=doubting_reading(outcome, result.dish))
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
        kept = (result for at, result in enumerate(current[:dishes]) if at not in self._omitted)
        results = (replace(r, section_translation=headings.get(r.dish.section or "")) for r in kept)
        return replace(self._run, results=tuple(results))

    def row(self, at: int) -> ReviewRow:
        result = self._current(self._results[at])
        dish, outcome = result.dish, result.outcome
        in_memory = outcome.engine == "memory"
        status = "approved" if in_memory and not outcome.notes else result.status
        return ReviewRow(
            row=at,
            heading=at >= len(self._run.results),
            source=dish.source,
            pinyin=result.pinyin,
            number=dish.number,
            price=dish.price,
            section=dish.section,
            description=dish.description,
            origin=str(dish.origin or ""),
            pictured=bool(dish.origin and dish.origin.box),
            misread=any(doubt.reason in outcome.notes for doubt in dish.doubts),
            translation=result.translation,
            menu_description=outcome.menu_description,
            status="omitted" if at in self._omitted else status,
            in_memory=in_memory,
            notes=outcome.notes,
            question=outcome.question,
            hints=result.hints,
        )

    def notices(self) -> list[str]:
        """Without the one that the first approval would belie."""
        return [n for n in self._run.notices if " has no memory or " not in n]

    def rows(self) -> list[ReviewRow]:
        return [self.row(at) for at in range(len(self._results))]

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
        self._known = None
        return [self.row(at) for at in rows]

    def approve(self, row: int, translation: str, seen: str | None) -> list[ReviewRow]:
        """The rows that may have changed. A name keeps its section if it means something else in another."""
        dish, wording = self.dish(row), one_line(translation)
        if not wording:
            raise InputError("The translation is empty; type one before approving it.")
        related = self._sharing_a_name(dish)
        with self._workspace.transaction():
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
        """By row, other wordings for each dish that an engine left in doubt."""
        doubted = {at: result for at, result in enumerate(self._run.results) if result.status != "ok"}
        found = alternatives(list(doubted.values()), self._settings, self._house.lexicon)
        return dict(zip(doubted, found, strict=True))
