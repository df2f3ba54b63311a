"""Blind rating, as in section 6.6 of the menu paper: which dishes are rated, and in what order."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...agent.llm.request import digest
from ...agent.workspace import dish_key
from ..metrics.human import Rating, rating_key, stored_ratings
from ..record import RunRecord

PER_CATEGORY = 15
_CSI_CATEGORIES = (1, 2, 3)


@dataclass(frozen=True)
class Candidate:
    translation: str
    rating: float | None
    """This rater's own."""


@dataclass(frozen=True)
class BallotDish:
    source: str
    candidates: Sequence[Candidate]
    """Each distinct translation once, with nothing to say which systems gave it."""


def _shuffled_by(*seed: object) -> Callable[[str], str]:
    """A sort key, so that an order depends on the texts alone and never on the order of the systems."""
    return lambda text: digest(*seed, text)


def translations_in(record: RunRecord) -> dict[str, set[str]]:
    """By dish, as it was first written."""
    written: dict[str, str] = {}
    found: defaultdict[str, set[str]] = defaultdict(set)
    for data in record.data:
        for system in data.systems:
            for example, prediction in zip(data.examples, system.predictions, strict=True):
                key, translation = rating_key(example.source, prediction.translation or "")
                if translation:
                    found[written.setdefault(key, example.source)].add(translation)
    return dict(found)


def _sample(record: RunRecord, dishes: Sequence[str]) -> list[str]:
    """The same for every rater: 15 from each CSI category, or 45 of any kind if the data has none."""
    categories = {dish_key(e.source): e.category for data in record.data for e in data.examples}
    drawn = sorted(dishes, key=_shuffled_by(record.spec["seed"]))
    by_category = (
        [dish for dish in drawn if categories[dish_key(dish)] == category] for category in _CSI_CATEGORIES
    )
    sample = [dish for members in by_category for dish in members[:PER_CATEGORY]]
    return sample or drawn[: PER_CATEGORY * len(_CSI_CATEGORIES)]


def ratings_of(record: RunRecord, home: Path) -> list[Rating]:
    """Every rating of a translation that the run gave."""
    if not (stored := stored_ratings(home)):
        return []
    given = {rating_key(dish, text) for dish, texts in translations_in(record).items() for text in texts}
    return [rating for rating in stored if (rating.source, rating.translation) in given]


def ballot(record: RunRecord, rater: str, home: Path) -> list[BallotDish]:
    """The dishes and their translations, in an order of the rater's own that is the same at every visit."""
    translations, order = translations_in(record), _shuffled_by(record.spec["seed"], rater)
    own = {(r.source, r.translation): r.rating for r in stored_ratings(home) if r.rater == rater}
    return [
        BallotDish(
            dish,
            [
                Candidate(text, own.get(rating_key(dish, text)))
                for text in sorted(translations[dish], key=order)
            ],
        )
        for dish in sorted(_sample(record, list(translations)), key=order)
    ]
