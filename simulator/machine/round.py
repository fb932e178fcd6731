"""One game between a kit and an opponent, a move at a time, as the rulebook runs it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from simulator.arrays import Floats
from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.game.graph import Edge, Position
from simulator.machine.actions import Action
from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import Change, Kit
from simulator.machine.repeats import Met
from simulator.machine.rewards import BY_BEAD, BY_REPLY, LATER


@dataclass(frozen=True)
class Step:
    """One turn. Without an `edge`, the side to move resigned."""

    position: Position
    action: Action
    edge: Edge | None
    slot: Slot | None = None  # the bead drawn
    held: tuple[int, ...] = ()  # what the box held when it was shaken
    refill: tuple[Change, ...] = ()


Seat = Callable[["Round"], None]  # plays one turn, or raises to leave the game where it is


class Round:
    """A round changes its kit (refills, and `finish`). To undo, replay the steps on a copy."""

    def __init__(self, kit: Kit, starter: int = 0) -> None:
        """Where the kit plays either side, an even `starter` is the machine and an odd one not."""
        self.kit = kit
        self.machine = kit.machine
        self.starter = starter % len(self.machine.starts)
        self.position: Position = self.machine.starts[self.starter]
        self.steps: list[Step] = []
        self.drawn: list[Slot] = []
        self.result: Result | None = None  # for the machine
        self.changes: list[Change] = []
        self.repeated = False  # it came round again, and so is a draw
        self.refill: list[Change] = []  # of the open box
        self.slip: Slot | None = None  # the bead by which its defeat shows that somebody slipped
        self.found_empty = False  # this position's box, so that the machine plays on by luck
        self.dead_ends: list[int] = []  # the places in `drawn` of the beads that led to such a box
        self._met = Met().arriving(self.machine, self.position) or Met()

    @property
    def action(self) -> Action:
        if self.result is not None:
            return Action.OVER
        return Action.LUCK if self.found_empty else self.machine.action_at(self.position)

    @property
    def box(self) -> Box | None:
        return self.machine.box_at(self.position) if self.action == Action.BOX else None

    @property
    def choices(self) -> list[Edge]:
        """The moves that can be played here."""
        return self.machine.played_from(self.position)

    @property
    def resigned(self) -> bool:
        return bool(self.steps) and self.steps[-1].edge is None

    @property
    def human_moves(self) -> tuple[Edge, ...]:
        turns = (step.edge for step in self.steps if step.action == Action.OPPONENT)
        return tuple(edge for edge in turns if edge is not None)

    @property
    def starred(self) -> set[Slot]:
        """The beads that get a star in the log, as their boxes were repaired or spared."""
        by_recipe = self.machine.learning.empty_box.refills
        slots = {step.slot for step in self.steps if step.refill and not by_recipe}
        return {slot for slot in (*slots, self.slip) if slot is not None}

    def move_names(self) -> list[str]:
        """The game as the log's `moves` column holds it."""
        graph = self.machine.graph
        return ["resign" if s.edge is None else graph.move_of(s.edge).name for s in self.steps]

    def open_box(self) -> bool:
        """Opens this position's box, refilling it if need be. False if it has no bead to give."""
        assert self.box is not None
        self.refill += self.kit.open(self.box, self.drawn)
        return any(self.kit.inside(self.box, self.drawn))

    def play_out(self, operator: Seat, opponent: Seat) -> Result:
        """The one loop that plays a game with a kit. It asks whoever's turn it is."""
        while self.result is None:
            (opponent if self.action == Action.OPPONENT else operator)(self)
        return self.result

    def play_at_random(self, chance: Chance) -> Result:
        """A whole game by the rulebook, against any legal moves."""
        edges = self.machine.graph.edges
        return self.play_out(
            lambda game: game.operate(chance),
            lambda game: game.play(chance.choice(edges(game.position))),
        )

    def operate(self, chance: Chance) -> None:
        """Plays the machine's turn by the rulebook, with a fair draw."""
        if self.box and self.open_box():
            self.play_bead(self.kit.draw(self.box, chance, self.drawn))
        else:
            self.play_without_bead(chance)

    def find_empty(self) -> None:
        """The open box has no bead to give."""
        assert self.box is not None
        self.found_empty = self.machine.plays_on_at(self.box)
        if not self.found_empty:
            self.play(None)

    def play_without_bead(self, chance: Chance) -> None:
        """At an empty box, or where there is none."""
        machine = self.machine
        if self.box:
            self.find_empty()
            if self.found_empty:
                self.play(chance.choice([*machine.moves_at(self.position).values()]))
        elif self.action == Action.LUCK:
            self.play(self.any_of(self.choices, chance))
        else:
            self.play_fixed_move()

    def play_fixed_move(self) -> None:
        """The one that needs no box. In a hopeless position it resigns."""
        edge = int(self.machine.fixed_edge[self.position])
        self.play(edge if edge >= 0 else None)

    def play_bead(self, slot: Slot) -> None:
        """Plays the move that a bead from this position's box stands for."""
        self.play(self.machine.moves_at(self.position)[slot], slot)

    def play(self, edge: Edge | None, slot: Slot | None = None) -> None:
        """Plays a move for the side to move, for the bead `slot` if any; None resigns."""
        graph, side = self.machine.graph, self.machine.side
        held = () if slot is None else self.kit.inside(self.machine.box_holding(slot), self.drawn)
        refill, self.refill = tuple(self.refill), []
        self.steps.append(Step(self.position, self.action, edge, slot, tuple(held), refill))
        if slot is not None:
            self.drawn.append(slot)
        if self.found_empty and self.drawn and len(self.drawn) - 1 not in self.dead_ends:
            self.dead_ends.append(len(self.drawn) - 1)
        self.found_empty = False
        if edge is None:
            self._end(Result.LOSS if graph.side[self.position] == side else Result.WIN)
            return
        self.position = int(graph.child[edge])
        if graph.is_over(self.position):
            self._end(graph.result(self.position, side))
        elif met := self._met.arriving(self.machine, self.position):
            self._met = met
        else:
            self.end_by_repeat()

    def _end(self, result: Result) -> None:
        self.result, self.slip = result, self.kit.slip_shown_by(self.drawn, result)

    def end_by_repeat(self) -> None:
        self.result, self.repeated = Result.DRAW, True

    def any_of(self, edges: Iterable[Edge], chance: Chance) -> Edge:
        """Sorted by where they lead, the choices are the same however the board is turned."""
        machine = self.machine
        return chance.choice(sorted(edges, key=lambda e: machine.alike[machine.graph.child[e]]))

    def without_repeats(self, weak_spots: Floats) -> Floats:
        """These values by position, with none for a move from here that leads to a repeat."""
        machine, graph = self.machine, self.machine.graph
        weak_spots = weak_spots.copy() if graph.repeats else weak_spots
        for edge in graph.edges(self.position) if graph.repeats else ():
            child = int(graph.child[edge])
            lands = int(graph.child[fixed]) if (fixed := machine.fixed_edge[child]) >= 0 else child
            if self._met.arriving(machine, lands) is None:
                weak_spots[child] = 0
        return weak_spots

    @property
    def how_finished(self) -> int:
        """Whether the last bead's move ended this finished game, or the human's reply to it."""
        by_bead = [step.slot is not None for step in self.steps[-2:]]
        replied = by_bead[0] and self.steps[-1].action == Action.OPPONENT and not self.resigned
        return BY_BEAD if by_bead[-1] else BY_REPLY if replied else LATER

    def finish(self, forgets: Callable[[], bool] = lambda: False) -> list[Change]:
        """Applies the result to the kit, and returns the beads added or removed."""
        assert self.result is not None
        if self.slip is None:
            self.changes = self.kit.learn(
                self.drawn, self.result, self.how_finished, forgets, self.dead_ends
            )
        else:
            self.changes = self.kit.repair(self.machine.box_holding(self.slip), forgets)
        self.kit.lost_last = self.result == Result.LOSS
        return self.changes
