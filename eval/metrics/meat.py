"""How often a translation names the wrong animal."""

from ...agent.dishes.meat_check import meat_complaints
from ...agent.evidence import Evidence
from ...lexicon import MEATS, animals_named, animals_stated
from .base import Pairs, Scores, mean


def wrong_meat(pairs: Pairs) -> Scores:
    """Judged by the references alone, so that the lexicon does not mark its own work."""
    values: list[float | None] = []
    for example, prediction in pairs:
        right, named = (
            animals_named(". ".join(example.references)),
            animals_named(prediction.translation or ""),
        )
        swapped = bool(named & MEATS) and named.isdisjoint(right)
        values.append(prediction.translation is None or swapped if right & MEATS else None)
    return mean(
        values, "share of meat dishes that failed, or name a meat and no animal of any reference", False
    )


def stated_meat_errors(pairs: Pairs) -> Scores:
    values: list[float | None] = []
    for example, prediction in pairs:
        evidence = Evidence.of_name(example.source)
        counted = prediction.status in (None, "ok") and animals_stated(evidence.reading.parts)
        values.append(any(meat_complaints(evidence, prediction.translation or "")) if counted else None)
    return mean(
        values, "share of ok rows that drop or add an animal, by the lexicon's reading of the name", False
    )
