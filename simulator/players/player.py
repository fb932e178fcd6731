"""The one interface of every player: it is shown a turn, and names a move."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import isfinite
from numbers import Real
from typing import Literal

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.definition.model import Side
from simulator.errors import MatchboxError
from simulator.game.exact import Policy
from simulator.game.graph import Edge, Graph, Position
from simulator.game.referee import PLAYING

# A move; moves that are equally likely; moves with their weights; or None to resign.
Choice = str | Sequence[str] | Mapping[str, float] | None
_WEIGHTS = "A dict gives each move's chance, from 0 up, and not its score."


@dataclass(frozen=True)
class Turn:
    """A position, as a player sees it."""

    graph: Graph = field(repr=False)
    position: Position

    @property
    def board(self) -> tuple[str, ...] | tuple[int, ...]:
        """Rows of X, O and '.' from the top down, the size of each heap, or the number reached."""
        if self.graph.rules.count_to:
            return (int(self.graph.board_text(self.position)),)
        if self.graph.rules.heaps:
            return tuple(self.graph.cells[self.position].tolist())
        return tuple(self.graph.board_text(self.position).split("/"))

    @property
    def side(self) -> Side:
        """Who is to move: 0 is the first player, and 1 the second."""
        return int(self.graph.side[self.position])

    @property
    def moves(self) -> list[str]:
        """The legal moves, in reading order. A finished game has none."""
        return [self.graph.move_of(edge).name for edge in self.graph.edges(self.position)]

    @property
    def winner(self) -> Side | None:
        """The side that has won; None in a drawn or unfinished game."""
        winner = int(self.graph.winner[self.position])
        return winner if winner in (0, 1) else None

    def after(self, move: str) -> "Turn":
        """The turn that a move would lead to."""
        return Turn(self.graph, int(self.graph.child[edge_named(self, move)]))


@dataclass(frozen=True)
class Thoughts:
    """What a player makes of a turn: a short mark for each move, and what the marks mean."""

    marks: dict[Edge, str]
    meaning: Literal["chances", "beads", "reward", "result", "average", "network"]


class Player(ABC):
    """A player needs only `choose`. The rest is worked out from it."""

    live = False  # a person, who cannot be asked about every position in advance
    exact = True  # whether `policy` is exact, rather than sampled

    @property
    def name(self) -> str:
        return type(self).__name__.lower()

    @abstractmethod
    def choose(self, turn: Turn) -> Choice:
        """A move, a list of equally likely moves, a dict of weights by move, or None to resign."""

    def policy(self, graph: Graph, side: Side) -> Policy:
        """edge -> the chance that this player plays it, on the turns of `side`."""
        policy = np.zeros(len(graph.child))
        for position in turns_of(graph, side).tolist():
            edges = graph.edges(position)
            policy[edges.start : edges.stop] = chances(self, Turn(graph, position))
        return policy

    def thoughts(self, turn: Turn) -> Thoughts:
        by_edge = zip(turn.graph.edges(turn.position), chances(self, turn), strict=True)
        return Thoughts({e: f"{p:.0%}" for e, p in by_edge if p}, "chances")

    @property
    def studies_rival(self) -> bool:
        """Whether it must be told, through `study`, how the other side plays."""
        return False

    def study(self, graph: Graph, rival_side: Side, rival: Policy) -> None:  # noqa: B027
        """Shows this player the other side's policy."""

    def hear_result(self, side: Side, winner: int) -> None:  # noqa: B027
        """Tells a live player, who played `side`, how a game ended."""


class Leaves(Exception):
    """A live player does not want to go on."""


def turns_of(graph: Graph, side: Side) -> Ints:
    """The positions in which `side` has to move."""
    return np.flatnonzero((graph.side == side) & (graph.winner == PLAYING))


def edge_named(turn: Turn, move: object) -> Edge:
    moves = turn.moves
    if move in moves:
        return turn.graph.edges(turn.position)[moves.index(move)]
    edge = turn.graph.find_edge(turn.position, move) if isinstance(move, str) else None
    if edge is None:
        cause = f"{move!r} is not a legal move on {turn.graph.board_text(turn.position)}."
        raise MatchboxError(cause, f"Choose from turn.moves: {', '.join(moves) or 'none'}.")
    return edge


def as_chances(turn: Turn, choice: object) -> Floats:
    """A Choice as the chance of each legal move. All are 0 when it resigns."""
    edges = turn.graph.edges(turn.position)
    weights = np.zeros(len(edges))
    if choice is None:
        return weights
    several = isinstance(choice, list | tuple | set | frozenset)
    pairs = [(move, 1) for move in (choice if several else [choice])]  # type: ignore[attr-defined]
    for move, weight in choice.items() if isinstance(choice, Mapping) else pairs:
        if not isinstance(weight, Real) or not isfinite(weight) or weight < 0:
            raise MatchboxError(f"{move!r} has the weight {weight!r}.", _WEIGHTS)
        weights[edge_named(turn, move) - edges.start] += weight
    if not weights.any():
        cause = f"No move was chosen on {turn.graph.board_text(turn.position)}."
        if isinstance(choice, Mapping) and choice:
            raise MatchboxError(f"{cause} Every weight is 0.", _WEIGHTS)
        raise MatchboxError(cause, "Return at least one of turn.moves.")
    return np.asarray(weights / weights.sum())


def chances(player: Player, turn: Turn) -> Floats:
    return as_chances(turn, player.choose(turn))


def as_choice(turn: Turn, policy: Policy) -> Choice:
    """What a policy does on one turn."""
    by_move = zip(turn.moves, turn.graph.edges(turn.position), strict=True)
    return {move: float(policy[edge]) for move, edge in by_move if policy[edge]} or None
