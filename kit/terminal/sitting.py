"""Game after game in the terminal, between a person and any player."""

from collections.abc import Callable

import numpy as np

from kit.logs.rows import STARTERS
from kit.terminal.console import say
from kit.terminal.human import Human, show_board
from kit.terminal.text_board import text_board
from kit.text.beads import held_words
from kit.text.catalogue import t, variant
from kit.text.names import bead_words, kit_name, move_words, side_name
from simulator.arrays import Ints
from simulator.definition.model import Side
from simulator.game.graph import START, Position
from simulator.game.referee import DRAWN, winner_when
from simulator.machine.machine import Machine
from simulator.machine.round import Round, Step
from simulator.players.games import NO_MOVE, asking_picker, in_order, play_games
from simulator.players.matchbox import Matchbox, seated
from simulator.players.player import Leaves, Player, Turn
from simulator.players.search import Search


class Sitting:
    """`player` takes `side`. A matchbox learns from each game; other players stay as they are."""

    def __init__(
        self, machine: Machine, player: Player, side: Side, shows: bool, seed: int
    ) -> None:
        self.graph, self.player, self.side, self.shows = machine.graph, player, side, shows
        self.name = kit_name(machine)
        # The kit's own side has had its warning.
        self._is_doomed = side != machine.side and self.graph.is_lost_for(side)
        rng = np.random.default_rng(seed)
        self._ask_human = asking_picker(self.graph, Human(), rng)
        self._ask_player = asking_picker(self.graph, player, rng)
        key = "play.other" if player.live else "play.named"
        self.title = t("play.machine" if isinstance(player, Matchbox) else key, name=player.name)
        self.wins = {1 - side: 0, DRAWN: 0, side: 0}

    def run(self, after_game: Callable[[], None]) -> None:
        either = isinstance(self.player, Matchbox) and self.player.kit.machine.recipe.either
        say(
            t(
                variant("play.title", either and "either"),
                name=self.name,
                side=side_name(1 - self.side),
                player=self.player.name,
            ),
            bold=True,
        )
        if self._is_doomed and not (either or self.player.live):
            say(t("trained.losing-side", side=side_name(self.side)))
        say(t("play.how", move=Turn(self.graph, START).moves[0]))
        try:
            while True:
                say("\n" + t("game.number", game=sum(self.wins.values()) + 1), bold=True)
                self._asked = False
                self._with_beads(self.player) if isinstance(self.player, Matchbox) else self._game()
                after_game()
                you, draws, it = self.wins.values()
                say(t("play.score", you=you, it=it, draws=draws))
                if not self._asked:
                    return say(t("play.over"))
        except Leaves:
            say(t("play.stopped", games=sum(self.wins.values())))

    def _game(self) -> None:
        game = play_games(self.graph, in_order(self.side, self._player_moves, self._human_moves), 1)
        last = int(game.moves[-1, 0])
        self._announce(None if last == NO_MOVE else self.graph.child[last], int(game.winner[0]))

    def _human_moves(self, positions: Ints) -> Ints:
        self._asked = True
        return self._ask_human(positions)

    def _player_moves(self, positions: Ints) -> Ints:
        player, turn = self.player, Turn(self.graph, int(positions[0]))
        if self.shows and not player.live:
            thoughts = player.thoughts(turn)
            show_board(text_board(self.graph, turn.position, thoughts.marks))
            say(t(f"thoughts.{thoughts.meaning}"))
        [edge] = edges = self._ask_player(positions)
        visited = player.visited if isinstance(player, Search) else 0
        key = "play.searches" if visited else "play.plays"
        key = "play.resigns" if edge == NO_MOVE else key
        say(
            t(key, player=self.title, visited=visited, move=move_words(self.graph, edge, "written"))
        )
        return edges

    def _announce(self, position: Position | None, winner: int) -> None:
        self.wins[winner] += 1
        keys = {DRAWN: "outcome.drawn", self.side: "outcome.player"}
        verdict = t(keys.get(winner, "outcome.you"), player=self.title)
        if self.player.live and winner != DRAWN:
            verdict = t("play.side-wins", side=side_name(winner)).removesuffix(".")
        if position is not None:
            show_board(text_board(self.graph, position))
            end = self.graph.why_over(position)
            why = end.ending if self.graph.is_over(position) else "repeat"
            verdict += f" ({t(f'play.end.{why}', length=end.length)})"
        say(f"{verdict}.", bold=True)

    def _with_beads(self, player: Matchbox) -> None:
        def operate(game: Round) -> None:
            game.operate(player.chance)
            self._tell_step(game.machine, game.steps[-1])

        was_unbeatable = player.kit.is_unbeatable()
        game = Round(player.kit.copy(), player.games)  # so that half a game changes nothing
        if game.machine.recipe.either:
            say(t(f"play.begins.{STARTERS[game.starter]}"))
        result = game.play_out(operate, seated(self._human_moves))
        self._announce(None if game.resigned else game.position, winner_when(self.side, result))
        changes = [
            t(
                "play.gains" if beads > 0 else "play.loses",
                box=game.machine.box_holding(slot).number,
                beads=bead_words(game.machine.colour_of(slot), abs(beads), letter=True),
            )
            for slot, beads in game.finish()
        ]
        say(t("play.learns" if changes else "play.no-change", changes=changes))
        player.kit, player.games = game.kit, player.games + 1
        if game.kit.is_unbeatable():
            say(t("play.still" if was_unbeatable else "play.now"), bold=not was_unbeatable)
        else:
            say(t("play.worst", worst=game.kit.worst_case()))

    def _tell_step(self, machine: Machine, step: Step) -> None:
        move = "" if step.edge is None else move_words(self.graph, step.edge, "written")
        if step.slot is None:
            return say(t(f"play.step.{step.action.name.lower()}", move=move))
        box = machine.box_holding(step.slot)
        marks = {
            edge: f"{held if self.shows else ''}({machine.colour_of(slot).letter})"
            for (slot, edge), held in zip(
                machine.moves_at(step.position).items(), step.held, strict=True
            )
            if held or self.shows
        }
        say(t("play.refills" if step.refill else "play.opens", box=box.number))
        show_board(text_board(self.graph, step.position, marks))
        say(t("play.holds", held=held_words(machine, box, step.held)))
        say(t("play.draws", colour=bead_words(machine.colour_of(step.slot)), move=move))
