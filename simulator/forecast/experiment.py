"""Which of several kits learns faster, and whether that could be chance."""

from collections.abc import Sequence
from math import comb, erfc, sqrt
from typing import NamedTuple

import numpy as np

from simulator.arrays import Ints
from simulator.definition.model import Result
from simulator.forecast.summary import Forecast

CLEAR = 0.05  # the p-value below which a gap is not put down to chance


class Lead(NamedTuple):
    """How the best kit stands against another."""

    ahead: float  # the chance that one kit of its kind does better than one of the other's
    behind: float  # the rest are ties
    p: float  # that chance alone gives some pair in the experiment so large a gap


def rank_test(ours: Ints, theirs: Ints) -> Lead:
    """Mann and Whitney's, two-sided and allowing for ties. The smaller value is the better."""
    ordered, pairs, count = np.sort(theirs), len(ours) * len(theirs), len(ours) + len(theirs)
    behind = float(np.searchsorted(ordered, ours, "left").sum() / pairs)
    ahead = 1 - float(np.searchsorted(ordered, ours, "right").sum() / pairs)
    ties = np.unique(np.append(ours, theirs), return_counts=True)[1].astype(float)
    variance = (count + 1 - (ties**3 - ties).sum() / (count * (count - 1))) / (12 * pairs)
    gap = max(0, abs(ahead - behind) / 2 - 0.5 / pairs)
    return Lead(ahead, behind, erfc(gap / sqrt(2 * variance)) if variance > 1e-15 else 1.0)


class Ranking:
    """Of several sets of figures, in which the smaller are the better."""

    def __init__(self, figures: Sequence[Ints], by_median: bool = True) -> None:
        def score(place: int) -> tuple[float, float]:
            median = np.quantile(figures[place], 0.5, method="inverted_cdf") if by_median else 0
            return float(median), float(figures[place].mean())

        self.order = sorted(range(len(figures)), key=score)
        leads = (rank_test(figures[self.order[0]], each) for each in figures)
        # The best was picked after looking, so every pair has had its chance to stand out.
        pairs = max(1, comb(len(figures), 2))
        self.leads = [lead._replace(p=min(1, lead.p * pairs)) for lead in leads]

    @property
    def level(self) -> list[int]:
        """The best, and those that cannot be told from it."""
        return [self.order[0], *(n for n in self.order[1:] if self.leads[n].p >= CLEAR)]


class Experiment(Ranking):
    """Forecasts of one length. Where no middle kit becomes unbeatable, fewer defeats are better."""

    def __init__(self, forecasts: Sequence[Forecast]) -> None:
        self.forecasts = forecasts
        self.by_games = any(forecast.median is not None for forecast in forecasts)
        super().__init__([*map(self._figures, forecasts)], self.by_games)

    def _figures(self, forecast: Forecast) -> Ints:
        runs = forecast.runs
        if not self.by_games:
            return runs.results[:, Result.LOSS]
        return np.where(runs.unbeatable_at >= 0, runs.unbeatable_at, runs.games + 1)
