"""Choosing a reader for a menu file. The content decides, because extensions are often wrong.

Each reader is imported when it is needed: compiling their patterns would triple the package's import time.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from .delimited import DELIMITERS, find_delimiter, read_delimited
from .files import decode, display_name, read_bytes
from .records import Dish, InputError, Menu, Sheet
from .tables import HEADER_SEARCH_ROWS
from .workbooks import damaged, is_workbook, read_workbook

COLUMN_ROLES = ("dish", "price", "section", "description", "number")

_JSON_START = re.compile(r"""\s*(?:\{\s*["'}]|\[\s*["{\[\]])""")
# A chat assistant's code fences, and comment lines.
_JSON_WRAPPING = re.compile(r"^[ \t]*(?:```|//|#).*", re.MULTILINE)
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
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
    if unknown := [role for role in columns if role not in COLUMN_ROLES]:
        raise InputError(f"'{unknown[0]}' is no kind of column; use one of {', '.join(COLUMN_ROLES)}.")
    data, name, suffix = read_bytes(path), display_name(path), Path(path).suffix.lower()
    if _OTHER_SUFFIXES.fullmatch(suffix) or _OTHER_CONTENT.match(data):
        raise InputError(
            f"{name} is of a type that cannot be read; save it as XLSX, CSV, JSON or plain text."
        )
    if is_workbook(data):
        from .table_menu import read_table_menu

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


def parse_line(text: str) -> Dish:
    """The dish on one typed line, such as "A12. 水煮鱼(大/小) 88/58元 🌶"."""
    from .lines import parse_dish

    if not text.strip():
        raise InputError("The dish's name is empty; type a name such as 宫保鸡丁.")
    return parse_dish(text)


def _read_text(text: str, name: str, suffix: str, columns: Mapping[str, str]) -> Menu:
    unwrapped = _JSON_WRAPPING.sub("", text)
    if suffix in (".json", ".jsonl") or _JSON_START.match(unwrapped):
        from .json_menu import read_json

        return read_json(unwrapped, name, columns)
    if suffix in DELIMITERS:
        sheet = read_delimited(text, name, DELIMITERS[suffix])
    else:
        sheet = _as_table(text, name, bool(columns))
    if sheet:
        from .table_menu import read_table_menu

        return read_table_menu([sheet], name, columns)
    if suffix in _WORKBOOK_SUFFIXES:
        raise damaged(name)
    from .typed_menu import read_typed

    return read_typed(text, name)


def _as_table(text: str, name: str, columns_chosen: bool) -> Sheet | None:
    """Text of no stated format is a table if it has a header, or regular columns with figures in them."""
    from .headers import header_strength
    from .prices import is_price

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
