"""Tabular Q-learning: a table with one number for each move in each position.

The number, Q, is the reward that the move is expected to bring. After a move it is nudged towards
the reward that followed plus the best Q of the next turn. The table is a shelf of matchboxes with
numbers in place of beads: turned and mirrored boards share a row, and twin moves share a number.
"""

from typing import Any

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.definition.model import SIDES
from simulator.game.graph import Graph, Position
from simulator.players.games import Rewards
from simulator.players.learner import OVER, ScoringLearner, Steps, Update, finite_numbers
from simulator.players.settings import QSettings

FORGETTING = 0.7  # with no learning rate, a move's nth nudge goes 1 / n ** FORGETTING of the way


class Q(ScoringLearner[QSettings]):
    kind = "q"

    def __init__(self, graph: Graph, rewards: Rewards, seed: int, settings: QSettings) -> None:
        super().__init__(graph, rewards, seed, settings)
        before, after = graph.distinct[graph.source], graph.distinct[graph.child]
        pairs = before.astype(np.int64) * graph.distinct_count + after
        _, self.example, self.entry = np.unique(pairs, return_index=True, return_inverse=True)
        self.table = np.zeros(len(self.example))  # edge e has the value table[entry[e]]
        self.tries = np.zeros(len(self.example), int)

    def scores(self, edges: Ints) -> Floats:
        return self.table[self.entry[edges]]

    def explore(self, positions: Ints, done: float) -> Ints:
        epsilon = self.settings.exploration.at(done)
        return self.sometimes_random(positions, self.best_moves(positions), epsilon)

    def learn(self, steps: Steps, done: float) -> None:
        ramp = self.settings.learning_rate
        for edge, reward, next_turn in zip(steps.edge, steps.reward, steps.next_turn, strict=True):
            entry, ahead = self.entry[edge], self.best_value(next_turn)
            before, target = self.table[entry], reward + self.discount * ahead
            self.tries[entry] += 1
            rate = ramp.at(done) if ramp else self.tries[entry] ** -FORGETTING
            self.table[entry] = after = before + rate * (target - before)
            if self.updates is not None:
                shown = None if next_turn == OVER else ahead
                self.updates.append(Update(edge, reward, before, after, target, shown))

    def best_value(self, position: Position) -> float:
        if position == OVER:
            return 0
        edges = self.graph.edges(position)
        return float(self.table[self.entry[edges.start : edges.stop]].max())

    def memory(self) -> dict[str, Any]:
        """`{"X../.O./... first": {"c1": [Q, tries]}}`, for the moves that it has tried."""
        rows: dict[str, Any] = {}
        for entry in np.flatnonzero(self.tries):
            edge = int(self.example[entry])
            row = rows.setdefault(self._title(int(self.graph.source[edge])), {})
            row[self.graph.move_of(edge).name] = [float(self.table[entry]), int(self.tries[entry])]
        return rows

    def recall(self, memory: dict[str, Any]) -> None:
        playing = np.flatnonzero(self.graph.move_count).tolist()
        positions = {self._title(position): position for position in playing}
        for title, row in memory.items():
            edges = self.graph.edges(positions[title])
            entries = {self.graph.move_of(edge).name: self.entry[edge] for edge in edges}
            for move, stored in dict(row).items():
                value, tries = finite_numbers(stored, (2,))
                if not 1 <= tries < 1e15:
                    raise ValueError("not a count of tries")
                self.table[entries[move]], self.tries[entries[move]] = value, tries

    def _title(self, position: Position) -> str:
        return f"{self.graph.board_text(position)} {SIDES[self.graph.side[position]]}"
