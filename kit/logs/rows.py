"""A log's rows by column name, in the order of play, and the rows that record a game."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from kit.logs.table import Table, columns_in
from simulator.machine.beads import Kit
from simulator.machine.machine import Box
from simulator.machine.round import Round

WINNERS = ("machine", "draw", "human")  # by the machine's Result
_BLANKS = {"-", "–", "—", "n/a", "#n/a", "na", "none", "null", "nan"}
_LIST_ITEMS = re.compile(r"(\s*+(\d++\s*+#?\w++|[a-z]\d+[-x]?([a-z]\d+)?|resigns?)\b)*+\s*", re.I)
_SPREADSHEET_VALUE = re.compile(
    r"[\W\d_]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)


class Row(NamedTuple):
    game: str = ""
    winner: str = ""
    moves: str = ""
    beads: str = ""
    event: str = ""
    player: str = ""
    time: str = ""
    kit: str = ""
    source: str = ""
    line: int = 0  # its number in a spreadsheet

    @property
    def number(self) -> int | None:
        found = re.fullmatch(r"(?:game|#)?\s*([0-9]{1,9})(?:[.,]0*)?", self.game, re.I)
        return int(found[1]) if found else None

    @property
    def is_blank(self) -> bool:
        return not (self.winner or self.moves or self.beads or self.event)

    @property
    def is_game(self) -> bool:
        return self.event.lower() in ("", "game")

    def cells(self) -> dict[str, str]:
        """By column, with an apostrophe before a name that a spreadsheet would not leave alone."""
        guard = "'" if _SPREADSHEET_VALUE.match(self.player) else ""
        return {**self._asdict(), "player": guard + self.player, "line": ""}


class Problem(NamedTuple):
    """What is wrong with a row, and what was done about it."""

    row: int
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}: {self.cause}"


def _tidy(cell: str) -> str:
    cell = cell.strip().strip("\u200b").removeprefix("'")
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def rows_of(table: Table) -> Iterator[Row]:
    width, columns = len(table.rows[table.header]), table.columns
    places = [columns.get(name, -1) for name in Row._fields[:-1]]
    ends_in_list = width - 1 in (columns.get("beads"), columns.get("moves"))
    key = next(columns[name] for name in ("winner", "moves", "event") if name in columns)
    title = table.rows[table.header][key].strip().lower()
    for line, cells in enumerate(table.rows[table.header + 1 :], table.header + 2):
        if ends_in_list and len(cells) > width and _LIST_ITEMS.fullmatch(" ".join(cells[width:])):
            cells = [*cells[: width - 1], " ".join(cells[width - 1 :])]  # `1R, 7K` without quotes
        if "".join(cells[key : key + 1]).strip().lower() == title and columns_in(cells) == columns:
            continue  # the header again, at the top of another page
        texts = [_tidy(cells[place]) if 0 <= place < len(cells) else "" for place in places]
        texts[1:5] = ["" if text.lower() in _BLANKS else text for text in texts[1:5]]
        yield Row._make([*texts, line])


def in_order(rows: Iterable[Row]) -> tuple[list[Row], list[Problem], list[str]]:
    """The filled rows in the order of play, with problems and notes about that order."""
    numbered = [row for row in rows if not row.is_blank or row.number is not None]
    while numbered and numbered[-1].is_blank:
        numbered.pop()  # a sheet that was numbered in advance
    problems = [
        Problem(row.line, f"Game {row.number} has no winner and no moves. The row is left out.")
        for row in numbered
        if row.is_blank
    ]
    filled = [row for row in numbered if not row.is_blank]
    games = [(row.number, row) for row in numbered if row.is_game]
    numbers = [number for number, _ in games if number is not None]
    if len(numbers) == len(games) and numbers != sorted(numbers) and _is_a_run(numbers):
        note = "The rows are not in the order of their game numbers. They are replayed by number."
        return _by_number(filled), problems, [note]
    return filled, problems + list(_out_of_step(games)), []


def _is_a_run(numbers: list[int]) -> bool:
    return max(Counter(numbers).values()) == 1 and max(numbers) - min(numbers) == len(numbers) - 1


def _by_number(rows: list[Row]) -> list[Row]:
    """A recount or a reset stays before the game that follows it."""
    keyed, number = [], float("inf")
    for row in reversed(rows):
        number = row.number or 0 if row.is_game else number
        keyed.append((number, row.line, row))
    return [row for _, _, row in sorted(keyed)]


def _out_of_step(games: list[tuple[int | None, Row]]) -> Iterator[Problem]:
    before = None
    for number, row in games:
        if number is not None and before is not None and number != before + 1:
            doubt = "Is a game missing?" if number > before else "Is a game here twice?"
            cause = f"Game {number} follows game {before}. {doubt} The rows count as they stand."
            yield Problem(row.line, cause)
        before = number if number is not None else None if before is None else before + 1


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def game_row(played: Round) -> Row:
    assert played.result is not None
    beads = " ".join(map(played.machine.bead_name, played.drawn))
    return Row(winner=WINNERS[played.result], moves=" ".join(played.move_names()), beads=beads)


def set_row(kit: Kit, boxes: Iterable[Box]) -> Row:
    """Records the whole contents of these boxes."""
    slots = (slot for box in boxes for slot in box.slots)
    beads = " ".join(f"{kit.machine.bead_name(slot)}={kit.contents[slot]}" for slot in slots)
    return Row(event="set", beads=beads)
