"""Forecasts as the page's charts take them. A band holds the middle 8 kits in 10."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median_low
from typing import Any

import numpy as np

from kit.text.catalogue import t
from simulator.arrays import Floats, Ints
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.forecast.lesson import GUIDE_KITS, LessonOptions
from simulator.forecast.runs import Detail, Runs, run_kits
from simulator.forecast.scenario import Scenario, Slips, parse_scenario
from simulator.forecast.summary import SCORES, spread, suitable_kits
from simulator.machine.machine import Machine

Data = dict[str, Any]
_LENGTHS = (10, 20, 30, 50, 80, 120, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000)
LONGEST = _LENGTHS[-1]  # of the projector's chart, in games
_SCORE_CHARTS = ((20, 1000), (100, 500), (1000, 100))  # the games of each, and its most kits
_KITS, _WATCHED, _ROUNDS = 1000, 200, 40


def _rounded(values: Floats, digits: int) -> list[float]:
    return list(np.round(values, digits).tolist())


def _band(marks: Ints, values: Ints) -> Data:
    low, middle, high = (_rounded(edge, 1) for edge in spread(values))
    return {"marks": marks.tolist(), "low": low, "middle": middle, "high": high}


def _counted(machine: Machine, scenario: Scenario, games: int, most_kits: int, marks: int) -> Runs:
    kits = min(most_kits, suitable_kits(machine, games))
    return run_kits(machine, scenario, kits, games, detail=Detail(marks, kits))


def score_bands(machine: Machine, scenario: Scenario) -> list[Data]:
    """For longer and longer runs."""
    runs = (_counted(machine, scenario, games, kits, 20) for games, kits in _SCORE_CHARTS)
    return [_band(each.marks, each.counts @ SCORES) for each in runs]


def defeats_band(machine: Machine, opponent: str, slips: Slips, games: int) -> Data:
    scenario = replace(parse_scenario(opponent, machine), slips=slips)
    runs = _counted(machine, scenario, games, _KITS, 100)
    return _band(runs.marks, runs.counts[:, :, Result.LOSS])


def class_band(machine: Machine, groups: int) -> Data:
    """Of the moves given up by each round, in the very classes that the class pack simulates."""
    scenario, slots = LessonOptions(sets=groups).scenario(machine), len(machine.start)
    classes = min(GUIDE_KITS, suitable_kits(machine, _ROUNDS * groups))
    detail = Detail(_ROUNDS, watched=_WATCHED, slots=slots)
    runs = run_kits(machine, scenario, classes, _ROUNDS, detail=detail, until_unbeatable=True)
    gone = (runs.contents == 0).sum(axis=2)
    return {
        **_band(runs.marks, gone - gone[:, :1]),
        "unbeatable": _rounded(runs.unbeatable_share, 4),
        "lost": _rounded(runs.rates[:, Result.LOSS], 3),
    }


def games_shown(played: Sequence[int]) -> int:
    """One table's hundreds of games must not squeeze the others' few into a corner."""
    usual = median_low(played or [0])
    most = max((games for games in played if games <= max(3 * usual, _LENGTHS[0])), default=0)
    return next((length for length in _LENGTHS if length >= most * 1.1), LONGEST)


class Bands:
    """Made in the background when first wanted, as the simulator may need compiling."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._made: dict[tuple[object, ...], Data] = {}
        self._busy = threading.Lock()

    def get(self, make: Callable[..., Data], *given: object) -> Data:
        """The `band`, or else `noBand`, which says why there is none."""
        if (make, *given) not in self._made and self._busy.acquire(blocking=False):
            threading.Thread(target=self._make, args=(make, *given), daemon=True).start()
        return self._made.get((make, *given), {"band": None, "noBand": t("projector.waiting")})

    def _make(self, make: Callable[..., Data], *given: object) -> None:
        try:
            self._made[make, *given] = {"band": make(self._machine, *given), "noBand": ""}
        except MatchboxError as error:
            self._made[make, *given] = {"band": None, "noBand": str(error)}
        finally:
            self._busy.release()
