"""The columns that a translated menu gains, and reading back what its owner changed or ticked in them."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..documents import Dish, Doubt, InputError, Menu, Origin, Row, Sheet, parse_line
from .results import Result
from .settings import find_language
from .workspace import Entry, dish_key

APPROVE = "Approve (y)"
IMPORT_KEY = "Import key"
"""Says which dish a row is and what we wrote for it, wherever the row is moved. Hidden in XLSX."""
_TICKS = frozenset(
    [
        "y",
        "yes",
        "x",
        "ok",
        "1",
        "true",
        "approve",
        "approved",
        "v",
        "✓",
        "✔",
        "✔️",
        "✅",
        "☑",
        "√",
        "是",
        "对",
        "好",
        "确认",
        "可以",
    ]
)
_CROSSES = frozenset(["n", "no", "0", "false", "×", "✗", "✘", "❌", "否", "不"])


def _fingerprint(translation: str | None) -> str:
    return hashlib.sha256(" ".join((translation or "").split()).encode()).hexdigest()[:8]


def rows_for(results: Sequence[Result], *, with_records: bool) -> list[Row]:
    language = find_language(results[0].language)[1] if results else ""
    has_sections = any(result.section_translation for result in results)
    has_descriptions = any(result.outcome.menu_description for result in results)

    def added(result: Result) -> dict[str, str]:
        dish, outcome = result.dish, result.outcome
        alternatives = (f"Alternative: {alternative}" for alternative in outcome.alternatives)
        key = [
            result.language,
            dish.source,
            dish.section or "",
            _fingerprint(result.translation),
            _fingerprint(result.section_translation),
        ]
        if dish.doubts:
            reasons = (
                " ".join(said for about, said in dish.doubts if about == own) for own in ("name", "price")
            )
            key += [dish.price or "", *reasons]
        return {
            language: result.translation or "",
            **({f"Description in {language}": outcome.menu_description or ""} if has_descriptions else {}),
            **({f"Section in {language}": result.section_translation or ""} if has_sections else {}),
            "Pinyin": result.pinyin,
            "Status": result.status,
            "Notes": " ".join((*result.notes, *(alternatives if result.notes else ()))),
            "Ask the kitchen": "; ".join(map(str, result.hints)),
            APPROVE: "",
            IMPORT_KEY: json.dumps(key, ensure_ascii=False),
        }

    if with_records:
        return [Row(result.dish, result.status, {}, result.as_record()) for result in results]
    return [Row(result.dish, result.status, added(result), {}) for result in results]


@dataclass(frozen=True)
class Reviewed:
    """A row of a table of translations. `entry.section` is the section that it stood in."""

    entry: Entry
    origin: Origin
    approved: bool
    problem: str | None = None
    only_this_section: bool = False
    written: str = ""
    """The fingerprint of what we wrote there."""


def read_tick(text: str) -> bool | None:
    mark = dish_key(text)
    return True if mark in _TICKS else False if mark in _CROSSES else None


class _Key(NamedTuple):
    language: str
    source: str
    section: str
    written: str
    section_written: str
    # Only for a dish that was read off a page with some doubt.
    price: str = ""
    name_doubt: str = ""
    price_doubt: str = ""


def _key(cell: str) -> _Key | None:
    try:
        return _Key(*map(str, json.loads(cell)))
    except (ValueError, TypeError):
        return None


def with_open_doubts(menu: Menu) -> Menu:
    """In a sheet that we wrote from a photo, a doubt stands until its cell is changed or its row is ticked."""
    rows: list[dict[str, str]] = []
    for table in menu.tables:
        header = table.sheet.rows[table.header_rows[0]] if table.header_rows else ()
        ours = [(at, name) for at, name in enumerate(header) if name.startswith((IMPORT_KEY, APPROVE))]
        # The last set of our columns overwrites any earlier one.
        rows += (
            {
                APPROVE if name.startswith(APPROVE) else IMPORT_KEY: table.sheet.rows[row][at]
                for at, name in ours
            }
            for row, _ in table.places
        )
    return replace(menu, dishes=tuple(map(_doubted, menu.dishes, rows))) if any(rows) else menu


def _doubted(dish: Dish, cells: Mapping[str, str]) -> Dish:
    key = _key(cells.get(IMPORT_KEY, ""))
    if key is None or read_tick(cells.get(APPROVE, "")):
        return dish
    doubts = [
        Doubt("name", key.name_doubt if dish.source == key.source else ""),
        Doubt("price", key.price_doubt if (dish.price or "") == key.price else ""),
    ]
    return replace(dish, doubts=tuple(doubt for doubt in doubts if doubt.reason))


def _holds(cells: Iterable[str], source: str) -> bool:
    """Whether a cell is still this dish's name, perhaps with its number and price."""
    for cell in (cell for cell in cells if dish_key(source[:1]) in dish_key(cell)):
        with suppress(InputError):
            if dish_key(source) in (dish_key(cell), dish_key(parse_line(cell).source)):
                return True
    return False


