"""A log as a grid of text: finds its header in whatever a spreadsheet saved, and writes it back."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from kit.logs.workbook import is_workbook, read_sheets
from simulator.errors import MatchboxError
from simulator.reading.text import decode, encoding_of

COLUMNS = ("game", "winner", "moves", "beads", "event", "player", "time", "kit", "source")
MOST_ROWS = 250_000
MOST_BYTES = 40_000_000
_HEADER_WITHIN = 100  # rows of title that may stand above the header
_OTHER_NAMES = {
    "game": ("game no", "game nr", "game number", "games", "no", "number", "round"),
    "winner": ("result", "results", "who won", "won by", "outcome", "winners"),
    "moves": ("move", "moves played"),
    "beads": ("bead", "beads drawn"),
    "player": ("name", "player name", "players"),
    "kit": ("kit code",),
}
_ALIASES = {other: name for name, others in _OTHER_NAMES.items() for other in others}
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')  # any of the three may be taken for the delimiter

Cells = list[str]


@dataclass(frozen=True)
class Table:
    """`rows[header]` names the columns. A row's number in a spreadsheet is its index plus one."""

    rows: list[Cells] = field(default_factory=lambda: [list(COLUMNS)])
    header: int = 0
    columns: Mapping[str, int] = field(default_factory=lambda: columns_in(COLUMNS))
    delimiter: str = ","
    encoding: str = "utf-8"
    newline: str = "\r\n"
    torn: str = ""  # a last line that stops in mid-row; it is not among `rows`

    def with_rows(self, added: Iterable[Mapping[str, str]]) -> "Table":
        """These rows added at the end, with any column that they need and the table lacks."""
        rows, columns = self.rows[:], dict(self.columns)
        width = max(map(len, rows))
        for row in added:
            for name in COLUMNS:
                if row.get(name) and name not in columns:
                    titles = rows[self.header]
                    rows[self.header] = [*titles, *[""] * (width - len(titles)), name]
                    columns[name], width = width, width + 1
            cells = [""] * len(rows[self.header])
            for name, index in columns.items():
                cells[index] = row.get(name, "")
            rows.append(cells)
        return replace(self, rows=rows, columns=columns, torn="")

    def to_bytes(self) -> bytes:
        text = "".join(self.delimiter.join(map(_quoted, row)) + self.newline for row in self.rows)
        if self.encoding == "utf-8" and not text.isascii():
            return text.encode("utf-8-sig")  # without the mark, Excel garbles accents
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig")


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def _column_name(title: str) -> tuple[str, bool]:
    """The column that a title means, if any, and whether that is its proper name."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"[(\[].*", "", title[:80].lower(), flags=re.S)))
    return (words, True) if words in COLUMNS else (_ALIASES.get(words, ""), False)


def columns_in(titles: Iterable[str]) -> dict[str, int]:
    named = [(*_column_name(title), index) for index, title in enumerate(titles)]
    named.sort(key=lambda found: (found[1], -found[2]))  # so the first proper name is kept
    return {name: index for name, _, index in named if name}


def _find_header(rows: Iterable[Cells]) -> tuple[int, int]:
    """How many columns the likeliest header names (0 if there is none), and its index."""
    best = 0, 0
    for index, row in enumerate(islice(rows, _HEADER_WITHIN)):
        columns = columns_in(row)
        if len(columns) > best[0] and columns.keys() & {"winner", "moves", "event"}:
            best = len(columns), index
    return best


def _records(lines: list[str], delimiter: str) -> Iterator[Cells]:
    """CSV records. A stray quotation mark spoils its own line, and not the rows below it."""
    at = 0
    while at < len(lines):
        start, rest = at, (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=True)
        try:
            for cells in reader:
                at = start + reader.line_num
                yield cells
        except csv.Error:
            yield [cell.strip().strip('"') for cell in lines[at].split(delimiter)]
            at += 1


def _torn_line(lines: list[str], delimiter: str) -> str:
    """A last line that lacks its ending and some cells, where the line above it has them all."""
    if len(lines) < 2 or lines[-1].endswith("\n"):
        return ""
    above, last = (next(_records([line], delimiter)) or [""] for line in lines[-2:])
    written_by_us = above == list(COLUMNS) or any(map(kit_code_in, above))
    whole = len(last) >= len(above) and not _ends_in_part_of_a_code(last, above)
    return lines[-1] if written_by_us and not whole and any(last) else ""


def _ends_in_part_of_a_code(last: Cells, above: Cells) -> bool:
    return bool(kit_code_in(above[-1])) and last[-1] != above[-1] and above[-1].startswith(last[-1])


def kit_code_in(cell: str) -> str:
    """The cell as a kit code, or nothing if it does not look like one."""
    found = re.fullmatch(r"([B-DF-HJ-NP-TV-XZ]{3})[-–— ]?([B-DF-HJ-NP-TV-XZ]{3})", cell.upper())
    return f"{found[1]}-{found[2]}" if found else ""


def _without_half_a_letter(data: bytes) -> bytes:
    """A cut through one UTF-8 letter must not make the whole log look like Windows-1252."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and b",".join(map(str.encode, COLUMNS)) in data:
            return data[: error.start]
    return data


