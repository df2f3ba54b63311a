"""A menu held in sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from .columns import Block, UnclearColumnsError, find_blocks
from .headers import role_of
from .notes import listing
from .records import Dish, Menu, Origin, Sheet, Table
from .sections import Entry, find_headings, is_guess, is_section_word
from .segments import Segment, split_at_headers
from .table_rows import read_rows


@dataclass
class _Reading:
    """What one sheet has given so far, by (row, block)."""

    name: str
    sheet: Sheet
    dishes: list[tuple[tuple[int, int], Dish]] = field(default_factory=list)
    headings: dict[tuple[int, int], str] = field(default_factory=dict)
    header_rows: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    skipped: set[int] = field(default_factory=set)
    guessed_headings: list[tuple[int, str]] = field(default_factory=list)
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
    notes = [_skip_note(name, sheet, unclear.get(sheet.name)) for sheet in filled if sheet.name not in used]
    for reading in readings:
        skipped = [(at + 1, " ".join(reading.sheet.rows[at])) for at in reading.skipped]
        notes += listing(reading.where, "not read as dishes", "row", skipped)
        notes += listing(reading.where, "read as section headings", "row", reading.guessed_headings)
    dishes = tuple(dish for reading in readings for _, dish in reading.dishes)
    return Menu(dishes, tuple(notes), name, tuple(map(_table, readings)), tuple(sheets))


def _skip_note(name: str, sheet: Sheet, doubt: UnclearColumnsError | None) -> str:
    if doubt:
        return f"A sheet was skipped: {doubt}"
    return f"{Origin(name, sheet.name)}: skipped, as it {'is hidden' if sheet.hidden else 'shows no dishes'}."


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
            reading.skipped.update(at for at in segment.body if any(rows[at]))
            continue
        reading.convincing |= bool(blocks[0].prices) and ("name" in roles or not segment.header_rows)
        reading.header_rows += segment.header_rows
        reading.labels = reading.labels or _labels(segment, blocks)
        for index, block in enumerate(blocks):
            found = list(read_rows(reading.name, reading.sheet, segment, block, alone=len(blocks) == 1))
            reading.skipped.update(at for at, entry in found if entry is None)
            entries = [((at, index), entry) for at, entry in found if entry]
            # Some menus head the dish column with the section's name.
            title = segment.header[block.dish].strip()
            _add_entries(reading, entries, title if is_section_word(title) and not role_of(title) else None)


def _labels(segment: Segment, blocks: Sequence[Block]) -> list[str]:
    labels = list(segment.header)
    for block in [] if segment.header_rows else blocks:
        named = {block.dish: "Dish", block.number: "Number", block.section: "Section"}
        named |= {block.description: "Description", block.english: "Original English"}
        for at, label in (named | dict.fromkeys(block.prices, "Price")).items():
            if at is not None:
                labels[at] = label
    return labels


def _add_entries(
    reading: _Reading, entries: Sequence[tuple[tuple[int, int], Entry]], section: str | None
) -> None:
    """A section holds until the next one, which also fills merged and blank section cells."""
    headings = find_headings([entry for _, entry in entries])
    for position, (place, entry) in enumerate(entries):
        dish = entry.dish
        if position not in headings:
            section = dish.section or section
            reading.dishes.append(
                (place, dish if section == dish.section else replace(dish, section=section))
            )
        elif position + 1 == len(entries) or position + 1 in headings:
            reading.skipped.add(place[0])
        else:
            section = reading.headings[place] = dish.source
            if is_guess(entry):
                reading.guessed_headings.append((place[0] + 1, section))
