"""A person at the keyboard."""

import sys

from kit.cli.terminal import say
from kit.text_board import text_board
from simulator.definition.model import SIDES, Side
from simulator.game.referee import DRAWN
from simulator.players.player import Choice, Leaves, Player, Turn


def show(text: str) -> None:
    """A board, with room around it."""
    say("\n" + "\n".join(f"  {line}" for line in text.split("\n")) + "\n", wrap=False)


def who(turn: Turn) -> str:
    """The side to move, by its letter where the board shows one."""
    rules = turn.graph.rules
    return SIDES[turn.side] if rules.heaps or rules.shared_pieces else "XO"[turn.side]


class Human(Player):
    live = True

    def choose(self, turn: Turn) -> Choice:
        graph = turn.graph
        show(text_board(graph, turn.position))
        while True:
            typed = self._ask(f"Your move ({who(turn)}): ")
            if (edge := graph.find_edge(turn.position, typed)) is not None:
                return graph.move_of(edge).name
            if typed.lower() in ("quit", "q", "exit", "stop"):
                raise Leaves
            if typed.lower() == "resign":
                return None
            mistake = (
                "" if typed.lower() in ("", "?", "help") else f"'{typed}' is not a legal move. "
            )
            say(f"{mistake}Type one of {', '.join(turn.moves)}; or resign; or quit.")

    def _ask(self, prompt: str) -> str:
        try:
            typed = input(prompt).strip("\ufeff \t\r")
        except UnicodeDecodeError:
            return ""
        except (EOFError, KeyboardInterrupt):
            say()
            raise Leaves from None
        if not sys.stdin.isatty():  # nobody typed it, so it is not on the screen yet
            say(typed)
        return typed

    def hear_result(self, side: Side, winner: int) -> None:
        say("It is a draw." if winner == DRAWN else f"The {SIDES[winner]} player wins.", bold=True)
