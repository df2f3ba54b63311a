"""Adding columns to a sheet of the user's own workbook, in that sheet's style."""

from collections.abc import Sequence
from copy import copy
from itertools import islice
from typing import Any

from openpyxl.styles import Alignment, Protection
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.table import TableColumn
from rich.cells import cell_len

from .cells import column_letter
from .extended import Extension
from .xlsx_new import FILLS, fitting_width, set_text

_LINE_HEIGHT = 15
_MOST_LINES = 20

# openpyxl has no public view of a sheet's cells, pictures or styles that does not also create some,
# so its objects are Any here and a few of their private attributes are used.


def add_columns(sheet: Any, extension: Extension, may_shift: bool) -> None:
    """`may_shift` says that nothing in the workbook depends on where its rows stand."""
    start = _used_width(sheet)
    shift, name_rows = 0, extension.name_rows
    if not name_rows:
        shift, name_rows = _add_header(sheet, extension, may_shift)
    rows = {at + shift: (cells, extension.statuses.get(at)) for at, cells in extension.cells.items()}
    rows.update(dict.fromkeys(name_rows, (extension.names, None)))
    styles: dict[tuple[object, ...], Any] = {}
    for at, (cells, status) in rows.items():
        model = _first_text_cell(sheet, at + 1, start)
        key = (status, *(model._style or ()))
        for column, text in enumerate(cells, start + 1):
            cell = sheet.cell(at + 1, column)
            if key not in styles:
                styles[key] = _style_like(model, cell, status)
            cell._style = copy(styles[key])
            if text:
                set_text(cell, text)
    _set_widths(sheet, extension, start)
    for at, (cells, _) in rows.items():
        _make_room(sheet, at + 1, cells, start)
    _widen_ranges(sheet, extension.names, name_rows, start)


def _used_width(sheet: Any) -> int:
    """The last column with a value, a comment, a merged cell or the corner of a picture."""
    cells = (column for (_, column), cell in sheet._cells.items() if cell.value is not None or cell.comment)
    anchors = (drawing.anchor for drawing in [*sheet._images, *sheet._charts])
    corners = (getattr(anchor, "to", None) or getattr(anchor, "_from", None) for anchor in anchors)
    merged = (area.max_col for area in sheet.merged_cells.ranges)
    return max([0, *cells, *merged, *(corner.col + 1 for corner in corners if corner)])


def _add_header(sheet: Any, extension: Extension, may_shift: bool) -> tuple[int, list[int]]:
    """Use a blank row above the dishes or make one. Returns how far rows moved, and the header's row."""
    first = extension.first_row
    above = [sheet.cell(first, column + 1) for column in range(len(extension.table.labels))] if first else []
    if above and all(cell.value is None and cell.coordinate not in sheet.merged_cells for cell in above):
        shift, at = 0, first - 1
    elif may_shift:
        sheet.insert_rows(first + 1)
        shift, at = 1, first
    else:
        return 0, []
    for column, label in enumerate(extension.table.labels, 1):
        if label:
            set_text(sheet.cell(at + 1, column), label)
    return shift, [at]


def _first_text_cell(sheet: Any, row: int, width: int) -> Any:
    cells = (sheet._cells.get((row, column)) for column in range(1, width + 1))
    return next((cell for cell in cells if cell and cell.data_type == "s"), None) or sheet.cell(row, 1)


def _style_like(model: Any, cell: Any, status: str | None) -> Any:
    cell.font, cell.border, cell.fill = copy(model.font), copy(model.border), copy(model.fill)
    cell.alignment = Alignment(wrap_text=True, vertical=model.alignment.vertical)
    cell.protection = Protection(locked=False)  # A reviewer must be able to correct a protected sheet.
    if status in FILLS:
        font = copy(model.font)
        font.color = "FF000000"
        cell.font, cell.fill = font, FILLS[status]
    return copy(cell._style)


def _set_widths(sheet: Any, extension: Extension, start: int) -> None:
    # One record may cover a run of columns, and Excel calls overlapping records damage.
    for letter, column in list(sheet.column_dimensions.items()):
        if (column.min or 0) > start:
            del sheet.column_dimensions[letter]
        elif (column.max or 0) > start:
            column.max = start
    sample = [extension.names, *islice(extension.cells.values(), 500)]
    for at in range(len(extension.names)):
        column = sheet.column_dimensions[column_letter(start + at)]
        column.width = fitting_width(row[at] for row in sample)
        column.hidden = at in extension.hidden


def _make_room(sheet: Any, row: int, cells: Sequence[str], start: int) -> None:
    """openpyxl saves every stated height as fixed, which would hide the wrapped lines."""
    if row in sheet.row_dimensions and (height := sheet.row_dimensions[row].height):
        columns = (sheet.column_dimensions[column_letter(start + at)] for at in range(len(cells)))
        lines = (
            cell_len(text) // column.width + 1
            for text, column in zip(cells, columns, strict=True)
            if not column.hidden
        )
        if (most := max(lines, default=1)) > 1:
            sheet.row_dimensions[row].height = max(height, min(most, _MOST_LINES) * _LINE_HEIGHT)


def _widen_ranges(sheet: Any, names: Sequence[str], name_rows: Sequence[int], start: int) -> None:
    """Take the new columns into filters and tables, or sorting would part dishes from their English."""

    def widened(reference: str) -> str:
        area = CellRange(reference)
        area.max_col = max(area.max_col, start + len(names))
        return area.coord

    if sheet.auto_filter.ref and any(map(str.isdigit, sheet.auto_filter.ref)):
        sheet.auto_filter.ref = widened(sheet.auto_filter.ref)
    for table in sheet.tables.values():
        area = CellRange(table.ref)
        if area.max_col == start and area.min_row - 1 in name_rows and table.headerRowCount:
            table.ref = widened(table.ref)
            if table.autoFilter:
                table.autoFilter.ref = widened(table.autoFilter.ref)
            first = max(column.id for column in table.tableColumns) + 1
            table.tableColumns.extend(TableColumn(id=at, name=name) for at, name in enumerate(names, first))
