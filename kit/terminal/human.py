"""A person at the keyboard."""

import sys

from kit.terminal.console import say
from kit.terminal.text_board import text_board
from kit.text.catalogue import t
from kit.text.names import side_name
from simulator.definition.model import Side
from simulator.game.referee import DRAWN
from simulator.players.player import Choice, Leaves, Player, Turn

LEAVE = ("q", "quit", "exit", "stop")


def show_board(text: str) -> None:
    """A board, with room around it."""
    say("\n" + "\n".join(f"  {line}" for line in text.split("\n")) + "\n", wrap=False)


def who(turn: Turn) -> str:
    """The side to move, by its letter where the board shows one."""
    return "XO"[turn.side] if turn.graph.rules.has_own_pieces else side_name(turn.side)


class Human(Player):
    live = True

    def choose(self, turn: Turn) -> Choice:
        graph = turn.graph
        show_board(text_board(graph, turn.position))
        while True:
            typed = self._ask(t("play.ask", side=who(turn)))
            if (edge := graph.find_edge(turn.position, typed)) is not None:
                return graph.move_of(edge).name
            if typed.lower() in LEAVE:
                raise Leaves
            if typed.lower() == "resign":
                return None
            asks = typed.lower() in ("", "?", "help")
            say(t("play.moves" if asks else "play.illegal", typed=typed, moves=turn.moves))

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
        say(
            t("play.drawn") if winner == DRAWN else t("play.side-wins", side=side_name(winner)),
            bold=True,
        )
