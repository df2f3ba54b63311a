"""Finding a sheet's header under its titles, and any later header that starts another table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .cells import header_key, header_parts
from .headers import header_strength, role_of
from .prices import is_price
from .sections import decorated_heading, is_section_word
from .tables import HEADER_SEARCH_ROWS

Rows = Sequence[Sequence[str]]

_NAME = re.compile("名|中文|name|dish|chinese", re.IGNORECASE)
_YEAR = re.compile(r"\d{4}")


@dataclass(frozen=True)
class Segment:
    """Rows that share their columns. With no header rows, `header` is all blanks."""

    header: Sequence[str]
    header_rows: list[int]
    body: list[int]


def split_at_headers(rows: Rows, wanted: Mapping[str, str]) -> list[Segment]:
    first = _first_header(rows, wanted)
    if first is None:
        return [Segment([""] * len(rows[0]), [], list(range(len(rows))))]
    segments = [_headed(rows, first)]
    segments[0].body.extend(_belonging_above(rows, first, segments[0].header))
    for at in range(first + 1, len(rows)):
        row, current = rows[at], segments[-1]
        if at in current.header_rows[-2:]:
            continue
        if any(row == rows[header_row] for header_row in current.header_rows[:2]):
            current.header_rows.append(at)
        elif _starts_another_table(row):
            segments.append(_headed(rows, at))
            # A lone cell just above the header is the new table's heading.
            if current.body[-1:] == [at - 1] and _filled(rows[at - 1]) == 1:
                segments[-1].body.append(current.body.pop())
        else:
            current.body.append(at)
    return segments


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _first_header(rows: Rows, wanted: Mapping[str, str]) -> int | None:
    top = [(at, row) for at, row in enumerate(rows[:HEADER_SEARCH_ROWS]) if _filled(row)]
    # A lone cell such as 菜品 is a title, unless the whole table is one column.
    wide = sum(_filled(row) > 1 for _, row in top) * 3 > len(top)
    candidates = [(at, row) for at, row in top if _filled(row) > 1] if wide else top
    # One or two Latin letters are a column's letter.
    keys = {key for key in map(header_key, wanted.values()) if len(key) > 2 or not key.isascii()}
    for at, row in candidates:
        if keys and any(keys & {header_key(cell), *header_parts(cell)} for cell in row):
            return at
    first_priced = next((index for index, (_, row) in enumerate(candidates) if _is_priced(row)), 3)
    # Only titles stand above the first figures, so there one known word is enough.
    opening = first_priced if wide else 1
    known = [
        at
        for index, (at, row) in enumerate(candidates)
        if header_strength(row) > (0 if index < opening or any(map(_says_name, row)) else 1)
    ]
    if not known:
        return _unknown_header(candidates, first_priced)
    # Of a title such as "名称 | 老王饭店" and the header below it, the header names more.
    adjacent = [at for at in known if not any(map(_is_priced, rows[known[0] : at]))]
    return max(adjacent, key=lambda at: header_strength(rows[at]))


def _says_name(cell: str) -> bool:
    """菜名 can only be a header, while 套餐 or 饮品 may be an item."""
    return role_of(cell) in ("dish", "name") and _NAME.search(cell) is not None


def _is_priced(row: Sequence[str]) -> bool:
    return any(cell and is_price(cell) for cell in row)


def _unknown_header(candidates: Sequence[tuple[int, Sequence[str]]], first_priced: int) -> int | None:
    """A row with words where the rows below have figures is a header, even in words we do not know."""
    if not 0 < first_priced < len(candidates):
        return None
    (at, row), (_, below) = candidates[first_priced - 1 : first_priced + 1]
    over_figures = [cell for cell, under in zip(row, below, strict=True) if under and is_price(under)]
    return at if over_figures and all(any(map(str.isalpha, cell)) for cell in over_figures) else None


def _headed(rows: Rows, at: int) -> Segment:
    """A segment whose header takes in a second row of sizes, as under a merged 价格."""
    below = rows[at + 1] if at + 1 < len(rows) else []
    if _filled(below) > 1 and all(role_of(cell) == "size" for cell in below if cell.strip()):
        return Segment(
            [size.strip() or cell for cell, size in zip(rows[at], below, strict=True)], [at, at + 1], []
        )
    return Segment(rows[at], [at], [])


def _belonging_above(rows: Rows, header_row: int, header: Sequence[str]) -> list[int]:
    """Rows above the header that are no title: priced dishes, or the heading of the first section."""
    prices = [at for at, cell in enumerate(header) if role_of(cell) == "price"]
    names = [at for at, cell in enumerate(header) if role_of(cell) in ("dish", "name")]
    above = [
        at
        for at, row in enumerate(rows[:header_row])
        if any(is_price(row[column]) and not _YEAR.search(row[column]) for column in prices)
        and any(row[column].strip() and not row[column].rstrip().endswith((":", "：")) for column in names)
    ]
    title = "".join(rows[header_row - 1]).strip() if header_row and _filled(rows[header_row - 1]) == 1 else ""
    return [*above, header_row - 1] if is_section_word(decorated_heading(title) or title) else above


def _starts_another_table(row: Sequence[str]) -> bool:
    if any(cell[:1].isdigit() for cell in row) or _filled(row) < 2:
        return False
    roles = {role_of(cell) for cell in row}
    return "price" in roles or (
        bool(roles & {"dish", "name"}) and bool(roles & {"number", "size", "section"})
    )
