"""One simulated kit at a table, in readable form. The compiled loop matches it bead for bead."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.forecast.scenario import Scenario, parse_scenario
from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import Kit
from simulator.machine.lookup import lookup_of
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS, Memory, style_choices
from simulator.machine.round import Round, Seat
from simulator.machine.sharing import CheckList
from simulator.shake.places import Tray


class SimulatedKit:
    """Plays the games of the forecast's kit number `stream`."""

    def __init__(
        self, machine: Machine, scenario: Scenario, seed: int = 0, stream: int = 0
    ) -> None:
        self.machine, self.scenario = machine, scenario
        self.kit = Kit(machine, scenario.first_beads(machine), scenario.spares)
        self.rival = Kit(scenario.rival) if scenario.rival else None
        self.chance = Chance(seed, stream)
        tables = scenario.shake_tables(machine)
        self.trays = [Tray(tables) for _ in machine.boxes] if tables else None
        self.memory = Memory(machine.graph, machine.alike)
        self.games = 0

    def rounds(self, games: int) -> Iterator[Round]:
        for _ in range(games):
            yield self.play()

    def play(self) -> Round:
        """One whole game, with the beads added or removed after it."""
        self.games += 1
        game, rival = (
            Round(self.kit, self.scenario.starter(self.games)),
            self.rival and Round(self.rival),
        )
        game.play_out(
            self._operate, partial(self._rival_moves, rival) if rival else self._opponent()
        )
        self._learn(game)
        if self.scenario.has_habits:
            self.memory.note(game.human_moves, game.result == Result.LOSS)
        if rival:
            _catch_up(rival, game)
            rival.finish()
        return game

    def _forgets(self) -> bool:
        return self.chance.happens(self.scenario.slips.forget)

    def _learn(self, game: Round) -> None:
        game.finish(self._forgets)

    def _rival_moves(self, rival: Round, game: Round) -> None:
        _catch_up(rival, game)
        if rival.result is None:
            rival.operate(self.chance)
        _catch_up(game, rival)

    def _opponent(self) -> Seat:
        opponent, graph = self.scenario.opponent_in(self.games), self.machine.graph
        weak_spots = self.kit.weak_spots() if opponent.coaches else None

        def move(game: Round) -> None:
            style = OPPONENTS[opponent.pick_style(self.chance)]
            loss_chances = None if weak_spots is None else game.without_repeats(weak_spots)
            no_box_for = self.machine.recipe.no_box_for
            choices = style_choices(graph, game.position, style, loss_chances, no_box_for)
            edge = game.any_of(choices, self.chance)
            same, won = self.memory.recall(game.position) if opponent.has_habits else ([], False)
            if won and self.chance.happens(opponent.repeats):
                edge = same[0]
            elif not won and edge in same:
                others = [other for other in graph.edges(game.position) if other not in same]
                if others and self.chance.happens(opponent.varies):
                    edge = game.any_of(others, self.chance)
            game.play(edge)

        return move

    def _operate(self, game: Round) -> None:
        box, chance, slips = game.box, self.chance, self.scenario.slips
        if box is None:
            game.play_without_bead(chance)
        elif chance.happens(slips.wrong_box) and self._open_wrong_box(game, box):
            pass
        elif not game.open_box():
            game.play_without_bead(chance)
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


class Call(NamedTuple):
    group: int  # from 1
    slot: Slot
    stands: bool


class SimulatedClass(SimulatedKit):
    """Every group plays its own copy of `kit`. Then they call out their lost beads, in order."""

    def __init__(
        self, machine: Machine, scenario: Scenario, seed: int = 0, stream: int = 0
    ) -> None:
        super().__init__(machine, scenario, seed, stream)
        self.check_list = CheckList(machine)
        self.calls: list[Call] = []  # of the latest round
        self.games_of_round: list[Round] = []
        self._memories = [Memory(machine.graph, machine.alike) for _ in range(scenario.sets)]

    def play(self) -> Round:
        """One round. It returns the first group's game."""
        before, agreed, played, games = self.kit.copy(), self.kit, self.games, []
        self.calls = []
        for group, memory in enumerate(self._memories, 1):
            self.kit, self.games, self.memory = before.copy(), played, memory
            self.kit.class_beads = before.contents
            games.append(super().play())
            for slot in sorted({change.slot for change in games[-1].changes}):
                self.calls.append(Call(group, slot, self.check_list.allows(agreed, slot)))
                if self.calls[-1].stands:
                    agreed.set(slot, min(agreed.contents[slot], self.kit.contents[slot]))
        self.kit, self.games_of_round = agreed, games
        return games[0]


def simulated(machine: Machine, scenario: Scenario, seed: int = 0, stream: int = 0) -> SimulatedKit:
    kind = SimulatedClass if machine.recipe.shared else SimulatedKit
    return kind(machine, scenario, seed, stream)


def _catch_up(behind: Round, ahead: Round) -> None:
    for step in ahead.steps[len(behind.steps) :]:
        behind.play(step.edge)
    if ahead.repeated:
        behind.end_by_repeat()


def worked_game(machine: Machine) -> Round:
    """A new kit's first game, picked to change some beads, to be short and to need no turning."""
    scenario, lookup = parse_scenario("careful", machine), lookup_of(machine)
    streams = range(400 if lookup.turns_page else 40)
    mistake = Result.LOSS if machine.learning.only_loses_moves else None  # the clearest lesson

    def muddle(game: Round) -> tuple[int, ...]:
        turns = sum(lookup.as_pictured(step.position) != step.position for step in game.steps)
        draws = min(len(game.drawn), 2)
        return not game.changes, game.result != mistake, -draws, turns, len(game.steps)

    return min((SimulatedKit(machine, scenario, 0, each).play() for each in streams), key=muddle)
