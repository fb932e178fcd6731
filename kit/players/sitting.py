"""Game after game in the terminal, between a person and any player."""

from collections.abc import Callable

import numpy as np

from kit.cli.terminal import say
from kit.players.human import Human, show
from kit.text_board import text_board
from kit.words import listed, percent, plural
from simulator.definition.model import SIDES, Side
from simulator.game.graph import START, Edge, Position
from simulator.game.referee import DRAWN, winner_when
from simulator.learners.matchbox import Matchbox
from simulator.machine.actions import Action
from simulator.machine.beads import Change
from simulator.machine.machine import Machine
from simulator.machine.round import Round, Step
from simulator.players.games import NO_MOVE, asking_picker
from simulator.players.player import Leaves, Player, Turn
from simulator.players.search import Search

_WITHOUT_A_BOX = {
    Action.OPENING: "It always opens with {}.",
    Action.WINNING: "It needs no box to win with {}.",
    Action.FORCED: "Its only move is {}.",
    Action.BLOCKING: "It needs no box to see that only {} does not lose straight away.",
    Action.HOPELESS: "Every move would lose, so it resigns.",
    Action.BOX: "Its box is empty, so it resigns.",
}


class Sitting:
    """`player` takes `side`. A matchbox learns from each game; other players stay as they are."""

    def __init__(
        self, machine: Machine, player: Player, side: Side, shows: bool, seed: int
    ) -> None:
        self.graph, self.player, self.side, self.shows = machine.graph, player, side, shows
        self.name = machine.name
        rng = np.random.default_rng(seed)
        self._ask_human = asking_picker(self.graph, Human(), rng)
        self._ask_player = asking_picker(self.graph, player, rng)
        self.title = "The other player" if player.live else f"The {player.name} player"
        if isinstance(player, Matchbox):
            self.title = "The machine"
        self.wins = {1 - side: 0, DRAWN: 0, side: 0}

    def run(self, after_game: Callable[[], None]) -> None:
        example = Turn(self.graph, START).moves[0]
        say(f"{self.name}: you play {SIDES[1 - self.side]}, against {self.player.name}.", bold=True)
        say(f"Moves are written like {example}. Type ? for the legal ones, or quit to stop.")
        try:
            while True:
                say(f"\nGame {sum(self.wins.values()) + 1}", bold=True)
                asked = self._game()
                after_game()
                you, draws, it = self.wins.values()
                say(f"Score: you {you}, {self.title.lower()} {it}, drawn {draws}.")
                if not asked:
                    say("That game was over before your first move, so we stop here.")
                    return
        except Leaves:
            say(f"Stopped after {plural(sum(self.wins.values()), 'game')}.")

    def _game(self) -> bool:
        """Plays one game, and says whether the person had a move in it."""
        self._asked = False
        if isinstance(self.player, Matchbox):
            self._game_with_beads(self.player)
            return self._asked
        position = START
        while not self.graph.is_over(position):
            own = self.graph.side[position] == self.side
            edge = self._player_move(position) if own else self._human_move(position)
            if edge is None:
                self._announce(None, 1 - int(self.graph.side[position]))
                return self._asked
            position = int(self.graph.child[edge])
        self._announce(position, int(self.graph.winner[position]))
        return self._asked

    def _human_move(self, position: Position) -> Edge | None:
        self._asked = True
        edge = int(self._ask_human(np.array([position]))[0])
        return None if edge == NO_MOVE else edge

    def _player_move(self, position: Position) -> Edge | None:
        player, turn = self.player, Turn(self.graph, position)
        if self.shows and not player.live:
            thoughts = player.thoughts(turn)
            show(text_board(self.graph, position, thoughts.marks))
            say(f"Shown: {thoughts.meaning}.")
        edge = int(self._ask_player(np.array([position]))[0])
        does = "resigns" if edge == NO_MOVE else f"plays {self.graph.move_of(edge).name}"
        if isinstance(player, Search):
            does = f"visits {plural(player.visited, 'position')} and {does}"
        say(f"{self.title} {does}.")
        return None if edge == NO_MOVE else edge

    def _announce(self, end: Position | None, winner: int) -> None:
        self.wins[winner] += 1
        if end is not None:
            show(text_board(self.graph, end))
        verdicts = {DRAWN: "It is a draw", self.side: f"{self.title} wins"}
        why = "" if end is None else f" ({self.graph.why_over(end)})"
        say(f"{verdicts.get(winner, 'You win')}{why}.", bold=True)

    def _game_with_beads(self, player: Matchbox) -> None:
        was_unbeatable = player.kit.is_unbeatable()
        game = Round(player.kit.copy())  # a game that is left half played changes nothing
        while game.result is None:
            told = len(game.steps)
            game.advance()
            for step in game.steps[told:]:
                self._tell_step(step)
            if game.box is not None:
                game.play_bead(game.kit.draw(game.box, player.chance, game.drawn))
                self._tell_draw(game.kit.machine, game.steps[-1])
            elif game.result is None:
                game.play(self._human_move(game.position))
        self._announce(
            None if game.resigned else game.position, winner_when(self.side, game.result)
        )
        say(_lesson(game.machine, game.finish()))
        player.kit, player.games = game.kit, player.games + 1
        if game.kit.is_unbeatable():
            say(
                f"It is {'still' if was_unbeatable else 'now'} unbeatable.", bold=not was_unbeatable
            )
        else:
            chance = percent(game.kit.worst_case())
            say(f"Someone who knew every box would now beat it in {chance} of games.")

    def _tell_step(self, step: Step) -> None:
        move = "" if step.edge is None else self.graph.move_of(step.edge).name
        say(_WITHOUT_A_BOX[step.action].format(move))

    def _tell_draw(self, machine: Machine, step: Step) -> None:
        assert step.slot is not None and step.edge is not None
        box, moves = machine.box_holding(step.slot), machine.moves_at(step.position)
        held = dict(zip(box.slots, step.held, strict=True))
        marks = {
            edge: f"{held[slot] if self.shows else ''}({machine.colour_of(slot).letter})"
            for slot, edge in moves.items()
            if held[slot] or self.shows
        }
        say(f"The machine opens box {box.number}{', empty and so refilled' * bool(step.refill)}:")
        show(text_board(self.graph, step.position, marks))
        say(f"It holds {listed(_beads(machine, s, beads) for s, beads in held.items() if beads)}.")
        drawn = machine.colour_of(step.slot).name
        say(f"It draws {drawn}, and plays {self.graph.move_of(step.edge).name}.")


def _beads(machine: Machine, slot: int, count: int) -> str:
    colour = machine.colour_of(slot)
    if colour.is_token:
        return f"{count:,} of number {colour.letter}"
    return f"{count:,} {colour.name} ({colour.letter})"


def _lesson(machine: Machine, changes: list[Change]) -> str:
    parts = [
        f"box {machine.box_holding(slot).number} {'gains' if beads > 0 else 'loses'} "
        f"{_beads(machine, slot, abs(beads))}"
        for slot, beads in changes
    ]
    return f"It learns: {listed(parts)}." if parts else "Its beads stay as they were."
