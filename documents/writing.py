"""A translated menu as a file."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType

from .delimited import DELIMITERS, write_delimited
from .extended import extend, extended_rows, formatting_lost, stacked_rows
from .records import InputError, Menu, Rendered, Row

OUTPUT_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".json")


def render_menu(
    menus: Sequence[Menu],
    rows: Sequence[Row],
    suffix: str,
    *,
    hidden: Collection[str] = (),
    headings: Mapping[str, str] = MappingProxyType({}),
) -> Rendered:
    """The menus with their results, which are one row for each dish, in order.

    `hidden` names added columns to hide in XLSX. `headings` translates the names of sections.
    """
    suffix = suffix.lower()
    if suffix not in OUTPUT_SUFFIXES:
        raise InputError(f"A menu cannot be written as '{suffix}'; use one of {', '.join(OUTPUT_SUFFIXES)}.")
    if len(rows) != sum(len(menu.dishes) for menu in menus):
        raise ValueError("render_menu needs one row for each dish")
    if suffix in (".jsonl", ".json"):
        lines = list(map(json.JSONEncoder(ensure_ascii=False).encode, (dict(row.record) for row in rows)))
        text = (
            "".join(f"{line}\n" for line in lines)
            if suffix == ".jsonl"
            else "[\n" + ",\n".join(lines) + "\n]\n"
        )
        # These end a line for str.splitlines, and with that the object.
        for separator in "\x85\u2028\u2029":
            text = text.replace(separator, f"\\u{ord(separator):04x}")
        return Rendered(text.encode(errors="replace"))
    extensions = extend(menus, rows, hidden, headings)
    if suffix in DELIMITERS:
        tables = [extension for own in extensions for extension in own]
        grid = extended_rows(tables[0])[0] if len(tables) == 1 else list(stacked_rows(tables))
        return Rendered(write_delimited(grid, suffix), tuple(_delimited_losses(menus)))
    from .xlsx_menu import write_xlsx

    return write_xlsx(menus, extensions)


def _delimited_losses(menus: Sequence[Menu]) -> Iterator[str]:
    for menu in menus:
        yield from formatting_lost(menu)
        used = {table.sheet.name for table in menu.tables}
        for sheet in menu.sheets:
            if sheet.name not in used and any(map(any, sheet.rows)):
                yield f"{menu.file}: sheet {sheet.name} is left out; write .xlsx to keep it."
