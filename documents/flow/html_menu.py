"""A menu in a saved web page, laid out as the lines and tables that the other readers know."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from ...lexicon import has_chinese
from ..extras import require
from ..headers import header_strength
from ..lines import parse_dish
from ..prices import is_price
from ..records import Dish, InputError, Menu, Sheet
from ..sections import is_section_word
from ..table_menu import read_table_menu
from ..typed_menu import read_lines

MAX_CHARACTERS = 20 * 2**20

_UNSEEN = frozenset(
    "head script style template noscript nav aside footer button select textarea svg iframe del s strike rt rp".split()
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through")
_INLINE = frozenset("a abbr b big code em font i label mark ruby small span strong sub sup time u".split())
_HEADING = re.compile(r"h[1-6]|caption|summary")
_LONGEST_CARD, _WIDEST_CELL = 6, 50


@dataclass
class _Reading:
    name: str
    columns: Mapping[str, str]
    notes: list[str] = field(default_factory=list)


class _Heading(str):
    """A line that the markup calls a heading, which may still be the name on a dish's card."""


Block = str | Dish


def read_html(text: str, name: str, columns: Mapping[str, str]) -> Menu:
    require("Reading a web page", "lxml")
    from lxml import html

    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{name} is over the limit of {MAX_CHARACTERS >> 20} MB; save it without its pictures."
        )
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = html.document_fromstring(f"{text}<p>".encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError(f"{name} is nested too deeply, or has too long a part; print it to a PDF instead.")
    reading = _Reading(name, columns)
    blocks = _blocks(root, reading, keeps_spaces=False)
    menu = read_lines([f"# {block}" if _heads(block) else block for block in blocks], name)
    return replace(menu, notes=(*reading.notes, *menu.notes))


def _heads(block: Block) -> bool:
    return isinstance(block, _Heading) and not parse_dish(block).price


def _is_seen(element: Any) -> bool:
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    return element.tag not in _UNSEEN and not hidden and element.get("aria-hidden") != "true"


def _blocks(element: Any, reading: _Reading, *, keeps_spaces: bool) -> list[Block]:
    if element.tag == "table" and (table := _table(element, reading)) is not None:
        return table
    blocks: list[Block] = []
    line = ""
    for part in _parts(element, reading, keeps_spaces or element.tag == "pre"):
        if isinstance(part, str):
            line += part
        else:
            blocks += [*filter(None, [line.strip()]), *part]
            line = ""
    blocks += filter(None, [line.strip()])
    if _HEADING.fullmatch(element.tag) and all(isinstance(block, str) for block in blocks):
        return [_Heading(" ".join(map(str, blocks)))] if blocks and element.get("class") != "title" else []
    if element.tag == "p" and not blocks:
        return [""]
    is_whole_page = element.tag in ("html", "body", "pre")
    blocks = blocks if is_whole_page else _as_card(blocks)
    starts = [at for at, block in enumerate(blocks) if isinstance(block, _Heading)]
    # Some pages have no element for a dish: its name is a heading, and the rest follows until the next.
    cards = (
        block for start, end in pairwise([*starts, len(blocks)]) for block in _as_card(blocks[start:end])
    )
    return [*blocks[: starts[0]], *cards] if starts else blocks


def _parts(element: Any, reading: _Reading, keeps_spaces: bool) -> Iterator[str | list[Block]]:
    """Text that runs on, and between it the blocks that break the line."""

    def flowing(text: str | None) -> str:
        return (text or "") if keeps_spaces else re.sub(r"[ \t\r\n]+", " ", text or "")

    yield flowing(element.text)
    for child in element:
        if _is_seen(child) and child.tag in _INLINE:
            # A style sheet usually sets such spans apart, as name and price.
            apart = "\t" if child.get("class") and re.search(r"\w", child.text_content()) else ""
            yield from (apart, *_parts(child, reading, keeps_spaces))
        elif _is_seen(child):
            yield _blocks(child, reading, keeps_spaces=keeps_spaces)
        yield flowing(child.tail)


def _as_card(blocks: list[Block]) -> list[Block]:
    """A few lines with one price among them are one dish, in whatever order the page gives them."""
    lines = [block for block in blocks if isinstance(block, str) and block]
    prices = [line for line in lines if is_price(line)]
    words = [line for line in lines if line not in prices]
    together = prices and lines[lines.index(prices[0]) :][: len(prices)] == prices
    if not (together and words and len(words) <= _LONGEST_CARD and len(lines) == sum(map(bool, blocks))):
        return blocks
    opens_a_section = len(words) > 1 and is_section_word(words[0]) and has_chinese(words[1])
    if opens_a_section or any(parse_dish(line).price for line in words if len(line) < 30):
        return blocks
    named = next((line for line in words if has_chinese(line)), words[0])
    dish, rest = parse_dish(named), [line for line in words if line is not named]
    if has_chinese(named) and not dish.english:
        english = next((line for line in rest[:1] if not has_chinese(line)), None)
        dish, rest = replace(dish, english=english and str(english)), rest[bool(english) :]
    description = " ".join(filter(None, [dish.description, *rest])) or None
    return [replace(dish, source=str(dish.source), price=" / ".join(prices), description=description)]


def _table(table: Any, reading: _Reading) -> list[Block] | None:
    """A table of data. One that only lays out the page is read cell by cell, like any other block."""
    rows = [row for row in table.xpath("./tr | ./*/tr") if _is_seen(row)]
    cells = [
        [(cell, _blocks(cell, reading, keeps_spaces=False)) for cell in row.xpath("./td | ./th")]
        for row in rows
    ]
    caption = [line for own in table.xpath("./caption") for line in _blocks(own, reading, keeps_spaces=False)]
    contents = [blocks for row in cells for _, blocks in row]
    if any(isinstance(block, Dish) or len(blocks) > 3 for blocks in contents for block in blocks):
        return [*caption, *(block for blocks in contents for block in blocks)]
    grid = _grid([[(cell, " ".join(map(str, blocks)).strip()) for cell, blocks in row] for row in cells])
    if not grid or not (reading.columns or any(map(header_strength, grid[:3])) or _is_priced(grid)):
        return [*caption, *(block for blocks in contents for block in blocks)]
    menu = read_table_menu([Sheet(None, grid)], reading.name, reading.columns)
    reading.notes += menu.notes if menu.dishes else ()
    return [*caption, *menu.dishes]


def _is_priced(grid: Sequence[Sequence[str]]) -> bool:
    return any(is_price(cell) for row in grid for cell in row[1:] if cell)


def _grid(rows: Sequence[Sequence[tuple[Any, str]]]) -> list[list[str]]:
    """Spanning cells leave blanks, as a spreadsheet's merged cells do."""
    texts: dict[tuple[int, int], str] = {}
    for top, row in enumerate(rows):
        left = 0
        for cell, text in row:
            while (top, left) in texts:
                left += 1
            height, width = _span(cell, "rowspan"), _span(cell, "colspan")
            texts |= {(top + down, left + across): "" for down in range(height) for across in range(width)}
            texts[top, left] = text
    width = max((left + 1 for _, left in texts), default=0)
    return (
        [[texts.get((top, left), "") for left in range(width)] for top in range(len(rows))] if width else []
    )


def _span(cell: Any, attribute: str) -> int:
    given = cell.get(attribute, "").strip()[:4]
    return min(max(int(given), 1), _WIDEST_CELL) if given.isdecimal() else 1
