"""One simulated kit at a table, in readable form. The compiled loop matches it bead for bead."""

from collections.abc import Iterator

from simulator.arrays import Floats
from simulator.chance import Chance
from simulator.forecast.scenario import Scenario
from simulator.game.graph import Edge
from simulator.machine.actions import Action
from simulator.machine.beads import Kit
from simulator.machine.machine import Box, Machine, Slot
from simulator.machine.opponents import STYLES, Opponent, style_choices
from simulator.machine.round import Round
from simulator.shake.places import Tray


class Table:
    """Plays the games of the forecast's kit number `stream`."""

    def __init__(
        self, machine: Machine, scenario: Scenario, seed: int = 0, stream: int = 0
    ) -> None:
        self.machine, self.scenario = machine, scenario
        self.kit = Kit(machine, scenario.start, scenario.spares)
        self.rival = Kit(scenario.rival) if scenario.rival else None
        self.chance = Chance(seed, stream)
        tables = scenario.shake_tables(machine)
        self.trays = [Tray(tables) for _ in machine.boxes] if tables else None
        self.games = 0

    def rounds(self, games: int) -> Iterator[Round]:
        for _ in range(games):
            yield self.play()

    def play(self) -> Round:
        """One whole game, with the beads added or removed after it."""
        self.games += 1
        game = Round(self.kit)
        if self.rival:
            self._play_rival(game, Round(self.rival))
        else:
            self._play_opponent(game, self.scenario.opponent_in(self.games))
        return game

    def _play_opponent(self, game: Round, opponent: Opponent) -> None:
        loss_chances = self.kit.loss_chances() if opponent.coaches else None
        while game.result is None:
            if game.action == Action.OPPONENT:
                game.play(self._opponent_move(game, opponent, loss_chances))
            else:
                self._operate(game)
        self._finish(game)

    def _play_rival(self, game: Round, other: Round) -> None:
        while game.result is None:
            if game.action != Action.OPPONENT:
                self._operate(game)
                other.play(game.steps[-1].edge)
                continue
            if other.box and other.action == Action.BOX and other.open_box():
                other.play_bead(other.kit.draw(other.box, self.chance))
            else:
                other.play_without_bead()
            game.play(other.steps[-1].edge)
        self._finish(game)
        other.finish()

    def _opponent_move(self, game: Round, opponent: Opponent, loss_chances: Floats | None) -> Edge:
        graph = self.machine.graph
        style = STYLES[opponent.pick_style(self.chance)]
        edges = style_choices(graph, game.position, style, loss_chances)
        # Sorted by where they lead, the choices are the same however the board is turned.
        edges.sort(key=lambda edge: self.machine.alike[graph.child[edge]])
        return self.chance.choice(edges)

    def _operate(self, game: Round) -> None:
        box, chance, slips = game.box, self.chance, self.scenario.slips
        if box is None or game.action != Action.BOX:
            game.play_without_bead()
        elif chance.happens(slips.wrong_box) and self._open_wrong_box(game, box):
            pass
        elif not game.open_box():
            game.play_without_bead()
        else:
            drawn = read = self._draw(game, box)
            if len(box.slots) > 1 and chance.happens(slips.misread):
                read = chance.choice([slot for slot in box.slots if slot != drawn])
            game.play(self.machine.moves_at(game.position)[read], drawn)

    def _draw(self, game: Round, box: Box) -> Slot:
        if self.trays is None:
            return self.kit.draw(box, self.chance, game.drawn)
        inside = self.kit.inside(box, game.drawn)
        return box.slots[self.trays[box.index].draw(inside, self.chance.below)]

    def _open_wrong_box(self, game: Round, box: Box) -> bool:
        """False if the operator notices: the box is empty, or its colour means nothing here."""
        machine = self.machine
        index = box.index + self.chance.choice((-1, 1))
        if not 0 <= index < len(machine.boxes):
            return False
        if not any(self.kit.inside(machine.boxes[index], game.drawn)):
            return False
        drawn = self._draw(game, machine.boxes[index])
        for slot, edge in machine.moves_at(game.position).items():
            if machine.slot_colour[slot] == machine.slot_colour[drawn]:
                game.play(edge, drawn)
                return True
        return False

    def _finish(self, game: Round) -> None:
        game.finish(forgets=lambda: self.chance.happens(self.scenario.slips.forget))
