"""A translated menu as a table in the terminal.

rich.table measures every cell several times, which takes many seconds for a long menu, so the
columns are laid out here and Rich only wraps and colours them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from types import MappingProxyType
from typing import TYPE_CHECKING

from .cells import printable
from .records import Row

if TYPE_CHECKING:
    from rich.console import Console

# The sign shows the status where there is no colour.
_LOOKS = {"ok": ("  ", "none"), "review": ("? ", "yellow"), "failed": ("! ", "red")}
_GAP = "  "
_WIDEST_PIPED_COLUMN = 50


def print_menu(
    rows: Sequence[Row],
    columns: Sequence[str],
    console: Console,
    *,
    headings: Mapping[str, str] = MappingProxyType({}),
) -> None:
    """Print each dish's number, name, the named added columns and price, under its section."""
    from rich.cells import cell_len
    from rich.segment import Segment, Segments
    from rich.style import Style

    header = ["No.", "Dish", *columns, "Price"]
    cells = [
        [row.dish.number, row.dish.source, *(row.added[name] for name in columns), row.dish.price]
        for row in rows
    ]
    used = [at for at in range(len(header)) if any(line[at] for line in cells)]
    table = [[printable(line[at] or "") for at in used] for line in [header, *cells]]
    widths = _widths([max(map(cell_len, column)) for column in zip(*table, strict=True)], console)
    lines = _lines(rows, table, widths, console, headings)
    segments = (part for text, style in lines for part in (Segment(text, Style.parse(style)), Segment.line()))
    console.print(Segments(segments), crop=False, end="")


def _widths(natural: Sequence[int], console: Console) -> list[int]:
    """Narrow the widest columns until the table fits. A pipe has no width to fit."""
    room = console.width - len(_GAP) * len(natural)
    limit = _WIDEST_PIPED_COLUMN
    if console.is_terminal:
        fitting = (cap for cap in range(room, 2, -1) if sum(min(width, cap) for width in natural) <= room)
        limit = next(fitting, 2)
    return [min(width, limit) for width in natural]


def _lines(
    rows: Sequence[Row],
    table: Sequence[Sequence[str]],
    widths: Sequence[int],
    console: Console,
    headings: Mapping[str, str],
) -> Iterator[tuple[str, str]]:
    """Each line of the table, with its style."""
    from rich.cells import cell_len
    from rich.text import Text

    def wrap(text: str, width: int) -> list[str]:
        # A piped dish stays on one line, for grep.
        if not console.is_terminal or cell_len(text) <= width:
            return [text]
        return [line.plain.rstrip() for line in Text(text).wrap(console, width, overflow="fold")]

    def row_lines(cells: Sequence[str], sign: str, style: str) -> Iterator[tuple[str, str]]:
        for parts in zip_longest(*map(wrap, cells, widths), fillvalue=""):
            padded = (
                part + " " * (width - cell_len(part)) for part, width in zip(parts, widths, strict=True)
            )
            yield sign + _GAP.join(padded).rstrip(), style
            sign = _GAP

    yield from row_lines(table[0], _GAP, "bold")
    section = None
    for row, cells in zip(rows, table[1:], strict=True):
        if row.dish.section != section:
            section = row.dish.section
            yield "", "none"
            if section:
                heading = " ".join(filter(None, [section, headings.get(section)]))
                yield from ((line, "bold cyan") for line in wrap(printable(heading), console.width))
        yield from row_lines(cells, *_LOOKS[row.status])
