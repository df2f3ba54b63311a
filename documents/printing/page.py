"""The printable menu as one HTML file, from the built-in template or the user's."""

import base64
import mimetypes
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ...lexicon import is_traditional
from ..cells import printable
from ..files import read_bytes, read_text
from ..records import InputError, Row
from .design import TEMPLATE, Design

_ONE_COLUMN_DISHES = 10
_SHOWN = ("number", "price", "marks", "description", "translation", "pinyin", "menu_description")


def environment() -> ImmutableSandboxedEnvironment:
    return ImmutableSandboxedEnvironment(
        loader=FileSystemLoader(TEMPLATE.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_page(rows: Sequence[Row], design: Design, legend: Mapping[str, str]) -> str:
    path = design.template or TEMPLATE
    source = read_text(path)
    variables = {
        "title": design.title,
        "paper": design.paper,
        "pinyin": design.pinyin,
        "columns": 2 if len(rows) > _ONE_COLUMN_DISHES else 1,
        "language": rows[0].record["language"] if rows else "en",
        "script": "zh-Hant" if is_traditional("".join(row.dish.source for row in rows)) else "zh-Hans",
        "sections": [_section(list(own)) for _, own in groupby(rows, lambda row: row.dish.section)],
        "unreviewed": sum(row.status != "ok" for row in rows),
        "legend": legend,
        "embed": partial(_embed, path.parent),
    }
    try:
        return environment().from_string(source).render(variables)
    except InputError:
        raise
    except Exception as error:  # A user's template can raise anything.
        raise InputError(f"The template {path} failed ({error}); correct it and run again.") from error


def _section(rows: Sequence[Row]) -> dict[str, Any]:
    name, translation = _text(rows[0].dish.section), _text(rows[0].record["section_translation"])
    return {
        "name": name,
        "translation": "" if translation == name else translation,
        "dishes": [*map(_dish, rows)],
    }


def _dish(row: Row) -> dict[str, Any]:
    shown = {key: _text(row.record[key]) for key in _SHOWN}
    name = _text(row.dish.source)
    # A name with no Chinese in it is its own translation and pinyin.
    repeats = {key: "" for key in ("translation", "pinyin") if shown[key].casefold() == name.casefold()}
    prices = shown["price"].split(" / ") if shown["price"] else []
    return shown | repeats | {"name": name, "prices": prices, "status": row.status}


def _text(value: object) -> str:
    return printable(str(value or ""))


def _embed(folder: Path, name: str) -> str:
    """A logo or a font from beside the template, as a data URL, so that the page stays one file."""
    path = (folder / name).resolve()
    kind = mimetypes.guess_type(path)[0] or ""
    is_font = path.suffix.lower() in (".ttf", ".otf", ".woff", ".woff2")
    if not path.is_relative_to(folder.resolve()) or not (kind.startswith("image/") or is_font):
        raise InputError(f"A template can embed only pictures and fonts in its own folder, and not {name}.")
    return f"data:{kind or 'font/ttf'};base64,{base64.b64encode(read_bytes(path)).decode()}"
