"""Choosing a reader for a menu file. The content decides, because extensions are often wrong."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from .columns import CHOOSABLE
from .delimited import DELIMITERS, find_delimiter, read_delimited
from .files import decode, display_name, read_bytes
from .headers import header_strength
from .json_menu import looks_like_json, read_json
from .prices import is_price
from .records import InputError, Menu, Sheet
from .table_menu import read_table_menu
from .tables import HEADER_SEARCH_ROWS
from .typed_menu import read_typed
from .workbooks import is_workbook, read_workbook

_SHEET_SUFFIXES = {*DELIMITERS, ".xlsx", ".xlsm", ".xls", ".ods"}
_OTHER_SUFFIXES = re.compile(
    r"\.(?:pdf|docx?|odt|rtf|pptx?|pages|numbers|html?|xml|zip|gz|jpe?g|png|webp|heic|gif|bmp|tiff?)"
)
_OTHER_CONTENT = re.compile(
    rb"(?i)(?:\xef\xbb\xbf)?\s*(?:%PDF-|\x89PNG|\xff\xd8\xff|\{\\rtf|<(?:!doctype|html|table|\?xml))"
)


def read_menu(path: str | Path, columns: Mapping[str, str] = MappingProxyType({})) -> Menu:
    """The dishes of a file, or of standard input for "-".

    `columns` settles which column holds the dish, price, section, description or number: by header,
    by letter or by number from 1.
    """
    if unknown := [role for role in columns if role not in CHOOSABLE]:
        raise InputError(f"'{unknown[0]}' is no kind of column; use one of {', '.join(CHOOSABLE)}.")
    data, name, suffix = read_bytes(path), display_name(path), Path(path).suffix.lower()
    if _OTHER_SUFFIXES.fullmatch(suffix) or _OTHER_CONTENT.match(data):
        raise InputError(
            f"{name} is of a type that cannot be read; save it as XLSX, CSV, JSON or plain text."
        )
    if is_workbook(data):
        workbook = read_workbook(data, name)
        menu = read_table_menu(workbook.sheets, name, columns)
        if workbook.notes and not menu.dishes:
            raise InputError(workbook.notes[0])
        menu = replace(menu, notes=(*workbook.notes, *menu.notes), xlsx=data if workbook.is_xlsx else None)
    else:
        menu = _read_text(decode(data, name), name, suffix, columns)
    if not menu.dishes:
        raise InputError(
            f"{name} has no dishes; put one on each line, or under a header such as 菜名 or Name."
        )
    return menu


def _read_text(text: str, name: str, suffix: str, columns: Mapping[str, str]) -> Menu:
    if looks_like_json(text) or (suffix in (".json", ".jsonl") and text.lstrip().startswith(("{", "[", '"'))):
        return read_json(text, name, columns)
    if suffix in _SHEET_SUFFIXES:
        return read_table_menu([read_delimited(text, name, DELIMITERS.get(suffix, ","))], name, columns)
    if sheet := _as_table(text, name, bool(columns)):
        return read_table_menu([sheet], name, columns)
    return read_typed(text, name)


def _as_table(text: str, name: str, columns_chosen: bool) -> Sheet | None:
    """Text of no stated format is a table if it has a header, or regular columns with figures in them."""
    if not find_delimiter(text):
        return None
    try:
        sheet = read_delimited(text, name)
    except InputError:
        return None  # A stray quotation mark is no fault in typed text.
    top = [
        cells for row in sheet.rows[:HEADER_SEARCH_ROWS] if (cells := [cell for cell in row if cell.strip()])
    ]
    if columns_chosen or any(len(cells) > 1 and header_strength(cells) for cells in top):
        return sheet
    # Cells beyond a name and its price would run together if read as a typed line.
    shapes = Counter(tuple(map(is_price, row)) for row in sheet.rows[:HEADER_SEARCH_ROWS] if all(row[:3]))
    shape, count = max(shapes.items(), key=lambda item: item[1], default=((), 0))
    regular = count > 1 and count * 3 >= len(top) * 2
    return sheet if regular and shape.count(False) > 1 and any(shape) else None
