"""Test sets: ChineseMenuCSI and XC-Translate as published, or a user's own table."""

import ast
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..agent.results import CATEGORY_NAMES
from ..documents import InputError, read_records, read_text

SPAN_SEPARATOR = r"[\s,;、，]+"
SOURCE_HEADERS = ("chinese_name", "source", "name", "dish", "chinese", "菜名", "中文")
_FIELDS = {
    "source": SOURCE_HEADERS,
    "id": ("id",),
    "references": ("english_names", "references", "reference", "english", "translation", "target", "英文"),
    "category": ("csi_category_stage_1", "csi_category_stage_2", "category"),
    "spans": ("csi_consensus_spans", "spans"),
}
_FURTHER_REFERENCE = re.compile(r"(?:reference|ref|english)[ _]?\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Example:
    source: str
    references: Sequence[str]
    id: str | None = None
    category: int | None = None
    spans: Sequence[str] | None = None
    """None where nobody marked spans, as against empty where there are none."""
    mentions: Sequence[str] = ()
    language: str = "en"
    entities: Sequence[str] = ()


def json_lines(path: Path) -> Iterator[dict[str, Any]]:
    """The objects of a JSON Lines file, or of a file that holds one JSON list."""
    text = read_text(path)
    is_list = text.lstrip().startswith("[")
    for number, line in enumerate([text] if is_list else text.split("\n"), 1):
        try:
            values = json.loads(line) if is_list else [json.loads(line)] if line.strip() else []
        except (ValueError, RecursionError):
            values = None
        if values is None or not all(isinstance(value, dict) for value in values):
            raise InputError(f"{path}, line {number} is not a JSON object; correct or remove it.")
        yield from values


def is_json(path: Path) -> bool:
    return path.suffix.lower() in (".jsonl", ".json", ".ndjson")


def as_list(value: object, separator: str) -> list[str]:
    """A list, a Python list literal, or separated text: ChineseMenuCSI uses the last two in one column."""
    if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
        try:
            value = ast.literal_eval(value)
        except (ValueError, SyntaxError, TypeError, RecursionError):
            value = value[1:-1]
    items = value if isinstance(value, list) else re.split(separator, str(value or ""))
    return [text for item in items if (text := str(item).strip())]


def _category(value: object, where: str) -> int | None:
    text = "" if value is None else str(value).strip().lower().removesuffix(".0")
    known = {"-1": -1} | {
        key: number for number, name in CATEGORY_NAMES.items() for key in (str(number), name)
    }
    if text and text not in known:
        raise InputError(f"{where} has the category {text!r}; use -1 to 3, or rename that column.")
    return known.get(text)


def _example(values: Mapping[str, Any], further: Sequence[str], where: str) -> Example:
    source = str(values.get("source") or "").strip()
    if not source:
        raise InputError(f"{where} has no source text; fill it in or remove the row.")
    category, spans = _category(values.get("category"), where), values.get("spans")
    marked = as_list(spans, SPAN_SEPARATOR)
    return Example(
        source,
        [*as_list(values.get("references"), "; "), *filter(None, map(str.strip, further))],
        str(values["id"]).removesuffix(".0") if values.get("id") not in (None, "") else None,
        category,
        marked if marked or spans in ("[]", []) or category == 0 else None,
    )


def _from_json(record: Mapping[str, Any], where: str) -> Example:
    if isinstance(targets := record.get("targets"), list):
        try:
            return Example(
                record["source"],
                [target["translation"] for target in targets],
                str(record["id"]),
                mentions=[target["mention"] for target in targets if target["mention"]],
                language=record.get("target_locale", "en"),
                entities=list(filter(None, [record.get("wikidata_id")])),
            )
        except (KeyError, TypeError) as error:
            raise InputError(f"{where} is not an XC-Translate record; it lacks {error}.") from error
    values = {
        field: next((record[key] for key in keys if key in record), None) for field, keys in _FIELDS.items()
    }
    if isinstance(values["references"], str):
        values["references"] = [values["references"]]
    further = [str(text) for key, text in record.items() if text and _FURTHER_REFERENCE.fullmatch(key)]
    return _example(values, further, where)


def read_examples(path: str | Path) -> list[Example]:
    """Every row, repeats included, as the papers score them."""
    path = Path(path)
    if is_json(path):
        examples = [_from_json(record, f"{path}, record {n}") for n, record in enumerate(json_lines(path), 1)]
    else:
        examples = [
            _example(
                record.values,
                [
                    cell
                    for header, cell in record.cells.items()
                    if _FURTHER_REFERENCE.fullmatch(header.strip())
                    and cell.strip() != record.values.get("references")
                ],
                str(record.origin),
            )
            for record in read_records(path, _FIELDS, ("source",))
        ]
    if not any(example.references or example.spans for example in examples):
        raise InputError(f"{path} has no references; add a column named reference.")
    return examples
