"""Every move that the rules could ever allow, in reading order, and how moves are written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from simulator.definition.model import Direction, Rules, Side

Square = int  # counted in reading order from the top left; for heaps, the heap
EMPTY, X, O = 0, 1, 2  # noqa: E741


@dataclass(frozen=True)
class Move:
    """`target` is the square or heap that it acts on; `count` is how many it takes."""

    kind: Literal["place", "step", "capture", "bite", "take"]
    name: str
    target: Square
    origin: Square = -1
    count: int = 0
    sides: tuple[Side, ...] = (0, 1)


def square_name(rules: Rules, square: Square) -> str:
    row, column = divmod(square, rules.columns)
    return f"{ascii_lowercase[column]}{rules.rows - row}"


def all_moves(rules: Rules) -> tuple[Move, ...]:
    if rules.heaps:
        return tuple(
            Move("take", f"{ascii_lowercase[heap]}{count}", heap, count=count)
            for heap in range(len(rules.heaps))
            for count in rules.take
        )
    moves = []
    for square in range(rules.rows * rules.columns):
        if rules.place or rules.bite:
            kind: Literal["place", "bite"] = "bite" if rules.bite else "place"
            moves.append(Move(kind, square_name(rules, square), square))
        journeys = [*_journeys(rules, square, "step"), *_journeys(rules, square, "capture")]
        moves += sorted(journeys, key=lambda move: move.target)
    return tuple(moves)


def _journeys(rules: Rules, origin: Square, kind: Literal["step", "capture"]) -> Iterator[Move]:
    directions: tuple[Direction, ...] = getattr(rules, kind)
    row, column = divmod(origin, rules.columns)
    sides: dict[Square, list[Side]] = {}
    for side, up in ((0, -1), (1, 1)):
        for forward, right in directions:
            r, c = row + forward * up, column + right
            if 0 <= r < rules.rows and 0 <= c < rules.columns:
                sides.setdefault(r * rules.columns + c, []).append(side)
    for target, allowed in sides.items():
        joint = "-" if kind == "step" else "x"
        name = square_name(rules, origin) + joint + square_name(rules, target)
        yield Move(kind, name, target, origin, sides=tuple(allowed))


def match_move(typed: str, legal: Sequence[Move], rules: Rules) -> int | None:
    """Which of the legal moves `typed` means: `a1a2`, `a1-a2` and `A1xB2` are read alike.

    A column is enough to drop a piece, and a number to take from the only heap.
    """
    wanted = _bare(typed)
    for index, move in enumerate(legal):
        name = _bare(move.name)
        if (
            wanted == name
            or (rules.place == "drop" and move.kind == "place" and wanted == name[0])
            or (len(rules.heaps) == 1 and wanted == name[1:])
        ):
            return index
    return None


def _bare(typed: str) -> str:
    return re.sub(r"[\s\-–—−x×:>→]", "", typed.lower())
