"""Reads a move's name as a person types it."""

import re
from collections.abc import Sequence

from simulator.game.moves import LISTED, Move


def match_move(typed: str, legal: Sequence[Move]) -> int | None:
    """Which of the legal moves `typed` means: `a1a2`, `a1-a2` and `A1xB2` are read alike."""
    wanted = _bare(typed)
    names = [{_bare(name) for name in (move.name, *move.other_names)} for move in legal]
    found = [index for index, each in enumerate(names) if wanted in each]
    # An x may be left out or put in, unless it is the piece that is placed.
    found = found or [
        index
        for index, each in enumerate(names)
        if wanted.replace("x", "") in {name.replace("x", "") for name in each}
        and not legal[index].becomes
        and legal[index].kind != LISTED
    ]
    found.sort(key=lambda index: legal[index].name != typed.strip().lower())
    return found[0] if wanted and found else None


def _bare(typed: str) -> str:
    return re.sub(r"[\s\-–—−:>→+=&]", "", typed.lower().replace("×", "x"))
