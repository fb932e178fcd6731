"""Reads the sheets of an Excel or OpenDocument workbook as text."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from simulator.errors import MatchboxError

WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_MOST_UNPACKED = 200_000_000
_MOST_CELLS = 10_000_000
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,9})(\d+)"[^<>]*(?<!/)>')
_ODS_TAG = re.compile(rb"<table:table(-row|-cell|)(?=[\s/>])([^<>]*)>")
_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})')


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(data: bytes, file: Path) -> tuple[dict[str, list[list[str]]], set[str]]:
    """Each sheet's cells, and the names of those that are hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_size(zipfile.ZipFile(io.BytesIO(data)), file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        }
        _check_cells(sum((s.total_height + 1) * (s.total_width + 1) for s in sheets.values()), file)
        return {
            name: [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            for name, sheet in sheets.items()
        }, {s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise MatchboxError(
            "This workbook cannot be read: it is damaged, has a password, or is of another kind.",
            "Open it in your spreadsheet and save it as CSV, xlsx or ods.",
            file=file,
        ) from None


def _check_size(archive: zipfile.ZipFile, file: Path) -> None:
    """A sheet is read as one full rectangle, so a single far-off cell could use all memory."""
    if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
        cause = f"Unpacked, this workbook is over the limit of {_MOST_UNPACKED // 10**6} MB."
        raise MatchboxError(cause, "Save the one sheet as CSV.", file=file)
    for name in archive.namelist():
        if name == "content.xml":
            _check_cells(_ods_span(archive.read(name)), file)
        elif "worksheets/" in name and name.endswith(".xml"):
            _check_cells(_xlsx_span(archive.read(name)), file)


def _xlsx_span(sheet: bytes) -> int:
    rows, letters = 0, set()
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        rows = max(rows, int(cell[2][:9]))
    return rows * max(map(_column_number, letters), default=0)


def _ods_span(sheets: bytes) -> int:
    """Rows and cells can be repeated. Empty ones at the edges cost nothing."""
    row = column = last_row = last_column = earlier = 0
    for tag in _ODS_TAG.finditer(sheets):
        repeats = int(found[1]) if (found := _REPEATS.search(tag[2])) else 1
        if tag[1] == b"-cell":
            column += repeats
            if b"value" in tag[2]:
                last_row, last_column = row, max(last_column, column)
        elif tag[1] == b"-row":
            row, column = row + repeats, 0
        else:
            earlier += last_row * last_column
            row = last_row = last_column = 0
    return earlier + last_row * last_column


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))


def _check_cells(cells: int, file: Path) -> None:
    if cells > _MOST_CELLS:
        raise MatchboxError(
            f"This workbook spans more than the limit of {_MOST_CELLS:,} cells.",
            "Copy the table alone to a new workbook.",
            file=file,
        )


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
