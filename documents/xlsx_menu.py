"""A translated menu as a workbook: the first XLSX input extended, and other inputs as further sheets."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from openpyxl import Workbook, load_workbook

from .extended import Extension, extended_rows, formatting_lost
from .records import Menu, Rendered
from .xlsx_edit import add_columns
from .xlsx_losses import find_losses, has_positioned_content
from .xlsx_new import MAX_CELL_CHARACTERS, Page, add_page, save, write_pages


def write_xlsx(menus: Sequence[Menu], extensions: Sequence[Sequence[Extension]]) -> Rendered:
    base, workbook = _first_workbook(menus)
    others = [(at, menu) for at, menu in enumerate(menus) if at != base]
    pages = [(at, page) for at, menu in others for page in _pages(menu, extensions[at])]
    losses = [loss for _, menu in others for loss in formatting_lost(menu)]
    written = [*(page.rows for _, page in pages), *(own.cells.values() for own in extensions[base or 0])]
    if any(
        isinstance(cell, str) and len(cell) > MAX_CELL_CHARACTERS
        for rows in written
        for row in rows
        for cell in row
    ):
        losses.append(
            f"Text past {MAX_CELL_CHARACTERS:,} characters, the most that a cell holds, is cut off."
        )
    if base is None or workbook is None:
        return Rendered(write_pages(page for _, page in pages), tuple(losses))
    original = menus[base].xlsx or b""
    for extension in extensions[base]:
        may_shift = not extension.table.header_rows and not has_positioned_content(original)
        add_columns(workbook[extension.table.sheet.name or ""], extension, may_shift)
    for position, (at, page) in enumerate(pages):
        add_page(workbook, page, position if at < base else None)
    data = save(workbook)
    return Rendered(
        data, (*(f"{menus[base].file}: {loss}." for loss in find_losses(original, data)), *losses)
    )


def _first_workbook(menus: Sequence[Menu]) -> tuple[int, Workbook] | tuple[None, None]:
    for at, menu in enumerate(menus):
        if menu.xlsx:
            # openpyxl warns of what it drops, which find_losses says in the user's terms. It also
            # rejects, with any exception, files that calamine reads; those are rebuilt from values.
            with warnings.catch_warnings(action="ignore"), suppress(Exception):
                workbook = load_workbook(io.BytesIO(menu.xlsx), rich_text=True)
                if all(table.sheet.name in workbook.sheetnames for table in menu.tables):
                    workbook.template = False
                    return at, workbook
    return None, None


def _pages(menu: Menu, extensions: Sequence[Extension]) -> Iterator[Page]:
    by_name = {extension.table.sheet.name: extension for extension in extensions}
    for sheet in menu.sheets or [extension.table.sheet for extension in extensions]:
        title = sheet.name or Path(menu.file).stem
        if extension := by_name.get(sheet.name):
            rows, header_rows, statuses = extended_rows(extension)
            hidden = {len(extension.table.labels) + at for at in extension.hidden}
            yield Page(title, rows, header_rows, statuses, hidden)
        elif sheet.rows:
            yield Page(title, sheet.values or sheet.rows, hidden=sheet.hidden)
