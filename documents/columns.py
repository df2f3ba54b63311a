"""Which columns hold the dishes, prices and sections: as asked, by header, or else by content."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from ..lexicon import has_chinese
from .cells import column_index, column_letter, header_key, header_parts, printable
from .headers import role_of
from .prices import has_currency, is_price
from .records import InputError
from .sections import is_section_word

_SAMPLE_ROWS = 300
_CODE = re.compile(r"[A-Za-z]{0,3}[-#]?\d{1,12}[A-Za-z]?\.?")
_LATIN_WORD = re.compile(r"[A-Za-z]{3}")


class UnclearColumnsError(InputError):
    """Only the user can say which column is meant."""


@dataclass(frozen=True)
class Block:
    """The columns of one list of dishes. Some sheets set two or three lists side by side."""

    dish: int
    prices: Sequence[int] = ()
    number: int | None = None
    section: int | None = None
    description: int | None = None
    marks: int | None = None
    english: int | None = None


@dataclass(frozen=True)
class _Column:
    at: int
    header: str
    cells: Sequence[str]

    def mostly(self, test: Callable[[str], object], share: float = 0.6) -> bool:
        return bool(self.cells) and sum(bool(test(cell)) for cell in self.cells) >= share * len(self.cells)

    @property
    def variety(self) -> float:
        return len(set(self.cells)) / max(len(self.cells), 1)

    def __str__(self) -> str:
        return f"{column_letter(self.at)} ({printable(self.header or self.cells[0])[:20]})"


def locate(wanted: str, header: Sequence[str]) -> int | None:
    """The column that a header, a letter or a number from 1 stands for."""
    key = header_key(wanted)
    for spellings in ([[header_key(cell)] for cell in header], map(header_parts, header)):
        if key and (found := [at for at, cell in enumerate(spellings) if key in cell]):
            return found[0]
    if re.fullmatch(r"[a-z]{1,2}|[0-9]{1,4}", key):
        at = int(key) - 1 if key.isdigit() else column_index(key)
        return at if 0 <= at < len(header) else None
    return None


def find_blocks(
    header: Sequence[str], body: Sequence[Sequence[str]], wanted: Mapping[str, str], where: str
) -> list[Block]:
    """The lists of dishes under a header, which is all blanks if the table has none."""
    sample = _sample(body)
    columns = [
        _Column(at, name.strip(), [cell for row in sample if (cell := row[at].strip())])
        for at, name in enumerate(header)
    ]
    roles = _chosen_roles(header, wanted, where)
    for column in columns:
        role = _headed_role(column)
        if role and role not in wanted and not (role == "name" and "dish" in wanted):
            roles.setdefault(column.at, role)
    dishes = [columns[at] for at, role in roles.items() if role == "dish"] if "dish" in wanted else []
    dishes = dishes or _headed_dishes(columns, roles) or _guess_dishes(columns, roles, len(sample))
    if not dishes:
        return []
    _guess_numbers(columns, roles, dishes, wanted, where)
    prices = [at for at, role in roles.items() if role == "price"]
    side_by_side = all(
        (left.header and left.header == right.header) or any(left.at < at < right.at for at in prices)
        for left, right in pairwise(dishes)
    )
    if not side_by_side or (len(dishes) > len(prices) and len({dish.header for dish in dishes}) > 1):
        raise _unclear(where, "dish names", dishes, "")
    return [_block(at, [dish.at for dish in dishes], roles) for at in range(len(dishes))]


def _sample(body: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Rows from the top and from throughout, without the lone cells of titles and headings."""
    rows = [*body[:_SAMPLE_ROWS], *body[_SAMPLE_ROWS :: len(body) // _SAMPLE_ROWS + 1]]
    counts = [sum(bool(cell.strip()) for cell in row) for row in rows]
    least = 2 if sum(count > 1 for count in counts) * 3 >= sum(map(bool, counts)) else 1
    return [row for row, count in zip(rows, counts, strict=True) if count >= least]


def _chosen_roles(header: Sequence[str], wanted: Mapping[str, str], where: str) -> dict[int, str]:
    roles: dict[int, str] = {}
    for role, names in wanted.items():
        several = role == "price" and locate(names, header) is None
        for name in names.split(",") if several else [names]:
            if (at := locate(name, header)) is None:
                known = ", ".join(
                    f"{column_letter(at)} {printable(cell)}".strip() for at, cell in enumerate(header)
                )
                raise UnclearColumnsError(f"{where} has no column '{name}'; give --column one of {known}.")
            roles[at] = role
    return roles


def _headed_role(column: _Column) -> str | None:
    role = role_of(column.header) if column.header else None
    key = header_key(column.header)
    if role == "size" or key == "cost" or (not role and "价" in key):
        return "price" if column.mostly(is_price, 0.3) else "other"
    if role in ("dish", "name") and column.mostly(_CODE.fullmatch, 0.9):
        return "number"
    return "other" if role == "section" and column.mostly(str.isdecimal) else role


def _headed_dishes(columns: Sequence[_Column], roles: dict[int, str]) -> list[_Column]:
    named = [column for column in columns if roles.get(column.at) in ("dish", "name")]
    filled = [column for column in named if column.cells] or named
    chinese = [column for column in filled if column.mostly(has_chinese, 0.3)]
    for column in filled:
        if chinese and column not in chinese:
            roles[column.at] = "english"
    candidates = chinese or filled
    return [column for column in candidates if roles[column.at] == "dish"] or candidates


def _guess_dishes(columns: Sequence[_Column], roles: dict[int, str], height: int) -> list[_Column]:
    """Names are short and varied, where sections repeat and descriptions run on."""
    text = [
        column
        for column in columns
        if column.at not in roles and column.mostly(lambda cell: _has_words(cell) and not is_price(cell))
    ]
    chinese = [column for column in text if column.mostly(has_chinese, 0.4)]
    candidates = chinese or text
    for role, test in (("section", lambda column: _is_sections(column, height)), ("description", _is_prose)):
        rest = [column for column in candidates if not test(column)]
        found = [column for column in candidates if rest and column not in rest]
        # A sparse column to the right of the names holds remarks, not sections.
        found = [
            column for column in found if role != "section" or column.at < rest[-1].at or _groups(column)
        ]
        if found and role not in roles.values():
            roles[found[0].at] = role
        candidates = rest or candidates
    most = max((len(set(column.cells)) for column in candidates), default=0)
    dishes = [column for column in candidates if len(set(column.cells)) > most * 0.5]
    if chinese and "english" not in roles.values():
        latin = [
            column for column in text if column not in chinese and not column.header and column.variety > 0.6
        ]
        roles.update({column.at: "english" for column in latin[: len(dishes)]})
    return dishes


def _has_words(cell: str) -> bool:
    return has_chinese(cell) or (_LATIN_WORD.search(cell) is not None and not _CODE.fullmatch(cell))


def _is_sections(column: _Column, height: int) -> bool:
    return column.mostly(is_section_word, 0.5) or column.variety <= 0.5 or len(column.cells) <= height * 0.4


def _groups(column: _Column) -> bool:
    """Whether each value stands in one unbroken run, as sections do and spice levels do not."""
    runs = sum(1 for _ in groupby(column.cells))
    return column.mostly(is_section_word, 0.5) or (
        column.variety <= 0.5 and runs <= len(set(column.cells)) * 1.5
    )


def _is_prose(column: _Column) -> bool:
    longest_name = 14 if column.mostly(has_chinese) else 45
    return median(map(len, column.cells)) > longest_name or column.mostly(re.compile("[，。、,]").search, 0.5)


def _guess_numbers(
    columns: Sequence[_Column],
    roles: dict[int, str],
    dishes: Sequence[_Column],
    wanted: Mapping[str, str],
    where: str,
) -> None:
    """Give roles to columns of figures that no header explains."""
    has_number, has_price = "number" in roles.values(), "price" in roles.values()
    understood = any(role_of(dish.header) for dish in dishes) and "dish" not in wanted
    starts = [dish.at for dish in dishes]
    prices: list[_Column] = []
    for column in columns:
        if column.at in roles or column.at in starts:
            continue
        if column.at < starts[-1] and _is_numbering(column, column.at < starts[0]):
            roles.update({} if has_number else {column.at: "number"})
        elif not has_price and column.mostly(is_price):
            # Under a header that we do not know, plain figures may be stock or calories.
            unexplained = not (understood and column.header)
            constant = len(column.cells) > 2 and set(column.cells) <= {"0", "1"}
            if column.mostly(has_currency) or (unexplained and not constant):
                prices.append(column)
    if len(prices) > len(dishes):
        prices = [column for column in prices if column.mostly(has_currency)] or prices
    if len(prices) > len(dishes) and not prices[0].mostly(has_currency):
        raise _unclear(where, "prices", prices, "price=")
    roles.update({column.at: "price" for column in prices})


def _is_numbering(column: _Column, leftmost: bool) -> bool:
    if not column.mostly(_CODE.fullmatch, 0.8) or column.mostly(has_currency):
        return False
    figures = [int(cell) for cell in column.cells if cell.isdecimal() and cell[0] != "0" and len(cell) < 13]
    steps = [after - before == 1 for before, after in pairwise(figures)]
    counts_up = sum(steps) * 2 >= len(steps) and (leftmost or bool(steps))
    return len(figures) * 2 < len(column.cells) or counts_up or (leftmost and figures == sorted(set(figures)))


def _unclear(where: str, what: str, candidates: Sequence[_Column], prefix: str) -> UnclearColumnsError:
    first = candidates[0]
    name = first.header if first.header.isalnum() else column_letter(first.at)
    return UnclearColumnsError(
        f"{where} could have its {what} in column {' or '.join(map(str, candidates))}; "
        f"choose one, as in --column {prefix}{name}."
    )


def _block(index: int, dishes: Sequence[int], roles: Mapping[int, str]) -> Block:
    def own(role: str) -> list[int]:
        """Each list has this column on the side where the first list has it."""
        found = sorted(at for at in roles if roles[at] == role and at not in dishes)
        if len(dishes) == 1 or not found or (role == "section" and len(found) == 1):
            return found
        edges = [-1, *dishes] if found[0] < dishes[0] else [*dishes, found[-1] + 1]
        return [at for at in found if edges[index] < at < edges[index + 1]]

    def first(*roles: str) -> int | None:
        return next((at for role in roles for at in own(role)), None)

    return Block(
        dishes[index],
        own("price"),
        first("number"),
        first("section"),
        first("description", "ingredients"),
        first("marks"),
        first("english"),
    )
