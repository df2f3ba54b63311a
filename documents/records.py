"""The records that pass in and out of this package."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

Cell = str | float | bool | date | time | timedelta


class InputError(Exception):
    """Input that cannot be used. The message is one sentence with the cause and the way out."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Where something stood, counted from 1."""

    file: str
    sheet: str | None = None
    row: int | None = None
    line: int | None = None
    page: int | None = None
    # Left, top, right and bottom, from the top left: a photo's pixels, or a PDF page's points.
    box: tuple[int, int, int, int] | None = None
    # The degrees, anticlockwise, by which the page must turn for its text to stand upright.
    turn: int = 0

    def __str__(self) -> str:
        parts = {"sheet": self.sheet, "row": self.row, "line": self.line, "page": self.page}
        return ", ".join([self.file, *(f"{name} {value}" for name, value in parts.items() if value)])


class Doubt(NamedTuple):
    """Why something that was read off a page may be wrong."""

    about: Literal["name", "price", "english"]
    reason: str


@dataclass(frozen=True, slots=True)
class Dish:
    """One dish as written. `english` is English that the file itself gave.

    `read_as` is what OCR read, where `source` was mended.
    """

    source: str
    number: str | None = None
    price: str | None = None
    section: str | None = None
    description: str | None = None
    marks: str | None = None
    english: str | None = None
    origin: Origin | None = None
    read_as: str | None = None
    doubts: tuple[Doubt, ...] = ()
    # Where the name alone stands on its page, once that is upright.
    name_box: tuple[float, float, float, float] | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Sheet:
    """Rows of text cells, all of one width. A delimited file is one sheet with no name."""

    name: str | None
    rows: Sequence[Sequence[str]]
    hidden: bool = False
    # A workbook's cells with their types, so that numbers and dates are written back as such.
    values: Sequence[Sequence[Cell]] | None = field(default=None, repr=False)
    # ((top, left), (bottom, right)), counted from 0.
    merged: Sequence[tuple[tuple[int, int], tuple[int, int]]] = ()


@dataclass(frozen=True, slots=True)
class Record:
    """A table row: `values` by the field that was asked for, `cells` by header as written."""

    values: Mapping[str, str]
    cells: Mapping[str, str]
    origin: Origin


@dataclass(frozen=True)
class Table:
    """A sheet and where its dishes stand. A place is (row, block); blocks are lists side by side."""

    sheet: Sheet
    places: Sequence[tuple[int, int]]
    header_rows: Sequence[int]
    # A name for each column: its header, or what it was found to hold.
    labels: Sequence[str]
    headings: Mapping[tuple[int, int], str] = field(default_factory=dict)


@dataclass(frozen=True)
class ScannedPage:
    """A photo, or a PDF's page, that OCR read: its file, its text, and where that stands once it is upright."""

    source: Path | bytes = field(repr=False)
    origin: Origin
    text: Sequence[str]
    boxes: Sequence[tuple[float, float, float, float]]
    is_photo: bool


@dataclass(frozen=True)
class Menu:
    """A file's dishes. The places of its `tables`, if it has any, are in the order of `dishes`."""

    dishes: tuple[Dish, ...]
    notes: tuple[str, ...] = ()
    file: str = "menu"
    tables: tuple[Table, ...] = field(default=(), repr=False)
    # Every sheet of a workbook, with or without dishes.
    sheets: tuple[Sheet, ...] = field(default=(), repr=False)
    # The file itself when it is an XLSX workbook, which output extends instead of rebuilding.
    xlsx: bytes | None = field(default=None, repr=False)
    scans: tuple[ScannedPage, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Row:
    """A dish's result: `added` holds a table's new columns, and `record` the JSON object."""

    dish: Dish
    status: str
    added: Mapping[str, str]
    record: Mapping[str, object]


@dataclass(frozen=True)
class Rendered:
    """A finished file, and a sentence for each thing that it could not carry over."""

    data: bytes = field(repr=False)
    losses: tuple[str, ...] = ()
