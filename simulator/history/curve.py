"""Holds a kit's defeats so far against those of simulated kits in the same place.

An opponent fitted to a log has taken on that log's luck, so the log lies closer to the forecast
than a fresh kit would. The band therefore comes only from those simulated kits whose own games
would have been given the same fit. Most of the simulated operators make the usual slips and some
make none, so that neither kind of real one is accused.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from simulator.arrays import Bools, Floats, Ints
from simulator.definition.model import Result
from simulator.forecast.runs import Detail, game_cost, run_kits
from simulator.forecast.scenario import USUAL_SLIPS, Scenario, Slips, against
from simulator.history.band import Band, band_of
from simulator.history.fit import fit_opponent, human_moves, skill_scores
from simulator.history.record import Record
from simulator.machine.kit import Change, Kit
from simulator.machine.machine import Machine
from simulator.machine.opponents import parse_opponent

MOST_COMPARED = 3000  # games
# A simulated log is one of the first kits of its seed, and must not be among its own judges.
JUDGES = 2**40
Basis = Literal["named", "moves", "results", "card"]  # where the opponent came from
_MARKS = 300
_KITS, _FEWEST_KITS = 5000, 1000
_GAMES_AFFORDED, _COACH_COST = 3_000_000, 3
_FAULTLESS = 0.2  # of the simulated operators
_KEPT = 0.2  # of the simulated kits, when the opponent is fitted to moves
_SHORTEST_STREAK, _RARE_STREAK = 10, 0.05
_MOVES_NEEDED = 0.65  # of the games
# Who the humans may be, when there are only winners.
_LADDER = (
    *("random", "careful", "perfect:0.4", "perfect:0.75", "perfect"),
    *("coach:0.4", "coach:0.75", "coach"),
)


@dataclass(frozen=True, eq=False)
class CurveTest:
    skipped: int  # games before the last reset
    counts: Ints  # its defeats so far, after each game from 0; for a class, the moves given up
    band: Band
    scenario: Scenario
    basis: Basis
    unbeatable_share: float  # of the band's kits, by the last game
    ran_dry: bool  # by then; where the beads are not known, whether it most likely had
    other_counts: Sequence[Ints] = ()  # with disputed games as none lost, and as all lost

    @property
    def games(self) -> int:
        return len(self.counts) - 1

    @cached_property
    def judged(self) -> Ints:
        """The curve at the band's marks, with disputed games read in the kit's favour."""
        curves = (counts[self.band.marks] for counts in (self.counts, *self.other_counts))
        return max(curves, key=self.band.chance)

    @property
    def chance(self) -> float:
        return self.band.chance(self.judged)

    @property
    def strays(self) -> int:
        """1 if it lost more often than the band allows, -1 if less, 0 if it stayed inside."""
        if self.band.holds(self.judged):
            return 0
        return int(np.sign(max(self.band.stray(self.judged), key=abs)))

    @property
    def is_excused(self) -> bool:
        """Whether it stays inside only because of its disputed games."""
        return not self.strays and not self.band.holds(self.counts[self.band.marks])

    @property
    def furthest(self) -> int:
        """The index of the mark at which it strayed most."""
        return int(abs(self.band.stray(self.judged)).argmax())


def last_stretch(record: Record) -> tuple[int, Record]:
    """The games since the last reset, as far as can be compared, and how many came before."""
    skipped = max((i for i, game in enumerate(record.games) if game.fresh), default=0)
    first, contents = next(islice(record.walk(), skipped, None))
    changes = enumerate((contents - record.machine.start).tolist())
    first = first._replace(recounts=tuple(Change(slot, beads) for slot, beads in changes if beads))
    games = (first, *record.games[skipped + 1 : skipped + MOST_COMPARED])
    tallied = tuple(game for game in record.tallied if game <= MOST_COMPARED)
    games = games[: tallied[-1]] if tallied else games
    return skipped, Record(record.machine, games, known=games[-1].known, tallied=tallied)


def defeats_so_far(record: Record) -> Ints:
    return np.cumsum([0, *(game.result == Result.LOSS for game in record.games)])


def _other_counts(record: Record) -> list[Ints]:
    if not any(game.is_disputed for game in record.games):
        return []
    return [
        np.cumsum([0, *(lost if g.is_disputed else g.result == Result.LOSS for g in record.games)])
        for lost in (False, True)
    ]


def has_moves(record: Record) -> bool:
    """Whether enough of the humans' moves are known to fit an opponent to them."""
    told = sum(game.human_moves is not None for game in record.games)
    return told >= _MOVES_NEEDED * len(record.games) and len(human_moves(record)) > 0


class _Kits(NamedTuple):
    """Simulated ones, as far as the test needs them."""

    marks: Ints
    defeats: Ints  # [kit, mark], so far
    scores: Floats
    ends_unbeatable: Bools


def forecast_band(machine: Machine, scenario: Scenario, games: int, seed: int = 0) -> Band:
    """The band of defeats against an opponent who is known in advance."""
    kits = _run(machine, scenario, games, seed, share=0.4)
    return band_of(kits.marks, kits.defeats)


def _run(
    machine: Machine,
    scenario: Scenario,
    games: int,
    seed: int,
    share: float = 1,
    scores: Floats | None = None,
    first_kit: int = 0,
    at: tuple[int, ...] = (),
) -> _Kits:
    cost = games * (_COACH_COST if any(p.opponent.coaches for p in scenario.phases) else 1)
    fewest = _FEWEST_KITS // (2 if machine.graph.repeats else 1)
    kits = int(share * np.clip(_GAMES_AFFORDED / cost / game_cost(machine), fewest, _KITS))
    faultless, first = int(_FAULTLESS * kits), JUDGES + first_kit
    detail = Detail(_MARKS, kits, scores=scores, at=at)
    both = [
        run_kits(machine, replace(scenario, slips=slips), count, games, seed, detail, first_kit=kit)
        for slips, count, kit in (
            (Slips(), faultless, first),
            (USUAL_SLIPS, kits - faultless, first + faultless),
        )
    ]
    return _together(
        [_Kits(r.marks, r.counts[:, :, Result.LOSS], r.scores, r.ends_unbeatable) for r in both]
    )


