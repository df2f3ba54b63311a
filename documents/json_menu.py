"""A menu in JSON or JSON Lines. Its objects become the rows of a sheet, so that no key is lost."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ..lexicon import has_chinese
from .cells import check_area, header_key
from .columns import find_blocks, locate
from .headers import role_of
from .lines import parse_dish, parse_name
from .notes import listing
from .prices import is_price
from .records import InputError, Menu, Origin, Sheet, Table
from .table_menu import read_table_menu
from .table_rows import dish_in

MAX_DEPTH = 20

_SPACE = re.compile(r"[\s,]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Keys that hold dishes or sections, and do not name a section.
_CONTAINER = re.compile(
    r"(?:menu)?(?:items|dishes|products|foods|sections|categories|groups|children|list|data|rows|records|results?)"
    r"|menus?|菜[单品谱肴]|菜品?列表|商品|分类|数据"
)
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)

Item = dict[str, str]


def read_json(text: str, name: str, wanted: Mapping[str, str]) -> Menu:
    documents = list(_documents(text, name))
    whole = documents[0][1] if len(documents) == 1 else None
    if isinstance(whole, list) and whole and all(isinstance(row, list) for row in whole):
        width = max(map(len, whole))
        check_area(len(whole), width, name)
        rows = [[*map(_text, row), *[""] * (width - len(row))] for row in whole]
        return read_table_menu([Sheet(None, rows)], name, wanted)
    found = [(line, item) for line, value in documents for item in _items(value, None, wanted, name, 0)]
    header = list(dict.fromkeys(key for _, item in found for key in item))
    check_area(len(found), len(header), name)
    rows = [[item.get(key, "") for key in header] for _, item in found]
    chinese = {key for key in header if any(has_chinese(item.get(key, "")) for _, item in found)}
    if "name" in header and ("name" in chinese or "dish" not in map(role_of, chinese)):
        wanted = {"dish": "name", **wanted}
    named = chinese or "dish" in wanted or {"dish", "name"} & set(map(role_of, header))
    blocks = find_blocks(header, rows, wanted, name) if named else []
    if not blocks:
        return Menu((), file=name)
    block, dishes, places, nameless = blocks[0], [], [], []
    by_line = len(documents) > 1 or len(found) == 1
    for at, ((line, _), row) in enumerate(zip(found, rows, strict=True), 1):
        if row[block.dish].strip():
            origin = Origin(name, line=line) if by_line else Origin(name, row=at)
            dishes.append(dish_in(row, block, header, parse_name(row[block.dish], numbered=True), origin))
            places.append((at, 0))
        else:
            nameless.append((line if by_line else at, " ".join(row)))
    notes = listing(
        name, f"skipped for want of '{header[block.dish]}'", "line" if by_line else "item", nameless
    )
    return Menu(
        tuple(dishes), tuple(notes), name, (Table(Sheet(None, [header, *rows]), places, [0], header),)
    )


def _documents(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line: one for JSON, and many for JSON Lines."""
    line, counted, end = 1, 0, 0
    while (gap := _SPACE.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # In JSON Lines an object left open is only noticed on the next line.
            at = line if text[start:].partition("\n")[0].strip()[1:] and text[start] == "{" else error.lineno
            raise InputError(
                f"{name}, line {at} is not valid JSON ({error.msg}); correct it there."
            ) from None
        except RecursionError:
            raise _too_deep(name) from None
        yield line, value


def _too_deep(name: str) -> InputError:
    return InputError(f"{name} is nested past the limit of {MAX_DEPTH} levels; give a plain list of dishes.")


def _items(
    node: Any, section: str | None, wanted: Mapping[str, str], name: str, depth: int
) -> Iterator[Item]:
    if depth > MAX_DEPTH:
        raise _too_deep(name)
    within = {"section": section} if section else {}
    if isinstance(node, str) and any(map(str.isalpha, node)):
        dish = parse_dish(_text(node))
        parts = {key: getattr(dish, key) for key in ("number", "price", "description", "marks", "english")}
        yield within | {"name": dish.source} | {key: value for key, value in parts.items() if value}
    elif isinstance(node, list):
        for child in node:
            yield from _items(child, section, wanted, name, depth + 1)
    elif isinstance(node, dict):
        nested = {key: value for key, value in node.items() if isinstance(value, list | dict)}
        roles = {role_of(key): value for key, value in node.items() if key not in nested}
        containers = [key for key in nested if _CONTAINER.fullmatch(header_key(key))]
        if containers and "price" not in roles:
            title = roles.get("section") or roles.get("name")
            for key in containers:
                yield from _items(node[key], _text(title) or section, wanted, name, depth + 1)
        elif _is_dish(node, roles, wanted):
            yield ({} if "section" in roles else within) | _flattened(node)
        elif nested:
            for key, child in nested.items():
                if isinstance(child, dict) and _lacks_only_a_name(child):
                    yield within | {"name": _text(key)} | _flattened(child)
                else:
                    yield from _items(child, _text(key), wanted, name, depth + 1)
        elif all(is_price(_text(value)) for value in node.values()):
            yield from (within | {"name": _text(key), "price": _text(price)} for key, price in node.items())
        else:
            yield within | _flattened(node)


def _is_dish(node: Mapping[str, Any], roles: Collection[str | None], wanted: Mapping[str, str]) -> bool:
    if "dish" in wanted and locate(wanted["dish"], list(node)) is not None:
        return True
    return any(role in roles for role in ("dish", "name", "price")) or isinstance(node.get("name"), dict)


def _lacks_only_a_name(node: Mapping[str, Any]) -> bool:
    """Whether this is the value in {"宫保鸡丁": {"price": 38}}."""
    roles = set(map(role_of, node))
    return "price" in roles and not roles & {"dish", "name"}


def _flattened(node: Mapping[str, Any]) -> Item:
    """An object's cells. A name in several languages gets a column for each."""
    names = node.get("name")
    if isinstance(names, dict):
        node = {f"name_{key}": value for key, value in names.items()} | {
            k: v for k, v in node.items() if k != "name"
        }
    return {_text(key): _text(value) for key, value in node.items()}


def _text(value: Any, depth: int = 0) -> str:
    if isinstance(value, str):
        return _SURROGATE.sub("\ufffd", value)
    if value is None or depth > MAX_DEPTH:
        return ""
    if isinstance(value, dict):
        return " / ".join(f"{_text(key)} {_text(inner, depth + 1)}" for key, inner in value.items())
    if isinstance(value, list):
        return " / ".join(_text(inner, depth + 1) for inner in value)
    return json.dumps(value)
