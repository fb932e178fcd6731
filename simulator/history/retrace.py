"""Works out a game's moves from its beads and its winner, as the paper sheet records them."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.game.graph import Edge, Position
from simulator.machine.actions import Action
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine
from simulator.machine.repeats import Met

_WALKS = 200  # in search of a game that comes round again without a box
Path = tuple[Edge, ...]


def may_resign_at(machine: Machine, box: Box) -> bool:
    """If it is empty. An operator may overlook a heart."""
    return not (machine.learning.empty_box.refills or machine.plays_on_at(box))


class _Question(NamedTuple):
    drawn: tuple[Slot, ...]  # that are still to come
    result: Result
    empty: frozenset[int]  # the boxes at which the machine plays on


class Route(NamedTuple):
    """A game that fits, provided that the box `empty` (if any) had no beads."""

    moves: tuple[Edge | None, ...]
    empty: Box | None = None
    starter: int = 0


class Retracer:
    """The boxes tell the human's moves up to symmetry, but for those after the last bead."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._known: dict[tuple[Position, _Question, Met], list[Route]] = {}
        self._may_play_on = frozenset(
            box.index for box in machine.boxes if machine.plays_on_at(box)
        )

    def is_possible(self, drawn: Sequence[Slot]) -> bool:
        """Whether some game of some kit draws just these beads."""
        return any(self.routes(drawn, result) for result in Result)

    def routes(
        self,
        drawn: Sequence[Slot],
        result: Result,
        starters: Sequence[int] = (0, 1),
        empty: frozenset[int] | None = None,
    ) -> list[Route]:
        """For each of these `starters`. Unless told which boxes are `empty`, it allows any."""
        starts = self.machine.starts
        asked = _Question(tuple(drawn), result, self._may_play_on if empty is None else empty)
        return [
            route._replace(starter=starter) if starter else route
            for starter in starters
            if starter < len(starts)
            for route in self._routes(starts[starter], asked, Met())
        ]

    def _routes(self, position: Position, asked: _Question, before: Met) -> list[Route]:
        """One route for each way to end, with any that needs no empty box first."""
        drawn = asked.drawn
        if (met := before.arriving(self.machine, position)) is None:
            return [Route(())] if not drawn and asked.result == Result.DRAW else []
        box = self.machine.box_at(position)
        if box and drawn and drawn[0] not in box.slots and box.index not in asked.empty:
            return []
        key = position, asked, met
        if key not in self._known:
            by_ending = {route.empty: route for route in self._search(*key)[::-1]}
            self._known[key] = sorted(by_ending.values(), key=lambda r: r.empty is not None)
        return self._known[key]

    def _search(self, position: Position, asked: _Question, met: Met) -> list[Route]:
        machine, graph, (drawn, result, empty) = self.machine, self.machine.graph, asked
        action, box = machine.action_at(position), machine.box_at(position)
        if action == Action.OVER:
            fits = not drawn and graph.result(position, machine.side) == result
            return [Route(())] if fits else []
        if action == Action.LUCK:
            return self._by_luck(position, asked, met)
        edges: Sequence[Edge] = graph.edges(position)
        if box and drawn and drawn[0] in box.slots:
            edges, asked = [machine.moves_at(position)[drawn[0]]], asked._replace(drawn=drawn[1:])
        elif box and box.index in empty:
            edges = [*machine.moves_at(position).values()]
        elif box or action == Action.HOPELESS:
            resigns = not box or may_resign_at(machine, box)
            return [Route((None,), box)] if resigns and not drawn and result == Result.LOSS else []
        elif action != Action.OPPONENT:
            edges = [int(machine.fixed_edge[position])]
        elif machine.learning.minds_replies:  # someone who could win at once most likely did
            edges = sorted(edges, key=lambda edge: not graph.wins_at_once[edge])
        return self._along([(edge,) for edge in edges], asked, met)

    def _along(self, paths: Sequence[Path], asked: _Question, met: Met) -> list[Route]:
        return [
            Route((*path, *route.moves), route.empty)
            for path in paths
            for route in self._routes(int(self.machine.graph.child[path[-1]]), asked, met)
        ]

    def _by_luck(self, position: Position, asked: _Question, met: Met) -> list[Route]:
        """There are too many ways to wander, so only the shortest to each box or end is tried."""
        routes = self._along([*self._ways_out(position, met)], asked, Met(met.boxes))
        if (
            not routes
            and not asked.drawn
            and asked.result == Result.DRAW
            and self.machine.graph.repeats
        ):
            circles = (self._circle(position, met, Chance(0, walk)) for walk in range(_WALKS))
            routes = [Route(path) for path in [next(filter(None, circles), ())] if path]
        return routes

    def _is_a_way_out(self, position: Position) -> bool:
        return self.machine.action[position] in (Action.OVER, Action.BOX, Action.HOPELESS)

    def _ways_out(self, start: Position, met: Met) -> Iterator[Path]:
        machine, seen = self.machine, {*met.turns}
        waiting = deque[tuple[Position, Path]]([(start, ())])
        while waiting:
            position, path = waiting.popleft()
            for edge in machine.played_from(position):
                child = int(machine.graph.child[edge])
                if (form := int(machine.alike[child])) not in seen:
                    seen.add(form)
                    if self._is_a_way_out(child):
                        yield (*path, edge)
                    else:
                        waiting.append((child, (*path, edge)))

    def _circle(self, position: Position, met: Met | None, chance: Chance) -> Path:
        """Moves at random until the game comes round again. Empty if it meets a box or an end."""
        path = []
        while met is not None:
            if self._is_a_way_out(position):
                return ()
            path.append(chance.choice(self.machine.played_from(position)))
            position = int(self.machine.graph.child[path[-1]])
            met = met.arriving(self.machine, position)
        return tuple(path)
