"""From a log's cells to its rows in the order of play, for each file, tab or team."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from kit.logs.calls import titled
from kit.logs.groups import Teams, teams_in
from kit.logs.leftovers import reading_notes, remarks, tally_rows, unused_in_log
from kit.logs.notation import Notation, kit_code_in, quote
from kit.logs.order import in_play_order
from kit.logs.rows import Problem, Row
from kit.logs.store import Store
from kit.logs.tally import TallyReader
from kit.text.catalogue import t, variant
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine
from simulator.reading.table import Grid


@dataclass
class Part:
    """A run of games at one set of boxes, with what is to be said about its file."""

    path: Path
    rows: list[Row]
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # choices that change what the log says
    remarks: list[str] = field(default_factory=list)  # on what the file holds besides games
    tab: str = ""  # where its workbook has several
    team: str = ""  # where its sheet has several, each with its own boxes

    @property
    def numbers(self) -> range:
        """Of its games. It is empty unless the first and the last have one."""
        games = [row for row in self.rows if row.is_game]
        first, last = (games[0].number, games[-1].number) if games else (None, None)
        return range(0) if first is None or last is None else range(first, last + 1)


def check_codes(machine: Machine, codes: Collection[str], path: Path) -> list[str]:
    """Refuses another kit's log. Returns a note if it has a code that this kit had before."""
    if codes and not any(map(machine.has_had, codes)):
        raise other_kit(machine, codes, path)
    earlier = (code for code in codes if code != machine.code and machine.has_had(code))
    return [t("note.earlier-code", earlier=code, code=machine.code) for code in earlier]


def other_kit(machine: Machine, codes: Iterable[str], path: Path) -> MatchboxError:
    return MatchboxError(
        f"This log is from kit {' and '.join(codes)}, but {machine.name} is kit {machine.code}.",
        "Use the kit whose sheets carry the log's code, or another log.",
        file=path,
    )


def log_parts(machine: Machine, store: Store, by_team: bool) -> list[Part]:
    """Of the grid that the store holds. Unless `by_team`, there is just one."""
    grid = as_found = store.grid
    path = store.path
    if rounds := titled("round", grid.titles) if machine.recipe.shared else ():
        store.grid = grid = replace(grid, columns={**grid.columns, "game": rounds[:1]})
    every = store.rows()
    own = [row for row in every if row.line <= len(grid.rows)]
    teams = teams_in(grid, own)
    apart = teams if by_team and not store.waiting else None
    if apart and not (apart.have_own_kits or machine.recipe.shared):
        apart = None
    notation, parts, tallies = Notation(machine, {row.winner for row in every}), [], set[int]()
    for name, rows in apart.rows.items() if apart else [("", every)]:
        tallies |= tally_rows(rows if apart else own, grid, notation)
        games = [row for row in rows if row.line not in tallies]
        if apart and not (apart.have_own_kits or rounds):
            games = _counted_afresh(games)
        parts.append(Part(path, *in_play_order(games), team=apart.shown(name) if apart else ""))
    if apart:
        grid = replace(grid, columns={**grid.columns, "team": (apart.place,)})
    cells = {row.kit for row in every}
    codes = {machine.code if machine.code in cell.upper() else kit_code_in(cell) for cell in cells}
    first, named = parts[0], {problem.row for part in parts for problem in part.problems}
    first.notes += [
        *check_codes(machine, sorted(codes - {""}), path),
        *reading_notes(as_found, tallies),
    ]
    first.remarks += remarks(grid, unused_in_log(grid, own, named | tallies))
    if store.grid.torn:
        first.problems.append(Problem(len(grid.rows) + 1, t("problem.torn")))
    if store.waiting:
        waiting = t("note.waiting", count=len(store.waiting), file=store.waiting_path.name)
        first.notes.append(store.with_lock_advice(waiting))
    if teams:
        _say_how_teams_are_read(first, teams, bool(apart), machine.recipe.shared)
    return parts


def _counted_afresh(rows: list[Row]) -> list[Row]:
    """For a group whose numbers count the whole class's games: its first game is round 1."""
    if all(row.number for row in rows):
        rows = sorted(rows, key=lambda row: row.number or 0)
    return [row._replace(game="") for row in rows]


def _say_how_teams_are_read(part: Part, teams: Teams, apart: bool, shared: bool) -> None:
    facts = {"title": quote(teams.title), "count": len(teams.rows)}
    if not apart and teams.have_own_kits:
        part.notes.append(t("note.teams-joined", **facts))
    elif not apart:
        part.remarks.append(t("note.teams-share", **facts))
    elif not shared:
        part.notes.insert(0, t("note.teams-apart", **facts))


def tally_parts(machine: Machine, grid: Grid, path: Path, by_team: bool) -> list[Part]:
    tally = TallyReader(grid, path, machine.graph.can_be_drawn)
    parts = [Part(path, tally.rows)]
    if by_team and (teams := teams_in(grid, tally.rows)):
        grid = replace(grid, columns={**grid.columns, "team": (teams.place,)})
        parts = [Part(path, rows, team=teams.shown(name)) for name, rows in teams.rows.items()]
    used = {row.line for row in tally.rows} | {problem.row for problem in tally.problems}
    drawn = machine.graph.can_be_drawn and "draw" not in grid.columns
    parts[0].notes.append(t(variant("note.is-tally", drawn and "draws")))
    parts[0].problems += tally.problems
    parts[0].remarks += remarks(grid, grid.unused(used))
    return parts


def runs_of(parts: Sequence[Part]) -> list[list[Part]]:
    """Each kit's parts, in the order of play. One whose numbers run on from another's joins it."""
    runs: list[list[Part]] = []
    for part in sorted(parts, key=lambda part: part.numbers.start):
        start = part.numbers.start
        earlier = [run for run in runs if run[-1].numbers and 1 < run[-1].numbers.stop <= start]
        exact = [run for run in earlier if run[-1].numbers.stop == start]
        same_team = [run for run in earlier if part.team and run[-1].team == part.team]
        # After a gap in the numbers, it must have no other kit to belong to.
        fitting = same_team or exact or (earlier if len(runs) == 1 else [])
        if len(fitting) == 1:
            fitting[0].append(part)
        else:
            runs.append([part])
    places = {id(part): place for place, part in enumerate(parts)}
    return sorted(runs, key=lambda run: min(places[id(part)] for part in run))


def numbers_run_on(run: Sequence[Part]) -> bool:
    pairs = pairwise(part.numbers for part in run)
    return all(one and other and one.stop <= other.start for one, other in pairs)
