"""Reading again where a list's pattern says that there is more than the detector saw."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ...lexicon import has_chinese
from ..layout.geometry import Box, Line
from ..layout.page import Page, Placed, read_page
from ..layout.wording import chinese_length, names_food
from ..prices import is_price
from .ocr import Scan
from .strips import quad_of, read_line

_SURE = 0.85
# In type sizes.
_NEIGHBOURHOOD, _MARGIN = 8, 0.25
_NUMBER = re.compile(r"[A-Z]{1,2}\d{1,3}")
_PROBED = 4


def read_scan(scan: Scan, section: str | None = None) -> Page:
    page = read_page(scan.lines, section)
    rows = [
        (d.name_box, d.price_box) for d in page.dishes if d.price_box and _is_a_row(d.name_box, d.price_box)
    ]
    found = [*_missed(scan, page, rows), *_whole_names(scan, page, rows), *_badges(scan, page.dishes)]
    if not found:
        return page
    places = [glyph.box for line in found for glyph in line.glyphs]
    kept = (
        replace(
            line, glyphs=tuple(g for g in line.glyphs if not any(_covers(place, g.box) for place in places))
        )
        for line in scan.lines
    )
    return read_page([*(line for line in kept if line.text.strip()), *found], section)


def _is_a_row(name: Box, price: Box) -> bool:
    return price.y_overlap(name) > -name.height and price.left > name.x


def _covers(place: Box, box: Box) -> bool:
    return place.shared_area(box) > 0.3 * box.width * box.height


def _look(scan: Scan, place: Box, slope: float = 0.0) -> Line | None:
    """The line there, if every character of it is sure."""
    margin = _MARGIN * place.height
    quad = quad_of(Box.centred(place.x, place.y, place.width + 3 * margin, place.height + 2 * margin))
    quad[:, 1] += np.float32(slope) * (quad[:, 0] - place.x)
    line = read_line(scan.pixels, quad)
    return line if line and all(g.confidence > _SURE for g in line.glyphs if g.text != " ") else None


def _missed(scan: Scan, page: Page, rows: Sequence[tuple[Box, Box]]) -> Iterator[Line]:
    """An unpriced name's price, and a nameless price's name, where the nearest whole rows have theirs."""
    for dish in (dish for dish in page.dishes if not dish.price_box):
        place = _by_analogy(dish.name_box, rows)
        is_blank = place and not any(_covers(place, box) for box in page.text)
        if place and is_blank and (line := _look(scan, place)) and is_price(line.text):
            yield line
    for text, box in page.skipped:
        if is_price(text) and (place := _by_analogy(box, [(price, name) for name, price in rows])):
            place = place._replace(
                right=max(min(place.right + 2 * place.height, box.left - place.height), place.right)
            )
            if (line := _look(scan, place)) and names_food(line.text):
                yield line


def _nearest(own: Box, pairs: Sequence[tuple[Box, Box]], count: int) -> list[tuple[Box, Box]]:
    column = (pair for pair in pairs if pair[0].x_overlap(own) > 0)
    near = (pair for pair in column if abs(pair[0].y - own.y) < _NEIGHBOURHOOD * own.height)
    return sorted(near, key=lambda pair: abs(pair[0].y - own.y))[:count]


def _by_analogy(own: Box, pairs: Sequence[tuple[Box, Box]]) -> Box | None:
    if not (nearest := _nearest(own, pairs, 2)):
        return None
    across = Box.around(partner for _, partner in nearest)
    like, partner = nearest[0]
    return Box.centred(across.x, partner.y + own.y - like.y, across.width, partner.height)


def _whole_names(scan: Scan, page: Page, rows: Sequence[tuple[Box, Box]]) -> Iterator[Line]:
    """The detector drops characters that stand alone, so a name that may be spread out is read across its column."""
    by_price = [(price, name) for name, price in rows]
    for placed in page.dishes:
        name, price, text = placed.name_box, placed.price_box, placed.dish.source
        if price is None or not _is_a_row(name, price) or not has_chinese(text):
            continue
        column = Box.around(other for _, other in _nearest(price, by_price, 5) or [(price, name)])
        height = min(name.height, name.width)
        may_lack = name.left - column.left > 0.8 * height or (
            len(text) < 3 or name.width > 1.5 * height * len(text)
        )
        place = name._replace(left=column.left, right=max(min(column.right, price.left - height), name.right))
        if may_lack and place.width > name.width + 0.8 * height:
            line = _look(scan, place, (price.y - name.y) / (price.x - name.x))
            again = line.text.replace(" ", "") if line else ""
            letters = iter(again)
            if line and chinese_length(again) == len(again) > len(text) and all(c in letters for c in text):
                yield line


def _badges(scan: Scan, dishes: Sequence[Placed]) -> list[Line]:
    """A bilingual menu's codes, such as A12, in small coloured discs that the detector takes for ornaments."""

    def badge(dish: Placed) -> Line | None:
        size = dish.name_box.height
        tries = (
            _look(
                scan,
                Box.centred(
                    dish.box.left - across * size, dish.box.top + 0.45 * size, 0.8 * size, 0.65 * size
                ),
            )
            for across in (1.0, 0.85, 1.2)
        )
        return next((line for line in tries if line and _NUMBER.fullmatch(line.text)), None)

    unnumbered = [dish for dish in dishes if dish.dish.english and not dish.dish.number]
    first = [*filter(None, map(badge, unnumbered[:_PROBED]))]
    return [*first, *filter(None, map(badge, unnumbered[_PROBED:]))] if first else []
