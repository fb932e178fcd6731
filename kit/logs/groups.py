"""Tells whether one file holds several kits' games, or teams that took turns at one kit."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kit.logs.rows import Row
from kit.logs.vocabulary import pattern
from simulator.definition.model import Result
from simulator.reading.cells import Cells, joined, tidy, whole_number
from simulator.reading.table import Grid


class Teams(NamedTuple):
    title: str  # of their column
    place: int
    rows: dict[str, list[Row]]  # by each team's name

    @property
    def have_own_kits(self) -> bool:
        """Whether game numbers start again for each team, as each one's tally does."""
        numbers = [
            {row.number for row in rows if row.is_game} - {None} for rows in self.rows.values()
        ]
        total = sum(map(len, numbers))
        repeated = total - len(set().union(*numbers))
        return repeated > 0 and 2 * repeated >= total - max(map(len, numbers))

    def shown(self, name: str) -> str:
        return f"{self.title} {team_key(name)}" if team_key(name).isdecimal() else name


def team_key(name: str) -> str:
    """The same for all the ways of writing one team: 1, 1.0, #1 and Group 1."""
    name = " ".join(name.casefold().split())
    bare = re.sub(rf"^{pattern('read.group')}(\b|(?=\d))\W*((no|nr)\b\W*)?", "", name) or name
    number = whole_number(bare.removeprefix("#"))
    return bare if number is None else str(number)


def team_columns(titles: Cells) -> list[int]:
    title = rf"{pattern('read.group')}s?\W*(no|nr|number|name)?\W*"
    return [place for place, cell in enumerate(titles) if re.fullmatch(title, tidy(cell), re.I)]


def teams_in(grid: Grid, rows: Iterable[Row]) -> Teams | None:
    """None without two of them. An empty cell belongs to the team above, as merged cells do.

    Rows of no team, such as a tally's, go with the first.
    """
    rows = list(rows)
    for place in team_columns(grid.titles):
        found: dict[str, list[Row]] = {}
        names, name = dict[str, str](), ""
        for row in rows:
            if typed := joined(grid.rows[row.line - 1], [place]):
                name = names.setdefault(team_key(typed), typed)
            found.setdefault(name, []).append(row)
        played = {name: own for name, own in found.items() if name and _has_played(own)}
        if len(played) > 1:
            strays = [row for name, own in found.items() if name not in played for row in own]
            first = next(iter(played))
            played[first] = sorted(played[first] + strays, key=lambda row: row.line)
            return Teams(tidy(grid.titles[place]), place, played)
    return None


def _has_played(rows: list[Row]) -> bool:
    filled = [row for row in rows if not row.is_blank]
    more_than_totals = len(filled) > len(Result)
    return more_than_totals or any(row.moves or row.beads or row.number for row in filled)
