"""simulator.chance, compiled."""

from typing import Any

import numpy as np

from simulator.chance import GOLDEN, MIX_1, MIX_2, SURE
from simulator.compiled.jit import Record, inlined, record_type

CHANCE = record_type(state=np.uint64)
_GOLDEN, _MIX_1, _MIX_2 = np.uint64(GOLDEN), np.uint64(MIX_1), np.uint64(MIX_2)
_27, _30, _32 = np.uint64(27), np.uint64(30), np.uint64(32)


@inlined
def below(chance: Record, count: int) -> Any:
    chance.state += _GOLDEN
    value = (chance.state ^ (chance.state >> _30)) * _MIX_1
    value = (value ^ (value >> _27)) * _MIX_2
    return np.int64((value >> _32) * np.uint64(count) >> _32)


@inlined
def happens(chance: Record, odds: int) -> bool:
    return bool(odds > 0 and below(chance, SURE) < odds)
