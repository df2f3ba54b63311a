"""Reading the places where a list's pattern says that text should be, and the detector saw none."""

from collections.abc import Iterator, Sequence

from ..layout.geometry import Box, Line
from ..layout.page import Page, Placed, read_page
from ..layout.wording import names_food
from ..prices import is_price
from .ocr import Scan
from .strips import quad_of, read_line

_SURE = 0.85
# In type sizes.
_NEIGHBOURHOOD, _MARGIN = 8, 0.25


def read_scan(scan: Scan, section: str | None = None) -> Page:
    page = read_page(scan.lines, section)
    rows = [d for d in page.dishes if d.price_box and d.price_box.y_overlap(d.name_box) > -d.name_box.height]
    found: list[Line] = []
    for place, wants_price in _blanks(page, rows):
        if any(place.shared_area(box) > 0.3 * box.width * box.height for box in page.text):
            continue
        margin = _MARGIN * place.height
        padded = Box.centred(place.x, place.y, place.width + 4 * margin, place.height + 2 * margin)
        line = read_line(scan.pixels, quad_of(padded))
        legible = line and min(glyph.confidence for glyph in line.glyphs if glyph.text != " ") > _SURE
        if line and legible and (is_price(line.text) if wants_price else names_food(line.text)):
            found.append(line)
    return read_page([*scan.lines, *found], section) if found else page


def _blanks(page: Page, rows: Sequence[Placed]) -> Iterator[tuple[Box, bool]]:
    """Where an unpriced name's price would be, or a nameless price's name, going by the nearest whole row."""
    pairs = [(row.name_box, row.price_box) for row in rows if row.price_box]
    for dish in (dish for dish in page.dishes if not dish.price_box):
        if price := _by_analogy(dish.name_box, pairs):
            yield price, True
    for text, box in page.skipped:
        if is_price(text) and (name := _by_analogy(box, [(price, name) for name, price in pairs])):
            yield (
                name._replace(
                    right=max(min(name.right + 2 * name.height, box.left - name.height), name.right)
                ),
                False,
            )


def _by_analogy(own: Box, pairs: Sequence[tuple[Box, Box]]) -> Box | None:
    column = [pair for pair in pairs if pair[0].x_overlap(own) > 0]
    nearest = sorted(column, key=lambda pair: abs(pair[0].y - own.y))[:2]
    if not nearest or abs(nearest[0][0].y - own.y) > _NEIGHBOURHOOD * own.height:
        return None
    across = Box.around(partner for _, partner in nearest)
    like, partner = nearest[0]
    return Box.centred(across.x, partner.y + own.y - like.y, across.width, partner.height)
