"""Replays one kit's grid of rows, with all that is to be said about it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from kit.logs.grid import Grid
from kit.logs.groups import teams_in
from kit.logs.leftovers import reading_notes, remarks, tally_rows
from kit.logs.log_replay import AboutFile, LogReplay
from kit.logs.notation import Notation, kit_code_in, quote
from kit.logs.order import in_play_order
from kit.logs.rows import Problem, Row
from kit.logs.store import Store
from kit.text.catalogue import t
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.game.referee import DRAWN
from simulator.history.gaps import Filling
from simulator.machine.machine import Machine

Progress = Callable[[float], None]


def other_kit(machine: Machine, codes: Iterable[str], path: Path) -> MatchboxError:
    return MatchboxError(
        f"This log is from kit {' and '.join(codes)}, but {machine.name} is kit {machine.code}.",
        "Name the game whose sheets carry the log's code, or use another log.",
        file=path,
    )


def replay_store(
    machine: Machine, store: Store, progress: Progress = lambda share: None
) -> LogReplay:
    """As one kit's games, whatever teams it names."""
    replay = replay_grid(machine, store.grid, store.rows(), store.path, progress)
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


def _replay_rows(machine: Machine, rows: list[Row], progress: Progress) -> LogReplay:
    """A log with a few gaps is replayed again, with the likeliest beads in them."""

    def played(filling: Filling | None = None) -> LogReplay:
        replay = LogReplay(machine, rows, filling)
        for count, row in enumerate(rows):
            if count % 2000 == 0:
                progress(count / len(rows))
            replay.apply(row)
        return replay

    first = played()
    if not (filling := first.filling()):
        return first
    replay = played(filling)
    replay.unsure |= filling.unsure
    for key, boxes in (("note.unsure", filling.unsure), ("note.inexact", filling.inexact)):
        if boxes:
            replay.notes.append(
                t(key, numbers=sorted(machine.boxes[box].number for box in boxes), count=len(boxes))
            )
    return replay


def ordered(
    machine: Machine, grid: Grid, every: list[Row], path: Path
) -> tuple[list[Row], AboutFile]:
    """The rows to replay, and what is to be said about the file."""
    own = [row for row in every if row.line <= len(grid.rows)]
    tallies = tally_rows(own, grid, Notation(machine, {row.winner for row in every}))
    rows, problems, notes = in_play_order([r for r in every if r.line not in tallies])
    notes += reading_notes(grid, tallies)
    unused = [*remarks(grid, own, {*tallies, *(problem.row for problem in problems)})]
    if grid.torn:
        problems.append(Problem(len(grid.rows) + 1, t("problem.torn")))
    codes = dict.fromkeys(filter(None, map(kit_code_in, {row.kit: 0 for row in rows})))
    if (
        codes
        and not any(machine.code in row.kit.upper() for row in rows)
        and machine.code not in codes
    ):
        raise other_kit(machine, codes, path)
    return rows, AboutFile(problems, notes, unused)


def replay_grid(
    machine: Machine, grid: Grid, every: list[Row], path: Path, progress: Progress
) -> LogReplay:
    rows, about = ordered(machine, grid, every, path)
    replay = _replay_rows(machine, rows, progress)
    replay.take_words(about)
    replay.notes += replay.repair_notes()
    if replay.score[Result.DRAW] and not (machine.graph.repeats or DRAWN in machine.graph.winner):
        replay.notes.append(t("note.draws"))
    if machine.recipe.shared and replay.games and "simulated" not in replay.sources:
        replay.remarks.append(t("note.shared"))
    return replay
