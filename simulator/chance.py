"""A small source of chance that the compiled loop reproduces draw for draw (SplitMix64)."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from simulator.arrays import Keys

T = TypeVar("T")
_MASK = 2**64 - 1
GOLDEN, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
SURE = 2**24  # probabilities are whole numbers out of this, so that both forms agree exactly


def _stirred(value: Any) -> Any:
    """Its upper half is well mixed."""
    value = ((value ^ (value >> 30)) * MIX_1) & _MASK
    return ((value ^ (value >> 27)) * MIX_2) & _MASK


def _mix(value: Any) -> Any:
    value = _stirred(value)
    return value ^ (value >> 31)


def first_states(seed: int, streams: range) -> Keys:
    """The state in which each of these streams of chance begins."""
    return np.asarray(_mix(np.uint64(_mix(seed & _MASK)) + np.array(streams, np.uint64)))


def odds(probability: float) -> int:
    return round(probability * SURE)


class Chance:
    """Each kit of a forecast has its own `stream`, so results do not depend on who runs which."""

    def __init__(self, seed: int = 0, stream: int = 0) -> None:
        self.state = int(_mix((_mix(seed & _MASK) + stream) & _MASK))

    def below(self, count: int) -> int:
        """One of 0 to count - 1."""
        self.state = (self.state + GOLDEN) & _MASK
        return int(_stirred(self.state) >> 32) * count >> 32

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def happens(self, probability: float) -> bool:
        """Uses no draw for what can never happen."""
        return odds(probability) > 0 and self.below(SURE) < odds(probability)
