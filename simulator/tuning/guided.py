"""Makes a guided kit: a short list of right moves, with wrong ones beside them to unlearn."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from simulator.arrays import Floats
from simulator.definition.model import (
    FIRST_NUMBER,
    BoxList,
    Definition,
    OwnBox,
    OwnMove,
    Recipe,
    Side,
)
from simulator.forecast.pace import games_an_hour
from simulator.game.graph import START, Edge, Graph, Level, Position
from simulator.machine.colours import choose_colours
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.opponents import parse_opponent
from simulator.tuning.box_sets import BoxSet, box_set_of
from simulator.tuning.goal import Goal
from simulator.tuning.short_list import FEWEST_TO_LEARN, ShortList

USUAL_COLOURS = 3
_NO_BOX_FOR = ("winning moves", "forced moves")
_OFTEN = 0.03  # a wrong move that is punished in this share of games is soon found
_GAMES_EACH = 5  # that it takes to be rid of one wrong move, roughly
_STAYS = 0.95  # for each move of a game that repeats, as some end in a draw
Offered = dict[Position, list[Edge]]  # by each box's board, with the right move first


class _Wrong(NamedTuple):
    rate: float  # the share of games in which a child would punish it, were it always played
    position: Position
    edge: Edge


def _machine(
    definition: Definition, graph: Graph, side: Side, offered: Offered, seed: int
) -> Machine:
    """The right moves take the colours in turn, in an order that has nothing to do with play."""
    palette, random = choose_colours(definition, max(map(len, offered.values()))), Random(seed)
    shuffled, boxes = random.sample(sorted(offered), len(offered)), []
    shuffled.sort(key=lambda position: len(offered[position]))
    for number, position in enumerate(offered, 1):
        turn = shuffled.index(position)
        named = (graph.move_of(edge).name for edge in offered[position])
        moves = [
            OwnMove(0, name, palette[(turn + n) % len(palette)], None)
            for n, name in enumerate(named)
        ]
        cells = tuple(graph.cells[position].tolist())
        boxes.append(
            OwnBox(cells[0] - FIRST_NUMBER if graph.rules.count_to else number, cells, tuple(moves))
        )
    listed = BoxList(tuple(sorted(boxes)), Path("boxes.csv"))
    recipe = Recipe(plays=side, no_box_for=_NO_BOX_FOR, own_boxes=listed, guided=True)
    return Machine(replace(definition, recipe=recipe), graph=graph)


def _against_a_child(machine: Machine) -> tuple[Floats, Floats]:
    """position -> the chance that it loses from there, and that a game comes to it or its twin."""
    graph = machine.graph
    child = parse_opponent("explorer", _NO_BOX_FOR).policy(graph)
    policy = np.where(graph.side[graph.source] == machine.side, Kit(machine).policy(), child)
    policy *= _STAYS if graph.repeats else 1

    def combine(level: Level, ahead: Floats) -> Any:
        return np.add.reduceat(ahead * policy[level.edges], level.starts)

    losses = graph.backward((graph.winner == 1 - machine.side).astype(float), combine)
    now, visits = (np.arange(len(graph)) == START).astype(float), np.zeros(len(graph))
    while now.sum() > 1e-3:
        visits += now
        now = np.bincount(graph.child, now[graph.source] * policy, len(graph))
    return losses, np.minimum(1, np.bincount(graph.distinct, visits)[graph.distinct])


def _wrong_moves(machine: Machine, offered: Offered, colours: int, seed: int) -> list[_Wrong]:
    """The best few for each box. They leave its right move now first, now last and now between."""
    graph, random = machine.graph, Random(seed)
    (losses, comes_up), value = _against_a_child(machine), graph.value_for(machine.side)
    found, places = [], defaultdict[int, Counter[int]](Counter)
    for position, (right,) in sorted(offered.items(), key=lambda pair: -comes_up[pair[0]]):
        twins = {
            graph.distinct[graph.child[e]]: e
            for e in graph.edges(position)
            if value[graph.child[e]] < 0
        }
        wrong = sorted(
            twins.values(), key=lambda edge: (-losses[graph.child[edge]], random.random())
        )
        count = min(colours - 1, len(wrong))
        # Those that are punished at least half as often as the best will do as well.
        fair = [
            e
            for n, e in enumerate(wrong)
            if n < count or 2 * losses[graph.child[e]] >= losses[graph.child[wrong[0]]]
        ]
        picks = [sorted(random.sample(fair, count), key=wrong.index) for _ in range(8)]
        picked = min(
            [wrong[:count], *picks], key=lambda some: places[count][sum(e < right for e in some)]
        )
        places[count][sum(edge < right for edge in picked)] += 1
        found += [_Wrong(comes_up[position] * losses[graph.child[e]], position, e) for e in picked]
    return sorted(found, reverse=True)


def guided_box_set(
    definition: Definition, graph: Graph, side: Side, goal: Goal, seed: int
) -> BoxSet | None:
    """With the wrong moves that are soon found, and as many others as the goal asks for."""
    colours = 2 if goal.colours in (1, 2) else USUAL_COLOURS  # one would leave nothing to learn
    right = ShortList(graph, side).search(seed)
    offered = {position: [edge] for position, edge in right.items()}
    if not offered:
        return None
    machine = _machine(definition, graph, side, offered, seed)
    turn_of = {box.position: box.turn for box in machine.boxes}
    offered = dict(sorted(offered.items(), key=lambda pair: (turn_of[pair[0]], pair[0])))
    box_set, wrong = None, _wrong_moves(machine, offered, colours, seed)
    at_first = sum(each.rate >= _OFTEN for each in wrong)
    if goal.is_timed:
        games = goal.scenario.sets * goal.games_at(goal.pace or games_an_hour(machine))
        at_first = min(at_first, games // _GAMES_EACH)
    for kit in _with_more_and_more(offered, wrong, max(1, at_first)):
        box_set = box_set_of(_machine(definition, graph, side, kit, seed), goal.pace)
        in_several = sum(len(edges) > 1 for edges in kit.values()) >= FEWEST_TO_LEARN
        if in_several and all(miss.limit != "new-loses" for miss in box_set.misses(goal)):
            break
    return box_set


def _with_more_and_more(offered: Offered, wrong: list[_Wrong], count: int) -> Iterator[Offered]:
    while wrong:
        for _, position, edge in wrong[:count]:
            offered[position].append(edge)
        yield offered
        wrong, count = wrong[count:], 1 + len(offered) // 20
