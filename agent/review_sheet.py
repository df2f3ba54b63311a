"""The columns that a translated menu gains, and reading back what its owner changed or ticked in them."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..documents import InputError, Origin, Row, Sheet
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
        key = [result.language, dish.source, dish.section or "", _fingerprint(result.translation)]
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


def read_tick(text: str) -> bool | None:
    mark = dish_key(text)
    return True if mark in _TICKS else False if mark in _CROSSES else None


def _reviewed(row: Sequence[str], header: Sequence[str], key_column: int, origin: Origin) -> Reviewed | None:
    try:
        language, source, section, written = map(str, json.loads(row[key_column]))
    except (ValueError, TypeError):
        return None
    cells, suffix = dict(zip(header, row, strict=True)), header[key_column].removeprefix(IMPORT_KEY)
    if (column := find_language(language)[1] + suffix) not in cells:
        raise InputError(
            f"{origin.file} has lost its column “{column}”; restore that header and import it again."
        )
    translation, mark = " ".join(cells[column].split()), cells.get(APPROVE + suffix, "").strip()
    tick, changed = read_tick(mark), _fingerprint(translation) != written
    approved, problem = tick or (changed and tick is None), None
    others = dish_key("".join(cell for name, cell in cells.items() if not name.startswith(IMPORT_KEY)))
    if approved and not set(dish_key(source)) <= set(others):
        problem = f"the row no longer holds {source}; were some columns sorted without the rest?"
    elif mark and tick is None and not changed:
        problem = f"“{mark}” is not a tick; write y"
    return Reviewed(Entry(source, translation, language, section), origin, approved, problem)


def read_review(file: str, sheets: Sequence[Sheet]) -> Iterator[Reviewed]:
    """Every dish row of a menu that we wrote; nothing, for any other table."""
    for sheet in sheets:
        header: Sequence[str] = ()
        key_columns: list[int] = []
        for number, row in enumerate(sheet.rows, 1):
            if found := [at for at, cell in enumerate(row) if cell.startswith(IMPORT_KEY)]:
                header, key_columns = row, found
                continue
            origin = Origin(file, sheet.name, number)
            yield from filter(None, (_reviewed(row, header, at, origin) for at in key_columns))
