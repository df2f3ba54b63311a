"""What a run gives back."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..documents import Dish, Menu, Origin
from ..recipes_db import Hit

CATEGORY_NAMES = {0: "plain", 1: "concrete", 2: "creative", 3: "abstract"}

Status = Literal["ok", "review", "failed"]
Progress = Callable[[str, int, int], None]
"""Called with a stage's name, how many of its items are done, and how many it has."""


def status_of(translation: str | None, notes: Sequence[str]) -> Status:
    return "failed" if translation is None else "review" if notes else "ok"


def no_progress(stage: str, done: int, total: int) -> None:
    return None


@dataclass(frozen=True, slots=True)
class Span:
    """A culture-specific item. A vote of None is an abstention."""

    text: str
    start: int
    end: int
    votes: Mapping[str, bool | None]


@dataclass(frozen=True, slots=True)
class Identification:
    spans: tuple[Span, ...]
    category: int
    complete: bool = True
    """False if a voter abstained on any word, so that spans may be missing."""


@dataclass(frozen=True, slots=True)
class Usage:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    """In US dollars; None when the model's price is unknown."""

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.requests + other.requests,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an engine makes of one name."""

    translation: str | None
    engine: str
    notes: tuple[str, ...] = ()
    """The reasons to doubt the translation, or for having none."""
    question: str | None = None
    menu_description: str | None = None
    alternatives: tuple[str, ...] = ()
    candidates: Mapping[str, str] = field(default_factory=dict)
    choice: str | None = None
    explanation: str | None = None
    sent: Mapping[str, object] = field(default_factory=dict)
    """The settings with which the model was really called."""
    effort: Sequence[float] = (0, 0, 0)
    """Its share of input tokens, output tokens and seconds, whenever they were spent."""

    @property
    def status(self) -> Status:
        return status_of(self.translation, self.notes)


@dataclass(frozen=True, slots=True)
class Hint:
    """Something for the kitchen to confirm, and the words that suggest it."""

    about: str
    evidence: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.about}? ({', '.join(self.evidence)})"


@dataclass(frozen=True, slots=True)
class Result:
    """One dish of the input, translated."""

    dish: Dish
    language: str
    outcome: Outcome
    identification: Identification
    pinyin: str
    section_translation: str | None
    hints: tuple[Hint, ...]
    recipe: Hit | None

    @property
    def translation(self) -> str | None:
        return self.outcome.translation

    @property
    def status(self) -> Status:
        return self.outcome.status

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.outcome.notes, *filter(None, [self.outcome.question]))

    def as_record(self) -> dict[str, object]:
        """The object that JSON output holds for this dish."""
        dish, outcome, origin = self.dish, self.outcome, self.dish.origin
        return {
            "source": dish.source,
            "translation": self.translation,
            "status": self.status,
            "notes": list(self.notes),
            "number": dish.number,
            "price": dish.price,
            "marks": dish.marks,
            "section": dish.section,
            "section_translation": self.section_translation,
            "description": dish.description,
            "menu_description": outcome.menu_description,
            "given_english": dish.english,
            "read_as": dish.read_as,
            "origin": origin and _origin_record(origin),
            "language": self.language,
            "pinyin": self.pinyin,
            "spans": [
                {"text": span.text, "start": span.start, "end": span.end, "votes": dict(span.votes)}
                for span in self.identification.spans
            ],
            "category": self.identification.category,
            "engine": outcome.engine,
            "recipe": self.recipe
            and {
                "name": self.recipe.recipe.name,
                "match": self.recipe.match,
                "source": self.recipe.recipe.source,
            },
            "question": outcome.question,
            "hints": [{"about": hint.about, "evidence": list(hint.evidence)} for hint in self.hints],
            "alternatives": list(outcome.alternatives),
            "candidates": dict(outcome.candidates),
            "choice": outcome.choice,
            "explanation": outcome.explanation,
            "sent": dict(outcome.sent),
        }


def _origin_record(origin: Origin) -> dict[str, object]:
    record = {"file": origin.file, "sheet": origin.sheet, "row": origin.row, "line": origin.line}
    on_page = {"page": origin.page, "box": origin.box and list(origin.box), "turn": origin.turn}
    return {**record, **(on_page if origin.page else {})}


@dataclass(frozen=True)
class Run:
    results: tuple[Result, ...]
    usage: Usage = field(default_factory=Usage)
    """What this run paid for; answers from the cache count nothing."""
    notices: tuple[str, ...] = ()
    stopped: str | None = None
    """Why the run ended early, if it did."""
    menus: tuple[Menu, ...] = field(default=(), repr=False)
    """The menus as a vision model read them again, if one did."""
    doubted_headings: tuple[str, ...] = ()
    passed_on: Counter[str] = field(default_factory=Counter, repr=False)
    """The statuses of results that were written as they came, and not kept."""

    @property
    def statuses(self) -> Counter[str]:
        return self.passed_on + Counter[str](result.status for result in self.results)

    @property
    def complete(self) -> bool:
        return self.stopped is None and not self.statuses["failed"]
