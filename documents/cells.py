"""Cell values, column letters and header spellings, whatever the file's format."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, time
from itertools import count

from ..lexicon import normalise
from .records import Cell, InputError

MAX_CELLS = 20_000_000

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NOT_A_WORD = re.compile(r"[^\w#]|_")
_BRACKETED = re.compile(r"[(\[【].*?[)\]】]")
_ONE_SCRIPT = re.compile(r"[\x00-\u024f]+|[^\x00-\u024f]+")


def cell_text(value: Cell) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"  # Spreadsheets show 15 digits, which hides binary rounding.
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def printable(text: str) -> str:
    """Text on one line, with nothing that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def check_area(height: int, width: int, name: str) -> None:
    if height * width > MAX_CELLS:
        raise InputError(
            f"{name} spans {height:,} rows by {width:,} columns, over the limit of {MAX_CELLS:,} cells; "
            "delete stray cells or split it."
        )


def column_letter(index: int) -> str:
    """A for 0, AA for 26."""
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    return (column_index(letters[:-1]) + 1 if letters[1:] else 0) * 26 + ord(letters[-1].upper()) - ord("A")


def header_key(header: str) -> str:
    """One spelling for a header in any case, width, script or spacing."""
    return _NOT_A_WORD.sub("", normalise(header).casefold())


def header_parts(header: str) -> list[str]:
    """The keys of each language of a header, without its bracketed remarks: 价格(元) Price has two."""
    plain = _BRACKETED.sub("", normalise(header))
    return _ONE_SCRIPT.findall(header_key(plain))


def free_names(names: Sequence[str], taken: Collection[str]) -> Iterator[list[str]]:
    """The names, then the names with " (2)", " (3)" and so on, leaving out each set that has one taken."""
    keys = {header_key(name) for name in taken}
    for number in count(1):
        numbered = [name if number == 1 else f"{name} ({number})" for name in names]
        if keys.isdisjoint(map(header_key, numbered)):
            yield numbered


def distinct_names(header: Sequence[str]) -> list[str]:
    """A header with blanks named by their letter and repeats numbered."""
    names: dict[str, None] = {}
    for index, cell in enumerate(header):
        name = base = cell.strip() or column_letter(index)
        numbers = count(2)
        while name in names:
            name = f"{base} ({next(numbers)})"
        names[name] = None
    return list(names)
