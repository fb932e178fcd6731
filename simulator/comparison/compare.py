"""Everything that can be said of one real kit's games."""

from dataclasses import dataclass, replace

from simulator.comparison.curve import CurveTest, curve_test
from simulator.comparison.draws import Fairness, Updates, draws_in, fairness_test, updates_test
from simulator.comparison.history import unbeatable_since, worst_cases
from simulator.comparison.record import Record
from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import Phase, Scenario, against
from simulator.forecast.summary import quantile
from simulator.game.graph import Edge
from simulator.machine.beads import Kit
from simulator.machine.opponents import parse_opponent

OUTLOOK_GAMES = 2000
_OUTLOOK_KITS = 200


@dataclass(frozen=True)
class Outlook:
    """More games until a tenth, half and nine tenths of such kits are unbeatable."""

    p10: int | None  # None: not within OUTLOOK_GAMES
    median: int | None
    p90: int | None


@dataclass(frozen=True, eq=False)
class Comparison:
    record: Record
    curve: CurveTest | None  # None without games
    fairness: Fairness
    updates: Updates
    worst_cases: dict[int, float]
    # The rest are None unless the beads are known, and the last three once it is unbeatable.
    kit: Kit | None = None
    worst_case: float | None = None
    unbeatable_since: int | None = None
    beating_line: list[Edge] | None = None
    outlook: Outlook | None = None  # against the curve's opponent
    coached_outlook: Outlook | None = None


def outlook(kit: Kit, scenario: Scenario, seed: int = 0) -> Outlook:
    last = tuple(Phase(phase.opponent) for phase in scenario.phases[-1:])
    onward = replace(scenario, phases=last, start=tuple(kit.contents))
    runs = run_kits(kit.machine, onward, _OUTLOOK_KITS, OUTLOOK_GAMES, seed, until_unbeatable=True)
    return Outlook(*(quantile(runs.unbeatable_at, share) for share in (0.1, 0.5, 0.9)))


def compare(record: Record, named: Scenario | None = None, seed: int = 0) -> Comparison:
    """Without a `named` opponent, one is fitted to the record."""
    machine, draws = record.machine, draws_in(record)
    curve = curve_test(record, named, seed) if record.games else None
    fairness = fairness_test(draws, machine.colours_needed, seed)
    found = Comparison(record, curve, fairness, updates_test(draws), worst_cases(record))
    if not record.known:
        return found
    kit, since = Kit(machine, record.contents()), unbeatable_since(record)
    found = replace(found, kit=kit, worst_case=kit.worst_case(), unbeatable_since=since)
    if since is not None:
        return found
    return replace(
        found,
        beating_line=kit.beating_line(),
        outlook=outlook(kit, curve.scenario, seed) if curve else None,
        coached_outlook=outlook(kit, against(parse_opponent("coach")), seed),
    )
