"""Runs many simulated kits on all cores. The result does not depend on how many there are."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

import numpy as np

from simulator.arrays import Bools, Floats, Ints
from simulator.chance import first_states
from simulator.compiled.chance import CHANCE
from simulator.compiled.jit import records
from simulator.errors import MatchboxError
from simulator.forecast.compiled.kits import play_kits
from simulator.forecast.compiled.layout import OUTCOME, Results
from simulator.forecast.flatten import flatten, new_trays
from simulator.forecast.scenario import Scenario
from simulator.machine.actions import Action
from simulator.machine.compiled import UNLIMITED, new_beads
from simulator.machine.machine import Machine

MOST_KITS = 1_000_000
MOST_GAMES = 1_000_000
_BATCH_GAMES = 500_000
_EXACT_COACH_SLOTS = 25  # up to which that costs little
_SUMMED = ("tally", "gained", "opened")  # of the Results: over kits, and so over batches
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Detail:
    """What to record besides each kit's totals. Only the first few kits are followed closely."""

    marks: int = 1  # points on each curve after game 0; as many as there are games gives them all
    counted: int = 0  # kits whose wins, draws and losses are kept at each mark
    watched: int = 0  # kits whose worst case and beads are
    slots: int = 0  # how many of a watched kit's slots, from the first
    capacity: int | None = None  # with it, watched kits' boxes are checked for overflow
    scores: Floats | None = None  # [edge, score], alike for twins: summed over opponents' moves
    at: tuple[int, ...] = ()  # the games for those points, if they are not to be evenly spaced
    # Where the game repeats: whether even a large kit's coach settles its chances fully.
    exact_coach: bool = False


@dataclass(frozen=True, eq=False)
class Runs:
    """The raw figures of a simulation. A result indexes as Result: win, draw, loss."""

    marks: Ints  # the games after which curves were recorded, from 0 to the last
    results: Ints  # [kit, result]
    unbeatable_at: Ints  # [kit] -> the game after which it was first unbeatable, or -1
    defeats: Ints  # [kit] -> its losses until then
    ends_unbeatable: Bools
    ran_dry: Bools
    repairs: Ints  # [kit] -> how often a box was refilled, other than by the recipe
    peak: Ints  # [kit] -> the most beads that any box held
    worst_case: Floats  # [kit], at the end
    spares: Ints  # [kit, colour] -> the most that were out of the bag at once
    mean_results: Floats  # [mark, result], so far
    unbeatable_after: Floats  # [game] -> the share of kits that are unbeatable just then
    opened: Floats  # [box] -> mean times that a counted kit drew a bead from it
    scores: Floats  # [kit, score]
    counts: Ints  # [counted kit, mark, result], so far
    worst_cases: Floats  # [watched kit, mark]
    contents: Ints  # [watched kit, mark, slot]
    peaks: Ints  # [watched kit, box]
    overflows: Ints  # [watched kit, box] -> the game by which it overflowed, or -1

    @property
    def kits(self) -> int:
        return len(self.results)

    @property
    def games(self) -> int:
        return int(self.marks[-1])

    @property
    def rates(self) -> Floats:
        """[mark, result]: the share of games, from each mark to the next."""
        return np.diff(self.mean_results, axis=0) / np.diff(self.marks)[:, None]

    @property
    def unbeatable_share(self) -> Floats:
        """By mark."""
        return self.unbeatable_after[self.marks]

    def got_there_by(self, game: int) -> Bools:
        """kit -> whether it has been unbeatable, even if it no longer is."""
        return (self.unbeatable_at >= 0) & (self.unbeatable_at <= game)


