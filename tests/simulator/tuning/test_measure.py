from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from simulator.definition.model import Recipe, Reward
from simulator.forecast.runs import Detail, run_kits
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.machine.actions import Action
from simulator.machine.machine import Machine
from simulator.templates import built_in_files
from simulator.tuning import recipes
from simulator.tuning.goal import Goal, Miss
from simulator.tuning.measure import measure, spoiled
from tests.support import built_in, variant

TRUSTING = "after a win: {last choice: keep}"


def measured(machine, slips=0, **limits):
    scenario = replace(parse_scenario("coach", machine), slips=Slips(slips, slips, slips))
    return measure(machine, Goal(scenario, **limits), effort=400_000)


def can_be_safe(machine, contents):
    graph = machine.graph

    @cache
    def safe(position):
        action = machine.action_at(position)
        if action == Action.OVER:
            return graph.winner[position] != 1 - machine.side
        if action == Action.OPPONENT:
            return all(safe(graph.child[edge]) for edge in graph.edges(position))
        if action == Action.BOX:
            moves = machine.moves_at(position).items()
            repaired = machine.box_at(position) in machine.heart_boxes
            return any((contents[s] or repaired) and safe(graph.child[edge]) for s, edge in moves)
        return action != Action.HOPELESS and safe(graph.child[machine.fixed_edge[position]])

    return safe(0)


@pytest.mark.parametrize("game", ["hexapawn", "menace-mini", "notakto"])
def test_spoiled_agrees_with_a_plain_search(game):
    machine = variant(game, "after a win: {last choice: keep}")
    contents = (np.random.default_rng(0).random((43, len(machine.start))) < 0.7).astype(int)
    expected = [not can_be_safe(machine, kit) for kit in contents]
    assert spoiled(machine, contents).tolist() == expected
    assert 0 < sum(expected) < len(expected)


def test_an_empty_box_that_is_refilled_spoils_nothing():
    empty = np.zeros((1, 45), int)
    assert spoiled(variant("hexapawn", TRUSTING), empty)[0]
    assert not spoiled(built_in("hexapawn"), empty)[0]
    assert not spoiled(variant("hexapawn", "empty box: refill"), empty)[0]


def test_no_recipe_called_sound_is_spoiled_by_careless_play_and_most_others_are():
    base = built_in("hexapawn")
    start = replace(base.recipe, after_win=Reward("every move", 1))
    harmed = set()
    for recipe in recipes.one_change_from(start):
        machine = Machine(replace(base.definition, recipe=recipe))
        detail = Detail(watched=200, slots=45)
        runs = run_kits(machine, parse_scenario("random", machine), 200, 100, detail=detail)
        if spoiled(machine, runs.contents[:, -1]).any():
            harmed.add(recipe)
    assert not any(map(recipes.is_sound, harmed))
    assert replace(start, after_win=Reward("last choice", keep=True)) in harmed
    assert replace(start, after_loss=Reward("every move", -1)) in harmed


def test_only_the_historical_built_ins_can_lose_a_good_move_for_good():
    unsound = {g for g in built_in_files() if not recipes.is_sound(built_in(g).recipe)}
    unsound = {game for game in unsound if not built_in(game).learning.heals}
    assert unsound == {"menace", "menace-1963", "menace-second", "menace-simple"}


def test_rewards_stop_before_a_box_overflows():
    growing = Recipe(after_draw=Reward("every move", 5))
    assert recipes.within(growing, 56).most_beads == 50
    assert recipes.within(growing, 7).most_beads == 7
    assert recipes.within(growing, None).most_beads is None
    assert recipes.within(Recipe(most_beads=9), 56).most_beads is None


def test_hexapawn_has_its_known_figures_and_no_risk():
    kit = measured(built_in("hexapawn"), games=20)
    assert kit.forecast.median == 21
    assert kit.careless.median == pytest.approx(114, abs=6)
    assert (kit.spoiled, kit.relapsed, kit.spares) == (0, 0, 0)
    assert kit.misses == [Miss("games", 20, 21)]


def test_trust_shows_as_spoiled_kits_and_slips_as_relapses():
    assert measured(variant("hexapawn", TRUSTING)).spoiled == pytest.approx(0.33, abs=0.12)
    assert measured(built_in("hexapawn-pocket"), slips=0.02).relapsed > 0


def test_a_side_that_must_lose_is_not_called_spoiled():
    kit = measured(variant("hexapawn", "plays: first"), minutes=25)
    assert (kit.forecast.median, kit.spoiled, kit.relapsed) == (None, None, None)
    assert Miss("minutes", 25, None) in kit.misses
