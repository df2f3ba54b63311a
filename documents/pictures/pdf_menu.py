"""A menu in a PDF: each page by its text layer, or by OCR where that holds no menu."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...lexicon import HAN, has_chinese
from ..layout.geometry import Box, Line
from ..layout.page import Page, read_page
from ..records import Dish, Menu, Origin, ScannedPage
from .pdf_pages import Source, draw, open_page, open_pdf
from .pdf_text import read_text_layer
from .placing import placed_dishes, skipped_note, turned_back

_PICTURE_SHARE = 0.5
_FEWEST_DISHES = 3
_MENU_TEXT = re.compile(rf"[{HAN}A-Za-z\d$£€¥,()/:\u3000-\u303f\uff00-\uffef]")


def read_pdf(source: Source, name: str, progress: Callable[[str, int, int], None]) -> Menu:
    with open_pdf(source, name) as document:
        count = len(document)
    dishes: list[Dish] = []
    notes: list[str] = []
    scans: list[ScannedPage] = []
    for number in range(1, count + 1):
        where = Origin(name, page=number)
        page, own, scanned = _read_page(source, where, dishes[-1].section if dishes else None)
        progress("Reading pages", number, count)
        dishes += own
        scans += filter(None, [scanned])
        notes += skipped_note(where, page) if own else [f"{where}: no dishes were found."]
    return Menu(tuple(dishes), tuple(notes), name, scans=tuple(scans))


def _read_page(
    source: Source, where: Origin, section: str | None
) -> tuple[Page, list[Dish], ScannedPage | None]:
    with open_page(source, where.file, where.page or 1) as pdf_page:
        size = pdf_page.get_size()
        lines, turn = read_text_layer(pdf_page, str(where))
        page, scale = read_page(lines, section), 1.0
        drawn = draw(pdf_page) if _is_garbled(lines) or _may_hold_more(page, pdf_page) else None
    seen_text = None
    if drawn:
        from .ocr import scan
        from .second_look import read_scan

        scanned = scan(drawn[0])
        seen = read_scan(scanned, section)
        if _yield_of(seen) > _yield_of(page) or not page.dishes or _is_garbled(lines):
            page, scale, turn = seen, drawn[1], scanned.turn
            seen_text = [line.text for line in scanned.lines]
    width, height = reversed(size) if turn % 180 else size

    def in_points(box: Box) -> Box:
        return turned_back(Box(*(side / scale for side in box)), turn, width, height)

    origin = replace(where, turn=turn)
    scanned_page = None if seen_text is None else ScannedPage(source, origin, seen_text, (), is_photo=False)
    return page, placed_dishes(page, origin, in_points), scanned_page


def _is_garbled(lines: Sequence[Line]) -> bool:
    """A font with no map to Unicode gives private-use characters, or letters and signs at random."""
    text = re.sub(r"[\s.…·_—-]", "", "".join(line.text for line in lines))
    return len(_MENU_TEXT.findall(text)) < 0.7 * len(text)


def _yield_of(page: Page) -> int:
    return sum(1 + bool(placed.dish.price) for placed in page.dishes if has_chinese(placed.dish.source))


def _may_hold_more(page: Page, pdf_page: Any) -> bool:
    """Lettering may be outlines, and a scan may carry a few typed words, such as a watermark."""
    import pypdfium2.raw as pdfium

    found, (width, height) = _yield_of(page), pdf_page.get_size()
    if found >= 2 * _FEWEST_DISHES:
        return False
    drawn = list(
        pdf_page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE, *([] if found else [pdfium.FPDF_PAGEOBJ_PATH])])
    )
    areas = ((right - left) * (top - bottom) for left, bottom, right, top in (d.get_bounds() for d in drawn))
    return sum(areas) > _PICTURE_SHARE * width * height if found else bool(drawn)
