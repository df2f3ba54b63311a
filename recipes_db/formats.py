"""Recipes from JSON Lines, from Markdown and from tables. A bad record comes out as where it stood."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO

from ..documents import InputError, decode, read_records
from ..lexicon import normalise
from .names import MAX_NAME_CHARACTERS
from .records import Entry, lines_of

MAX_RECORD_BYTES = 2**20

Read = Entry | str

_HEADERS = {
    "name": "name,dish,菜名,菜品名称,菜品名,菜品,菜肴名称,菜式,品名,名称,菜谱名称,菜谱,dish name,recipe name,"
    "title,item,chinese,中文名",
    "ingredients": "ingredients,主料,食材,原料,材料,用料,主要食材,主要原料,原材料,原料名称,食材名称,"
    "ingredient,main ingredients,recipeIngredient",
    "sides": "辅料,配料,配菜",
    "seasonings": "调料,调味料,调味品,佐料,seasonings",
    "instructions": "instructions,做法,步骤,制作方法,制法,烹饪方法,制作步骤,制作工艺,制作过程,"
    "method,steps,directions,preparation,recipe,recipeInstructions",
    "description": "description,描述,简介,介绍,说明,特点,菜品描述,备注,notes",
}
_LIST_SEPARATOR = re.compile(r"(?:[、，;；|]|,(?!\d{3}\D))(?![^(（\n]{0,99}[)）])")
_SURROGATE = re.compile(rb"\\u[dD]")

_HEADING = re.compile(r"^(#{1,6})[ \t]*(.+)$", re.MULTILINE)
_LIST_MARKER = re.compile(r"^\s*(?:[-*+]\s|\d+[.)、](?!\d))\s*")
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|!\[[^][\n]*\]\([^)\n]{0,999}\)|\[([^][\n]*)\]\([^)\n]{0,999}\)|\*\*|`", re.DOTALL
)
_INGREDIENTS_HEADING = re.compile("原料|食材|材料|用料|[主辅配调]料|ingredients", re.IGNORECASE)
_STEPS_HEADING = re.compile("操作|做法|步骤|制作|instructions|method|steps|directions", re.IGNORECASE)


def _text(value: object) -> str:
    """A string, or the strings of a list, a line each."""
    if isinstance(value, (list, tuple)):
        try:
            value = "\n".join(value)
        except TypeError:
            value = "\n".join(item for item in value if isinstance(item, str))
    return value.strip() if isinstance(value, str) else ""


def _entry(
    name: object,
    ingredients: object,
    instructions: object,
    description: object,
    corpus: str,
    dish: object = "",
) -> Entry | None:
    title = " ".join(_text(name).split())
    if not any(map(str.isalnum, title)):
        return None
    label = "" if dish == "Unknown" else _text(dish)[:MAX_NAME_CHARACTERS]
    return Entry(title, _text(ingredients), _text(instructions), _text(description), corpus, label)


def _or_place(entry: Entry | None, place: str, size: int = 0) -> Read:
    """The entry, or else where it stood and any limit that it is over."""
    if size > MAX_RECORD_BYTES:
        return f"{place}, over the limit of {MAX_RECORD_BYTES >> 20} MB"
    if entry and len(entry.name) > MAX_NAME_CHARACTERS:
        return f"{place}, whose name is over the limit of {MAX_NAME_CHARACTERS} characters"
    return entry or place


def read_json_lines(stream: IO[bytes], name: str, corpus: str) -> Iterator[Read]:
    """XiaChuFang's records. Only the keys named here are kept, so no author is."""
    for number, line in enumerate(iter(partial(stream.readline, MAX_RECORD_BYTES + 1), b""), 1):
        if line.isspace():
            continue
        entry, size = _from_json(line, corpus), len(line) - line.endswith(b"\n")
        while len(line) > MAX_RECORD_BYTES and not line.endswith(b"\n"):
            line = stream.readline(MAX_RECORD_BYTES + 1)
        usable = entry if entry and (entry.ingredients or entry.instructions) else None
        yield _or_place(usable, f"{name}, line {number}", size)


def _from_json(line: bytes, corpus: str) -> Entry | None:
    try:
        # The brackets and commas of an array with a record on each line do no harm.
        record = json.loads(line.decode().strip("\ufeff[], \t\r\n"))
        if _SURROGATE.search(line):  # Sites cut emoji in half, and half of one cannot be stored.
            record = json.loads(json.dumps(record, ensure_ascii=False).encode(errors="ignore"))
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict):
        return None
    ingredients = record.get("recipeIngredient") or record.get("ingredients")
    steps = record.get("recipeInstructions") or record.get("instructions")
    return _entry(
        record.get("name"), ingredients, steps, record.get("description"), corpus, record.get("dish")
    )


def read_markdown(stream: IO[bytes], name: str, corpus: str) -> Iterator[Read]:
    """HowToCook's layout: a title, a description, and headed lists of ingredients and of steps."""
    data = stream.read(MAX_RECORD_BYTES + 1)
    try:
        text = decode(data, name) if len(data) <= MAX_RECORD_BYTES else ""
    except InputError:
        text = ""
    parts = _HEADING.split(_MARKUP.sub(r"\1", "\n".join(text.splitlines())))
    sections = list(zip(parts[1::3], parts[2::3], parts[3::3], strict=True))
    entry = None
    if sections:
        _, title, introduction = sections[0]
        ingredients = _section(sections[1:], _INGREDIENTS_HEADING)
        steps = _section(sections[1:], _STEPS_HEADING)
        description = _text(introduction).partition("\n")[0]
        entry = _entry(title.strip().removesuffix("的做法"), ingredients, steps, description, corpus)
    yield _or_place(entry if entry and entry.ingredients and entry.instructions else None, name, len(data))


def _section(sections: list[tuple[str, str, str]], heading: re.Pattern[str]) -> list[str]:
    """The list items (or else the lines) under the top headings that match, and under their subheadings."""
    top = min((len(marks) for marks, _, _ in sections), default=0)
    lines: list[str] = []
    inside = False
    for marks, title, body in sections:
        if len(marks) == top:
            inside = heading.search(normalise(title)) is not None
        if inside:
            lines += body.splitlines()
    return [_LIST_MARKER.sub("", line) for line in lines if _LIST_MARKER.match(line)] or lines


def read_table(path: Path, corpus: str) -> Iterator[Read]:
    """A dish a row, or a costing sheet's run of rows with one ingredient each."""
    records = read_records(path, {field: names.split(",") for field, names in _HEADERS.items()}, ["name"])
    if records and all(record.values.keys() == {"name"} for record in records):
        raise InputError(f"{path} has no column of ingredients; head one 'ingredients' or '主料'.")
    for _, run in groupby(records, lambda record: record.values["name"]):
        rows = [_or_place(_from_row(record.values, corpus), str(record.origin)) for record in run]
        entries = list(dict.fromkeys(row for row in rows if isinstance(row, Entry)))
        if len(entries) > 1 and all(entry.ingredients and "\n" not in entry.ingredients for entry in entries):
            columns = (
                "\n".join(filter(None, dict.fromkeys(column))) for column in zip(*entries, strict=True)
            )
            yield Entry(*columns)
        else:
            yield from rows


def _from_row(values: Mapping[str, str], corpus: str) -> Entry | None:
    listed = "\n".join(values.get(field, "") for field in ("ingredients", "sides", "seasonings"))
    ingredients = lines_of(_LIST_SEPARATOR.sub("\n", listed))
    entry = _entry(values["name"], ingredients, values.get("instructions"), values.get("description"), corpus)
    return entry if entry and (entry.ingredients or entry.instructions or entry.description) else None
