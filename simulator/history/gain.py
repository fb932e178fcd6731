"""Whether a kit's late games are better than its early ones, and if not, when they should be."""

from dataclasses import replace
from typing import NamedTuple

from simulator.definition.model import Result
from simulator.forecast.runs import Detail, game_cost, run_kits
from simulator.forecast.scenario import Scenario
from simulator.history.record import Record
from simulator.history.story import ENOUGH_TO_COMPARE, early_and_late

_LENGTHS = (15, 30, 45, 60, 90, 120, 150, 210, 300, 450, 600, 900, 1200, 1500)  # in whole thirds
_KITS, _MOST_KITS_SHOW = 300, 0.8


class NoGain(NamedTuple):
    shows_by: int | None  # the games after which most simulated kits show one, if they ever do


def no_gain(record: Record, scenario: Scenario, seed: int = 0) -> NoGain | None:
    """None if it loses less than it did, or if the log is too short to say."""
    if len(record.games) < ENOUGH_TO_COMPARE or len(record.tallied) == 1:
        return None
    early, late = early_and_late(record)
    lost_early, lost_late = early[Result.LOSS], late[Result.LOSS]
    if not lost_late or lost_late / sum(late) < lost_early / sum(early):
        return None
    return NoGain(_games_until_a_gain(record, scenario, seed))


def _games_until_a_gain(record: Record, scenario: Scenario, seed: int) -> int | None:
    """Until 8 kits in 10 lose less in the last third of their games than in the first."""
    marks = sorted({length * part // 3 for length in _LENGTHS for part in (1, 2, 3)})
    kits = max(50, int(_KITS / game_cost(record.machine)))
    detail, scenario = Detail(counted=kits, at=tuple(marks)), replace(scenario, starters=(0, 1))
    runs = run_kits(record.machine, scenario, kits, marks[-1], seed, detail)
    lost = dict(zip(runs.marks.tolist(), runs.counts[:, :, Result.LOSS].T, strict=True))
    for length in _LENGTHS:
        gained = lost[length] - lost[2 * length // 3] < lost[length // 3]
        if gained.mean() >= _MOST_KITS_SHOW:
            return length
    return None
