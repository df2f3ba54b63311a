"""Scoring the dishes that were read off a photo against MOTBench's labels."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from transcreate.documents import Dish
from transcreate.documents.prices import BRACKETS, amounts
from transcreate.lexicon import normalise

Label = Mapping[str, Any]
NEAR = 0.75


def plain(name: str) -> str:
    return re.sub(r"\W", "", normalise(name)).casefold()


@cache
def likeness(one: str, other: str) -> float:
    """The labels keep some bracketed notes and drop others, so names are compared with and without them."""
    pairs = [(one, other), (BRACKETS.sub("", one), BRACKETS.sub("", other))]
    return max(SequenceMatcher(None, plain(a), plain(b)).ratio() if plain(a) else 0 for a, b in pairs)


def has_right_prices(label: Label, dish: Dish) -> bool:
    return set(amounts(dish.price or "")) == set(label["prices"])


def match(labels: Sequence[Label], dishes: Sequence[Dish], least: float) -> dict[int, int]:
    """Each label's row, one to one and the most alike first. Prices only settle ties between namesakes."""
    scored = [
        (alike, has_right_prices(label, dish), at, row)
        for at, label in enumerate(labels)
        for row, dish in enumerate(dishes)
        if (alike := likeness(label["name"], dish.source)) >= least
    ]
    rows: dict[int, int] = {}
    for _, _, at, row in sorted(scored, reverse=True):
        if at not in rows and row not in rows.values():
            rows[at] = row
    return rows


def score(labels: Sequence[Label], dishes: Sequence[Dish], ok: Sequence[bool], least: float) -> Counter[str]:
    rows = match(labels, dishes, least)
    wrong = [row for at, row in rows.items() if not has_right_prices(labels[at], dishes[row])]
    return Counter(
        {
            "dishes": len(labels),
            "found": len(rows),
            "right prices": len(rows) - len(wrong),
            "extra rows": len(dishes) - len(rows),
            "wrong and ok": sum(ok[row] for row in wrong),
            "doubted": sum(bool(dish.doubts) for dish in dishes),
        }
    )
