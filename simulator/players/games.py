"""Plays many games side by side, so that one array operation makes a move in all of them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass, fields, replace
from typing import TypeVar

import numpy as np

from simulator.arrays import Bools, Floats, Ints
from simulator.definition.model import Side
from simulator.errors import MatchboxError, did_you_mean
from simulator.game.exact import Policy
from simulator.game.graph import START, Graph
from simulator.game.referee import DRAWN, PLAYING
from simulator.players.player import Player, Turn, chances

T = TypeVar("T")
NO_MOVE = -1
Picker = Callable[[Ints], Ints]  # positions -> the edge played in each, or NO_MOVE to resign
_MOST_REWARD = 1000


@dataclass(frozen=True)
class Rewards:
    """What a game is worth to one side: its result, and `step` for each move that side makes."""

    win: float = 1
    draw: float = 0
    loss: float = -1
    step: float = 0

    @property
    def size(self) -> float:
        """The largest. Networks learn in this unit, as their settings suit numbers near 1."""
        return max(map(abs, astuple(self))) or 1

    def changed(self, given: Mapping[str, float]) -> "Rewards":
        names = [field.name for field in fields(self)]
        for name, worth in given.items():
            if name not in names:
                raise MatchboxError(f"'{name}' is not a reward.", did_you_mean(str(name), names))
            if not (isinstance(worth, int | float) and abs(worth) <= _MOST_REWARD):
                remedy = f"Give a number, up to {_MOST_REWARD} either way."
                raise MatchboxError(f"The reward '{name}' cannot be {worth!r}.", remedy)
        return replace(self, **given)

    def for_result(self, winner: Ints, side: Side) -> Floats:
        return np.where(winner == DRAWN, self.draw, np.where(winner == side, self.win, self.loss))


def parse_rewards(typed: str, usual: Rewards | None = None) -> Rewards:
    """`loss=-2,step=-0.01`. What is left out keeps its usual value."""
    given = dict[str, float]()
    tidy = re.sub(r"\s*[=:]\s*", "=", typed.lower().replace("−", "-"))
    for part in re.findall(r"[^\s,;]+", tidy):
        found = re.fullmatch(r"([a-z]+)=([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))", part)
        if not found or abs(float(found[2])) > _MOST_REWARD or found[1] in given:
            remedy = f"Give each once, up to {_MOST_REWARD} either way: loss=-2,draw=0.5."
            raise MatchboxError(f"Cannot read the rewards '{typed}'.", remedy)
        given[found[1]] = float(found[2])
    return (usual or Rewards()).changed(given)


@dataclass(frozen=True)
class Games:
    moves: Ints  # [move number, game] -> the edge played, or NO_MOVE once that game is over
    movers: Ints  # [move number, game] -> who played it, or NO_MOVE
    winner: Ints  # game -> a side, or DRAWN

    def total_rewards(self, side: Side, rewards: Rewards) -> Floats:
        steps = (self.movers == side).sum(axis=0)
        return np.asarray(rewards.for_result(self.winner, side) + rewards.step * steps, float)


def in_order(side: Side, own: T, other: T) -> tuple[T, T]:
    """The first player's and the second's, when `own` belongs to `side`."""
    return (other, own) if side else (own, other)


def options(graph: Graph, positions: Ints) -> tuple[Ints, Bools]:
    """A row of edges for each position, padded to one length, and which of them are real."""
    counts = graph.move_count[positions][:, None]
    column = np.arange(counts.max())
    real = column < counts
    return graph.first_edge[positions][:, None] + column * real, real


def draw_columns(weights: Floats, rng: np.random.Generator) -> Ints:
    """One column of each row, with a chance in proportion to its weight."""
    running = weights.cumsum(axis=1)
    return np.asarray((running > rng.random((len(weights), 1)) * running[:, -1:]).argmax(axis=1))


def policy_picker(graph: Graph, policy: Policy, rng: np.random.Generator) -> Picker:
    def pick(positions: Ints) -> Ints:
        edges, real = options(graph, positions)
        weights = policy[edges] * real
        return np.where(weights.any(axis=1), edges[:, 0] + draw_columns(weights, rng), NO_MOVE)

    return pick


def asking_picker(graph: Graph, player: Player, rng: np.random.Generator) -> Picker:
    """Asks the player afresh on each turn."""

    def pick_one(position: int) -> int:
        weights = chances(player, Turn(graph, position))
        column = draw_columns(weights[None], rng)[0]
        return graph.edges(position)[column] if weights.any() else NO_MOVE

    return lambda positions: np.array([pick_one(position) for position in positions.tolist()])


def play_games(graph: Graph, pickers: tuple[Picker, Picker], count: int) -> Games:
    position, winner = np.full(count, START), np.full(count, PLAYING)
    moves: list[Ints] = []
    earlier = [position.copy()]  # a position that comes again is a draw
    while len(going := np.flatnonzero(winner == PLAYING)):
        sides, edges = graph.side[position[going]], np.zeros(len(going), np.int64)
        for side in np.unique(sides).tolist():
            edges[sides == side] = pickers[side](position[going[sides == side]])
        position[going] = graph.child[edges]
        winner[going] = np.where(edges == NO_MOVE, 1 - sides, graph.winner[position[going]])
        if graph.repeats:
            again = (np.array(earlier)[:, going] == position[going]).any(axis=0)
            winner[going[again & (edges != NO_MOVE)]] = DRAWN
            earlier.append(position.copy())
        moves.append(np.full(count, NO_MOVE))
        moves[-1][going] = edges
    played = np.array(moves)
    return Games(
        played, np.where(played == NO_MOVE, NO_MOVE, graph.side[graph.source[played]]), winner
    )
