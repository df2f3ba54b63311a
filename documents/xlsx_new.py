"""Writing new XLSX sheets, and the cells and colours that extended sheets share with them."""

import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from rich.cells import cell_len

from .cells import cell_text, column_letter
from .records import Cell, InputError

MAX_CELL_CHARACTERS = 32_767
MAX_ROWS = 1_048_576
FILLS = {
    "review": PatternFill("solid", fgColor="FFFFEB9C"),
    "failed": PatternFill("solid", fgColor="FFFFC7CE"),
}
WRAPPED = Alignment(wrap_text=True, vertical="center")

_WIDEST_COLUMN = 50
_WIDTH_SAMPLE_ROWS = 500
_ILLEGAL_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ILLEGAL_IN_TITLE = re.compile(r"[\\/*?:\[\]]")


@dataclass(frozen=True)
class Page:
    """A sheet to write. Rows and columns count from 0."""

    title: str
    rows: Sequence[Sequence[Cell]]
    header_rows: Sequence[int] = ()
    statuses: Mapping[int, str] = field(default_factory=dict)
    hidden_columns: Collection[int] = ()
    hidden: bool = False


def write_pages(pages: Iterable[Page]) -> bytes:
    workbook = Workbook(write_only=True)
    for page in pages:
        add_page(workbook, page)
    return save(workbook)


def save(workbook: Workbook) -> bytes:
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def add_page(workbook: Workbook, page: Page, position: int | None = None) -> None:
    if len(page.rows) > MAX_ROWS:
        raise InputError(f"An XLSX sheet holds at most {MAX_ROWS:,} rows; write .csv or .jsonl instead.")
    # Excel allows 31 characters, and openpyxl numbers a title that is taken.
    title = _ILLEGAL_IN_TITLE.sub(" ", storable(page.title))[: 29 if workbook.sheetnames else 31]
    sheet = workbook.create_sheet(title.strip("' ") or "Menu", position)
    sheet.sheet_state = "hidden" if page.hidden else "visible"
    top = page.header_rows[0] if page.header_rows else 0
    sample = page.rows[top : top + _WIDTH_SAMPLE_ROWS]
    for at in range(max(map(len, sample), default=0)):
        column = sheet.column_dimensions[column_letter(at)]
        column.width = fitting_width(row[at] for row in sample if at < len(row))
        column.hidden = at in page.hidden_columns
    if page.header_rows and top < 5:
        sheet.freeze_panes = f"A{top + 2}"
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.fitToHeight = 0
    looks = _looks(sheet)
    for at, row in enumerate(page.rows):
        look = "header" if at in page.header_rows else page.statuses.get(at, "ok")
        sheet.append(list(_cells(sheet, row, look, looks)))


def fitting_width(cells: Iterable[Cell]) -> int:
    return min(max([6, *(cell_len(cell_text(cell)) for cell in cells)]), _WIDEST_COLUMN) + 3


def storable(text: str) -> str:
    return _ILLEGAL_IN_XML.sub(" ", text)[:MAX_CELL_CHARACTERS]


def set_text(cell: Any, text: str) -> None:
    """Store text as text, where openpyxl would make a formula of "=…" and an error of "#N/A"."""
    cell.value = storable(text)
    cell.data_type = "s"
    if text.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True  # Keeps it text when someone edits the cell.


def _looks(sheet: Any) -> dict[str, Any]:
    """Each look's style, registered once: openpyxl hashes a style whenever one is assigned."""
    cells = {look: WriteOnlyCell(sheet) for look in ("ok", "header", *FILLS)}
    for cell in cells.values():
        cell.alignment = WRAPPED
    for status, fill in FILLS.items():
        cells[status].fill = fill
    cells["header"].font = Font(name="Calibri", size=11, bold=True)
    cells["header"].fill = PatternFill("solid", fgColor="FFE7E6E6")
    return {look: cell._style for look, cell in cells.items()}


def _cells(sheet: Any, row: Sequence[Cell], look: str, looks: Mapping[str, Any]) -> Iterator[Any]:
    for value in row:
        if value == "" and look == "ok":
            yield None
            continue
        cell = WriteOnlyCell(sheet)
        cell._style = copy(looks[look])
        if not isinstance(value, str):
            cell.value = value
        elif value:
            set_text(cell, value)
        yield cell
