"""The simulations behind a printed kit's figures."""

from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from simulator.arrays import Floats
from simulator.forecast.pace import LESSON_MINUTES, games_an_hour
from simulator.forecast.runs import Detail
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.summary import (
    Forecast,
    run_forecast,
    suitable_games,
    suitable_kits,
    usual_detail,
)
from simulator.machine.machine import Machine
from simulator.machine.opponents import STYLES
from simulator.shake.advice import capacity

_KITS = 2000
_LONG_DAY = 200  # games to shop for, when the kit is not unbeatable sooner
_FIRST_GRAPH = 40


@dataclass(frozen=True)
class LessonOptions:
    opponent: str | None = None
    games: int | None = None  # to shop for
    minutes: float = LESSON_MINUTES
    pace: float | None = None
    seed: int = 0


@dataclass(frozen=True)
class Lesson:
    pace: float
    games: int
    capacity: int | None
    long_runs: list[Forecast]  # until unbeatable; the first is the one to plan on
    short_runs: list[Forecast]  # the same opponents, for one lesson
    graphs: list[list[Forecast]]  # a page for the first games, and maybe one for them all
    shopping: list[Forecast]

    @property
    def shopping_games(self) -> int:
        return self.shopping[0].games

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
            found.append((box + 1, shares[:, box].max(), int(np.median(games[games >= 0]))))
        return sorted(found, key=lambda row: (row[2], row[0]))

    def use(self) -> Floats:
        """box -> its share of all draws."""
        shares = [f.runs.opened / max(f.runs.opened.sum(), 1e-12) for f in self.shopping]
        return np.asarray(np.mean(shares, axis=0))


def plan_lesson(machine: Machine, options: LessonOptions) -> Lesson:
    supplies = machine.definition.supplies
    holds = capacity(supplies.container, supplies.bead)
    pace = options.pace or games_an_hour(machine)
    lesson = max(1, int(options.minutes * pace / 60))
    planned = [options.opponent] if options.opponent else ["coach", "careful"]

    def one(name: str, games: int | None, detail: Detail) -> Forecast:
        scenario = parse_scenario(name, machine)
        games = games or suitable_games(machine, scenario, options.seed)
        kits = min(_KITS, suitable_kits(machine, games))
        return run_forecast(machine, scenario, kits, games, options.seed, detail)

    def run(names: list[str], games: int | None, detail: Detail) -> list[Forecast]:
        return [one(name, games, detail) for name in names]

    long_runs = run(planned, None, Detail(marks=10))
    most = long_runs[0].games_until_unbeatable(0.9)
    games = options.games or max(lesson, min(_LONG_DAY, 10 * ceil((most or _LONG_DAY) / 10)))
    graphed = [max(20, games)] if games <= 1.5 * _FIRST_GRAPH else [_FIRST_GRAPH, games]
    watch = replace(usual_detail(machine, holds), marks=40, counted=_KITS, slots=0)
    return Lesson(
        pace=pace,
        games=lesson,
        capacity=holds,
        long_runs=long_runs,
        short_runs=run(planned, lesson, Detail(marks=min(lesson, 200))),
        graphs=[run(planned, n, Detail(marks=100, counted=_KITS)) for n in graphed],
        shopping=run([options.opponent] if options.opponent else list(STYLES), games, watch),
    )
