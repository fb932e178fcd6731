from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import assume, given, settings

from simulator.errors import MatchboxError
from simulator.machine.actions import Action
from simulator.machine.kit import Kit
from tests import plain
from tests.random_kits import machines
from tests.support import built_in, machine_from, variant


@pytest.mark.parametrize(
    ("game", "change", "boxes", "beads", "worst"),
    [
        ("hexapawn", None, [2, 10, 7], 45, 0.875),
        ("hexapawn", "twin moves: separate", 19, 47, None),
        ("hexapawn", "symmetry: none", 37, 90, None),
        ("menace", None, [1, 12, 108, 183], 1798, 0.908995),
        ("menace", "twin moves: separate", 304, 2037, None),
        ("menace", "beads: [4, 3, 2, 1]", 304, 1720, None),
        ("menace", "beads: 1", 304, 1087, None),
        ("menace-1963", None, 287, None, None),
        ("menace-second", None, [3, 38, 153, 95], None, None),
        ("menace-pocket", None, 17, 62, 0.75),
        ("nim-8", None, 7, 13, None),
    ],
)
def test_known_kits(game, change, boxes, beads, worst):
    machine = variant(game, change) if change else built_in(game)
    by_turn = list(Counter(box.turn for box in machine.boxes).values())
    assert boxes in (by_turn, sum(by_turn))
    assert beads in (None, machine.start.sum())
    assert worst in (None, round(Kit(machine).worst_case(), 6))


def test_menace_has_a_box_for_each_of_its_2201_boards():
    machine = built_in("menace")
    assert (machine.reached & (machine.action == Action.BOX)).sum() == 2201


def test_michies_colours_go_by_square():
    machine = built_in("menace-1963")
    squares = {
        machine.graph.move_of(edge).name: machine.colour_of(slot).name
        for slot, edge in enumerate(machine.slot_edge)
    }
    rows = [[squares[column + row] for column in "abc"] for row in "321"]
    assert rows == [
        ["white", "lilac", "silver"],
        ["black", "gold", "green"],
        ["amber", "red", "pink"],
    ]


@settings(max_examples=80)
@given(machines)
def test_every_position_that_play_reaches_finds_its_box_and_legal_moves(machine):
    graph, waiting, seen = machine.graph, [0], {0}
    while waiting:
        position = waiting.pop()
        action, edges = machine.action_at(position), graph.edges(position)
        if action == Action.BOX:
            box, moves = machine.box_at(position), machine.moves_at(position)
            legal = plain.moves(
                plain.by_key(machine.definition), plain.position_of(graph, position)
            )
            assert list(moves) == list(box.slots)
            assert len({machine.colour_of(slot) for slot in box.slots}) == len(box.slots)
            for slot, edge in moves.items():
                assert plain.position_of(graph, graph.child[edge]) in legal.values()
                on_label = graph.child[machine.slot_edge[slot]]
                assert graph.distinct[graph.child[edge]] == graph.distinct[on_label]
            assert {machine.edge_slot[edge] for edge in edges} == set(box.slots)
        elif action != Action.OPPONENT:
            edges = [edge for edge in edges if edge == machine.fixed_edge[position]]
        for child in {int(graph.child[edge]) for edge in edges} - seen:
            seen.add(child)
            waiting.append(child)
    opened = {machine.box_at(p) for p in seen if machine.action_at(p) == Action.BOX}
    assert opened == set(machine.boxes)
    assert all(box.position in seen for box in machine.boxes)


@settings(max_examples=60)
@given(machines)
def test_the_worst_case_is_what_fractions_give(machine):
    assume(not machine.graph.repeats)
    graph, kit = machine.graph, Kit(machine)
    for slot in range(len(kit.contents)):
        kit.set(slot, (slot * 7 + len(graph)) % 4)

    @cache
    def loss(position):
        action = machine.action_at(position)
        if action == Action.OVER:
            return Fraction(int(graph.winner[position] == 1 - machine.side))
        if action == Action.OPPONENT:
            return max(loss(graph.child[edge]) for edge in graph.edges(position))
        if action != Action.BOX:
            return (
                1 if action == Action.HOPELESS else loss(graph.child[machine.fixed_edge[position]])
            )
        moves = machine.moves_at(position)
        beads = {slot: kit.contents[slot] for slot in moves}
        if not any(beads.values()):
            resigns = machine.recipe.empty_box in ("resign", "never the first")
            if resigns and machine.box_at(position) not in machine.heart_boxes:
                return 1
            beads = dict.fromkeys(moves, 1)
        lost = sum(count * loss(graph.child[moves[slot]]) for slot, count in beads.items())
        return Fraction(lost) / sum(beads.values())

    assert kit.worst_case() == pytest.approx(float(loss(0)), abs=1e-12)
    assert kit.is_unbeatable() == (loss(0) == 0) == (kit.beating_line() is None)


def test_one_losing_bead_among_a_billion_is_not_unbeatable():
    machine = built_in("nim-8")
    graph = machine.graph
    kit = Kit(
        machine,
        [10**9 * (graph.value_for(machine.side)[graph.child[e]] > 0) for e in machine.slot_edge],
    )
    assert kit.is_unbeatable()
    kit.set(0, 1)
    assert not kit.is_unbeatable()


def test_the_shelf_runs_by_turn_and_then_by_board():
    machine = built_in("nim-8")
    assert [machine.graph.board_text(box.position) for box in machine.boxes] == [*"8654321"]
    turns = [box.turn for box in built_in("menace").boxes]
    assert turns == sorted(turns)


def test_the_code_and_the_boxes_ignore_spelling_and_looks():
    text = """
    NAME: Another name
    end: {cannot_move: LOSE, reach-far-row: win}
    moves: {capture: [forward diagonal], step: [forward, forward]}
    board: [ooo, "...", xxx]
    supplies: {container: cup, bead: pony, colors: [black, white, yellow, blue, red]}
    machine: {after a win: {every move: 0}, beads: [1, 1]}
    """
    machine, usual = machine_from(text), built_in("hexapawn")
    assert (machine.code, machine.boxes) == (usual.code, usual.boxes)


def test_the_code_changes_with_the_rules_the_recipe_and_the_colours():
    changes = [
        "machine: {beads: 2}",
        "machine: {empty box: refill}",
        "end: {cannot move: draw, reach far row: win}",
        "supplies: {colours: [red, white, yellow, blue]}",
        "supplies: {colours: numbers}",
        "name: Hexapawn",
    ]
    assert len({machine_from(f"extends: hexapawn\n{change}").code for change in changes}) == 6


def test_too_few_colours_get_a_remedy():
    machine = machine_from("extends: menace\nsupplies:\n  bead: skittles")
    with pytest.raises(MatchboxError, match=r"line 3: This kit needs 7 colours.*colours: numbers"):
        machine.colour_of(0)


def test_tokens_are_written_with_a_hash():
    assert machine_from("extends: nim-8\nsupplies: {colours: numbers}").bead_name(3) == "2#2"
