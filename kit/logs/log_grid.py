"""A log's grid of cells. Adding to one that is kept as text keeps every byte."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from kit.logs.columns import COLUMNS, USUAL_COLUMNS, log_fit, named_columns, read_columns
from kit.logs.notation import Notation, kit_code_in
from simulator.errors import MatchboxError
from simulator.reading.cells import LINE, split_line, spread
from simulator.reading.table import Grid, TableFile

MOST_ROWS = 250_000
MOST_BYTES = 40_000_000
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')  # any of the three may be taken for the delimiter
_MARK = "\xef\xbb\xbf"  # UTF-8's, without which Excel garbles accents


@dataclass(frozen=True)
class LogGrid(Grid):
    """`raw` holds each row as the file has it, so that no guess at a code page can change it.

    That is a character for each byte, or for each unit of a wide encoding.
    """

    raw: list[str] = field(default_factory=list)
    encoding: str = "utf-8"
    newline: str = "\r\n"
    torn: str = ""  # a last line that stops in mid-row; it is not among `rows`

    @property
    def _raw_encoding(self) -> str:
        return _unit_by_unit(self.encoding)

    def _line(self, cells: Iterable[str]) -> str:
        """A letter that the code page lacks is written as its number, as in HTML."""
        fitted = (c.encode(self.encoding, "xmlcharrefreplace").decode(self.encoding) for c in cells)
        quoted = (
            '"' + c.replace('"', '""') + '"' if _NEEDS_QUOTES.search(c) else c for c in fitted
        )
        return self.delimiter.join(quoted).encode(self.encoding).decode(self._raw_encoding)

    def with_rows(self, added: Iterable[Mapping[str, str]]) -> "LogGrid":
        """These rows added at the end, with any column that they need and the grid lacks."""
        added, rows, raw, columns = list(added), self.rows[:], self.raw[:], dict(self.columns)
        if not raw[-1].endswith(("\r", "\n")):
            raw[-1] += self.newline
        if lacking := [c for c in COLUMNS if c not in columns and any(r.get(c) for r in added)]:
            width, titles = max(map(len, rows)), rows[self.header]
            more, line = [*[""] * (width - len(titles)), *lacking], raw[self.header].rstrip("\r\n")
            rows[self.header] = [*titles, *more]
            raw[self.header] = line + self._line(["", *more]) + raw[self.header][len(line) :]
            columns |= {name: (place,) for place, name in enumerate(lacking, width)}
        width = max(len(rows[self.header]), 1 + max(map(max, columns.values())))
        for row in added:
            cells = {places[0]: row.get(name, "") for name, places in columns.items()}
            rows.append([cells.get(place, "") for place in range(width)])
            raw.append(self._line(rows[-1]) + self.newline)
        new = raw[len(self.raw) :]
        if self.encoding == "utf-8" and not "".join(new).isascii() and "".join(self.raw).isascii():
            raw[0] = _MARK + raw[0]
        return replace(self, rows=rows, raw=raw, columns=columns, torn="")

    def without_rows(self, numbers: Collection[int]) -> "LogGrid":
        kept = [index for index in range(len(self.rows)) if index + 1 not in numbers]
        return replace(
            self, rows=[self.rows[i] for i in kept], raw=[self.raw[i] for i in kept], torn=""
        )

    def to_bytes(self) -> bytes:
        return "".join(self.raw).encode(self._raw_encoding)


def _unit_by_unit(encoding: str) -> str:
    return encoding if encoding.startswith(("utf-16", "utf-32")) else "latin-1"


def _for_adding(encoding: str, data: bytes) -> str:
    """The encoding of further rows, which have no byte-order mark of their own."""
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(b"\xff") else "-be")
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding


def new_grid(delimiter: str = ",") -> LogGrid:
    titles, raw = [*USUAL_COLUMNS], delimiter.join(USUAL_COLUMNS) + "\r\n"
    return LogGrid([titles], 0, named_columns(titles), delimiter=delimiter, raw=[raw])


def _torn_line(lines: list[str], delimiter: str) -> str:
    """A last line that lacks its ending and some cells, where the line above it has them all."""
    if len(lines) < 2 or lines[-1].endswith("\n"):
        return ""
    above, last = (split_line(line, delimiter) or [""] for line in lines[-2:])
    if lines[-1].startswith('"'):
        last = spread(last, len(above))
    written_by_us = above[: len(USUAL_COLUMNS)] == [*USUAL_COLUMNS] or any(map(kit_code_in, above))
    in_code = kit_code_in(above[-1]) and last[-1] != above[-1] and above[-1].startswith(last[-1])
    whole = len(last) >= len(above) and not in_code
    return lines[-1] if written_by_us and not whole and any(last) else ""


def _check_length(rows: int, file: Path) -> None:
    if rows > MOST_ROWS:
        cause = f"The log has more than the limit of {MOST_ROWS:,} rows."
        raise MatchboxError(cause, "Split it into several logs.", file=file)


class NoLog(MatchboxError):
    def __init__(self, file: Path) -> None:
        super().__init__(
            "No row names a 'winner' or a 'moves' column, so this does not look like a log.",
            "Put a row of titles above the games, such as: game, beads, winner.",
            file=file,
        )


def as_log_grid(grid: Grid, file: Path, notation: Notation) -> LogGrid:
    rows, header = grid.rows, grid.header
    _check_length(max((line for line, _ in grid.body()), default=0) - header - 1, file)
    columns = read_columns(grid.titles, rows[header + 1 :], notation)
    if not columns.keys() & {"winner", "moves", "event"}:
        raise NoLog(file)
    keys = {row[0].partition(":")[0].lower() for row in rows[:200] if row and ":" in row[0]}
    if "moves" in keys and keys & {"end", "extends"}:
        cause = "This is a game's definition, not a log."
        raise MatchboxError(
            cause, "Name the game first, and then a log such as games.csv.", file=file
        )
    for name in ("winner", "event"):
        if len(columns.get(name, ())) > 1:
            remedy = "Keep one, and put every game on a row of its own."
            raise MatchboxError(f"Two columns are '{name}'.", remedy, file=file, line=header + 1)
    once = {name: columns[name][:1] for name in columns.keys() - {"moves", "beads", "time"}}
    return LogGrid(**{**vars(grid), "columns": {**columns, **once}})


def text_grid(table: TableFile, data: bytes, notation: Notation) -> LogGrid:
    """`data` is what the table was read from."""
    if not any(map(str.strip, table.lines)):
        return new_grid()
    _check_length(len(table.lines) // 4, table.path)  # a quick refusal, though rows may span lines
    if not (grids := table.grids(log_fit)):
        raise NoLog(table.path)
    grid, ends = grids[0], [0, *grids[0].ends]
    torn = _torn_line(table.lines, grid.delimiter) if ends[-1] - ends[-2] == 1 else ""
    if torn:
        grid, ends = replace(grid, rows=grid.rows[:-1]), ends[:-1]
    encoding = _for_adding(table.encoding, data)
    raw = LINE.findall(data.decode(_unit_by_unit(encoding), "replace"))
    return replace(
        as_log_grid(grid, table.path, notation),
        raw=["".join(raw[start:end]) for start, end in pairwise(ends)],
        delimiter=grid.packing or grid.delimiter,
        encoding=encoding,
        newline=next((end for end in ("\r\n", "\n", "\r") if raw[0].endswith(end)), "\n"),
        torn=torn,
    )
