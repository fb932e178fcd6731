"""The workbook in which a teacher types up a lesson, for `compare` to read."""

import io
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import numpy as np

from kit.files import csv_bytes
from kit.logs.vocabulary import printed
from kit.text.catalogue import t
from kit.text.names import colour_name, kit_name
from simulator.history.record import Record
from simulator.machine.cases import cases_of
from simulator.machine.machine import Machine
from simulator.machine.sharing import CheckList

CALLS = "calls-so-far.csv"
_FEWEST_ROWS = 30
_LONGEST_NAME = 31
_TITLES_AT = 6  # the row of the columns' titles, from 0


class _Book:
    def __init__(self, machine: Machine, data: io.BytesIO) -> None:
        from xlsxwriter import Workbook

        self.machine, self.book = machine, Workbook(data, {"in_memory": True})
        self.book.set_properties({"title": kit_name(machine), "created": datetime(2000, 1, 1)})
        style = self.book.add_format
        self.bold, self.wrapped = style({"bold": True}), style({"text_wrap": True, "valign": "top"})
        self.open = style({"bg_color": "#FFF6D5", "border": 1, "border_color": "#BBBBBB"})

    def free_name(self, name: str) -> str:
        """As near as Excel allows: a translation may be too long, or have a slash."""
        name = " ".join(re.sub(r"[][:*?/\\']", " ", name).split())[:_LONGEST_NAME].strip()
        taken = {sheet.name.lower() for sheet in self.book.worksheets()}
        if name and name.lower() not in taken:
            return name
        return f"{name[: _LONGEST_NAME - 6]} ({len(taken) + 1})".strip()

    def sheet(self, name: str, how: str, titles: Sequence[str]) -> Any:
        sheet = self.book.add_worksheet(self.free_name(name))
        sheet.set_column(0, max(3, len(titles)), 17)
        sheet.write_string(0, 0, kit_name(self.machine), self.bold)
        sheet.merge_range(1, 0, 1, 2, "", self.wrapped)
        sheet.write_string(1, 0, how, self.wrapped)
        sheet.set_row(1, 80)
        sheet.write_row(2, 0, [t("workbook.code"), self.machine.code])
        sheet.write_row(_TITLES_AT, 0, titles, self.bold)
        sheet.freeze_panes(_TITLES_AT + 1, 0)
        return sheet

    def choices(self, sheet: Any, column: int, rows: range, source: object) -> None:
        """The list only helps: what is typed past it is still read."""
        for row in rows:
            sheet.write_blank(row, column, None, self.open)
        rule = {"validate": "list", "source": source, "show_error": False}
        sheet.data_validation(rows[0], column, rows[-1], column, rule)

    def calls(self, groups: int, rounds: int) -> None:
        machine, first = self.machine, _TITLES_AT + 1
        sheet = self.sheet(
            t("workbook.calls"),
            t("workbook.how.calls"),
            [printed("read.call"), printed("read.colour"), printed("read.round")],
        )
        sheet.write_row(3, 0, [printed("read.groups"), groups])
        sheet.write_string(4, 0, printed("read.rounds"))
        listed = np.flatnonzero(CheckList(machine).listed).tolist()
        for row, slot in enumerate(listed, first):
            sheet.write_string(row, 0, machine.bead_name(slot))
            sheet.write_string(row, 1, colour_name(machine.colour_of(slot)))
        numbers = list(range(1, min(rounds, 80) + 1))  # a list may have 255 characters
        self.choices(sheet, 1, range(4, 5), numbers)
        self.choices(sheet, 2, range(first, first + max(1, len(listed))), numbers)

    def games(self, groups: int, games: int) -> None:
        machine, cases = self.machine, cases_of(self.machine)
        rows, draws = range(_TITLES_AT + 1, _TITLES_AT + 1 + games), range(1, cases.most_draws + 1)
        titles = [printed("read.game"), printed("read.winner")]
        titles += [f"{printed('read.beads')} ({draw})" for draw in draws]
        winners = [printed(f"read.outcome.{result.word}") for result in sorted(cases.results)]
        names = (t("workbook.group", group=group) for group in range(1, groups + 1))
        sheets = [self.sheet(name, t("workbook.how.games"), titles) for name in names]
        lists = self.book.add_worksheet(self.free_name(t("workbook.beads")))
        beads = f"='{lists.name}'!$A$1:$A${len(machine.start)}"
        for sheet in sheets:
            sheet.write_column(rows[0], 0, range(1, games + 1))
            self.choices(sheet, 1, rows, winners)
            for draw in draws:
                self.choices(sheet, 1 + draw, rows, beads)
        for slot in range(len(machine.start)):
            lists.write_string(slot, 0, machine.bead_name(slot))
        lists.hide()


def calls_csv(record: Record) -> bytes:
    """A class's rounds as the teacher's page downloads them, so that it can carry on from them."""
    machine = record.machine
    rows: list[list[object]] = [
        [machine.code, ""],
        ["groups", len(record.groups)],
        ["round", "call"],
    ]
    for number, played in enumerate(record.games, 1):
        calls = [machine.bead_name(change.slot) for change in played.changes]
        rows += [[number, call] for call in calls or [""]]
    return csv_bytes(rows)


def lesson_workbook(machine: Machine, groups: int, games: int) -> bytes:
    """It asks a class that shares its learning for its calls, and any other for its games."""
    book = _Book(machine, data := io.BytesIO())
    (book.calls if machine.recipe.shared else book.games)(groups, max(_FEWEST_ROWS, 2 * games))
    book.book.close()
    return data.getvalue()