def _together(parts: Sequence[_Kits]) -> _Kits:
    _, *columns = zip(*parts, strict=True)
    return _Kits(parts[0].marks, *map(np.concatenate, columns))


def curve_test(whole: Record, named: Scenario | None = None, seed: int = 0) -> CurveTest:
    """The record must hold a game."""
    skipped, record = last_stretch(whole)
    machine, games, defeats = record.machine, len(record.games), defeats_so_far(record)
    start = tuple(next(record.walk())[1])
    if not named and not has_moves(record):
        by_results = _by_results(record, defeats, start, seed)
        return replace(by_results, skipped=skipped, other_counts=_other_counts(record))
    scenario = named or against(fit_opponent(record))
    scenario = replace(scenario, start=start, starters=record.starters, slips=USUAL_SLIPS)
    if named:
        kits = _run(machine, scenario, games, seed, share=0.4, at=record.tallied)
        kept: Ints = np.arange(len(kits.defeats))
    else:
        moves = human_moves(record)
        scores = skill_scores(machine.graph, moves, scenario.opponent_in(1))
        kits = _run(machine, scenario, games, seed, scores=scores)
        told = np.mean([game.human_moves is not None for game in record.games])
        kept = _nearest(kits.scores, scores[moves].sum(axis=0) / told)
    band, share = band_of(kits.marks, kits.defeats[kept]), float(kits.ends_unbeatable[kept].mean())
    dry = _has_run_dry(record, defeats, kits)
    basis: Basis = "named" if named else "moves"
    return CurveTest(skipped, defeats, band, scenario, basis, share, dry, _other_counts(record))


def _has_run_dry(record: Record, defeats: Ints, kits: _Kits) -> bool:
    """Without the beads, it has if it ends on more defeats than kits that get refilled do."""
    if not record.machine.learning.empty_box.resigns:
        return False
    if record.known:
        return bool(Kit(record.machine, record.contents()).dry_boxes())
    marks = kits.marks
    curves = np.vstack([kits.defeats, defeats[marks]])
    lost_all = np.diff(curves) == np.diff(marks)
    streaks = np.logical_and.accumulate(lost_all[:, ::-1], axis=1) @ np.diff(marks)[::-1]
    return bool(streaks[-1] >= _SHORTEST_STREAK and (streaks >= streaks[-1]).mean() < _RARE_STREAK)


def _nearest(points: Floats, target: Floats) -> Ints:
    """The rows nearest to `target`, measured in their own spread."""
    gaps = points - target
    inverse = np.linalg.inv(np.cov(points.T) + 1e-3 * np.eye(len(target)))
    distances = ((gaps @ inverse) * gaps).sum(axis=1)
    return np.argsort(distances, kind="stable")[: int(_KEPT * len(points))]


@lru_cache(maxsize=2)  # a class's groups often play as many games as each other
def _ladder(
    machine: Machine,
    start: tuple[int, ...],
    starters: tuple[int, ...],
    games: int,
    seed: int,
    at: tuple[int, ...],
) -> tuple[list[Scenario], list[_Kits]]:
    given = partial(replace, start=start, starters=starters, slips=USUAL_SLIPS)
    scenarios = [given(against(parse_opponent(name))) for name in _LADDER]
    return scenarios, [
        _run(machine, scenario, games, seed, 1 / len(_LADDER), first_kit=index * _KITS, at=at)
        for index, scenario in enumerate(scenarios)
    ]


def _by_results(record: Record, defeats: Ints, start: tuple[int, ...], seed: int) -> CurveTest:
    """Gives every curve, real or simulated, the opponent whose mean curve is nearest to it."""
    machine, games = record.machine, len(defeats) - 1
    scenarios, rungs = _ladder(machine, start, record.starters, games, seed, record.tallied)
    kits, means = _together(rungs), np.stack([rung.defeats.mean(axis=0) for rung in rungs])
    curves = np.vstack([kits.defeats, defeats[kits.marks]])
    skills = ((means**2).sum(axis=1) - 2 * curves @ means.T).argmin(axis=1)
    gaps = ((means - means[skills[-1]]) ** 2).sum(axis=1)[skills[:-1]]
    kept = gaps <= np.quantile(gaps, 0.1)  # the neighbours' kits too, if this opponent has few
    band, share = band_of(kits.marks, kits.defeats[kept]), float(kits.ends_unbeatable[kept].mean())
    dry = _has_run_dry(record, defeats, kits)
    return CurveTest(0, defeats, band, scenarios[skills[-1]], "results", share, dry)


def class_band(
    records: Sequence[Record], curves: Sequence[CurveTest], seed: int = 0
) -> Band | None:
    """One band for kits that started alike: against the named opponent, or one fitted to all."""
    if len({curve.scenario.start for curve in curves}) != 1 or any(c.skipped for c in curves):
        return None
    longest = max(curves, key=lambda curve: curve.games)
    if longest.basis == "named":
        return longest.band
    scenario = longest.scenario
    if told := [record for record in records if has_moves(record)]:
        scenario = replace(
            against(fit_opponent(*told)), start=scenario.start, starters=scenario.starters
        )
    return forecast_band(records[0].machine, scenario, longest.games, seed)
