"""What a page gave, as a menu's dishes and notes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..layout.geometry import Box
from ..layout.page import Page
from ..notes import shortened
from ..records import Dish, Origin

_LISTED = 12


def placed_dishes(page: Page, origin: Origin, in_file: Callable[[Box], Box]) -> list[Dish]:
    def whole(box: Box) -> tuple[int, int, int, int]:
        return max(int(box.left), 0), max(int(box.top), 0), math.ceil(box.right), math.ceil(box.bottom)

    return [
        replace(d.dish, origin=replace(origin, box=whole(in_file(d.box))), name_box=d.name_box)
        for d in page.dishes
    ]


def skipped_note(where: object, page: Page) -> Sequence[str]:
    texts = list(dict.fromkeys(shortened(text) for text, _ in page.skipped if len(text) > 1))
    more = f" and {len(texts) - _LISTED:,} more" if len(texts) > _LISTED else ""
    return [f"{where}: not read as dishes: {'; '.join(texts[:_LISTED])}{more}."] if texts else []


def turned_back(box: Box, turn: int, width: float, height: float) -> Box:
    """A box on the upright picture, which has that width and height, as it lies in the file."""
    for _ in range(turn // 90):
        box, width, height = Box(height - box.bottom, box.left, height - box.top, box.right), height, width
    return box
