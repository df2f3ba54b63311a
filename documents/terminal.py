"""A translated menu as a table in the terminal.

rich.table measures every cell several times, which takes many seconds for a long menu, so the
columns are laid out here and Rich only wraps and colours them.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from .notes import printable
from .records import Row

# The sign shows the status where there is no colour.
_LOOKS = {"ok": ("  ", None), "review": ("? ", Style(color="yellow")), "failed": ("! ", Style(color="red"))}
_GAP = "  "
_WIDEST_PIPED_COLUMN = 50


def print_menu(rows: Sequence[Row], columns: Sequence[str], console: Console) -> None:
    """Print each dish's number, name, the named added columns and price, under its section."""
    header = ["No.", "Dish", *columns, "Price"]
    cells = [
        [row.dish.number, row.dish.source, *(row.added[name] for name in columns), row.dish.price]
        for row in rows
    ]
    used = [at for at in range(len(header)) if any(line[at] for line in cells)]
    table = [[printable(line[at] or "") for at in used] for line in [header, *cells]]
    widths = _widths([max(map(cell_len, column)) for column in zip(*table, strict=True)], console)
    console.print(Segments(_segments(rows, table, widths, console)), crop=False, end="")


def _widths(natural: Sequence[int], console: Console) -> list[int]:
    """Narrow the widest columns until the table fits. A pipe has no width to fit."""
    room = console.width - len(_GAP) * len(natural)
    limit = _WIDEST_PIPED_COLUMN
    if console.is_terminal:
        fitting = (cap for cap in range(room, 2, -1) if sum(min(width, cap) for width in natural) <= room)
        limit = next(fitting, 2)
    return [min(width, limit) for width in natural]


def _segments(
    rows: Sequence[Row], table: Sequence[Sequence[str]], widths: Sequence[int], console: Console
) -> Iterator[Segment]:
    def lines(cells: Sequence[str], sign: str, style: Style | None) -> Iterator[Segment]:
        wrapped = [_wrapped(cell, width, console) for cell, width in zip(cells, widths, strict=True)]
        for parts in zip_longest(*wrapped, fillvalue=""):
            padded = (
                part + " " * (width - cell_len(part)) for part, width in zip(parts, widths, strict=True)
            )
            yield Segment(sign + _GAP.join(padded).rstrip(), style)
            yield Segment.line()
            sign = _GAP

    yield from lines(table[0], _GAP, Style(bold=True))
    section = None
    for row, cells in zip(rows, table[1:], strict=True):
        if row.dish.section != section:
            section = row.dish.section
            yield Segment.line()
            for line in _wrapped(printable(section), console.width, console) if section else []:
                yield Segment(line, Style(bold=True, color="cyan"))
                yield Segment.line()
        yield from lines(cells, *_LOOKS[row.status])


def _wrapped(text: str, width: int, console: Console) -> list[str]:
    """A piped dish stays on one line, for grep."""
    if not console.is_terminal or cell_len(text) <= width:
        return [text]
    return [line.plain.rstrip() for line in Text(text).wrap(console, width, overflow="fold")]
