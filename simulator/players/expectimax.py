"""Expectimax: like minimax, but it expects the other side to move at random.

It sets traps that minimax thinks pointless, and it takes risks that a good opponent punishes.
"""

from simulator.game.graph import Position
from simulator.players.player import Thoughts, Turn
from simulator.players.search import Search


class Expectimax(Search):
    expects_best_reply = False

    def value(self, position: Position) -> float:
        if position in self.notes:
            return float(self.notes[position])
        values = []
        for after in self.next_positions(position):
            values.append(self.value(after))
        if not values:
            value = self.final_score(position)
        elif self.is_mine(position):
            value = max(values)
        else:
            value = sum(values) / len(values)
        self.notes[position] = value
        return value

    def thoughts(self, turn: Turn) -> Thoughts:
        marks = {edge: f"{value:+z.2f}" for edge, value in self.search(turn).items()}
        return Thoughts(marks, "average")
