"""Names for the array types, and helpers for lists that are stored end to end."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Cells = NDArray[np.unsignedinteger[Any]]  # of one byte, or of two in a table
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Keys = NDArray[np.uint64]


def offsets(counts: Ints) -> Ints:
    """Where each of several lists starts when they are stored end to end, and the total."""
    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])


def spans(starts: Ints, counts: Ints) -> Ints:
    """The ranges that begin at `starts`, end to end."""
    before = offsets(counts)
    return np.asarray(np.repeat(starts - before[:-1], counts) + np.arange(before[-1]))
