"""Every move that the rules could allow, as data: what must be on the board, and what changes."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from simulator.definition.model import Direction, Rules, Side
from simulator.game.geometry import DOWN, NOWHERE, RIGHT, Geometry, Square

EMPTY, X, O = 0, 1, 2  # noqa: E741
OWN, ENEMY = X, O  # moves are written for the first side; the referee swaps these for the second
Values = tuple[int, ...] | range


class Need(NamedTuple):
    square: Square
    values: Values  # it must hold one of them


class Effect(NamedTuple):
    square: Square
    value: int  # what it then holds, or if negative how many it loses


@dataclass(frozen=True)
class Move:
    """A piece that travels goes from `origin` to `target`. Other moves are marked on `target`."""

    name: str
    target: Square
    needs: tuple[Need, ...]
    effects: tuple[Effect, ...]
    origin: Square = NOWHERE
    count: int = 0  # taken from a heap
    sides: tuple[Side, ...] = (0, 1)
    short_name: str = ""  # that is enough in this game
    taps: tuple[Square, ...] = ()  # where a person may point for it, if not just at the target
    kind: str = ""  # its key under `moves`, which names its messages

    @property
    def travels(self) -> bool:
        return self.origin != NOWHERE

    @property
    def onto_empty(self) -> bool:
        return Need(self.target, (EMPTY,)) in self.needs


def _place(board: Geometry, how: str) -> Iterator[Move]:
    for square in board.squares:
        needs = (Need(square, (EMPTY,)),)
        move = Move(board.names[square], square, needs, (Effect(square, OWN),))
        if how == "drop":
            under = tuple(Need(below, (X, O)) for below in board.ray(square, DOWN)[1:2])
            letter = board.letters[square]
            column = tuple(other for other in board.squares if board.letters[other] == letter)
            move = replace(move, needs=needs + under, short_name=letter, taps=column)
        yield move


def _travel(joint: str, onto: int, board: Geometry, ways: Sequence[Direction]) -> Iterator[Move]:
    for origin, side, direction in product(board.squares, (0, 1), ways):
        for target in board.ray(origin, direction, side)[1:2]:
            name = board.names[origin] + joint + board.names[target]
            needs = Need(origin, (OWN,)), Need(target, (onto,))
            effects = Effect(origin, EMPTY), Effect(target, OWN)
            yield Move(name, target, needs, effects, origin, sides=(side,))


def _take(heaps: Geometry, amounts: Sequence[int]) -> Iterator[Move]:
    for heap, count in product(heaps.squares, amounts):
        needs, effects = (Need(heap, range(count, 256)),), (Effect(heap, -count),)
        short = str(count) if len(heaps.squares) == 1 else ""
        yield Move(
            f"{heaps.names[heap]}{count}", heap, needs, effects, count=count, short_name=short
        )


def _bite(board: Geometry, _: str) -> Iterator[Move]:
    for square in board.squares:
        eaten = (other for left in board.ray(square, DOWN) for other in board.ray(left, RIGHT))
        effects = tuple(Effect(other, EMPTY) for other in eaten)
        yield Move(board.names[square], square, (Need(square, (X, O)),), effects)


KINDS: dict[str, Callable[[Geometry, Any], Iterator[Move]]] = {
    "place": _place,
    "step": partial(_travel, "-", EMPTY),
    "capture": partial(_travel, "x", ENEMY),
    "take": _take,
    "bite": _bite,
}


def all_moves(rules: Rules, geometry: Geometry) -> tuple[Move, ...]:
    """In reading order, on which labels and saved players rely."""
    moves: dict[str, Move] = {}
    for kind, setting in rules.ways:
        for move in KINDS[kind](geometry, setting):
            sides = {*move.sides, *moves.get(move.name, move).sides}
            moves[move.name] = replace(move, kind=kind, sides=tuple(sorted(sides)))
    ordered = sorted(
        moves.values(), key=lambda m: (m.origin if m.travels else m.target, m.travels, m.target)
    )
    return tuple(ordered)


def match_move(typed: str, legal: Sequence[Move]) -> int | None:
    """Which of the legal moves `typed` means: `a1a2`, `a1-a2` and `A1xB2` are read alike."""
    wanted = _bare(typed)
    named = (i for i, move in enumerate(legal) if wanted in (_bare(move.name), move.short_name))
    return next(named, None) if wanted else None


def _bare(typed: str) -> str:
    return re.sub(r"[\s\-–—−x×:>→]", "", typed.lower())