def game_cost(machine: Machine) -> float:
    """Roughly, in ordinary games. Where a game repeats, each change means a new pass."""
    graph = machine.graph
    if not graph.repeats:
        return 1
    by_luck = np.flatnonzero(machine.reached & (machine.action == Action.LUCK))
    by_luck = by_luck[np.unique(graph.distinct[by_luck], return_index=True)[1]]
    return 1 + (len(machine.start) + int(graph.move_count[by_luck].sum())) / 15


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def run_kits(
    machine: Machine,
    scenario: Scenario,
    kits: int,
    games: int,
    seed: int = 0,
    detail: Detail | None = None,
    *,
    first_kit: int = 0,
    until_unbeatable: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Runs:
    """With `until_unbeatable`, each kit stops as soon as it gets there, and its curves go flat."""
    for count, most, what in ((kits, MOST_KITS, "kits"), (games, MOST_GAMES, "games")):
        if not 1 <= count <= most:
            raise MatchboxError(f"Cannot simulate {count:,} {what}.", f"Choose 1 to {most:,}.")
    if scenario.groups(machine) > 1 and (scenario.rival or scenario.shakes is not None):
        cause = (
            "A class that shares its learning cannot be simulated with a second kit or --shakes."
        )
        raise MatchboxError(cause, "Leave that out, or leave out --sets.")
    detail = detail or Detail()
    evenly = np.linspace(0, games, min(detail.marks, games) + 1).round()
    marks = np.unique([0, *detail.at, games] if detail.at else evenly).astype(np.int64)
    flat, start = flatten(machine), scenario.first_beads(machine)
    schedule = flat.schedule(scenario, marks, until_unbeatable, detail.capacity or UNLIMITED)
    schedule.plan.rough_coach = len(machine.start) > _EXACT_COACH_SLOTS and not detail.exact_coach
    calls, tables = flat.calls(), scenario.shake_tables(machine)
    whole = _blank_results(machine, kits, marks, detail)

    def batch(first: int, end: int) -> Results:
        part = Results(*(array[first:end] for array in whole))
        part = part._replace(**{name: np.zeros_like(getattr(whole, name)) for name in _SUMMED})
        states = first_states(seed, range(first_kit + first, first_kit + end))
        play_kits(
            flat.tree(),
            new_beads(machine, start, scenario.spares),
            flat.humans(scenario, detail.scores),
            calls.copy(),
            new_trays(machine, tables) if tables else None,
            flat.rival(scenario),
            flat.circles(),
            schedule,
            records(CHANCE, len(states), state=states),
            part,
        )
        return part

    def collect(part: Results, end: int) -> None:
        for name in _SUMMED:
            getattr(whole, name)[:] += getattr(part, name)
        if progress:
            progress(end / kits)

    def stop() -> None:
        schedule.plan.stop = True

    batch(0, 0)  # compiles here, where Ctrl-C can reach it
    workers = workers or cores()
    batch_kits = max(1, int(_BATCH_GAMES / (games * scenario.groups(machine) * game_cost(machine))))
    if until_unbeatable:  # most stop long before `games`, and a batch of one is mostly overhead
        batch_kits = max(batch_kits, kits // 32)
    _in_batches(batch, collect, kits, min(batch_kits, -(-kits // workers)), workers, stop)
    return _runs(whole, marks)


def _in_batches(
    batch: Callable[[int, int], Results],
    collect: Callable[[Results, int], None],
    kits: int,
    size: int,
    workers: int,
    stop: Callable[[], None],
) -> None:
    """Keeps only a few batches waiting, so that memory does not grow with their number."""
    firsts = deque(range(0, kits, size))
    running: deque[tuple[Future[Results], int]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        try:
            while firsts or running:
                while firsts and len(running) < 4 * workers:
                    end = min(firsts[0] + size, kits)
                    running.append((pool.submit(batch, firsts.popleft(), end), end))
                # A wait without a timeout would not hear Ctrl-C on Windows.
                if wait([running[0][0]], timeout=0.1).done:
                    future, end = running.popleft()
                    collect(future.result(), end)
        finally:
            stop()


def _blank_results(machine: Machine, kits: int, marked: Ints, detail: Detail) -> Results:
    boxes, marks, watched = len(machine.label), len(marked), min(kits, detail.watched)
    return Results(
        kits=records(OUTCOME, kits),
        spares=np.zeros((kits, machine.colours_needed), np.int64),
        tally=np.zeros((marks, 3), np.int64),
        gained=np.zeros(marked[-1] + 1, np.int32),
        opened=np.zeros(boxes, np.int64),
        scores=np.zeros((kits, 0 if detail.scores is None else detail.scores.shape[1])),
        counts=np.zeros((min(kits, detail.counted), marks, 3), np.int32),
        worst_cases=np.zeros((watched, marks)),
        contents=np.zeros((watched, marks, min(detail.slots, len(machine.start))), np.int32),
        peaks=np.zeros((watched, boxes), np.int32),
        overflows=np.full((watched if detail.capacity else 0, boxes), -1, np.int32),
    )


def _runs(whole: Results, marks: Ints) -> Runs:
    kits = whole.kits
    return Runs(
        marks=marks,
        results=kits["results"],
        unbeatable_at=kits["unbeatable_at"],
        defeats=kits["defeats"],
        ends_unbeatable=kits["ends_unbeatable"],
        ran_dry=kits["ran_dry"],
        repairs=kits["repairs"],
        peak=kits["peak"],
        worst_case=kits["worst_case"],
        spares=whole.spares,
        mean_results=whole.tally / len(kits),
        unbeatable_after=np.cumsum(whole.gained) / len(kits),
        opened=whole.opened / max(1, len(whole.counts)),
        scores=whole.scores,
        counts=whole.counts,
        worst_cases=whole.worst_cases,
        contents=whole.contents,
        peaks=whole.peaks,
        overflows=whole.overflows,
    )
