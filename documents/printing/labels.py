"""Where each dish's translation can stand on its photo without covering other text."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from PIL import ImageFont

from ..layout.geometry import Box

LINE_HEIGHT, PADDING = 1.12, 0.25
# Shares of the name's type size, best first.
_SIZES = (0.62, 0.54, 0.47, 0.4)
_SMALLEST = 11
# How far a label may stand off the side of the photo, in type sizes.
_MARGIN = 10
_MEASURING_SIZE = 100
_TOLERATED_COVER = 0.03


class Label(NamedTuple):
    box: Box
    size: float
    lines: Sequence[str]
    # The edge that faces the dish, which is marked where the label stands apart from its name.
    facing: str = ""


def place_labels(
    texts: Sequence[str], names: Sequence[Box], taken: Sequence[Box], page: Box
) -> list[Label | None]:
    """A label for each name, or None where there is no room. All take the largest size that suits nearly all."""
    tries = [_place_all(texts, names, taken, page, _SIZES[first:]) for first in range(len(_SIZES))]
    fewest = min(labels.count(None) for labels in tries)
    return next(labels for labels in tries if labels.count(None) == fewest)


def _place_all(
    texts: Sequence[str], names: Sequence[Box], taken: Sequence[Box], page: Box, shares: Sequence[float]
) -> list[Label | None]:
    labels: list[Label | None] = []
    obstacles = list(taken)
    usual = median([min(name.width, name.height) for name in names] or [1])
    with_margins = page._replace(left=page.left - _MARGIN * usual, right=page.right + _MARGIN * usual)
    for text, name in zip(texts, names, strict=True):
        em = min(name.width, name.height, usual)
        reach = Box.centred(name.x, name.y, name.width + 80 * em, name.height + 12 * em)
        near = [box for box in obstacles if box.shared_area(reach)]
        row = (box for box in taken if box.x > name.right and box.y_overlap(name) > 0.3 * em)
        price = min(row, default=name)
        options = [
            label for share in shares for label in _options(text, name, price, max(share * em, _SMALLEST))
        ]
        # Right under another name, it would pass for that one's.
        apart = [
            *near,
            *(other._replace(bottom=other.bottom + em / 2) for other in names if other is not name),
        ]
        free = (
            label
            for bounds in (page, with_margins)
            for label in options
            if _is_free(label.box, apart if label.facing else near, bounds)
        )
        labels.append(label := next(free, None))
        obstacles += [label.box] if label else []
    return labels


def _is_free(box: Box, obstacles: Sequence[Box], page: Box) -> bool:
    area = box.width * box.height
    return math.isclose(box.shared_area(page), area) and all(
        box.shared_area(other) <= _TOLERATED_COVER * min(area, other.width * other.height)
        for other in obstacles
    )


def _options(text: str, name: Box, price: Box, size: float) -> Iterator[Label]:
    # Beside a column of vertical text, a label would reach across several dishes.
    for count in (1, 2) if name.height < 1.5 * name.width else ():
        lines = _wrapped(text, count)
        # The measuring font is Pillow's own, so a little is allowed for the real one.
        width = (1.03 * max(map(_length, lines), default=0) / _MEASURING_SIZE + 2 * PADDING) * size
        height, gap = LINE_HEIGHT * size * len(lines), size / 3
        corners = [
            (name.right + gap, name.y - height / 2, ""),
            (name.left, name.bottom + gap / 4, ""),
            (name.x - width / 2, name.bottom + gap / 4, ""),
            (name.left - 2 * gap - width, name.y - height / 2, "right"),
            (price.right + 2 * gap, price.y - height / 2, "left"),
        ]
        yield from (Label(Box(x, y, x + width, y + height), size, lines, edge) for x, y, edge in corners)


@lru_cache(maxsize=4096)
def _length(line: str) -> float:
    return ImageFont.load_default(_MEASURING_SIZE).getlength(line)


@lru_cache(maxsize=4096)
def _wrapped(text: str, count: int) -> list[str]:
    """As evenly as may be, in at most that many lines."""
    widths = range(max(len(text) // count, 1), len(text) + 2)
    wrappings = (textwrap.wrap(text, width, break_long_words=False) for width in widths)
    return next(lines for lines in wrappings if len(lines) <= count)
