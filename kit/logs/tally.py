"""Reads a tally, whose rows each count the wins, draws and losses in a stretch of games."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from kit.logs.columns import named_columns
from kit.logs.groups import team_columns, team_key
from kit.logs.leftovers import is_total
from kit.logs.log_grid import MOST_ROWS
from kit.logs.notation import Notation, Unreadable, quote
from kit.logs.rows import WINNERS, Problem, Row
from kit.text.catalogue import t
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.reading.cells import Cells, joined, whole_number
from simulator.reading.table import Grid, TableFile

_STRETCH = re.compile(r"(?:([0-9]{1,9})\D+)?([0-9]{1,9})(?:[.,]0*)?$")  # 11-20, or 20
_PLURALS = {"wins": "win", "losses": "loss", "defeats": "loss", "draws": "draw", "ties": "tie"}


def _sides(titles: Cells, notation: Notation) -> dict[str, tuple[int, ...]]:
    """The columns whose titles name a winner."""
    found: dict[str, tuple[int, ...]] = {}
    for place, title in enumerate(titles[:200]):
        word = _PLURALS.get(title.strip().lower(), title[:80])
        if notation.names_a_side(word):
            found[WINNERS[notation.result(word)]] = (place,)
    return found


def tally_grids(table: TableFile, notation: Notation) -> list[Grid]:
    def fit(titles: Cells) -> int:
        sides = _sides(titles, notation)
        return len(sides) if sides.keys() >= {"machine", "human"} else 0

    grids = []
    for grid in (grid for grid in table.grids(fit) if not grid.hidden):
        columns = _sides(grid.titles, notation)
        columns["game"] = named_columns(grid.titles).get("game", ())[:1]
        grids.append(replace(grid, columns=columns))
    used = {grid.sheet for grid in grids}
    return [
        replace(grid, other_sheets=tuple(name for name in grid.other_sheets if name not in used))
        for grid in grids
    ]


def _count(text: str) -> int:
    if (number := whole_number(text)) is not None:
        return number
    if re.fullmatch(r"[|/ilx✓✔ ]*", text, re.I):
        return len(text.replace(" ", ""))
    raise Unreadable(t("problem.tally-count", typed=quote(text)))


class TallyReader:
    """Its games as a log's rows. Within a stretch the losses come last, so none seems early."""

    def __init__(self, grid: Grid, file: Path, can_draw: bool) -> None:
        self.rows: list[Row] = []
        self.problems: list[Problem] = []
        self._grid, self._file, self._can_draw = grid, file, can_draw
        self._so_far: dict[str, Counter[Result]] = {}  # by team
        self._last: dict[str, int] = {}  # each team's last game number
        team, places = "", team_columns(grid.titles)[:1]
        for line, cells in grid.body():
            team = team_key(joined(cells, places)) or team
            try:
                if not any(is_total(cell.strip()) for cell in cells):
                    self.rows += self._games(line, team)
            except Unreadable as error:
                self.problems.append(Problem(line, f"{error} " + t("problem.left-out")))

    def _games(self, line: int, team: str) -> Iterator[Row]:
        counts = Counter({r: _count(self._grid.text(line, WINNERS[r])) for r in Result})
        so_far, before = self._so_far.setdefault(team, Counter()), self._last.get(team, 0)
        stretch = _STRETCH.search(self._grid.text(line, "game"))
        last = int(stretch[2]) if stretch else 0
        if so_far and counts.total() == last > so_far.total() and counts >= so_far:
            counts -= so_far  # running totals
        elif counts.total() and stretch and stretch[1]:
            before = int(stretch[1]) - 1
            missing = last - before - counts.total()
            if missing > 0 and self._can_draw and "draw" not in self._grid.columns:
                counts[Result.DRAW] = missing
            elif missing:
                cause = t("problem.tally-sum", counted=counts.total(), games=last - before)
                self.problems.append(Problem(line, cause))
        if len(self.rows) + counts.total() > MOST_ROWS:
            cause = f"The tally counts more than the limit of {MOST_ROWS:,} games."
            raise MatchboxError(cause, "Check this row's numbers.", file=self._file, line=line)
        so_far += counts
        self._last[team] = before + counts.total()
        for number, result in enumerate(sorted(counts.elements()), before + 1):
            yield Row(str(number), WINNERS[result], line=line, tallied=True)
