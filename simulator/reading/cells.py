"""The cells of a table, from whatever a spreadsheet saved."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

Cells = list[str]
BLANKS = {"-", "–", "—", "n/a", "#n/a", "na", "none", "null", "nan"}
DELIMITERS = ",;\t"
LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+")
_SPREADSHEET_VALUE = re.compile(
    r"[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)


def tidy(cell: str) -> str:
    cell = cell.strip().strip("\u200b").removeprefix("'")
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def whole_number(text: str) -> int | None:
    """As a spreadsheet may show one: `7`, `7.0` or `7,`."""
    found = re.fullmatch(r"\s*(\d{1,9})(?:[.,]0*)?", text)
    return int(found[1]) if found else None


def joined(cells: Cells, places: Sequence[int]) -> str:
    """What these cells say together."""
    texts = (tidy(cells[place]) for place in places if place < len(cells))
    return " ".join(text for text in texts if text and text.lower() not in BLANKS)


def as_text(name: str) -> str:
    """With an apostrophe before a name that a spreadsheet would not leave alone."""
    return ("'" if _SPREADSHEET_VALUE.match(name) else "") + name


def csv_records(lines: list[str], delimiter: str) -> Iterator[tuple[Cells, int]]:
    """CSV records, each with the line before which it ends.

    A stray quotation mark, or a ditto mark, spoils only its own line.
    """
    at = 0
    while at < len(lines):
        start, rest = at, (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                spanned = lines[at : start + reader.line_num]
                widths = (line.count(delimiter) + 1 for line in spanned if line.strip())
                if spanned[1:] and cells[1:] and min(widths) >= len(cells):
                    raise csv.Error  # each of its lines is a whole row
                at = start + reader.line_num
                yield cells, at
        except csv.Error:
            at += 1
            yield _mended(lines[at - 1], delimiter), at


def _mended(line: str, delimiter: str) -> Cells:
    """A line that is no CSV. A spreadsheet set to another delimiter may have cut it up."""
    for other in DELIMITERS.replace(delimiter, "") if line.startswith('"') else ():
        with suppress(csv.Error):
            whole = other.join(next(csv.reader([line], delimiter=other, strict=True)))
            return next(csv.reader([whole], delimiter=delimiter, strict=True))
    return [cell.strip().strip('"') for cell in line.split(delimiter)]


def split_line(line: str, delimiter: str) -> Cells:
    return next(csv_records([line], delimiter))[0]


def unpacked(cells: Cells, delimiter: str) -> Cells:
    """A spreadsheet that is set to another delimiter puts a whole row in its first cell."""
    return [*split_line(cells[0], delimiter), *cells[1:]] if cells and cells[0] else cells


def spread(cells: Cells, width: int) -> Cells:
    """The row, unpacked if it is all in one cell and then fills most of the columns."""
    if not cells or any(cells[1:]) or width < 2:
        return cells
    inner = max((unpacked(cells[:1], mark) for mark in DELIMITERS), key=len)
    return inner if len(inner) > max(1, width / 2) else cells
