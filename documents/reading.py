"""Choosing a reader for a menu file. The content decides, because extensions are often wrong.

Each reader is imported when it is needed: compiling their patterns would triple the package's import time.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from .delimited import DELIMITERS, find_delimiter, read_delimited
from .extras import require
from .files import MAX_FILE_BYTES, decode, display_name, read_bytes
from .formats import HEAD_BYTES, is_encrypted, is_html, is_image, is_pdf, is_word
from .records import Dish, InputError, Menu, Origin, Sheet
from .tables import HEADER_SEARCH_ROWS
from .workbooks import damaged, is_workbook, read_workbook

COLUMN_ROLES = ("dish", "price", "section", "description", "number")

_JSON_START = re.compile(r"""\s*(?:\{\s*["'}]|\[\s*["{\[\]])""")
# A chat assistant's code fences, and comment lines.
_JSON_WRAPPING = re.compile(r"^[ \t]*(?:```|//|#).*", re.MULTILINE)
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_HTML_SUFFIXES = (".htm", ".html", ".xhtml")
_IMAGE_SUFFIXES = re.compile(r"\.(?:jpe?g|png|webp|hei[cf]|avif|gif|bmp|tiff?)")
_OTHER_SUFFIXES = re.compile(r"\.(?:doc|odt|rtf|pptx?|pages|numbers|mht(?:ml)?|xml|zip|gz)")
_OTHER_CONTENT = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*(?:\{\\rtf|<\?xml)")


def read_menu(
    path: str | Path,
    columns: Mapping[str, str] = MappingProxyType({}),
    *,
    may_be_empty: bool = False,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Menu:
    """The dishes of a file, or of standard input for "-".

    `columns` settles which column holds the dish, price, section, description or number: by header,
    by letter or by number from 1. With `may_be_empty`, a photo or scan in which nothing was found is no error.
    """
    if unknown := [role for role in columns if role not in COLUMN_ROLES]:
        raise InputError(f"'{unknown[0]}' is no kind of column; use one of {', '.join(COLUMN_ROLES)}.")
    name, suffix = display_name(path), Path(path).suffix.lower()
    # A PDF is read from its file a page at a time, so that a long one takes no more memory.
    data = None if _is_pdf_file(Path(path)) else read_bytes(path)
    if data is None or is_pdf(data) or (suffix == ".pdf" and not is_image(data)):
        require("Reading a PDF", "pypdfium2", "cv2")
        from .pictures.pdf_menu import read_pdf

        menu = read_pdf(data or Path(path), name, progress)
        return menu if may_be_empty and menu.scans else _with_dishes(menu, "check that its pages are legible")
    if is_image(data) or _IMAGE_SUFFIXES.fullmatch(suffix):
        require("Reading a photo", "rapidocr", "cv2")
        from .pictures.photo_menu import read_photo

        menu = read_photo(data, name)
        return menu if may_be_empty else _with_dishes(menu, "take the photo closer, straight on and in focus")
    if is_word(data) or (suffix == ".docx" and not is_encrypted(data)):
        from .flow.word_menu import read_word

        return _with_dishes(read_word(data, name, columns), "if they are in pictures, save it as a PDF")
    if suffix in _HTML_SUFFIXES or is_html(data):
        from .flow.html_menu import read_html

        return _with_dishes(
            read_html(decode(data, name), name, columns), "if a browser shows them, print it to a PDF"
        )
    if _OTHER_SUFFIXES.fullmatch(suffix) or _OTHER_CONTENT.match(data):
        raise InputError(
            f"{name} is of a type that cannot be read; save it as PDF, DOCX, XLSX or plain text."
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
    return _with_dishes(menu, "put one on each line, or under a header such as 菜名 or Name")


def is_document(path: Path) -> bool:
    """Whether its name says that it is a photo, a PDF, a Word file or a web page."""
    suffix = path.suffix.lower()
    return suffix in (".pdf", ".docx", *_HTML_SUFFIXES) or _IMAGE_SUFFIXES.fullmatch(suffix) is not None


def crop(file: str | Path | bytes, origin: Origin) -> bytes:
    """A PNG of the place where a dish stands, upright, from the photo or PDF that it was read from."""
    from .pictures.crops import crop_dish

    return crop_dish(file, origin)


def _is_pdf_file(path: Path) -> bool:
    """Any fault in reaching the file is left for `read_bytes` to put into words."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                return is_pdf(file.read(HEAD_BYTES))
    return False


def _with_dishes(menu: Menu, way_out: str) -> Menu:
    if not menu.dishes:
        raise InputError(f"{menu.file} has no dishes; {way_out}.")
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
