"""Reading XLSX, XLS and ODS workbooks."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from .cells import cell_text, check_area, column_index
from .formats import is_encrypted
from .records import InputError, Sheet

MAX_UNPACKED_BYTES = 1000 * 2**20

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FAR_COLUMN = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')
_FILLED_ROW = re.compile(rb'(?s).*<c r="[A-Z]+(\d+)"[^>/]*>')
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


@dataclass(frozen=True)
class Workbook:
    sheets: list[Sheet]
    is_xlsx: bool
    notes: list[str]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _COMPOUND_FILE))


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or is not a spreadsheet; open it and save it again as XLSX or CSV.")


def read_workbook(data: bytes, name: str) -> Workbook:
    try:
        is_xlsx, uncalculated = False, 0
        for xml in _worksheet_parts(data, name):
            _check_extent(xml, name)
            is_xlsx = True
            uncalculated += sum(
                not _is_empty_text(xml, found.start()) for found in _UNCALCULATED.finditer(xml)
            )
        sheets = list(_sheets(data, name))
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine's Rust is no Exception.
        if "password" in str(error).lower() or is_encrypted(data):
            raise InputError(f"{name} is protected by a password; save a copy without one.") from None
        raise damaged(name) from None
    note = f"{name} has {uncalculated} formula(s) with no saved result, read as empty; open and save it."
    return Workbook(sheets, is_xlsx, [note] if uncalculated else [])


def _worksheet_parts(data: bytes, name: str) -> Iterator[bytes]:
    from zipfile import ZipFile

    if not data.startswith(_ZIP):
        return
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{name} unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MB; save the menu as CSV."
            )
        for part in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part):
                yield archive.read(part)


def _check_extent(xml: bytes, name: str) -> None:
    """Calamine allocates the whole rectangle, so one stray cell in a far corner would end the process."""
    if (columns := set(_FAR_COLUMN.findall(xml))) and (last := _FILLED_ROW.match(xml)):
        check_area(int(last[1]), max(column_index(letters.decode()) for letters in columns) + 1, name)


def _is_empty_text(xml: bytes, inside_cell: int) -> bool:
    """Whether a formula was calculated and gave "", as in =IF(A1, B1, "")."""
    return b't="str"' in xml[xml.rfind(b"<c ", 0, inside_cell) : inside_cell]


def _sheets(data: bytes, name: str) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    is_ods = b"opendocument" in data[:200]
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
            bottom, right = sheet.end or (0, 0)
            check_area(bottom + 1, right + 1, name)
            values = [
                [cell.value if isinstance(cell, CellError) else cell for cell in row]
                for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
            ]
            rows = [[cell_text(cell) for cell in row] for row in values]
            hidden = about.visible != SheetVisibleEnum.Visible
            yield Sheet(about.name, rows, hidden, values, () if is_ods else sheet.merged_cell_ranges)
