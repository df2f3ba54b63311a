"""A PDF page's text layer as lines, placed as a viewer shows the page."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ...lexicon import has_chinese, without_radicals
from ..layout.geometry import UNREADABLE, Box, Glyph, Line
from ..records import InputError

MAX_CHARACTERS = 20_000

# PDFium gives 2 for a hyphen at the end of a line.
_CONTROLS = {2: "-", 9: " ", 10: "", 13: ""}


def read_text_layer(page: Any, where: str) -> tuple[list[Line], int]:
    """The lines, once the page is turned so that most of them are upright, and that turn."""
    text = page.get_textpage()
    if text.count_chars() > MAX_CHARACTERS:
        raise InputError(f"{where} is over the limit of {MAX_CHARACTERS:,} characters a page; it is no menu.")
    turns = [_turn_of(text, at) for at in range(text.count_chars())]
    turn = max(Counter(turns).items(), key=lambda counted: counted[1], default=(0, 0))[0]
    glyphs = (_glyph(text, at, page.get_bbox(), turn) for at, own in enumerate(turns) if own == turn)
    return list(_lines([glyph for glyph in glyphs if glyph])), (turn + page.get_rotation()) % 360


def _turn_of(text: Any, at: int) -> int:
    import pypdfium2.raw as pdfium

    return round(math.degrees(pdfium.FPDFText_GetCharAngle(text, at)) / 90) % 4 * 90


def _glyph(text: Any, at: int, bounds: Sequence[float], turn: int) -> Glyph | None:
    import pypdfium2.raw as pdfium

    code = pdfium.FPDFText_GetUnicode(text, at)
    is_text = 0x20 <= code <= 0x10FFFF and not 0xD800 <= code <= 0xF8FF
    character = _CONTROLS.get(code, chr(code) if is_text else UNREADABLE)
    left, bottom, right, top = text.get_charbox(at, loose=True)
    width, height = bounds[2] - bounds[0], bounds[3] - bounds[1]
    box = Box(left - bounds[0], bounds[3] - top, right - bounds[0], bounds[3] - bottom)
    # Word's bullets are private-use characters of a symbol font.
    if not character or 0xF000 <= code <= 0xF0FF or not (0 <= box.x <= width and 0 <= box.y <= height):
        return None
    for _ in range(turn // 90):
        box, width, height = Box(box.top, width - box.right, box.bottom, width - box.left), height, width
    size = _font_size(text, at)
    return Glyph(without_radicals(character), Box.centred(box.x, box.y, min(box.width, size), size))


def _font_size(text: Any, at: int) -> float:
    import pypdfium2.raw as pdfium

    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text, at, matrix)
    return max(abs(pdfium.FPDFText_GetFontSize(text, at)) * math.hypot(matrix.c, matrix.d), 0.1)


def _lines(glyphs: Sequence[Glyph]) -> Iterator[Line]:
    """Characters that follow one another both in the file and on the page."""
    run: list[Glyph] = []
    spaced = vertical = False
    for glyph in glyphs:
        if glyph.text.isspace():
            spaced = True
            continue
        step = _step(run[-1].box, glyph.box) if run else None
        if step == "same" and glyph.text == run[-1].text:
            continue  # Printed twice, to look bold.
        goes_down = step == "down" and (vertical or (len(run) == 1 and has_chinese(run[0].text + glyph.text)))
        if goes_down or (step in ("across", "same") and not vertical):
            vertical = goes_down
            run += [Glyph(" ", run[-1].box)] if spaced and not vertical else []
        elif run:
            yield Line(tuple(run), vertical=vertical)
            run, vertical = [], False
        run += (Glyph(letter, glyph.box) for letter in glyph.text)
        spaced = False
    if run:
        yield Line(tuple(run), vertical=vertical)


def _step(before: Box, after: Box) -> str | None:
    size = max(before.height, after.height)
    across, down = (after.x - before.x) / size, (after.y - before.y) / size
    if abs(down) < 0.45 and across > -0.1:
        return "same" if across < 0.1 else "across"
    return "down" if abs(across) < 0.3 and 0.6 < down < 1.5 else None
