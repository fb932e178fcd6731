"""A guided kit, judged by the plain rules."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from simulator.forecast.scenario import parse_scenario
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.tuning.goal import Goal
from simulator.tuning.guided import guided_box_set
from tests import plain
from tests.support import built_in, example, machine_from

DROPPED = (
    "board: [...., ...., ....]\nmoves: {place: drop}\nend: {3 in a row: win, cannot move: draw}"
)
TAPATAN = """\
board: |
  .-.-.
  |\\|/|
  .-.-.
  |/|\\|
  .-.-.
moves: {place: anywhere, pieces each: 3, step: any}
end: {3 in a row: win, cannot move: lose, repeat: draw}
"""
GAMES = {
    **{name: lambda n=name: example(n) for name in ("hex", "kalah", "hare-and-hounds")},
    "dropped": lambda: machine_from(DROPPED),
    "tapatan": lambda: machine_from(TAPATAN),
    "menace": lambda: built_in("menace"),
    "menace-second": lambda: built_in("menace-second"),
}
BUILT_IN = ["mu-torere", "hex", "hare-and-hounds", "kalah", "count-to-21"]


@cache
def guided(name, **limits):
    whole = GAMES[name]()
    goal = Goal(parse_scenario("coach", whole), **{"colours": 3, **limits})
    box_set = guided_box_set(whole.definition, whole.graph, whole.side, goal, 0)
    return Machine(replace(whole.definition, recipe=box_set.recipe))


def right_and_wrong(machine):
    """Follows the right moves against every reply. Gives the slots of each box that it meets."""
    rules, graph, side = plain.by_key(machine.definition), machine.graph, machine.side
    solved, found = plain.solve(rules), {}

    def loses(position):
        there = plain.position_of(graph, position)
        return solved[there] == (plain.LOSS if there[1] == side else plain.WIN)

    waiting, met = [0], {0}
    for position in waiting:
        assert not loses(position)
        edges = graph.edges(position)
        if box := machine.box_at(position):
            moves = machine.moves_at(position)
            right = [slot for slot, edge in moves.items() if not loses(graph.child[edge])]
            found[box] = right, [slot for slot in moves if slot not in right]
            edges = [moves[slot] for slot in right]
        elif edges and graph.side[position] == side:
            wins = [edge for edge in edges if graph.winner[graph.child[edge]] == side]
            assert wins or len(edges) == 1, "a right move leads to a board with no box"
            edges = wins or edges
        waiting += (fresh := {*graph.child[[*edges]].tolist()} - met)
        met |= fresh
    return found


def check_guided(machine):
    found = right_and_wrong(machine)
    assert len(found) == len(machine.boxes) <= 40 and machine.colours_needed <= 3
    assert all(right for right, _ in found.values())
    assert sum(bool(wrong) for _, wrong in found.values()) >= 3
    kit = Kit(machine)
    assert kit.worst_case() >= 0.5
    for slot in (slot for _, wrong in found.values() for slot in wrong):
        kit.set(slot, 0)
    assert kit.is_unbeatable()
    return found


@pytest.mark.parametrize("name", GAMES)
def test_it_fits_forty_boxes_and_has_just_those_that_right_moves_lead_to(name):
    check_guided(guided(name))


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_is_such_a_kit_for_the_examples_game(name):
    machine, whole = built_in(name), example(name)
    check_guided(machine)
    assert (machine.graph.cells == whole.graph.cells).all()
    assert (machine.graph.child == whole.graph.child).all()
    assert (machine.graph.winner == whole.graph.winner).all()
    assert not {"black", "white"} & {colour.name for colour in machine.colours}


@pytest.mark.parametrize("name", ["hare-and-hounds", "menace-second"])
def test_a_right_move_is_not_told_by_its_colour_or_place(name):
    machine = guided(name)
    choices = [(box, right[0]) for box, (right, wrong) in right_and_wrong(machine).items() if wrong]
    colours = Counter(machine.slot_colour[slot] for _, slot in choices)
    first = sum(slot == box.slots[0] for box, slot in choices)
    last = sum(slot == box.slots[-1] for box, slot in choices)
    assert max(*colours.values(), first, last) <= 0.6 * len(choices)


def test_a_short_lesson_gets_fewer_moves_to_unlearn():
    assert guided("hex", games=20).start.sum() < guided("hex").start.sum()


def test_two_colours_can_be_enough():
    check_guided(machine := guided("menace", colours=2))
    assert machine.colours_needed == 2
