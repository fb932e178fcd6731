"""The simulations behind a printed kit's figures."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.definition.model import Result
from simulator.forecast.pace import LESSON_MINUTES, games_an_hour, games_in
from simulator.forecast.runs import MOST_GAMES, Detail, run_kits
from simulator.forecast.scenario import USUAL_OPPONENT, USUAL_SLIPS, Scenario, parse_scenario
from simulator.forecast.summary import (
    Forecast,
    run_forecast,
    suitable_games,
    suitable_kits,
    usual_detail,
)
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS
from simulator.shake.advice import capacity

GUIDE_KITS = 2000  # `simulate` plays the same ones, so that the two promise the same
_LESSON_KITS = 10_000  # as a few games may change the share of defeats only a little
_LONG_DAY = 200  # games to shop for, when the kit is not unbeatable sooner
_FIRST_GRAPH = 40
_STAGES = (0.8, 0.95)
FEW_BOXES = 40  # too few to build in stages


@dataclass(frozen=True)
class LessonOptions:
    opponent: str | None = None
    games: int | None = None  # to shop for
    minutes: float = LESSON_MINUTES
    pace: float | None = None
    seed: int = 0
    sets: int = 1
    start: tuple[int, ...] | None = None  # each slot's beads, if an earlier lesson has changed them
    played: int = 0  # that lesson's rounds

    def scenario(self, machine: Machine, opponent: str = "") -> Scenario:
        """By default the children play by the challenger's card."""
        scenario = parse_scenario(opponent or self.opponent or USUAL_OPPONENT, machine)
        return replace(scenario, slips=USUAL_SLIPS, sets=self.sets, start=self.start)


@dataclass(frozen=True)
class Lesson:
    pace: float
    games: int
    capacity: int | None
    long_run: Forecast  # until unbeatable
    short_run: Forecast  # for one lesson
    graphs: list[Forecast]  # the first games, and maybe them all
    shopping: list[Forecast]

    @property
    def scenario(self) -> Scenario:
        return self.long_run.scenario

    @property
    def shopping_games(self) -> int:
        return self.shopping[0].games

    @property
    def chance(self) -> float:
        """That the kit is unbeatable when the time is up."""
        return self.long_run.unbeatable_by(self.games)

    def loss_rates(self) -> tuple[float, float]:
        """The share of games that the machine loses, at the lesson's start and at its end."""
        rates = self.short_run.runs.rates[:, Result.LOSS]
        return float(rates[0]), float(rates[-1])

    def spares(self) -> list[int]:
        """By colour, for whichever opponent needs most."""
        return list(np.max([f.spares_needed() for f in self.shopping], axis=0).tolist())

    def overflows(self) -> list[tuple[int, float, int]]:
        """Each box that overflows in 5% of kits or more: its number, that share, and by when."""
        if self.capacity is None:
            return []
        shares = np.array([(f.runs.overflows >= 0).mean(axis=0) for f in self.shopping])
        found = []
        for box in np.flatnonzero(shares.max(axis=0) >= 0.05).tolist():
            games = self.shopping[int(shares[:, box].argmax())].runs.overflows[:, box]
            found.append(
                (
                    self.long_run.machine.boxes[box].number,
                    shares[:, box].max(),
                    int(np.median(games[games >= 0])),
                )
            )
        return sorted(found, key=lambda row: (row[2], row[0]))

    def use(self) -> Floats:
        """box -> its share of all draws."""
        shares = [f.runs.opened / max(f.runs.opened.sum(), 1e-12) for f in self.shopping]
        return np.asarray(np.mean(shares, axis=0))

    def busiest(self) -> tuple[Ints, Floats]:
        """The boxes from the busiest on, and the share of draws covered by then."""
        order = np.argsort(-(use := self.use()), kind="stable")
        return order, np.cumsum(use[order])

    def stages(self) -> list[tuple[list[Box], float]]:
        """The boxes from the busiest on, in lots, each with the share of draws covered by then."""
        boxes, (busiest, covered) = self.long_run.machine.boxes, self.busiest()
        ends = {min(len(boxes), int(np.searchsorted(covered, share)) + 1) for share in _STAGES}
        edges = sorted({0, len(boxes), *(ends if len(boxes) > FEW_BOXES else ())})
        return [
            ([boxes[index] for index in sorted(busiest[first:end])], min(1, covered[end - 1]))
            for first, end in pairwise(edges)
        ]

    def boxes_reaching(self, beads: int) -> list[Box]:
        """Those that come to hold so many in 5% of kits or more."""
        shares = np.max([(f.runs.peaks >= beads).mean(axis=0) for f in self.shopping], axis=0)
        return [box for box in self.long_run.machine.boxes if shares[box.index] >= 0.05]

    def losses_with_cap(self, most_beads: int) -> float:
        """The mean number of its games that it would lose."""
        run = self.short_run
        machine = run.machine.with_recipe(replace(run.machine.recipe, most_beads=most_beads))
        runs = run_kits(machine, run.scenario, run.kits, run.games, run.seed)
        return float(runs.mean_results[-1, Result.LOSS])


def games_to_simulate(machine: Machine, scenario: Scenario, lesson: int, seed: int) -> int:
    """Enough to see it become unbeatable, and at least the games of the `lesson`."""
    return max(suitable_games(machine, scenario, seed), min(lesson, MOST_GAMES))


def plan_lesson(machine: Machine, options: LessonOptions) -> Lesson:
    supplies = machine.definition.supplies
    holds = capacity(supplies.container, supplies.bead)
    pace = options.pace or games_an_hour(machine)
    lesson = games_in(options.minutes, pace)

    def run(games: int, detail: Detail, opponent: str = "", most: int = GUIDE_KITS) -> Forecast:
        scenario = options.scenario(machine, opponent)
        kits = min(most, suitable_kits(machine, games * scenario.groups(machine)))
        return run_forecast(machine, scenario, kits, games, options.seed, detail)

    longest = games_to_simulate(machine, options.scenario(machine), lesson, options.seed)
    long_run = run(longest, Detail(marks=10))
    most = long_run.games_until_unbeatable(0.9)
    games = options.games or max(lesson, min(_LONG_DAY, 10 * ceil((most or _LONG_DAY) / 10)))
    graphed = [max(20, games)] if games <= 1.5 * _FIRST_GRAPH else [_FIRST_GRAPH, games]
    watch = replace(usual_detail(machine, holds), marks=40, counted=GUIDE_KITS, slots=0)
    return Lesson(
        pace=pace,
        games=lesson,
        capacity=holds,
        long_run=long_run,
        short_run=run(lesson, Detail(marks=min(lesson, 200)), most=_LESSON_KITS),
        graphs=[run(count, Detail(marks=100, counted=GUIDE_KITS)) for count in graphed],
        shopping=[run(games, watch, name) for name in ([""] if options.opponent else OPPONENTS)],
    )
