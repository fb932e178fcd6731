"""A second copy of the rows that were saved in a log, by which their loss is noticed."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from operator import attrgetter
from pathlib import Path

from kit.files import write_file
from kit.logs.columns import COLUMNS
from kit.logs.rows import Row
from kit.text.catalogue import t
from simulator.errors import MatchboxError


class Journal:
    """Use it under the log's lock. The log is what counts, so a fault here stops nothing."""

    def __init__(self, log: Path) -> None:
        real = Path(os.path.realpath(log))
        self.path = real.with_name(f".{real.name}.journal")

    def rows(self) -> list[Row]:
        rows = []
        with suppress(OSError):
            for line in self.path.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # a line that a crash cut short
                    rows.append(Row(*json.loads(line)))
        return rows

    def add(self, rows: Sequence[Row]) -> None:
        if rows:
            with suppress(OSError), self.path.open("ab") as file:
                file.write(_lines(rows))

    def forget(self, rows: Sequence[Row]) -> None:
        """Of equal rows, the latest."""
        if rows and self.path.exists():
            with suppress(MatchboxError):
                write_file(self.path, _lines(_without(self.rows()[::-1], rows)[::-1]))

    def lost(self, log: Sequence[Row], next_number: int) -> tuple[list[Row], list[Row]]:
        """Rows that were changed or removed, and those that would carry on from the log's end."""
        saved = self.rows()
        lost = _without(saved, log)
        numbers, gone = {row.number for row in log if row.is_game}, {*map(id, lost)}
        tail = takewhile(lambda row: id(row) in gone, reversed(saved))
        tail = takewhile(lambda row: row.number is None or row.number not in numbers, tail)
        vanished = [*tail][::-1]
        if next((row.number for row in vanished if row.is_game), next_number) != next_number:
            vanished = []
        return lost[: len(lost) - len(vanished)], vanished


def vanished_words(rows: Sequence[Row]) -> str:
    games = {row.number for row in rows if row.is_game and row.number}
    if games:
        return t("note.vanished", games=games, count=len(games))
    return t("note.vanished.recounts", count=len(rows))


def _lines(rows: Iterable[Row]) -> bytes:
    return "".join(f"\n{json.dumps(row[: len(COLUMNS)])}" for row in rows).encode()


def _without(rows: Iterable[Row], others: Iterable[Row]) -> list[Row]:
    """Compares rows by what a spreadsheet leaves alone when it saves them."""
    played = attrgetter("game", "winner", "moves", "beads", "event")
    left, kept = Counter(map(played, others)), []
    for row in rows:
        left[played(row)] -= 1
        if left[played(row)] < 0:
            kept.append(row)
    return kept
