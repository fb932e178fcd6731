"""The one reader of users' tables: from a file's bytes to cells under a row of titles.

Logs, tallies, lists of calls, own boxes and games each say only which titles they know and which
rows they used. `Grid.unused` then names all else that the file holds.
"""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from simulator.errors import MatchboxError
from simulator.reading.cells import DELIMITERS, LINE, Cells, csv_records, joined, spread, unpacked
from simulator.reading.text import decode, one_line, respelt
from simulator.reading.workbook import is_workbook, read_sheets

Columns = Mapping[str, tuple[int, ...]]  # each name's places in a row
Fit = Callable[[Cells], int]  # how well a row would do as the titles; 0 for not at all
_HEADER_WITHIN = 100  # rows
MOST_TOLD = 10
Fault = tuple[int, str]  # a row's number, or 0; and the cause with its remedy


def refusal(file: Path, faults: Iterable[Fault], untold: int = 0) -> MatchboxError:
    """Several at once, as each one costs a trip to the spreadsheet."""
    told = [f"Row {row}: {words}" if row else words for row, words in faults]
    untold += len(told[MOST_TOLD:])
    more = [f"And {untold:,} more."] if untold else []
    return MatchboxError("\n".join([*told[:MOST_TOLD], *more]), file=file)


def some_of(kind: str, names: Iterable[object]) -> str:
    """`rows 3, 4`, or nothing."""
    listed = [*map(str, islice(names, MOST_TOLD + 1))]
    if not listed:
        return ""
    more = " and more" if listed[MOST_TOLD:] else ""
    return f"{kind}{'s' if listed[1:] else ''} {', '.join(listed[:MOST_TOLD])}{more}"


def in_quotes(text: str) -> str:
    return f"'{one_line(text)[:40]}'"


class Unused(NamedTuple):
    rows: list[int]
    columns: list[int]  # the places of further cells, in rows that are used
    sheets: tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """`rows[header]` holds the titles. A row's number in a spreadsheet is its index plus one."""

    rows: list[Cells]
    header: int
    columns: Columns = field(default_factory=dict)  # those that its reader knows
    sheet: str = ""
    hidden: bool = False
    other_sheets: tuple[str, ...] = ()  # that hold anything
    delimiter: str = ","
    packing: str = ""  # the delimiter inside its first column, if the titles are all in one cell
    ends: Sequence[int] = ()  # of a text file's rows, each as the line before which it ends
    guess: str = ""  # the encoding, if that is guessed

    @property
    def titles(self) -> Cells:
        return self.rows[self.header]

    def body(self) -> Iterator[tuple[int, Cells]]:
        """Each row below the titles that holds anything, with its number."""
        below = enumerate(self.rows[self.header + 1 :], self.header + 2)
        return ((line, cells) for line, cells in below if "".join(cells).strip())

    def text(self, line: int, column: str) -> str:
        return joined(self.rows[line - 1], self.columns.get(column, ()))

    def column_name(self, place: int, quote: Callable[[str], str]) -> str:
        """As a spreadsheet shows it: `E ('score')`."""
        letters, title = "", joined(self.titles, [place])
        while place >= 0:
            letters, place = ascii_uppercase[place % 26] + letters, place // 26 - 1
        return f"{letters} ({quote(title)})" if title else letters

    def unused(self, lines: Container[int], also: Container[tuple[int, int]] = ()) -> Unused:
        """All but the titles, the known columns of these `lines`, and `also` these cells."""
        known = {place for places in self.columns.values() for place in places}
        rows, columns = [], set[int]()
        for line, cells in enumerate(self.rows, 1):
            filled = (p for p, cell in enumerate(cells) if cell.strip() and (line, p) not in also)
            if line in lines:
                columns.update(place for place in filled if place not in known)
            elif line != self.header + 1 and next(filled, None) is not None:
                rows.append(line)
        return Unused(rows, sorted(columns), self.other_sheets)

    def describe_unused(self, lines: Container[int]) -> str:
        rows, places, sheets = self.unused(lines)
        parts = [
            some_of("row", rows),
            some_of("column", (self.column_name(place, in_quotes) for place in places)),
            some_of("sheet", map(in_quotes, sheets)),
        ]
        return "; ".join(filter(None, parts))


class _Header(NamedTuple):
    fit: int
    is_plain: bool
    place: int
    packing: str


def _best_header(rows: Iterable[Cells], fit: Fit) -> _Header:
    """Of equals, the topmost."""
    top = list(islice(rows, _HEADER_WITHIN))
    headers = (
        _Header(fit(unpacked(cells, packing) if packing else cells), not packing, place, packing)
        for packing in ("", *DELIMITERS)
        for place, cells in enumerate(top)
        if packing in "".join(cells)
    )
    return max(headers, key=lambda header: header.fit, default=_Header(0, True, 0, ""))


class TableFile:
    """A workbook's sheets, or a text file's lines."""

    def __init__(self, data: bytes, file: Path, words: Iterable[str] = ()) -> None:
        """`words` are those that its reader knows, which a misjudged encoding must not spoil."""
        self.path, self.is_workbook = file, is_workbook(data)
        self.lines: list[str] = []
        self.encoding = self._guess = ""
        if self.is_workbook:
            self._sheets, self._hidden = read_sheets(data, file)
            return
        decoded = decode(data, file)
        self.encoding, self._guess = decoded.encoding, decoded.encoding if decoded.is_guess else ""
        self.lines = LINE.findall(respelt(decoded, words) if self._guess else decoded.text)

    def grids(self, fit: Fit) -> list[Grid]:
        """Each sheet that has such titles. Those that are not hidden come first."""
        if not self.is_workbook:
            return list(self._text_grid(fit))
        filled = [name for name, rows in self._sheets.items() if any(map(any, rows))]
        grids = []
        for name in sorted(filled, key=self._hidden.__contains__):
            if (header := _best_header(self._sheets[name], fit)).fit:
                others = tuple(other for other in filled if other != name)
                rows, hidden = _laid_out(self._sheets[name], header), name in self._hidden
                grids.append(
                    Grid(rows, header.place, {}, name, hidden, others, packing=header.packing)
                )
        return grids

    def _text_grid(self, fit: Fit) -> Iterator[Grid]:
        def header_by(delimiter: str) -> _Header:
            return _best_header((cells for cells, _ in csv_records(lines, delimiter)), fit)

        lines = self.lines
        delimiter = max(DELIMITERS, key=lambda mark: header_by(mark)[:2])
        if delimiter != ";" and any(line.endswith(";\n") for line in lines):
            lines = [
                re.sub(r";+$", "", line) for line in lines
            ]  # another spreadsheet's empty cells
        if (header := header_by(delimiter)).fit:
            records = list(csv_records(lines, delimiter))
            yield Grid(
                _laid_out([cells for cells, _ in records], header),
                header.place,
                delimiter=delimiter,
                packing=header.packing,
                ends=[end for _, end in records],
                guess=self._guess,
            )


def _laid_out(rows: list[Cells], header: _Header) -> list[Cells]:
    """With each value in a cell of its own."""
    if header.packing:
        rows = [unpacked(cells, header.packing) for cells in rows]
    first, width = header.place + 1, len(rows[header.place])
    return [*rows[:first], *(spread(cells, width) for cells in rows[first:])]
