"""Measures one kit in full: against the chosen opponent, and against careless play."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.definition.model import Result
from simulator.forecast.runs import Detail, game_cost, run_kits
from simulator.forecast.scenario import Phase, Scenario, against
from simulator.forecast.summary import Forecast
from simulator.game.graph import Level
from simulator.machine.actions import Action
from simulator.machine.machine import Machine
from simulator.machine.opponents import parse_opponent
from simulator.tuning.box_sets import BoxSet, box_set_of
from simulator.tuning.goal import Aim, Goal, Miss

EFFORT = 3_000_000  # games for one figure
CARELESS_GAMES = 200  # that a trained kit must come through
_COACH, _CARELESS = parse_opponent("coach"), parse_opponent("random")
_MOST_WATCHED_SLOTS = 5_000_000


@dataclass(frozen=True, eq=False)
class Measured:
    machine: Machine
    goal: Goal
    box_set: BoxSet
    forecast: Forecast  # until unbeatable, or else through the day at the fair
    careless: Forecast  # against random play, until unbeatable
    spoiled: float | None  # the share that careless play leaves unable to get there
    relapsed: float | None  # the share of trained kits that careless play makes beatable again

    @property
    def sound(self) -> bool:
        return self.machine.learning.is_sound

    @property
    def beads(self) -> int:
        return int(self.machine.start.sum())

    @property
    def spares(self) -> int | None:
        """Enough for 19 kits in 20. None if most never finish."""
        endless = self.goal.aim is Aim.UNBEATABLE and self.forecast.median is None
        return None if endless else sum(self.forecast.spares_needed())

    @property
    def lesson_games(self) -> int:
        return self.goal.games_at(self.box_set.pace)

    @cached_property
    def in_lesson(self) -> float:
        """The share that are unbeatable when it ends."""
        forecast, games = self.forecast, self.lesson_games
        if self.goal.aim is Aim.FAIR or not forecast.unbeatable_by(games):
            return forecast.unbeatable_by(games)
        # The forecast stopped each kit as it got there, and so would not see it slip back.
        kits = min(forecast.kits, _kits(self.machine, games * game_cost(self.machine), EFFORT))
        runs = run_kits(self.machine, forecast.scenario, kits, games, forecast.seed)
        return float(runs.ends_unbeatable.mean())

    @property
    def minutes(self) -> float | None:
        median = self.forecast.median
        return None if median is None else 60 * median / self.box_set.pace

    @property
    def losses(self) -> float:
        return self.forecast.mean_losses

    @property
    def figure(self) -> float:
        """What the aim wants low."""
        if self.goal.aim is Aim.FAIR:
            return self.forecast.late_loss_rate
        return np.inf if self.forecast.median is None else self.forecast.median

    @property
    def misses(self) -> list[Miss]:
        goal, median = self.goal, self.forecast.median
        missed = self.box_set.misses(goal, self.beads + (self.spares or 0))
        late = median is None or median > self.lesson_games
        if goal.aim is Aim.UNBEATABLE and late and goal.games:
            missed.append(Miss("games", goal.games, median))
        elif goal.aim is Aim.UNBEATABLE and late and goal.minutes:
            missed.append(Miss("minutes", goal.minutes, self.minutes))
        return missed


def measure(machine: Machine, goal: Goal, seed: int = 0, effort: int = EFFORT) -> Measured:
    box_set, scenario = box_set_of(machine, goal.pace), goal.scenario
    if goal.aim is Aim.FAIR:
        games = goal.games_at(box_set.pace)
        runs = run_kits(machine, scenario, _kits(machine, games, effort), games, seed, Detail(5))
        forecast = Forecast(machine, scenario, seed, runs)
    else:
        forecast = until_unbeatable(machine, scenario, seed, effort)
    careless = replace(against(_CARELESS), slips=scenario.slips, sets=scenario.sets)
    untaught = until_unbeatable(machine, careless, seed, effort, keep_beads=True)
    hopeless = spoiled(machine, machine.start[None])[0]
    share = None if hopeless else float(spoiled(machine, untaught.runs.contents[:, -1]).mean())
    relapsed = _relapsed(machine, careless, seed, effort // 2)
    return Measured(machine, goal, box_set, forecast, untaught, share, relapsed)


def _kits(machine: Machine, games: float, effort: int) -> int:
    """A round number that the effort pays for."""
    affordable = effort / (games + len(machine.start) / 20)
    return next((n for n in (10_000, 5000, 2000, 1000, 500, 200, 100) if n <= affordable), 50)


def until_unbeatable(
    machine: Machine, scenario: Scenario, seed: int, effort: int, keep_beads: bool = False
) -> Forecast:
    slots = len(machine.start)
    games = 10_000 if slots < 2000 else 50_000
    pilot = run_kits(machine, scenario, 10, games, seed + 1, until_unbeatable=True)
    kits = _kits(machine, pilot.results.sum() / pilot.kits * scenario.groups(machine), effort)
    watched = min(kits, max(20, _MOST_WATCHED_SLOTS // slots)) if keep_beads else 0
    detail = Detail(watched=watched, slots=slots)
    runs = run_kits(machine, scenario, kits, games, seed, detail, until_unbeatable=True)
    return Forecast(machine, scenario, seed, runs)


def _relapsed(machine: Machine, careless: Scenario, seed: int, effort: int) -> float | None:
    """The coach trains the kits, and then the class takes over. None if most never get there."""
    coached = replace(careless, phases=(Phase(_COACH),))
    training = until_unbeatable(machine, coached, seed, effort // 10).median
    if training is None:
        return None
    schedule = replace(careless, phases=(Phase(_COACH, max(1, training)), Phase(_CARELESS)))
    games = training + CARELESS_GAMES
    kits = _kits(machine, games * careless.groups(machine), effort)
    runs = run_kits(machine, schedule, kits, games, seed)
    trained = runs.got_there_by(training)
    return float(1 - runs.ends_unbeatable[trained].mean()) if trained.any() else None


def spoiled(machine: Machine, contents: Ints) -> Bools:
    """kit -> whether every way of playing that its beads still allow can be beaten.

    `contents` is [kit, slot]. The pass works on eight kits to a byte.
    """
    graph, held = machine.graph, contents > 0
    empty = ~np.logical_or.reduceat(held, machine.first_slot[:-1], axis=1)
    loss = machine.learning.rewards[Result.LOSS]
    any_box_can_empty = (
        machine.learning.empty_box.refills and loss is not None and not loss.is_sound
    )
    # A box with a heart that has only wrong beads loses them, and is then repaired.
    refilled = machine.has_heart | (machine.is_refilled & (empty | any_box_can_empty))
    held = held | (refilled[:, machine.slot_box] & (machine.when_empty > 0))
    playable = np.packbits(held.T, axis=1)[machine.edge_slot]
    playable[machine.edge_slot < 0] = 0
    playable[machine.fixed_edge[machine.fixed_edge >= 0]] = 255
    unplayed = np.where(machine.played, 0, 255).astype(np.uint8)[:, None]

    def combine(level: Level, ahead: Any) -> Any:
        some = np.bitwise_or.reduceat(ahead & playable[level.edges], level.starts)
        every = np.bitwise_and.reduceat(ahead | unplayed[level.edges], level.starts)
        by_others = np.isin(machine.action[level.positions], (Action.OPPONENT, Action.LUCK))
        return np.where(by_others[:, None], every, some)

    safe = np.zeros((len(graph), playable.shape[1]), np.uint8)
    safe[graph.winner != 1 - machine.side] = 255
    return ~np.unpackbits(
        np.bitwise_and.reduce(graph.backward(safe, combine)[machine.judged]), count=len(contents)
    ).astype(bool)
