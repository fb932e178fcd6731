"""What the three searches share. They look ahead by the rules, and never ask the solver."""

import sys
from abc import abstractmethod
from functools import lru_cache
from typing import Any

import numpy as np

from simulator.arrays import Floats
from simulator.definition.model import Side
from simulator.game.exact import HASTE, Policy
from simulator.game.graph import Edge, Graph, Level, Position
from simulator.game.referee import DRAWN
from simulator.players.player import Choice, Player, Thoughts, Turn, turns_of

_DIGITS = 12  # values that agree this far are equal


@lru_cache(maxsize=4)
def _worked_back(graph: Graph, side: Side, best_reply: bool) -> dict[Position, float]:
    def combine(level: Level, ahead: Floats) -> Any:
        mean = np.add.reduceat(ahead, level.starts) / graph.move_count[level.positions]
        theirs = np.minimum.reduceat(ahead, level.starts) if best_reply else mean
        mine = np.maximum.reduceat(ahead, level.starts)
        return HASTE * np.where(graph.side[level.positions] == side, mine, theirs)

    scores = (graph.winner == side).astype(float) - (graph.winner == 1 - side)
    return dict(enumerate(graph.backward(scores, combine).tolist()))


class Search(Player):
    """Values are for the side that is searching: 1 a win, 0 a draw, -1 a loss.

    A search keeps `notes` on the positions that it has visited, so that two ways of reaching
    one position do not double the work. Without them a heap of 40 sticks would take hours.

    Where a game can come round again, looking ahead would never end. It then works back from the
    endings instead, over and over, and a win is worth a little less for each move that it takes.
    """

    graph: Graph
    side: Side
    notes: dict[Position, Any]

    expects_best_reply = True

    @abstractmethod
    def value(self, position: Position) -> float:
        """Searches from this position to the end of the game."""

    def start(self, graph: Graph, side: Side) -> None:
        self.graph, self.side, self.notes = graph, side, {}
        if graph.repeats:
            self.notes = _worked_back(graph, side, self.expects_best_reply)
        else:
            sys.setrecursionlimit(max(sys.getrecursionlimit(), graph.longest + 500))

    def next_positions(self, position: Position) -> list[Position]:
        edges = self.graph.edges(position)
        return list(self.graph.child[edges.start : edges.stop].tolist())

    def is_mine(self, position: Position) -> bool:
        return bool(self.graph.side[position] == self.side)

    def final_score(self, position: Position) -> float:
        winner = self.graph.winner[position]
        return 0 if winner == DRAWN else 1 if winner == self.side else -1

    def search(self, turn: Turn) -> dict[Edge, float]:
        """Each move's value, by a search that starts with no notes."""
        self.start(turn.graph, turn.side)
        return self._move_values(turn.position)

    @property
    def visited(self) -> int:
        """How many different positions the last search looked at, counting where it began."""
        return len(self.notes) + (not self.graph.repeats)

    def _move_values(self, position: Position) -> dict[Edge, float]:
        moves = zip(self.graph.edges(position), self.next_positions(position), strict=True)
        value = self.notes.__getitem__ if self.graph.repeats else self.value
        return {edge: value(after) for edge, after in moves}

    def _best(self, values: dict[Edge, float]) -> Edge:
        """Among equals, a move that wins at once, and else the first in reading order."""
        wins = self.graph.wins_at_once
        return max(values, key=lambda edge: (round(values[edge], _DIGITS), bool(wins[edge])))

    def choose(self, turn: Turn) -> Choice:
        return turn.graph.move_of(self._best(self.search(turn))).name

    def policy(self, graph: Graph, side: Side) -> Policy:
        self.start(graph, side)  # one set of notes serves every position
        policy = np.zeros(len(graph.child))
        for position in turns_of(graph, side).tolist():
            policy[self._best(self._move_values(position))] = 1
        return policy

    def thoughts(self, turn: Turn) -> Thoughts:
        values = self.search(turn)
        words: dict[float, str] = {1: "win", 0: "draw", -1: "loss"}
        marks = {edge: words[np.sign(value)] for edge, value in values.items()}
        return Thoughts(marks, "result")
