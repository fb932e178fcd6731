"""Everything that can be said of one real kit's games."""

from dataclasses import dataclass, replace

import numpy as np

from simulator.definition.model import Result
from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import Phase, Scenario, against
from simulator.forecast.summary import quantile
from simulator.game.graph import Edge
from simulator.history.band import FALSE_ALARMS
from simulator.history.curve import CurveTest, curve_test
from simulator.history.draws import Fairness, Updates, draws_in, fairness_test, updates_test
from simulator.history.gain import NoGain, no_gain
from simulator.history.record import Record
from simulator.history.shared import calls_test
from simulator.history.worst_cases import unbeatable_since, worst_cases
from simulator.machine.cases import losing_slots
from simulator.machine.kit import Kit
from simulator.machine.opponents import parse_opponent

MOST_GAMES_TO_GO = 2000
_KITS = 200
# How the false alarms are shared out. The curve gets least, as it finds fewest faults.
_WEIGHTS = {"curve": 0.2, "fairness": 0.35, "updates": 0.45}


def overall_chances(
    curve: CurveTest | None, fairness: Fairness, updates: Updates
) -> dict[str, float]:
    """Each test's p-value, allowing for the others that could be made (weighted Bonferroni)."""
    chances = {
        "curve": curve.chance if curve else None,
        "fairness": fairness.chance,
        "updates": updates.overall,
    }
    made = {test: chance for test, chance in chances.items() if chance is not None}
    total = sum(_WEIGHTS[test] for test in made)
    return {test: min(1, chance * total / _WEIGHTS[test]) for test, chance in made.items()}


@dataclass(frozen=True)
class GamesToGo:
    """More games until a tenth, half and nine tenths of such kits are unbeatable."""

    p10: int | None  # None: not within MOST_GAMES_TO_GO
    median: int | None
    p90: int | None


@dataclass(frozen=True, eq=False)
class Comparison:
    record: Record
    curve: CurveTest | None  # None without games, or for a class whose calls are not known
    fairness: Fairness
    updates: Updates
    worst_cases: dict[int, float]
    # The rest are None unless the beads are known, and the last three once it is unbeatable.
    kit: Kit | None = None
    worst_case: float | None = None
    unbeatable_since: int | None = None
    beating_line: list[Edge] | None = None
    games_to_go: GamesToGo | None = None  # against the curve's opponent
    coached_games_to_go: GamesToGo | None = None
    no_gain: NoGain | None = None

    @property
    def chance(self) -> float:
        """That an honest log looks as odd as this, by any of the tests."""
        return min(overall_chances(self.curve, self.fairness, self.updates).values(), default=1)

    @property
    def alarms(self) -> set[str]:
        """The tests that raise the one overall alarm."""
        chances = overall_chances(self.curve, self.fairness, self.updates)
        return {test for test, chance in chances.items() if chance <= FALSE_ALARMS}

    @property
    def ran_dry(self) -> bool:
        """Now. Where the beads are not known, whether it most likely has."""
        if self.kit:
            return self.kit.ran_dry and not self.record.machine.learning.empty_box.refills
        return bool(self.curve and self.curve.ran_dry)

    @property
    def is_safe(self) -> bool:
        """Unbeatable by the log, with nothing to suggest that the real boxes differ."""
        doubted = self.impossible_defeats or "updates" in self.alarms
        return self.unbeatable_since is not None and not doubted

    @property
    def may_be_unbeatable(self) -> bool:
        """Whether it would be, if the beads that are in doubt have gone."""
        if not (self.kit and self.record.in_doubt) or self.unbeatable_since is not None:
            return False
        if self.alarms - {"fairness"}:
            return False
        losing = losing_slots(self.kit.machine, self.kit)
        return {*np.flatnonzero(losing).tolist()} <= self.record.in_doubt and bool(losing.any())

    @property
    def defeats(self) -> list[int]:
        """The numbers of the games that it lost."""
        return [n for n, game in enumerate(self.record.games, 1) if game.result == Result.LOSS]

    @property
    def impossible_defeats(self) -> list[int]:
        """Those logged after it was unbeatable. Each takes a slip, of the hand or of the pen."""
        since, machine, games = self.unbeatable_since, self.record.machine, self.record.games
        lost = (number for number, game in enumerate(games, 1) if game.logged_as_lost)
        later = [] if since is None else [number for number in lost if number > since]
        return [n for n in later if machine.starts[games[n - 1].starter] in machine.judged]


def games_to_go(kit: Kit, scenario: Scenario, seed: int = 0) -> GamesToGo:
    last = tuple(Phase(phase.opponent) for phase in scenario.phases[-1:])
    onward = replace(scenario, phases=last, start=tuple(kit.contents), starters=(0, 1))
    runs = run_kits(kit.machine, onward, _KITS, MOST_GAMES_TO_GO, seed, until_unbeatable=True)
    return GamesToGo(*(quantile(runs.unbeatable_at, share) for share in (0.1, 0.5, 0.9)))


def compare(record: Record, named: Scenario | None = None, seed: int = 0) -> Comparison:
    """Without a `named` opponent, one is fitted to the record."""
    machine, draws = record.machine, draws_in(record)
    since, curve = unbeatable_since(record), None
    if record.games and not record.groups:
        curve = curve_test(record, named, seed)
    elif record.games and record.known:
        curve = calls_test(record, named, since, seed)
    fairness = fairness_test(draws, machine.colours_needed, seed)
    found = Comparison(record, curve, fairness, updates_test(draws), worst_cases(record))
    if curve and since is None and not record.groups:
        found = replace(found, no_gain=no_gain(record, curve.scenario, seed))
    if not record.known:
        return found
    kit = Kit(machine, record.contents())
    found = replace(found, kit=kit, worst_case=kit.worst_case(), unbeatable_since=since)
    if since is not None:
        return found
    coach = replace(against(parse_opponent("coach")), sets=len(record.groups) or 1)
    return replace(
        found,
        beating_line=kit.beating_line(),
        games_to_go=games_to_go(kit, curve.scenario, seed) if curve else None,
        coached_games_to_go=games_to_go(kit, coach, seed),
    )
