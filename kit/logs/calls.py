"""Reads a teacher's list of calls: which moves a class gave up, and in which round."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from kit.logs.groups import team_key
from kit.logs.leftovers import remarks
from kit.logs.notation import Notation, Unreadable, kit_code_in, quote
from kit.logs.rows import Problem
from kit.logs.vocabulary import pattern, words
from kit.text.catalogue import t
from kit.text.names import kit_name
from simulator.errors import MatchboxError
from simulator.history.shared import MOST_ROUNDS
from simulator.machine.boxes import Slot
from simulator.reading.cells import Cells, joined, tidy, whole_number
from simulator.reading.table import Grid, TableFile

MOST_GROUPS = 40
_FIGURES = ("groups", "rounds")
_COLUMNS = ("round", "call", "group", "colour", "humans-won")


class Called(NamedTuple):
    round: int
    line: int
    slot: Slot


def titled(name: str, titles: Cells) -> tuple[int, ...]:
    """The places of the cells that say `read.NAME`."""
    title = rf"\W*{pattern(f'read.{name}')}\W*(no|nr|number|\d+)?\W*(\(.*\))?"
    return tuple(p for p, cell in enumerate(titles[:200]) if re.fullmatch(title, tidy(cell), re.I))


def check_groups(groups: int, file: Path, line: int | None = None) -> None:
    if groups > MOST_GROUPS:
        cause = f"This class has {groups:,} groups, which is more than the limit of {MOST_GROUPS}."
        raise MatchboxError(cause, "Check the groups' names and numbers.", file=file, line=line)


def _count(text: str, most: int) -> int:
    count = whole_number(re.sub(f"^{pattern('read.round')}", "", text, flags=re.I))
    if not count or count > most:
        raise Unreadable(t("problem.count", typed=quote(text), most=most))
    return count


def call_grids(table: TableFile) -> list[Grid]:
    """The sheets that have columns for the round and the call."""
    return table.grids(lambda titles: int(bool(titled("call", titles) and titled("round", titles))))


def find_calls(table: TableFile, notation: Notation) -> "CallList | None":
    grids = call_grids(table)
    return CallList(grids[0], table.path, notation) if grids else None


class CallList:
    def __init__(self, grid: Grid, file: Path, notation: Notation) -> None:
        self._file, self._notation = file, notation
        self.problems: list[Problem] = []
        self.notes: list[str] = []
        self.codes: set[str] = set()  # of kits, wherever they stand in it
        self.lost: set[int] = set()  # the rounds in which a human won
        self._figures: dict[str, int] = {}
        self._headings = set(self._read_headings(grid))  # cells, by line and place
        self._grid = grid = self._with_columns(grid)
        heading_lines = {line for line, _ in self._headings}
        lines = [
            line
            for line, cells in grid.body()
            if line not in heading_lines
            and cells != grid.titles
            and (grid.text(line, "round") or notation.clear_beads(grid.text(line, "call")))
        ]
        self.rounds = self._figures.get("rounds", 0)
        self.calls = sorted(self._calls(lines))  # in the order of the rounds
        if (said := self._figures.get("rounds", self.rounds)) < self.rounds:
            self.notes.append(t("note.more-rounds", said=said, rounds=self.rounds))
        self.groups = self._figures.get("groups") or self._guessed_groups(lines)
        self.remarks = list(remarks(grid, grid.unused({*lines}, self._headings), "calls"))

    def _read_headings(self, grid: Grid) -> Iterator[tuple[int, int]]:
        """The numbers of groups and of rounds, and what our own form says about itself."""
        ours = {kit_name(self._notation.machine), t("workbook.how.calls"), t("workbook.code")}
        for line, cells in enumerate(grid.rows, 1):
            filled = [place for place, cell in enumerate(cells) if cell.strip()]
            for place in filled:
                if code := kit_code_in(cells[place].strip()):
                    self.codes.add(code)
                if len(filled) <= 2 and (code or cells[place] in ours):
                    yield line, place
            for name in _FIGURES if line != grid.header + 1 else ():
                for place in titled(name, cells):
                    yield line, place
                    if (value := dict(pairwise(filled)).get(place)) is not None:
                        self._read_figure(name, tidy(cells[value]), line)
                        yield line, value

    def _read_figure(self, name: str, typed: str, line: int) -> None:
        if name == "groups" and team_key(typed).isdecimal():
            check_groups(int(team_key(typed)), self._file, line)
        try:
            self._figures[name] = _count(typed, MOST_GROUPS if name == "groups" else MOST_ROUNDS)
        except Unreadable as error:
            self.problems.append(Problem(line, f"{error} " + t("problem.left-out")))

    def _with_columns(self, grid: Grid) -> Grid:
        """A row's further calls may stand to the right, in columns without titles."""
        columns = {name: titled(name, grid.titles) for name in _COLUMNS}
        right = range(columns["call"][-1] + 1, max(map(len, grid.rows)))
        for place in takewhile(lambda place: not joined(grid.titles, [place]), right):
            if any(self._notation.looks_like_beads(joined(c, [place])) for _, c in grid.body()):
                columns["call"] += (place,)
        return replace(grid, columns=columns)

    def _calls(self, lines: list[int]) -> Iterator[Called]:
        """A list that begins each row with the round may leave it out where it stays the same.

        Our form begins with every possible call, so there a call without a round was never made.
        """
        columns, above = self._grid.columns, 0
        by_round = columns["round"] < columns["call"]
        is_form = not by_round and bool(columns["colour"] or self.codes)
        for line in lines:
            try:
                if when := self._grid.text(line, "round").strip('"″〃'):
                    above = 0  # so that the rows below an unreadable round take no other
                    above = _count(when, MOST_ROUNDS)
                    self.rounds = max(self.rounds, above)
                elif is_form:
                    continue
                elif not (by_round and above):
                    raise Unreadable(t("problem.no-round"))
            except Unreadable as error:
                self.problems.append(Problem(line, f"{error} " + t("problem.left-out")))
                continue
            self._read_wins(above, line)
            yield from (Called(above, line, slot) for slot in self._beads(line))

    def _read_wins(self, round_number: int, line: int) -> None:
        typed = self._grid.text(line, "humans-won")
        try:
            if typed and whole_number(typed) != 0 and _count(typed, MOST_GROUPS):
                self.lost.add(round_number)
        except Unreadable as error:
            self.problems.append(Problem(line, str(error)))

    def _beads(self, line: int) -> list[Slot]:
        """All that can be read."""
        cells = (joined(self._grid.rows[line - 1], [p]) for p in self._grid.columns["call"])
        text = " ".join(cell for cell in cells if cell.lower() not in words("read.pass")).strip()
        try:
            return self._notation.bead_list(text)
        except Unreadable as error:
            clear = self._notation.clear_beads(text)
            names = " ".join(map(self._notation.machine.bead_name, clear))
            done = t("problem.used.calls", beads=names) if clear else t("problem.left-out")
            self.problems.append(Problem(line, f"{error} {done}"))
            return clear

    def _guessed_groups(self, lines: list[int]) -> int:
        callers = {team_key(self._grid.text(line, "group")) for line in lines} - {""}
        groups = max([len(callers), *(int(name) for name in callers if name.isdecimal())])
        groups = groups if groups <= MOST_GROUPS else len(callers)  # such numbers are names
        if not groups:
            cause = "This list of calls does not say how many groups played."
            raise MatchboxError(cause, "Add a row at the top such as: Groups, 7.", file=self._file)
        check_groups(groups, self._file)
        self.notes.append(t("note.groups-guessed", groups=groups))
        return groups
