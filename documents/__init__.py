"""Menu files in and out. Nothing here translates."""

from .files import decode, write_whole
from .records import Dish, InputError, Menu, Origin, Record, Rendered, Row, Sheet
from .tables import read_records, read_sheets, render_table

__all__ = [
    "Dish",
    "InputError",
    "Menu",
    "Origin",
    "Record",
    "Rendered",
    "Row",
    "Sheet",
    "decode",
    "read_records",
    "read_sheets",
    "render_table",
    "write_whole",
]
