"""CSV and its relatives, read as people save them and written so that Excel runs nothing."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence

from .cells import cell_text, check_area
from .records import Cell, InputError, Sheet

DELIMITERS = {".csv": ",", ".tsv": "\t"}

# A tie goes to the earlier one: commas also stand inside prices and sentences.
_CANDIDATES = "\t;,|，"
_DECLARATION = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^\t;,|\r\n ])"(?:[^"]|"")*+"')
_SAMPLE_CHARACTERS = 50_000

# Leading apostrophes count too, so that removing one always restores the original text.
_FORMULA = re.compile(r"'*+(?!(?:[-+]\d[\d,]*\.?\d*%?|-+)\Z)(?:[\t\r]|\s*[-=+@－＝＋＠])")


def find_delimiter(text: str) -> str | None:
    """The separator on most lines. csv.Sniffer is misled by title rows and section headings."""
    if declared := _DECLARATION.match(text):
        return declared[1]
    lines = [line for line in _QUOTED.sub("x", text[:_SAMPLE_CHARACTERS]).splitlines() if line.strip()]

    def evidence(delimiter: str) -> tuple[int, int]:
        widths = Counter(line.count(delimiter) for line in lines if delimiter in line)
        return widths.total(), max(widths.values(), default=0)

    best = max(_CANDIDATES, key=evidence)
    return best if evidence(best)[0] * 3 > len(lines) else None


def read_delimited(text: str, name: str, default: str = ",") -> Sheet:
    delimiter = find_delimiter(text) or default
    if declared := _DECLARATION.match(text):
        text = text[declared.end() :]
    # The added blank line comes out as an empty row, unless an open quotation swallows it.
    lines = io.StringIO(text.rstrip("\r\n\x1a") + "\n\n", newline="")
    padded = f'{delimiter} "' in _QUOTED.sub('"', text[:_SAMPLE_CHARACTERS])
    rows: list[list[str]] = []
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=padded):
            rows.append([cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row])
    except csv.Error:
        raise InputError(
            f"{name}, row {len(rows) + 1} has a cell over the limit of {csv.field_size_limit():,} "
            "characters; look for a quotation mark that is never closed."
        ) from None
    if rows.pop():
        raise InputError(f"{name}, row {len(rows) + 1} opens a quotation mark and never closes it; close it.")
    width = max(map(len, rows), default=0)
    check_area(len(rows), width, name)
    for row in rows:
        row.extend([""] * (width - len(row)))
    return Sheet(None, rows)


def write_delimited(rows: Sequence[Sequence[Cell]], suffix: str) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs, and an apostrophe before text that it would run."""
    out = io.StringIO()
    # With one column there is no delimiter to outnumber the punctuation in the cells.
    quoting = csv.QUOTE_ALL if all(len(row) < 2 for row in rows) else csv.QUOTE_MINIMAL
    csv.writer(out, delimiter=DELIMITERS[suffix], quoting=quoting).writerows(
        map(_escape, row) for row in rows
    )
    return out.getvalue().encode("utf-8-sig", errors="replace")


def _escape(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) else cell
    return cell_text(cell)
