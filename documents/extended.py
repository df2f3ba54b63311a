"""A menu's tables with the new columns laid beside them, ready for any format."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from .cells import distinct_names, free_names
from .records import Cell, Dish, Menu, Row, Sheet, Table

_URGENCY = ["ok", "review", "failed"]
_DISH_COLUMNS = {
    "Number": "number",
    "Dish": "source",
    "Price": "price",
    "Section": "section",
    "Description": "description",
    "Marks": "marks",
    "Original English": "english",
}


@dataclass(frozen=True)
class Extension:
    """A table's new columns: one set for each block of dishes. Rows and columns count from 0."""

    file: str
    table: Table
    names: Sequence[str]
    hidden: Collection[int]
    cells: Mapping[int, Sequence[str]]
    statuses: Mapping[int, str]

    @property
    def name_rows(self) -> list[int]:
        """The header rows that get the new names: of a header in two rows, only the upper."""
        header_rows = set(self.table.header_rows)
        return [at for at in self.table.header_rows if at - 1 not in header_rows]

    @property
    def first_row(self) -> int:
        return min(self.cells)


def extend(
    menus: Sequence[Menu], rows: Sequence[Row], hidden: Collection[str], headings: Mapping[str, str]
) -> list[list[Extension]]:
    """Each menu's extensions. All use the same new names, which none of the tables has already."""
    tables = [menu.tables or (_table_of(menu.dishes),) for menu in menus]
    every = [table for own in tables for table in own]
    added = list(rows[0].added) if rows else []
    taken = {name for table in every for at in table.header_rows for name in table.sheet.rows[at]}
    taken.update(label for table in every for label in table.labels)
    name_sets = list(islice(free_names(added, taken), max(map(_blocks, every), default=1)))
    remaining = iter(rows)

    def extension(file: str, table: Table) -> Extension:
        names = [name for name_set in name_sets[: _blocks(table)] for name in name_set]
        cells: dict[int, list[str]] = {}
        statuses: dict[int, str] = {}
        for (at, block), heading in table.headings.items():
            if added:
                cells.setdefault(at, [""] * len(names))[block * len(added)] = headings.get(heading, "")
        for (at, block), row in zip(table.places, remaining, strict=False):
            own = cells.setdefault(at, [""] * len(names))
            own[block * len(added) : (block + 1) * len(added)] = [row.added[name] for name in added]
            statuses[at] = max(statuses.get(at, "ok"), row.status, key=_URGENCY.index)
        concealed = {at for at in range(len(names)) if added[at % len(added)] in hidden}
        return Extension(file, table, names, concealed, cells, statuses)

    return [[extension(menu.file, table) for table in own] for menu, own in zip(menus, tables, strict=True)]


def extended_rows(extension: Extension) -> tuple[list[Sequence[Cell]], list[int], dict[int, str]]:
    """The whole table with its new columns and a header, then its header rows and its statuses."""
    table, blank = extension.table, [""] * len(extension.names)
    added = {**extension.cells, **dict.fromkeys(extension.name_rows, extension.names)}
    rows: list[Sequence[Cell]] = [
        [*row, *added.get(at, blank)] for at, row in enumerate(table.sheet.values or table.sheet.rows)
    ]
    if table.header_rows:
        return rows, list(table.header_rows), dict(extension.statuses)
    rows.insert(extension.first_row, [*table.labels, *extension.names])
    return rows, [extension.first_row], {at + 1: status for at, status in extension.statuses.items()}


def stacked_rows(extensions: Sequence[Extension]) -> Iterator[Sequence[Cell]]:
    """Several tables as one. Columns of the same name line up, and one more says where each row is from."""
    labels = [distinct_names(extension.table.labels) for extension in extensions]
    header = list(dict.fromkeys(label for own in labels for label in own))
    names = max((extension.names for extension in extensions), key=len)
    yield [*header, *next(free_names(["From"], [*header, *names])), *names]
    for extension, own in zip(extensions, labels, strict=True):
        sheet = extension.table.sheet
        source = f"{extension.file}: {sheet.name}" if sheet.name else extension.file
        for at, row in enumerate(sheet.values or sheet.rows):
            if at not in extension.table.header_rows[:1]:
                cells, added = dict(zip(own, row, strict=True)), extension.cells.get(at, [])
                padding = [""] * (len(names) - len(added))
                yield [*(cells.get(label, "") for label in header), source, *added, *padding]


def _blocks(table: Table) -> int:
    return max((block for _, block in [*table.places, *table.headings]), default=0) + 1


def _table_of(dishes: Sequence[Dish]) -> Table:
    """A table for dishes that came in none, with the columns that they use."""
    used = {
        label: part for label, part in _DISH_COLUMNS.items() if any(getattr(dish, part) for dish in dishes)
    }
    rows = [list(used), *([getattr(dish, part) or "" for part in used.values()] for dish in dishes)]
    return Table(Sheet(None, rows), [(at, 0) for at in range(1, len(rows))], [0], list(used))


def formatting_lost(menu: Menu) -> Iterator[str]:
    """What a workbook loses when it is rebuilt from its values."""
    if any(sheet.name for sheet in menu.sheets):
        yield f"{menu.file}: only values are kept, without formatting, formulas or pictures."
