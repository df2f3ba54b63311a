"""What each row of a menu table holds: a dish, a heading, or something to skip."""

import re
from collections.abc import Iterator, Sequence

from .columns import Block
from .lines import parse_dish, parse_heading, parse_name, with_english
from .notes import is_notice
from .prices import SIZE, is_price
from .records import Dish, Origin, Sheet
from .sections import Entry, decorated_heading
from .segments import Segment


def read_rows(
    file: str, sheet: Sheet, segment: Segment, block: Block, *, alone: bool
) -> Iterator[tuple[int, Entry | None]]:
    """Each row with something in it for this block, and its entry: None if it holds no name."""
    banners, name_rows = _merged_rows(sheet, block)
    own = range(len(segment.header)) if alone else [block.dish, *block.prices]
    previous = None
    for at in segment.body:
        row = sheet.rows[at]
        filled = [column for column, cell in enumerate(row) if cell.strip()]
        if not filled:
            continue
        after_blank = previous is not None and at - previous > 1 and at - 1 not in segment.header_rows
        previous = at
        name = sheet.rows[name_rows.get(at, at)][block.dish].strip()
        priced = any(column in filled for column in block.prices)
        if _is_name(name) and not is_notice(name, priced=priced):
            dish = dish_in(row, block, segment.header, _parsed(name, block), Origin(file, sheet.name, at + 1))
            bare = not (dish.price or dish.number or dish.section or dish.description)
            if bare and (heading := decorated_heading(name) or (name if at in banners else None)):
                yield at, Entry(parse_heading(heading), marked=True, bare=True)
            else:
                yield at, Entry(dish, bare=bare, after_blank=after_blank)
        elif len(filled) == 1 and _is_heading_beside(text := row[filled[0]].strip(), filled[0], block):
            yield at, Entry(parse_heading(decorated_heading(text) or text), marked=True, bare=True)
        elif any(column in own and column != block.number for column in filled):
            yield at, None


def dish_in(row: Sequence[str], block: Block, header: Sequence[str], named: Dish, origin: Origin) -> Dish:
    """A parsed name, completed from the other cells of its row."""

    def cell(column: int | None) -> str | None:
        return None if column is None else row[column].strip() or None

    return Dish(
        named.source,
        cell(block.number) or named.number,
        _price(row, block.prices, header) or named.price,
        cell(block.section),
        cell(block.description) or named.description,
        " ".join(filter(None, [named.marks, cell(block.marks)])) or None,
        cell(block.english) or named.english,
        origin,
    )


def _parsed(name: str, block: Block) -> Dish:
    """With no price column, the name's cell may hold a whole typed line."""
    if not block.prices:
        return parse_dish(name)
    return with_english(parse_name(name, numbered=block.number is not None))


def _price(row: Sequence[str], columns: Sequence[int], header: Sequence[str]) -> str:
    """One price, or several with their headers: "大 88 / 小 58"."""
    if len(columns) == 1:
        return row[columns[0]].strip()
    filled = [at for at in columns if row[at].strip()]
    if filled and filled == columns[:1] and not re.search(SIZE, header[filled[0]]):
        return row[filled[0]].strip()
    return " / ".join(f"{header[at].strip()} {row[at].strip()}".strip() for at in filled)


def _merged_rows(sheet: Sheet, block: Block) -> tuple[set[int], dict[int, int]]:
    """Rows merged across the price, and for rows that share a merged name, the row that holds it."""
    banners: set[int] = set()
    name_rows: dict[int, int] = {}
    for (top, left), (bottom, right) in sheet.merged:
        if any(left < price <= right for price in block.prices):
            banners.add(top)
        elif left == right == block.dish:
            name_rows.update(dict.fromkeys(range(top + 1, min(bottom + 1, len(sheet.rows))), top))
    return banners, name_rows


def _is_name(cell: str) -> bool:
    """Anything but a rule or a placeholder: a beer may be called just 1664."""
    return any(map(str.isalnum, cell))


def _is_heading_beside(text: str, column: int, block: Block) -> bool:
    """Whether a row's only text, outside the dish column, is a heading rather than a stray remark."""
    if column == block.number and any(map(str.isdigit, text)):
        return False
    in_place = column < block.dish or column == block.section
    return in_place and _is_name(text) and not is_price(text) and not is_notice(text, priced=False)
