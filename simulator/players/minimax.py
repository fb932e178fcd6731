"""Minimax: try every move, and expect the other side to make its best reply."""

from simulator.game.graph import Position
from simulator.players.search import Search


class Minimax(Search):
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
            value = min(values)
        self.notes[position] = value
        return value
