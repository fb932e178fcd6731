"""All that the compiled code takes from outside this folder.

Numba compiles these in, so the cache is named after their values too.
"""

from simulator.chance import GOLDEN, MIX_1, MIX_2, SURE
from simulator.machine.opponents import EQUAL_CHANCES
from simulator.shake.places import CHOICES, ODDS, UNSEEN

__all__ = ["CHOICES", "EQUAL_CHANCES", "GOLDEN", "MIX_1", "MIX_2", "ODDS", "SURE", "UNSEEN"]