def _text_table(data: bytes, file: Path) -> Table:
    encoding = encoding_of(data)
    if not encoding.startswith(("utf-16", "utf-32")):
        data = _without_half_a_letter(data.rstrip(b"\0"))  # a power cut can leave zeros
        encoding = encoding_of(data)
    text = decode(data, file)
    if not text.strip():
        return Table()
    _check_length(text.count("\n") // 4, file)  # rows may span lines; this is the quick refusal
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    delimiter = max(",;\t", key=lambda mark: _find_header(_records(lines, mark))[0])
    torn = _torn_line(lines, delimiter)
    rows = list(_records(lines[:-1] if torn else lines, delimiter))
    newline = "\r\n" if b"\r" in data[:4000] else "\n"
    return replace(
        _headed(rows, file), delimiter=delimiter, encoding=encoding, newline=newline, torn=torn
    )


def _check_length(rows: int, file: Path) -> None:
    if rows > MOST_ROWS:
        cause = f"The log has more than the limit of {MOST_ROWS:,} rows."
        raise MatchboxError(cause, "Split it into several logs.", file=file)


def _headed(rows: list[Cells], file: Path) -> Table:
    named, header = _find_header(rows)
    if not named:
        raise MatchboxError(
            "No row names a 'winner' or a 'moves' column, so this does not look like a log.",
            "Put a row of titles above the games, such as: game, beads, winner.",
            file=file,
        )
    while not any(rows[-1]):
        rows.pop()
    _check_length(len(rows) - header - 1, file)
    titles, columns = [_column_name(title) for title in rows[header]], columns_in(rows[header])
    for name in columns.keys() & {"winner", "moves", "beads", "event"}:
        if titles.count(titles[columns[name]]) > 1:
            remedy = "Keep one, and put every game on a row of its own."
            raise MatchboxError(f"Two columns are '{name}'.", remedy, file=file, line=header + 1)
    return Table(rows, header, columns)


def _workbook_table(data: bytes, file: Path) -> Table:
    sheets = read_sheets(data, file)
    logs = {name: _headed(rows, file) for name, rows in sheets.items() if _find_header(rows)[0]}
    filled = {name: log for name, log in logs.items() if len(log.rows) > log.header + 1} or logs
    if len(filled) > 1:
        raise MatchboxError(
            f"More than one sheet holds a log: {', '.join(filled)}.",
            "Save each sheet as a file of its own.",
            file=file,
        )
    return next(iter(filled.values())) if filled else _headed([], file)


def parse_table(data: bytes, file: Path) -> Table:
    return _workbook_table(data, file) if is_workbook(data) else _text_table(data, file)
