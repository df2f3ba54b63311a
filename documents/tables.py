"""Any table in or out, for glossaries, recipes and word lists as well as menus."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from .cells import distinct_names, header_key, header_parts
from .delimited import DELIMITERS, read_delimited, write_delimited
from .files import decode, display_name, read_bytes
from .records import Cell, InputError, Origin, Record, Sheet
from .workbooks import is_workbook, read_workbook

HEADER_SEARCH_ROWS = 50


def read_sheets(path: str | Path) -> list[Sheet]:
    """Every sheet of a workbook, or the one of a delimited file; the content decides which it is."""
    data, name = read_bytes(path), display_name(path)
    if is_workbook(data):
        return read_workbook(data, name).sheets
    return [read_delimited(decode(data, name), name, DELIMITERS.get(Path(path).suffix.lower(), ","))]


def read_records(
    path: str | Path, fields: Mapping[str, Sequence[str]], required: Collection[str]
) -> list[Record]:
    """The rows under a header that names every required field, from each sheet that has one.

    `fields` gives each field's headers, best first. `values` has the fields that the header names,
    trimmed; a cell may be empty. Blank rows and repeats of the header are left out.
    """
    name = display_name(path)
    found = [(sheet, header) for sheet in read_sheets(path) if (header := _header(sheet, fields, required))]
    if not found:
        wanted = " and ".join(f"one of {', '.join(fields[field][:4])}" for field in required or fields)
        raise InputError(f"{name} has no header row that names its columns; add a row with {wanted}.")
    return [record for sheet, header in found for record in _records(name, sheet, *header)]


def render_table(header: Sequence[str], rows: Sequence[Sequence[Cell]], suffix: str) -> bytes:
    """A CSV, TSV or XLSX file in which no text is a formula."""
    suffix = suffix.lower()
    if suffix in DELIMITERS:
        return write_delimited([header, *rows], suffix)
    if suffix != ".xlsx":
        raise InputError(f"A table cannot be written as '{suffix}'; end the name in .csv, .tsv or .xlsx.")
    from .xlsx_new import Page, write_pages

    return write_pages([Page("Sheet1", [header, *rows], header_rows=[0])])


def _header(
    sheet: Sheet, fields: Mapping[str, Sequence[str]], required: Collection[str]
) -> tuple[int, dict[str, int]] | None:
    """The first of the rows that name the most fields, and each field's column."""
    keys = {field: [header_key(name) for name in names] for field, names in fields.items()}
    matches = [(at, _match(row, keys)) for at, row in enumerate(sheet.rows[:HEADER_SEARCH_ROWS])]
    complete = [(at, columns) for at, columns in matches if columns and columns.keys() >= set(required)]
    return max(complete, key=lambda match: len(match[1]), default=None)


def _match(row: Sequence[str], keys: Mapping[str, Sequence[str]]) -> dict[str, int]:
    columns: dict[str, int] = {}
    # Whole headers go first, so that "English" is not taken for "English (draft)".
    for spellings in ([[header_key(cell)] for cell in row], [header_parts(cell) for cell in row]):
        for field, names in keys.items():
            matching = (at for name in names for at, cell in enumerate(spellings) if name and name in cell)
            column = next((at for at in matching if at not in columns.values()), None)
            if column is not None:
                columns.setdefault(field, column)
    return columns


def _records(name: str, sheet: Sheet, header_row: int, columns: Mapping[str, int]) -> Iterator[Record]:
    header = sheet.rows[header_row]
    labels = distinct_names(header)
    for at in range(header_row + 1, len(sheet.rows)):
        row = sheet.rows[at]
        if row != header and any(map(str.strip, row)):
            values = {field: row[column].strip() for field, column in columns.items()}
            yield Record(values, dict(zip(labels, row, strict=True)), Origin(name, sheet.name, at + 1))
