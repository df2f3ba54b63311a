"""A translated menu as a file."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType

from .delimited import DELIMITERS, write_delimited
from .extended import extend, extended_rows, formatting_lost, stacked_rows
from .extras import require
from .printing.design import Design
from .records import InputError, Menu, Rendered, Row

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
PAGE_SUFFIXES = (".html", ".pdf")
PHOTO_SUFFIXES = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}
OUTPUT_SUFFIXES = (*TABLE_SUFFIXES, ".jsonl", ".json", *PAGE_SUFFIXES, *PHOTO_SUFFIXES)
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def json_line(record: Mapping[str, object]) -> str:
    text = _ENCODER.encode(dict(record))
    # These end a line for str.splitlines, and with that the object.
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text


def check_format(menus: Sequence[Menu], suffix: str, design: Design) -> None:
    """Refuse what could not be written, before anything is translated."""
    suffix = suffix.lower()
    if suffix not in OUTPUT_SUFFIXES:
        raise InputError(f"A menu cannot be written as '{suffix}'; use one of {', '.join(OUTPUT_SUFFIXES)}.")
    if suffix in PHOTO_SUFFIXES:
        require("Writing on a photo", "plutoprint")
        if other := next((menu for menu in menus if not any(scan.is_photo for scan in menu.scans)), None):
            raise InputError(f"{other.file} is not a photo, so it has no {suffix} copy; write .pdf or .html.")
    if suffix == ".pdf":
        require("Writing a PDF", "plutoprint", "pypdf")
    if suffix in PAGE_SUFFIXES and design.template:
        from .printing.page import render_page

        render_page([], design, {})


def render_menu(
    menus: Sequence[Menu],
    rows: Sequence[Row],
    suffix: str,
    *,
    hidden: Collection[str] = (),
    headings: Mapping[str, str] = MappingProxyType({}),
    design: Design | None = None,
    legend: Mapping[str, str] = MappingProxyType({}),
) -> Rendered:
    """The menus with their results, which are one row for each dish, in order.

    `hidden` names added columns to hide in XLSX. `headings` translates the names of sections, and
    `legend` the words in a printed menu's prices and marks. Tables use the rows' `added`, and the rest their `record`.
    """
    suffix, design = suffix.lower(), design or Design()
    check_format(menus, suffix, design)
    if len(rows) != sum(len(menu.dishes) for menu in menus):
        raise ValueError("render_menu needs one row for each dish")
    if suffix in PAGE_SUFFIXES or suffix in PHOTO_SUFFIXES:
        return _printed(menus, rows, suffix, design, legend)
    if suffix in (".jsonl", ".json"):
        lines = [json_line(row.record) for row in rows]
        text = (
            "".join(f"{line}\n" for line in lines)
            if suffix == ".jsonl"
            else "[\n" + ",\n".join(lines) + "\n]\n"
        )
        return Rendered(text.encode(errors="replace"))
    extensions = extend(menus, rows, hidden, headings)
    if suffix in DELIMITERS:
        tables = [extension for own in extensions for extension in own]
        grid = extended_rows(tables[0])[0] if len(tables) == 1 else list(stacked_rows(tables))
        return Rendered(write_delimited(grid, suffix), tuple(_delimited_losses(menus)))
    from .xlsx_menu import write_xlsx

    return write_xlsx(menus, extensions)


def _printed(
    menus: Sequence[Menu], rows: Sequence[Row], suffix: str, design: Design, legend: Mapping[str, str]
) -> Rendered:
    from .printing.page import render_page
    from .printing.pdf_file import render_pdf
    from .printing.photo_copy import render_photos

    if suffix in PHOTO_SUFFIXES:
        done = Rendered(render_photos(menus, rows, PHOTO_SUFFIXES[suffix]))
    else:
        html = render_page(rows, design, legend)
        done = render_pdf(html) if suffix == ".pdf" else Rendered(html.encode(errors="replace"))
    draft = "It is marked as a draft until every row is ok; review them in an .xlsx or in the workbench."
    return Rendered(done.data, (*done.losses, draft)) if any(row.status != "ok" for row in rows) else done


def _delimited_losses(menus: Sequence[Menu]) -> Iterator[str]:
    for menu in menus:
        yield from formatting_lost(menu)
        used = {table.sheet.name for table in menu.tables}
        for sheet in menu.sheets:
            if sheet.name not in used and any(map(any, sheet.rows)):
                yield f"{menu.file}: sheet {sheet.name} is left out; write .xlsx to keep it."