def _reviewed(cells: Mapping[str, str], suffix: str, origin: Origin) -> Iterator[Reviewed]:
    """What one set of our columns says in this row: of its dish, and of its section's heading."""
    key, mark = _key(cells[IMPORT_KEY + suffix]), cells.get(APPROVE + suffix, "").strip()
    if key is None:
        if mark or cells.get(f"Status{suffix}"):
            yield Reviewed(
                Entry("", ""), origin, False, f"it has no {IMPORT_KEY}; add a new dish in a table of its own"
            )
        return
    language = find_language(key.language)[1]
    if language + suffix not in cells:
        raise InputError(f"{origin.file} has lost its column “{language}{suffix}”; restore that header.")
    translation, tick = " ".join(cells[language + suffix].split()), read_tick(mark)
    approved, problem = tick or (tick is None and _fingerprint(translation) != key.written), None
    if mark and tick is None:
        problem = f"“{mark}” is not a tick; write y or n"
    elif approved and not _holds(cells.values(), key.source):
        problem = f"its Chinese is no longer {key.source}; translate the changed menu, and correct that"
    entry = Entry(key.source, translation, key.language, key.section)
    yield Reviewed(entry, origin, approved, problem, written=key.written)
    heading = " ".join(cells.get(f"Section in {language}{suffix}", "").split())
    if heading and key.section and _fingerprint(heading) != key.section_written:
        yield Reviewed(Entry(key.section, heading, key.language), origin, True)


def _latest(rows: Sequence[Reviewed]) -> Iterator[Reviewed]:
    """A menu that was translated twice has two sets of our columns, and the earlier is history."""
    last = {(row.entry.chinese, row.entry.language): row for row in rows}
    for row in rows:
        if row is last[row.entry.chinese, row.entry.language]:
            yield row
        elif row.approved:
            yield replace(
                row,
                approved=False,
                problem="that edit is in an earlier set of columns; repeat it in the last",
            )


def _refuse_if_shuffled(rows: Sequence[Reviewed]) -> None:
    moved = [row for row in rows if row.written and _fingerprint(row.entry.translation) != row.written]
    vacated = {row.written for row in moved} - {_fingerprint(None)}
    # One name copied over another is a correction; names that have changed places are a partial sort.
    if shuffled := next((row for row in moved if _fingerprint(row.entry.translation) in vacated), None):
        raise InputError(
            f"{shuffled.origin} has another row's translation; undo the sort of that column alone."
        )


def read_review(file: str, sheets: Sequence[Sheet]) -> list[Reviewed]:
    """Every dish row of a menu that we wrote; nothing, for any other table."""
    rows: list[Reviewed] = []
    for sheet in sheets:
        header: Sequence[str] = ()
        suffixes: list[str] = []
        for number, row in enumerate(sheet.rows, 1):
            if found := [cell.removeprefix(IMPORT_KEY) for cell in row if cell.startswith(IMPORT_KEY)]:
                header, suffixes = row, found
            elif suffixes:
                cells, origin = dict(zip(header, row, strict=True)), Origin(file, sheet.name, number)
                cells |= {str(at): cell for at, cell in enumerate(row)}  # Headers may repeat or be blank.
                rows += _latest(
                    [reviewed for suffix in suffixes for reviewed in _reviewed(cells, suffix, origin)]
                )
    _refuse_if_shuffled(rows)
    return rows
