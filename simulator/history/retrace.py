"""Works out a game's moves from its beads and its winner, as the paper sheet records them."""

from collections.abc import Sequence
from typing import NamedTuple

from simulator.definition.model import Result
from simulator.game.graph import Edge, Position
from simulator.machine.actions import Action
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine
from simulator.machine.repeats import Met


class Route(NamedTuple):
    """A game that fits, provided that the box `empty` (if any) had no beads."""

    moves: tuple[Edge | None, ...]
    empty: Box | None = None
    starter: int = 0


class Retracer:
    """The boxes tell the human's moves up to symmetry, but for those after the last bead."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._known: dict[tuple[Position, tuple[Slot, ...], Result, Met], list[Route]] = {}

    def is_possible(self, drawn: Sequence[Slot]) -> bool:
        """Whether some game of some kit draws just these beads."""
        return any(self.routes(drawn, result) for result in Result)

    def routes(
        self, drawn: Sequence[Slot], result: Result, starters: Sequence[int] = (0, 1)
    ) -> list[Route]:
        """Those of any kit, for each of these `starters` that it has."""
        starts = self.machine.starts
        return [
            route._replace(starter=starter) if starter else route
            for starter in starters
            if starter < len(starts)
            for route in self._routes(starts[starter], tuple(drawn), result, Met())
        ]

    def _routes(
        self, position: Position, drawn: tuple[Slot, ...], result: Result, before: Met
    ) -> list[Route]:
        """One route for each way to end, with any that needs no empty box first."""
        if (met := before.arriving(self.machine, position)) is None:
            return [Route(())] if not drawn and result == Result.DRAW else []
        box = self.machine.box_at(position)
        if box and drawn and drawn[0] not in box.slots:
            return []
        key = position, drawn, result, met
        if key not in self._known:
            by_ending = {route.empty: route for route in self._search(*key)[::-1]}
            self._known[key] = sorted(by_ending.values(), key=lambda r: r.empty is not None)
        return self._known[key]

    def _search(
        self, position: Position, drawn: tuple[Slot, ...], result: Result, met: Met
    ) -> list[Route]:
        machine, graph = self.machine, self.machine.graph
        action, box = machine.action_at(position), machine.box_at(position)
        if action == Action.OVER:
            fits = not drawn and graph.result(position, machine.side) == result
            return [Route(())] if fits else []
        if action == Action.HOPELESS or (box and not drawn):
            resigns = not box or not machine.learning.empty_box.refills
            return [Route((None,), box)] if resigns and not drawn and result == Result.LOSS else []
        edges: Sequence[Edge] = graph.edges(position)
        if box:
            edges, drawn = [machine.moves_at(position)[drawn[0]]], drawn[1:]
        elif action != Action.OPPONENT:
            edges = [int(machine.fixed_edge[position])]
        elif machine.learning.minds_replies:  # someone who could win at once most likely did
            edges = sorted(edges, key=lambda edge: not graph.wins_at_once[edge])
        return [
            Route((edge, *route.moves), route.empty)
            for edge in edges
            for route in self._routes(int(graph.child[edge]), drawn, result, met)
        ]
