"""The forecast: what a simulation's kits add up to."""

from dataclasses import asdict, dataclass
from functools import cached_property
from math import ceil, sqrt
from typing import Any

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.forecast.runs import Detail, Progress, Runs, game_cost, run_kits
from simulator.forecast.scenario import Scenario, parse_scenario
from simulator.game.exact import as_worst_case
from simulator.intervals import Z, share_error
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine, check_machine
from simulator.pictures import Pictured

_LENGTHS = (50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
_LENGTH_IF_NEVER = 500
SCORES = np.array([3, 1, -1])  # Michie's, for a win, a draw and a loss


def quantile(games: Ints, share: float) -> int | None:
    """The first game by which this share of all kits had got there. -1 marks those that never."""
    reached = np.sort(games[games >= 0])
    rank = max(1, ceil(share * len(games) - 1e-9))
    return int(reached[rank - 1]) if rank <= len(reached) else None


def spread(values: Floats | Ints) -> tuple[Floats, Floats, Floats]:
    """Over the kits: the low edge of the middle 8 in 10, the median and the high edge."""
    low, median, high = np.quantile(values, [0.1, 0.5, 0.9], axis=0)
    return low, median, high


@dataclass(frozen=True, eq=False)
class Forecast(Pictured):
    machine: Machine
    scenario: Scenario
    seed: int
    runs: Runs

    def __repr__(self) -> str:
        extent = f"{self.kits:,} kits of {self.games:,} games"
        return f"<Forecast for {self.machine.name} against {self.opponent}: {extent}>"

    @property
    def opponent(self) -> str:
        return self.scenario.name

    @property
    def kits(self) -> int:
        return self.runs.kits

    @property
    def games(self) -> int:
        return self.runs.games

    def games_until_unbeatable(self, share: float = 0.5) -> int | None:
        """By when this share of kits is unbeatable; None if not within the run."""
        if not 0 <= share <= 1:
            raise MatchboxError(f"{share} is not a share of kits.", "Write 0.9 for 90%.")
        return quantile(self.runs.unbeatable_at, share)

    def unbeatable_by(self, game: int) -> float:
        """The share of kits that are unbeatable after this game, or after the last one played."""
        return float(self.runs.unbeatable_after[min(game, self.games)]) if game >= 0 else 0.0

    @property
    def median(self) -> int | None:
        return self.games_until_unbeatable(0.5)

    @property
    def median_range(self) -> tuple[int | None, int | None]:
        """Where the true median lies, 95% of the time."""
        half = min(0.5, Z * 0.5 / sqrt(self.kits))
        return self.games_until_unbeatable(0.5 - half), self.games_until_unbeatable(0.5 + half)

    @property
    def median_error(self) -> int | None:
        """That range's longer arm, and at least one game; None if the run was too short."""
        median, (low, high) = self.median, self.median_range
        if median is None or low is None or high is None:
            return None
        return max(1, high - median, median - low)

    @property
    def mean_errors(self) -> Floats:
        """Of the mean wins, draws and losses, 95% of the time."""
        return np.asarray(Z * self.runs.results.std(axis=0) / sqrt(self.kits))

    @property
    def fullest_box(self) -> int:
        """The most beads that a box holds, in 95% of kits."""
        return int(np.quantile(self.runs.peak, 0.95, method="higher"))

    @property
    def share(self) -> float:
        """Of the kits, those that have been unbeatable at some time."""
        return float((self.runs.unbeatable_at >= 0).mean())

    @property
    def share_at_end(self) -> float:
        return self.unbeatable_by(self.games)

    @property
    def relapsed(self) -> float:
        """The share of kits that became unbeatable but can be beaten again by the last game."""
        return float(((self.runs.unbeatable_at >= 0) & ~self.runs.ends_unbeatable).mean())

    @property
    def defeats(self) -> Ints:
        """How many defeats it took, for each kit that got there."""
        return self.runs.defeats[self.runs.unbeatable_at >= 0]

    @property
    def ran_dry(self) -> float:
        return float(self.runs.ran_dry.mean())

    @property
    def repairs(self) -> float:
        """The mean number, for one kit."""
        return float(self.runs.repairs.mean())

    @property
    def worst_case(self) -> float:
        """The median kit's, after the last game."""
        return as_worst_case(self.machine.graph, float(np.median(self.runs.worst_case)))

    @property
    def mean_worst_case(self) -> float:
        """Unlike the median, it shows the few kits that are far behind."""
        return as_worst_case(self.machine.graph, float(self.runs.worst_case.mean()))

    @property
    def mean_losses(self) -> float:
        return float(self.runs.mean_results[-1, Result.LOSS])

    @property
    def late_loss_rate(self) -> float:
        """The share of games lost in about the last fifth of the run."""
        marks, losses = self.runs.marks, self.runs.mean_results[:, Result.LOSS]
        late = min(int(np.searchsorted(marks, 0.8 * self.games)), len(marks) - 2)
        return float((losses[-1] - losses[late]) / (marks[-1] - marks[late]))

    def results_between(self, first: int, last: int) -> list[float]:
        """The shares of the games after `first` and up to `last` that are won, drawn and lost."""
        so_far = [
            np.interp([first, last], self.runs.marks, each) for each in self.runs.mean_results.T
        ]
        return [float(end - start) / max(1, last - first) for start, end in so_far]

    def losses_under(self, rate: float) -> int | None:
        """The game from which the share of kits that lose stays under `rate`."""
        marks = self.runs.marks
        rates = self.runs.rates[:, Result.LOSS]
        over = np.flatnonzero(rates >= rate)
        settled = over[-1] + 1 if len(over) else 0
        return int(marks[settled]) + 1 if settled < len(rates) else None

    def spares_needed(self) -> list[int]:
        """By colour, spare beads such that 95% of kits run short of no colour."""
        used = self.runs.spares
        ordered = np.sort(used, axis=0)
        ranks = [np.searchsorted(o, u) for o, u in zip(ordered.T, used.T, strict=True)]
        return list(ordered[np.quantile(np.max(ranks, axis=0), 0.95, method="higher")].tolist())

    @cached_property
    def typical(self) -> int:
        """The number of a kit in the middle: by games until unbeatable, or else by worst case."""
        runs = self.runs
        until = np.where(runs.unbeatable_at >= 0, runs.unbeatable_at, self.games + 1)
        return int(np.lexsort((runs.worst_case, until))[(self.kits - 1) // 2])

    def history(self, kit: int, games: int, marks: int) -> Runs:
        """Plays one kit again, keeping all of its beads at each mark."""
        detail = Detail(marks, counted=1, watched=1, slots=len(self.machine.start))
        return run_kits(self.machine, self.scenario, 1, games, self.seed, detail, first_kit=kit)

    def typical_kit(self) -> Kit:
        """The typical kit after the last game."""
        return Kit(self.machine, self.history(self.typical, self.games, 1).contents[0, -1])

    def to_json(self) -> dict[str, Any]:
        results, defeats = self.runs.results, self.defeats
        names = ("wins", "draws", "losses")
        return {
            "opponent": self.opponent,
            "kits": self.kits,
            "games": self.games,
            "sets": self.scenario.groups(self.machine),
            "slips": {slip: float(rate) for slip, rate in asdict(self.scenario.slips).items()},
            "unbeatable": {
                "share": self.share,
                "at_end": self.share_at_end,
                "p10": self.games_until_unbeatable(0.1),
                "median": self.median,
                "p90": self.games_until_unbeatable(0.9),
                "mean_defeats": float(defeats.mean()) if len(defeats) else None,
                "relapsed": self.relapsed,
            },
            "ran_dry": self.ran_dry,
            "repairs": self.repairs,
            "mean": dict(zip(names, results.mean(axis=0).tolist(), strict=True)),
            "worst_case_median": self.worst_case,
            "worst_case_mean": self.mean_worst_case,
            "losses_under_10_percent": self.losses_under(0.1),
            "losses_under_5_percent": self.losses_under(0.05),
            "peak_beads_p95": self.fullest_box,
            "error_95": {
                "share": share_error(self.share, self.kits),
                "median": list(self.median_range),
                "ran_dry": share_error(self.ran_dry, self.kits),
                "mean": dict(zip(names, self.mean_errors.tolist(), strict=True)),
            },
        }


_SWEEPS = 30  # of a pass, roughly, where the game repeats


def _size(machine: Machine) -> int:
    """Roughly the work of one pass over the machine."""
    return 3 * len(machine.start) * (_SWEEPS if machine.graph.repeats else 1)


def suitable_games(machine: Machine, scenario: Scenario, seed: int = 0) -> int:
    """A run long enough for nearly all kits to become unbeatable, if they ever do."""
    longest = min(_LENGTHS[-1], max(2000, 10 * len(machine.start)))
    trial = run_kits(machine, scenario, 60, longest, seed + 1, until_unbeatable=True)
    for share, margin in ((0.9, 1.5), (0.5, 3)):
        if (needed := quantile(trial.unbeatable_at, share)) is not None:
            return next((n for n in _LENGTHS if n >= margin * needed), _LENGTHS[-1])
    return _LENGTH_IF_NEVER


def suitable_kits(machine: Machine, games: int) -> int:
    """As many as take well under a second, up to 10,000."""
    affordable = 5_000_000 / (games * game_cost(machine) + _size(machine) / 50)
    return next((n for n in (10_000, 5000, 2000, 1000, 500) if n <= affordable), 200)


def usual_detail(machine: Machine, capacity: int | None = None) -> Detail:
    """Enough for the charts."""
    watched = max(10, min(400, 200_000 // _size(machine)))
    return Detail(100, 1000, watched, machine.first_boxes[0].slots.stop, capacity)


def run_forecast(
    machine: Machine,
    scenario: Scenario,
    kits: int | None = None,
    games: int | None = None,
    seed: int = 0,
    detail: Detail | None = None,
    progress: Progress | None = None,
) -> Forecast:
    games = suitable_games(machine, scenario, seed) if games is None else games
    kits = suitable_kits(machine, games * scenario.groups(machine)) if kits is None else kits
    detail = detail or usual_detail(machine)
    runs = run_kits(machine, scenario, kits, games, seed, detail, progress=progress)
    return Forecast(machine, scenario, seed, runs)


def simulate(
    machine: Machine,
    opponent: str = "coach",
    *,
    kits: int | None = None,
    games: int | None = None,
    seed: int = 0,
) -> Forecast:
    """Simulates new kits against an opponent, written as for `matchbox simulate --opponent`."""
    check_machine(machine)
    return run_forecast(machine, parse_scenario(opponent, machine), kits, games, seed)
