"""A menu held in sheets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..lexicon import has_chinese
from .columns import Block, UnclearColumnsError, find_blocks
from .headers import role_of
from .lines import parse_line, parse_name, with_english
from .notes import is_notice, listing
from .prices import is_price
from .records import Dish, Menu, Origin, Sheet, Table
from .sections import Entry, decorated_heading, find_headings, is_section_word
from .segments import Segment, split_at_headers


@dataclass
class _Reading:
    """What one sheet has given so far, by (row, block)."""

    name: str
    sheet: Sheet
    dishes: list[tuple[tuple[int, int], Dish]] = field(default_factory=list)
    headings: dict[tuple[int, int], str] = field(default_factory=dict)
    header_rows: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    skipped: dict[int, str] = field(default_factory=dict)
    # Whether a header or prices show that this is a menu, and not some other list.
    convincing: bool = False

    @property
    def where(self) -> str:
        return str(Origin(self.name, self.sheet.name))


def read_table_menu(sheets: Sequence[Sheet], name: str, wanted: Mapping[str, str]) -> Menu:
    filled = [sheet for sheet in sheets if any(any(row) for row in sheet.rows)]
    readings: list[_Reading] = []
    unclear: dict[str | None, UnclearColumnsError] = {}
    for sheet in [sheet for sheet in filled if not sheet.hidden] or filled:
        reading = _Reading(name, sheet)
        try:
            _read_sheet(reading, wanted)
            readings.append(reading)
        except UnclearColumnsError as error:
            if reading.convincing and not wanted:
                raise
            unclear[sheet.name] = error
    readings = [reading for reading in readings if reading.dishes]
    readings = [reading for reading in readings if reading.convincing] or readings
    if unclear and not readings:
        raise next(iter(unclear.values()))
    used = {reading.sheet.name for reading in readings}
    notes = [
        f"Skipped a sheet: {unclear[sheet.name]}"
        if sheet.name in unclear
        else f"{Origin(name, sheet.name)}: skipped, as it {'is hidden' if sheet.hidden else 'shows no dishes'}."
        for sheet in filled
        if sheet.name not in used
    ]
    for reading in readings:
        notes += listing(reading.where, "not read as dishes", "row", list(reading.skipped.items()))
    dishes = tuple(dish for reading in readings for _, dish in reading.dishes)
    return Menu(dishes, tuple(notes), name, tuple(map(_table, readings)), tuple(sheets))


def dish_in(row: Sequence[str], block: Block, header: Sequence[str], named: Dish, origin: Origin) -> Dish:
    """A parsed name, completed from the other cells of its row."""

    def cell(column: int | None) -> str | None:
        return None if column is None else row[column].strip() or None

    prices = [(header[at].strip(), price) for at in block.prices if (price := cell(at))]
    labelled = len(block.prices) > 1 and not (
        len(prices) == 1 and cell(block.prices[0]) and _plain(prices[0][0])
    )
    return Dish(
        named.source,
        cell(block.number) or named.number,
        " / ".join(f"{label} {price}".strip() if labelled else price for label, price in prices)
        or named.price,
        cell(block.section),
        cell(block.description) or named.description,
        " ".join(filter(None, [named.marks, cell(block.marks)])) or None,
        cell(block.english) or named.english,
        origin,
    )


def _plain(label: str) -> bool:
    """Whether a price needs no label when it stands alone: 价格 does not, and 大份 does."""
    return role_of(label) == "price" and not set(label) & set("大中小")


def _table(reading: _Reading) -> Table:
    places = [place for place, _ in reading.dishes]
    return Table(reading.sheet, places, reading.header_rows, reading.labels, reading.headings)


def _read_sheet(reading: _Reading, wanted: Mapping[str, str]) -> None:
    rows = reading.sheet.rows
    for segment in split_at_headers(rows, wanted):
        roles = set(map(role_of, segment.header))
        reading.convincing |= bool(roles & {"dish", "price"})
        blocks = find_blocks(segment.header, [rows[at] for at in segment.body], wanted, reading.where)
        if not blocks:
            reading.skipped.update({at + 1: " ".join(rows[at]) for at in segment.body if any(rows[at])})
            continue
        reading.convincing |= bool(blocks[0].prices) and ("name" in roles or not segment.header_rows)
        reading.header_rows += segment.header_rows
        reading.labels = reading.labels or _labels(segment, blocks)
        for index, block in enumerate(blocks):
            _read_block(reading, segment, block, index, len(blocks) == 1)
    reading.skipped = {
        row: text
        for row, text in reading.skipped.items()
        if (row - 1, 0) not in reading.headings or not text.strip() == reading.headings[row - 1, 0]
    }


def _labels(segment: Segment, blocks: Sequence[Block]) -> list[str]:
    labels = list(segment.header)
    for block in [] if segment.header_rows else blocks:
        named = {block.dish: "Dish", block.number: "Number", block.section: "Section"}
        named |= {block.description: "Description", block.english: "Original English"}
        for at, label in (named | dict.fromkeys(block.prices, "Price")).items():
            if at is not None:
                labels[at] = label
    return labels


def _read_block(reading: _Reading, segment: Segment, block: Block, index: int, alone: bool) -> None:
    found = list(_entries(reading, segment, block, alone))
    headings = find_headings([entry for _, entry in found])
    above = reading.sheet.rows[segment.header_rows[0]][block.dish].strip() if segment.header_rows else ""
    section = above if is_section_word(above) and not role_of(above) else None
    for position, (at, entry) in enumerate(found):
        dish = entry.dish
        if position not in headings:
            section = dish.section or section
            reading.dishes.append(
                ((at, index), dish if section == dish.section else replace(dish, section=section))
            )
        elif position + 1 < len(found) and position + 1 not in headings:
            section = reading.headings[at, index] = dish.source
        else:
            reading.skipped[at + 1] = dish.source


def _entries(reading: _Reading, segment: Segment, block: Block, alone: bool) -> Iterator[tuple[int, Entry]]:
    sheet = reading.sheet
    banners = {
        top
        for (top, left), (_, right) in sheet.merged
        if right > left and block.prices and left <= block.prices[0] <= right
    }
    name_above = {
        at: top
        for (top, left), (bottom, _) in sheet.merged
        if left == block.dish
        for at in range(top + 1, min(bottom + 1, len(sheet.rows)))
    }
    own = [at for at in (block.dish, *block.prices, block.number, block.description) if at is not None]
    previous = None
    for at in segment.body:
        row = sheet.rows[at]
        cells = [cell.strip() for cell in row if cell and not cell.isspace()]
        if not cells:
            continue
        after_blank = previous is not None and at - previous > 1 and at - 1 not in segment.header_rows
        previous = at
        name = sheet.rows[name_above.get(at, at)][block.dish].strip()
        lone = len(cells) == 1 or (
            len(cells) == 2
            and not name
            and has_chinese(cells[0])
            and cells[1].isascii()
            and not is_price(cells[1])
        )
        if any(map(str.isalpha, name)) or (name and not lone and not is_price(name)) or name.startswith("="):
            if is_notice(name) or (
                len(cells) < 4 and cells[0] != name and not has_chinese(name) and is_notice(cells[0])
            ):
                reading.skipped[at + 1] = " ".join(cells)
                continue
            entry = _entry(row, name, block, segment.header, Origin(reading.name, sheet.name, at + 1))
            yield (
                at,
                replace(entry, marked=entry.marked or (entry.bare and at in banners), after_blank=after_blank)
                if entry.bare
                else entry,
            )
        elif lone and _is_heading_beside(row, cells[0], block):
            heading = with_english(parse_name(decorated_heading(cells[0]) or cells[0], numbered=True))
            yield at, Entry(heading, marked=True, bare=True)
        elif alone or any(row[column].strip() for column in own):
            if cells != [row[block.number].strip() if block.number is not None else None]:
                reading.skipped[at + 1] = " ".join(cells)


def _entry(row: Sequence[str], name: str, block: Block, header: Sequence[str], origin: Origin) -> Entry:
    has_price = any(row[at].strip() for at in block.prices)
    named = (
        with_english(parse_name(name, numbered=block.number is not None))
        if block.prices
        else parse_line(name)
    )
    dish = dish_in(row, block, header, named, origin)
    bare = not (has_price or dish.price or dish.number or dish.section or dish.description)
    if bare and (heading := decorated_heading(name)):
        return Entry(with_english(parse_name(heading, numbered=True)), marked=True, bare=True)
    return Entry(dish, bare=bare)


def _is_heading_beside(row: Sequence[str], text: str, block: Block) -> bool:
    """Whether a row's only text, outside the dish column, is a heading rather than a stray remark."""
    column = next(at for at, cell in enumerate(row) if cell.strip())
    in_place = column < block.dish or column == block.section
    return (
        in_place
        and any(map(str.isalpha, text))
        and not is_notice(text)
        and (column != block.number or not any(map(str.isdigit, text)))
    )
