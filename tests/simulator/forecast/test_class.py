"""A class that is one machine, and the opponent that a child can be."""

import pathlib
from dataclasses import replace

import pytest

from simulator.errors import MatchboxError
from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedClass
from simulator.forecast.summary import quantile
from simulator.machine.kit import Kit
from simulator.machine.opponents import style_choices
from simulator.machine.sharing import CheckList
from tests import plain
from tests.random_kits import random_class
from tests.support import built_in, machine_from, run, variant


def rounds(machine, opponent, sets=7, slips=0.0, games=100):
    scenario = replace(parse_scenario(opponent, machine), sets=sets, slips=Slips(*[slips] * 3))
    return run_kits(machine, scenario, 3000, games, until_unbeatable=True).unbeatable_at


@pytest.mark.parametrize(
    ("game", "opponent", "median", "most"),
    [
        ("hexapawn", "coach", 5, 7),
        ("hexapawn", "random", 17, 33),
        ("hexapawn-reward", "random", 8, 18),
    ],
)
def test_seven_sharing_match_a_separate_simulator(game, opponent, median, most):
    found = rounds(variant(game, "learns from: class"), opponent)
    assert quantile(found, 0.5) == pytest.approx(median, abs=1)
    assert quantile(found, 0.9) == pytest.approx(most, abs=2)


def test_the_pawn_class_is_unbeatable_within_15_rounds_despite_slips():
    assert quantile(rounds(built_in("hexapawn-class"), "explorer", slips=0.02), 0.95) <= 15


def test_the_noughts_and_crosses_class():
    machine = built_in("menace-class")
    assert len(machine.boxes) <= 20 and Kit(machine).worst_case() >= 0.5
    assert "blocking moves" not in machine.recipe.no_box_for
    assert quantile(rounds(machine, "explorer"), 0.5) <= 15
    # Faultless play can take no good move, so no opponent can spoil it.
    checks = CheckList(machine)
    assert checks.listed.any() and not (checks.listed & checks.good).any()


def test_many_slips_cannot_spoil_a_class():
    assert quantile(rounds(built_in("hexapawn-class"), "explorer", slips=0.3, games=400), 1) < 400


@pytest.mark.parametrize("seed", range(30))
def test_a_faultless_call_is_always_listed(seed):
    machine = random_class(seed)
    played = SimulatedClass(machine, replace(parse_scenario("random", machine), sets=3))
    for _ in played.rounds(15):
        assert all(played.check_list.listed[call.slot] for call in played.calls)


@pytest.mark.parametrize("game", ["hexapawn-class", "menace-class"])
def test_the_explorer_follows_the_card(game):
    machine = built_in(game)
    graph, rules = machine.graph, plain.by_key(machine.definition)

    def wins(position):
        after = plain.moves(rules, position) if plain.result(rules, position) is None else {}
        return {move for move in after if plain.result(rules, after[move]) == plain.LOSS}

    def is_trap(position):
        replies = plain.moves(rules, position).values()
        return plain.result(rules, position) is None and all(map(wins, replies))

    for number in (machine.reached & (graph.side != machine.side)).nonzero()[0].tolist():
        if graph.is_over(number):
            continue
        position = plain.position_of(graph, number)
        after = plain.moves(rules, position)
        choices = wins(position) or set(after)
        if game == "menace-class":
            for step in (is_trap, lambda there: not wins(there)):
                choices = {move for move in choices if step(after[move])} or choices
        edges = style_choices(graph, number, "explorer", None, machine.recipe.no_box_for)
        assert {graph.move_of(edge).name for edge in edges} == choices


@pytest.mark.parametrize("line", ["supplies: {container: sheet}", "machine: {learns from: class}"])
def test_a_kit_that_adds_beads_is_told_that_it_cannot(line):
    with pytest.raises(MatchboxError, match=r"line 2: .*one bead a move and only lose beads"):
        machine_from(f"extends: menace\n{line}")


def test_bright_colours_are_the_listed_ones_without_black_and_white():
    listed = [colour.name for colour in built_in("menace").colours]
    bright = [colour.name for colour in built_in("menace-class").colours]
    assert listed[:2] == ["black", "white"] and bright == listed[2 : 2 + len(bright)]


def test_simulate_counts_games_for_each_group():
    flags = "simulate", "hexapawn-class", "--opponent", "explorer", "--kits", 400
    alone, seven = (run(*flags, "--sets", sets).out.splitlines()[0] for sets in (1, 7))
    games = [int(line.partition("about ")[2].split()[0]) for line in (alone, seven)]
    assert games[0] > 4 * games[1]


def test_tune_may_share_between_groups():
    ran = run("tune", "hexapawn-pocket", "--sets", 7, "--out", "kit.yaml")
    assert "The class is one machine" in ran.out
    with pathlib.Path("kit.yaml").open(encoding="utf-8") as file:
        assert "learns from: class" in file.read()
