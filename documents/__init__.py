"""Menu files in and out. Nothing here translates."""

from .files import decode, read_text, write_whole
from .printing.design import Design
from .reading import crop, parse_line, read_menu
from .records import Dish, Doubt, InputError, Menu, Origin, Record, Rendered, Row, Sheet
from .tables import read_records, read_sheets, render_table
from .terminal import print_menu
from .writing import OUTPUT_SUFFIXES, TABLE_SUFFIXES, check_format, render_menu

__all__ = [
    "OUTPUT_SUFFIXES",
    "TABLE_SUFFIXES",
    "Design",
    "Dish",
    "Doubt",
    "InputError",
    "Menu",
    "Origin",
    "Record",
    "Rendered",
    "Row",
    "Sheet",
    "check_format",
    "crop",
    "decode",
    "parse_line",
    "print_menu",
    "read_menu",
    "read_records",
    "read_sheets",
    "read_text",
    "render_menu",
    "render_table",
    "write_whole",
]
