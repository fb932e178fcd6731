"""Alpha-beta: minimax that stops trying moves as soon as they cannot matter.

`alpha` is what the searching side can already be sure of elsewhere, and `beta` is what the other
side can already hold it to. Once they meet, nobody would let the game come here.
"""

from simulator.game.graph import Position
from simulator.players.search import Search

WORST, BEST = -1, 1


class AlphaBeta(Search):
    def value(self, position: Position, alpha: float = WORST, beta: float = BEST) -> float:
        """Exact between alpha and beta. Outside them, the true value is at least as far out."""
        # A search that was cut short learned only limits, so the notes hold two numbers.
        at_least, at_most = self.notes.get(position, (WORST, BEST))
        if at_least >= beta or at_least == at_most:
            return float(at_least)
        if at_most <= alpha:
            return float(at_most)
        ahead = self.next_positions(position)
        if not ahead:
            value = self.final_score(position)
        elif self.is_mine(position):
            value = WORST
            for after in ahead:
                value = max(value, self.value(after, max(alpha, value), beta))
                if value >= beta:
                    break
        else:
            value = BEST
            for after in ahead:
                value = min(value, self.value(after, alpha, min(beta, value)))
                if value <= alpha:
                    break
        self.notes[position] = (
            value if value > alpha else at_least,
            value if value < beta else at_most,
        )
        return value
