"""Replays one kit's rows, with all that is to be said about them."""

from collections.abc import Callable, Sequence

from kit.logs.log_replay import LogReplay
from kit.logs.parts import Part, log_parts
from kit.logs.rows import Problem
from kit.logs.store import Store
from kit.text.catalogue import t
from simulator.definition.model import Result
from simulator.machine.machine import Machine

Progress = Callable[[float], None]


def replay_store(machine: Machine, store: Store) -> LogReplay:
    """As one kit's games, whatever teams it names."""
    return replay_parts(machine, log_parts(machine, store, by_team=False), [""])


def replay_parts(
    machine: Machine,
    parts: Sequence[Part],
    names: Sequence[str],
    progress: Progress = lambda share: None,
) -> LogReplay:
    """One after another. Each one's name goes before its problems."""
    replay, done = LogReplay(machine, [row for part in parts for row in part.rows]), 0
    for part, name in zip(parts, names, strict=True):
        before = len(replay.problems)
        if done and part.numbers.start > replay.next_number:
            missing = t("problem.missing", game=part.numbers.start, before=replay.next_number - 1)
            replay.problems.append(Problem(part.rows[0].line, missing))
        for row in part.rows:
            if done % 2000 == 0:
                progress(done / len(replay.rows))
            replay.apply(row)
            done += 1
        found = sorted(replay.problems[before:] + part.problems, key=lambda problem: problem.row)
        replay.problems[before:] = [problem._replace(part=name) for problem in found]
        replay.take_words(part.notes, part.remarks, name)
    replay.notes += replay.closing_notes()
    if replay.score[Result.DRAW] and not machine.graph.can_be_drawn:
        replay.notes.append(t("note.draws"))
    if machine.recipe.shared and replay.games and "simulated" not in replay.sources:
        replay.remarks.append(t("note.shared"))
    return replay
