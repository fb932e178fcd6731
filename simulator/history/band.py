"""A band that holds 95% of simulated curves from end to end, and not merely at each game.

It is the scaled global envelope of Myllymäki et al., "Global envelope tests for spatial
processes" (2017), with its own scale above and below the mean.
"""

from dataclasses import dataclass

import numpy as np

from simulator.arrays import Floats, Ints

FALSE_ALARMS = 0.05
_LEAST_SPREAD = 0.25  # of a game: where all curves agree, one game more is unusual, not impossible


@dataclass(frozen=True, eq=False)
class Band:
    """Of a count so far, after each of the games `marks`."""

    marks: Ints
    mean: Floats
    above: Floats  # the spread on either side of it
    below: Floats
    strays: Floats  # how far each simulated curve strayed at its worst, in rising order
    most: Ints | int  # that the count can be at each mark

    def stray(self, curves: Ints) -> Floats:
        """How far from the mean at each mark, in spreads; negative below it."""
        gap = curves - self.mean
        return np.asarray(gap / np.where(gap > 0, self.above, self.below))

    @property
    def _limit(self) -> float:
        allowed = int(FALSE_ALARMS * (len(self.strays) + 1))
        return float(self.strays[-max(1, allowed)]) + 1e-9

    @property
    def low(self) -> Floats:
        """A count never falls, so making both edges rise shuts out no curve that was inside."""
        return np.maximum.accumulate(np.maximum(np.ceil(self.mean - self._limit * self.below), 0))

    @property
    def high(self) -> Floats:
        high = np.minimum(np.floor(self.mean + self._limit * self.above), self.most)
        return np.minimum.accumulate(high[::-1])[::-1]

    def holds(self, curve: Ints) -> bool:
        return bool(((self.low <= curve) & (curve <= self.high)).all())

    def chance(self, curve: Ints) -> float:
        """The share of curves, this one included, that stray at least as far as it does."""
        further = (self.strays >= abs(self.stray(curve)).max() - 1e-9).sum()
        return float((further + 1) / (len(self.strays) + 1))


def band_of(marks: Ints, curves: Ints, most: int | None = None) -> Band:
    """Without `most`, the count is of games."""
    mean = curves.mean(axis=0)
    gaps = curves - mean
    above, below = (
        np.sqrt(2 * (gaps**2 * side).mean(axis=0) + _LEAST_SPREAD**2)
        for side in (gaps > 0, gaps < 0)
    )
    strays = np.maximum(gaps / above, -gaps / below).max(axis=1)
    return Band(marks, mean, above, below, np.sort(strays), most or marks)
