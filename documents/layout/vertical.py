"""Text that runs downwards: real columns are turned into rows, and imagined ones are taken apart."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from .geometry import Box, Line
from .pieces import Piece
from .slant import Slant
from .wording import names_food, names_section, words_of

_FEWEST_COLUMNS = 4
# In type sizes.
_FARTHEST_IN_ROW, _FARTHEST_PRICE = 16, 9


def without_false_columns(lines: Sequence[Line], slant: Slant) -> Iterator[Line]:
    """Where short names are spread out, OCR may read down through their first characters, and then their last."""
    rows = [slant.straighten([line.glyphs[0].box]) for line in lines if not line.vertical]
    for line in lines:
        if line.vertical and _crosses_rows(line, rows, slant):
            yield from (Line((glyph,)) for glyph in line.glyphs if not glyph.text.isspace())
        else:
            yield line


def _crosses_rows(line: Line, rows: Sequence[Box], slant: Slant) -> bool:
    in_words = sum(
        len(word.text) for word in words_of(line.text) if len(word.text) > 1 and word.role != "unknown"
    )
    boxes = [slant.straighten([glyph.box]) for glyph in line.glyphs]
    facing = sum(
        any(
            abs(row.y - box.y) < 0.45 * box.width < 0.75 * row.height
            and 0 < row.left - box.x < _FARTHEST_IN_ROW * box.width
            for row in rows
        )
        for box in boxes
    )
    return in_words * 2 <= len(boxes) and facing >= 0.75 * len(boxes) and not names_section(line.text)


def split_by_direction(pieces: Sequence[Piece]) -> tuple[list[Piece], list[Piece]]:
    """The horizontal part of a page, and the vertical part with its columns turned into rows."""
    names = [piece for piece in pieces if piece.kind == "chinese" and len(piece.text) > 1]
    columns = [name for name in names if name.vertical]
    if sum(names_food(name.text) for name in columns) < min(_FEWEST_COLUMNS, len(names) // 2 + 1):
        return list(pieces), []
    if sum(not name.vertical and names_food(name.text) for name in names) < _FEWEST_COLUMNS:
        return [], _turned(pieces, columns)
    rows = [name for name in names if not name.vertical and names_food(name.text)]
    own = {
        p for p in pieces if p in columns or (p not in rows and any(_hangs_from(c, p, rows) for c in columns))
    }
    return [p for p in pieces if p not in own], _turned([p for p in pieces if p in own], columns)


def _hangs_from(column: Piece, piece: Piece, rows: Sequence[Piece]) -> bool:
    drop = piece.box.y - column.box.bottom
    in_line = abs(piece.box.x - column.box.x) < column.size and 0 < drop < _FARTHEST_PRICE * column.size
    return in_line and not any(
        abs(row.box.y - piece.box.y) < row.size for row in rows if row.box.x < piece.box.x
    )


def _turned(pieces: Sequence[Piece], columns: Sequence[Piece]) -> list[Piece]:
    """Columns run from the right, unless their headings stand on the left."""
    headings = [name.box.x for name in columns if names_section(name.text)]
    from_left = bool(headings) and fmean(headings) < fmean(name.box.x for name in columns)

    def turn(box: Box) -> Box:
        return box.transposed if from_left else Box(box.top, -box.right, box.bottom, -box.left)

    return [
        replace(p, box=turn(p.box), vertical=not p.vertical and p.kind == "chinese" and len(p.text) > 1)
        for p in pieces
    ]
