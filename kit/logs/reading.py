"""Whole logs: reading one into a replay or a kit, and writing a new one."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from kit.logs.grid import MOST_BYTES, MOST_ROWS, Grid
from kit.logs.groups import grid_for, teams_in
from kit.logs.leftovers import reading_notes, remarks, tally_rows
from kit.logs.log_replay import LogReplay
from kit.logs.notation import Notation, quote
from kit.logs.order import in_play_order
from kit.logs.rows import Problem, Row, game_row, rows_of, set_row
from kit.logs.store import Store, as_log
from kit.logs.workbook import is_workbook, workbook_logs
from kit.text.catalogue import t
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.game.referee import DRAWN
from simulator.history.gaps import LONGEST_FILLED, MOST_GAPS, Clue, Filling, fill_gaps
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.reading.text import read_bytes

if TYPE_CHECKING:
    from simulator.forecast.simulated_kit import SimulatedKit

_MOST_WARNINGS = 10


def other_kit(replay: LogReplay, path: Path) -> MatchboxError:
    machine = replay.machine
    return MatchboxError(
        f"This log is from kit {' and '.join(replay.other_kits)}, but {machine.name} is kit "
        f"{machine.code}.",
        "Name the game whose sheets carry the log's code, or use another log.",
        file=path,
    )


def replay_store(
    machine: Machine, store: Store, progress: Callable[[float], None] = lambda share: None
) -> LogReplay:
    """As one kit's games, whatever teams it names."""
    replay = _replay_grid(machine, store.grid, store.rows(), store.path, progress)
    if store.waiting:
        waiting = t("note.waiting", count=len(store.waiting), file=store.waiting_path.name)
        replay.notes.append(store.with_lock_advice(waiting))
    if teams := teams_in(store.grid):
        facts = {"title": quote(teams.title), "count": len(teams.rows)}
        if teams.have_own_kits:
            replay.notes.append(t("note.teams-joined", **facts))
        else:
            replay.remarks.append(t("note.teams-share", **facts))
    return replay


def _replay_rows(machine: Machine, rows: list[Row], progress: Callable[[float], None]) -> LogReplay:
    """A log with a few gaps is replayed again, with the likeliest beads in them."""

    def played(filling: Filling | None = None) -> LogReplay:
        replay = LogReplay(machine, rows, filling)
        for count, row in enumerate(rows):
            if count % 2000 == 0:
                progress(count / len(rows))
            replay.apply(row)
        return replay

    first = played()
    blank = sum(isinstance(clue, Clue) and clue.drawn is None for clue in first.clues)
    few = 0 < blank <= min(first.gaps, MOST_GAPS, len(first.games) / 3)
    if not (
        few and len(first.games) <= LONGEST_FILLED and (filling := fill_gaps(machine, first.clues))
    ):
        return first
    replay = played(filling)
    replay.unsure |= filling.unsure
    for key, boxes in (("note.unsure", filling.unsure), ("note.inexact", filling.inexact)):
        replay.notes += [t(key, numbers=sorted(box + 1 for box in boxes), count=len(boxes))] * bool(
            boxes
        )
    return replay


def _replay_grid(
    machine: Machine, grid: Grid, every: list[Row], path: Path, progress: Callable[[float], None]
) -> LogReplay:
    own = [row for row in every if row.line <= len(grid.rows)]
    tallies = tally_rows(own, grid, Notation(machine, {row.winner for row in every}))
    rows, problems, notes = in_play_order([row for row in every if row.line not in tallies])
    notes += reading_notes(grid, tallies)
    replay = _replay_rows(machine, rows, progress)
    replay.remarks += remarks(grid, own, {*tallies, *(problem.row for problem in problems)})
    if replay.other_kits and not any(machine.code in row.kit.upper() for row in rows):
        raise other_kit(replay, path)
    if grid.torn:
        problems.append(Problem(len(grid.rows) + 1, t("problem.torn")))
    if replay.score[Result.DRAW] and not (machine.graph.winner == DRAWN).any():
        notes.append(t("note.draws"))
    if machine.recipe.shared and replay.games and "simulated" not in replay.sources:
        replay.remarks.append(t("note.shared"))
    replay.problems = sorted(replay.problems + problems, key=lambda problem: problem.row)
    replay.notes += notes
    return replay


def _loaded(machine: Machine, path: Path) -> Store:
    if not path.exists():
        raise MatchboxError("There is no such log.", "Check the file's name.", file=path)
    store = Store(path, machine)
    store.load()
    return store


def read_log(
    machine: Machine, path: Path, progress: Callable[[float], None] = lambda share: None
) -> LogReplay:
    return replay_store(machine, _loaded(machine, path), progress)


def read_kits(
    machine: Machine, path: Path, progress: Callable[[float], None] = lambda share: None
) -> dict[str, LogReplay]:
    """Each kit in a file, by its team's or its tab's name. A file with one kit has no name."""
    grids: dict[str, Grid] = {}
    note = ""
    if path.is_file() and is_workbook(data := read_bytes(path, MOST_BYTES)):
        grids, note = workbook_logs(data, path, Notation(machine)), t("note.tabs")
    if len(grids) < 2:
        store = _loaded(machine, path)
        teams = teams_in(store.grid)
        if not (teams and teams.have_own_kits) or store.waiting or machine.recipe.shared:
            return {"": replay_store(machine, store, progress)}
        grids = {
            f"{teams.title} {name}" if name.isdecimal() else name: grid_for(store.grid, teams, name)
            for name in teams.rows
        }
        note = t("note.teams-apart", title=quote(teams.title))
    kits = {
        n: _replay_grid(machine, grid, list(rows_of(grid)), path, progress)
        for n, grid in grids.items()
    }
    next(iter(kits.values())).notes.insert(0, note)
    return kits


def kit_from_log(
    machine: Machine,
    path: Path,
    warn: Callable[[str], None] = lambda text: None,
    remark: Callable[[str], None] = lambda text: None,
) -> Kit:
    """The beads that a log leaves in the kit. `warn` is told whatever makes them doubtful.

    `remark` is told what else the file holds.
    """
    replay = read_log(machine, path)
    for text in replay.remarks:
        remark(f"{path}: {text}")
    if not replay.known:
        raise MatchboxError(
            "Some games have only a winner, so the log does not tell what the boxes hold.",
            "Add those games' beads or moves, or count every box and add a 'set' row.",
            file=path,
        )
    for text in [*replay.notes, *map(str, replay.problems[:_MOST_WARNINGS])]:
        warn(f"{path}: {text}")
    if (more := len(replay.problems) - _MOST_WARNINGS) > 0:
        warn(f"{path}: " + t("note.more", count=more))
    return replay.kit


def log_bytes(played: "SimulatedKit", games: int) -> bytes:
    """A simulated log. A `set` row gives beads that it did not get from its own games."""
    machine, source, rows = played.machine, "simulated", list[Row]()
    own = Kit(machine)
    for number in range(1, games + 2):
        if own.contents != played.kit.contents:
            boxes = [box for box in machine.boxes if own.inside(box) != played.kit.inside(box)]
            rows.append(set_row(played.kit, boxes))
        if number <= games:
            rows.append(game_row(game := played.play())._replace(game=str(number)))
            own = game.kit
    data = as_log([row._replace(kit=machine.code, source=source) for row in rows])
    if len(rows) > MOST_ROWS or len(data) > MOST_BYTES:
        cause = f"A log holds at most {MOST_ROWS:,} rows and {MOST_BYTES // 10**6} MB."
        raise MatchboxError(cause, "Ask for fewer games.")
    return data
