"""Reads and writes the file that `table` names. It is only ever data."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from io import StringIO
from os import PathLike
from pathlib import Path

from simulator.definition.model import THENS, MoveTable
from simulator.definition.table_rows import MOST_MOVES, TITLES, TableRows
from simulator.errors import MatchboxError
from simulator.reading.cells import Cells, as_text, tidy
from simulator.reading.document import plain_word
from simulator.reading.fields import Mistake
from simulator.reading.table import MOST_TOLD, Fault, Grid, TableFile, refusal, some_of
from simulator.reading.text import read_bytes

MOST_BYTES = 100_000_000
Moves = Callable[[str, str], Iterable[tuple[object, str, str]]]
_SMALLER = "Make the game smaller."


def _too_many_moves(file: Path) -> MatchboxError:
    return MatchboxError(
        f"The table is past the limit of {MOST_MOVES:,} moves.", _SMALLER, file=file
    )


def _fit(titles: Cells) -> int:
    return len(titles) >= len(TITLES) and {*TITLES} <= {plain_word(t[:20]) for t in titles[:200]}


def _grid(file: Path) -> Grid:
    data = read_bytes(file, MOST_BYTES)
    if data.count(b"\n") > 2 * MOST_MOVES:  # some programs leave a blank line after each row
        raise _too_many_moves(file)
    if not (grids := TableFile(data, file).grids(_fit)):
        cause = f"No row has the titles {', '.join(TITLES[:-1])} and {TITLES[-1]}."
        raise MatchboxError(cause, "Put them above the moves.", file=file)
    titles = [plain_word(title[:20]) for title in grids[0].titles]
    return replace(grids[0], columns={title: (titles.index(title),) for title in TITLES})


def _filled_rows(grid: Grid) -> Iterator[tuple[int, Cells]]:
    """An empty board is the one above, with its turn, as merged cells are."""
    places, above = [place for (place,) in grid.columns.values()], ["", ""]
    for line, cells in grid.body():
        row = [tidy(cells[place]) if place < len(cells) else "" for place in places]
        if any(row[1:]) and cells != grid.titles:
            above = row[:2] if row[0] else [above[0], row[1] or above[1]]
            yield line, above + row[2:]


def read_table(file: Path) -> tuple[MoveTable, list[MatchboxError]]:
    """With warnings for all that the game does not use."""
    grid, rows, faults = _grid(file), TableRows(), list[Fault]()
    for count, (line, cells) in enumerate(_filled_rows(grid)):
        if count == MOST_MOVES:
            raise _too_many_moves(file)
        try:
            rows.add(line, *cells)
        except Mistake as mistake:
            faults.append((line, f"{mistake.cause} {mistake.remedy}"))
    if not (faults or rows.lines):
        raise MatchboxError("The table has no moves.", "Write a row for each.", file=file)
    if faults:
        raise refusal(file, faults)
    faults, untold, used = rows.faults(MOST_TOLD)
    if faults:
        raise refusal(file, faults, untold)
    warnings = []
    if unused := grid.describe_unused({*rows.lines}):
        remedy = "If that holds only notes, all is well."
        warnings.append(MatchboxError(f"Not used: {unused}.", remedy, file=file))
    if spare := [line for line, is_used in zip(rows.lines, used, strict=True) if not is_used]:
        cause = f"No game can get to {some_of('row', spare)}."
        remedy = "Check the board and the turn there against the row that should lead to them."
        warnings.append(MatchboxError(cause, remedy, file=file))
    return rows.table(used), warnings


def _played_out(file: Path, start: str, moves: Moves) -> Iterator[Cells]:
    """Every row, as the program gives it."""
    rows, waiting, met = TableRows(), deque([(start, "X")]), set[tuple[int, ...]]()
    while waiting:
        board, turn = waiting.popleft()
        where, names = f"moves({board!r}, {turn!r}) gave", set[int]()
        for given in moves(board, turn) or ():
            try:
                if not isinstance(given, tuple | list) or len(given) != 3:
                    raise Mistake("That is not three things.", "Give (move, becomes, then).")
                cells = [board, turn, *map(str, given)]
                row = rows.add(0, *cells)
                if row[2] in names:
                    raise Mistake("Another move from there has that name.", "Give each its own.")
            except Mistake as mistake:
                cause = f"{where} {str(given)[:200]}. {mistake.cause}"
                raise MatchboxError(cause, mistake.remedy, file=file) from None
            names.add(row[2])
            met.add(row[:2])
            if row[4] < 2 and row[3:] not in met:
                met.add(row[3:])
                waiting.append((cells[3], THENS[row[4]]))
            yield cells
        if not names:
            remedy = "The move that ends a game must give X wins, O wins or draw as its 'then'."
            raise MatchboxError(f"{where} no move.", remedy, file=file)


def write_table(path: str | PathLike[str], start: str, moves: Moves) -> int:
    """Writes every move that can follow from the picture `start`, and returns how many there are.

    `moves(board, turn)` gives `(move, becomes, then)` for each move from one position.
    """
    file, count = Path(path), 0
    if file.is_file() and file.stat().st_size:
        try:
            _grid(file)
        except MatchboxError:
            cause = "This file is not a table of moves, so it is left as it is."
            raise MatchboxError(cause, "Choose another name.", file=file) from None
    (writer := csv.writer(text := StringIO())).writerow(TITLES)
    for count, cells in enumerate(_played_out(file, str(start), moves), 1):
        writer.writerow(map(as_text, cells))
        if count > MOST_MOVES:
            raise _too_many_moves(file)
        if text.tell() > MOST_BYTES:
            cause = f"The table is past the limit of {MOST_BYTES // 10**6} MB."
            raise MatchboxError(cause, _SMALLER, file=file)
    staged = file.with_name(f".{file.name}.part")  # so that a full disk leaves the old table whole
    try:
        staged.write_bytes(text.getvalue().encode("utf-8-sig"))
        staged.replace(file)
    except OSError as error:
        staged.unlink(missing_ok=True)
        remedy = "Check the folder, and close the file if a spreadsheet has it open."
        raise MatchboxError(f"It cannot be written: {error.strerror}.", remedy, file=file) from None
    return count
