from dataclasses import replace

import pytest

from simulator.forecast.scenario import parse_scenario
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.tuning.box_sets import all_box_sets, box_set_of, nearest
from simulator.tuning.goal import Aim, Goal, Miss
from tests.support import built_in


def shelves_of(game):
    machine = built_in(game)
    return all_box_sets(machine.definition, machine, None)


def goal(**limits):
    return Goal(parse_scenario("coach", built_in("menace")), **limits)


@pytest.mark.parametrize(
    ("game", "boxes", "moves", "new_loses"),
    [("hexapawn", 19, 45, 0.875), ("menace-pocket", 17, 62, 0.75), ("menace", 304, 1087, 0.908995)],
)
def test_known_shelves_are_among_those_searched(game, boxes, moves, new_loses):
    own = box_set_of(built_in(game))
    assert (own.boxes, own.moves, own.new_loses) == (boxes, moves, pytest.approx(new_loses, 1e-6))
    assert own in shelves_of(game)


def test_only_sides_and_openings_that_can_avoid_losing_are_searched():
    def starts(game):
        return {(box_set.recipe.plays, box_set.recipe.opening) for box_set in shelves_of(game)}

    assert starts("hexapawn") == {(1, "")}
    assert starts("nim-8") == {(0, ""), (0, "a2")}  # leave a multiple of three
    assert starts("menace") == {(1, ""), (0, ""), (0, "a3"), (0, "b3"), (0, "b2")}


def test_each_shelf_describes_the_machine_of_its_recipe():
    definition = built_in("hexapawn").definition
    for box_set in shelves_of("hexapawn"):
        machine = Machine(replace(definition, recipe=box_set.recipe))
        assert box_set.boxes == len(machine.boxes)
        assert box_set.new_loses == pytest.approx(Kit(machine).worst_case())


def test_mistakes_are_the_moves_that_leave_no_multiple_of_three():
    assert box_set_of(built_in("nim-8")).mistakes == len([8, 5, 4, 2])


def test_a_shelf_names_each_limit_that_it_breaks():
    pocket = box_set_of(built_in("menace-pocket"))
    assert pocket.misses(goal(boxes=17, colours=5, beads=62, new_loses=0.75)) == []
    assert pocket.misses(goal(boxes=16, colours=4, beads=61, new_loses=0.8)) == [
        Miss("boxes", 16, 17),
        Miss("colours", 4, 5),
        Miss("beads", 61, 62),
        Miss("new-loses", 0.8, 0.75),
    ]


def test_only_the_limit_that_binds_is_loosened():
    box_sets = shelves_of("menace")
    assert nearest(box_sets, goal(boxes=20)) == goal(boxes=20)
    assert nearest(box_sets, goal(boxes=10, colours=6)) == goal(boxes=15, colours=6)


def test_minutes_become_games_at_the_kits_pace():
    assert goal(minutes=25).games_at(36) == 15
    assert goal(games=30).games_at(36) == 30
    assert goal(minutes=1).games_at(10) == 1
    assert goal(aim=Aim.FAIR, minutes=300).games_at(20) == 100
