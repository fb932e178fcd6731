"""The compiled loop and the readable machine, fed the same draws."""

import os
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from simulator.errors import MatchboxError
from simulator.forecast.flatten import assess, flatten
from simulator.forecast.runs import Detail, run_kits
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.forecast.simulated_kit import simulated
from simulator.machine.kit import Kit
from tests.random_kits import classes, machines, owned, owned_machine
from tests.support import built_in, machine_from

GAMES = 40
OPPONENTS = ["random", "careful", "perfect", "coach", "coach:0.6", "kit",
             "explorer", "explorer:0.7",
             "perfect for 7, coach for 9, careful:0.5"]  # fmt: skip
CIRCLING = """
board: |
  O . O
  . . .
  X . X
moves: {step: [forward, sideways]}
end: {reach far row: win, cannot move: lose, repeat: draw}
"""
rates = st.sampled_from([0, 0, 0.3])


def check_agreement(machine, scenario, seed):
    detail = Detail(marks=GAMES, counted=3, watched=3, slots=len(machine.start), exact_coach=True)
    runs = run_kits(machine, scenario, 3, GAMES, seed, detail)
    table = simulated(machine, scenario, seed, stream=2)
    kit, counts = table.kit, [0, 0, 0]
    close = 1e-4 if machine.graph.repeats else 1e-12  # as both then only close in on it
    worst_case = cache(lambda contents: Kit(machine, contents).worst_case())  # it is slow
    first = 0 if kit.is_unbeatable() else -1
    for number, game in enumerate(table.rounds(GAMES), 1):
        counts[game.result] += 1
        assert runs.counts[2, number].tolist() == counts
        assert runs.contents[2, number].tolist() == kit.contents
        worst = worst_case(tuple(kit.contents))
        assert runs.worst_cases[2, number] == pytest.approx(worst, abs=close)
        assert runs.unbeatable_after[number] >= kit.is_unbeatable() / 3
        if first < 0 and kit.is_unbeatable():
            first = number
            assert runs.defeats[2] == counts[2]
        if scenario.spares is not None:  # beads are conserved
            boxed = np.bincount(machine.slot_colour, np.subtract(kit.contents, machine.start))
            assert (boxed + kit.bag == scenario.spares).all()
            assert min(kit.bag) >= 0 and (boxed <= runs.spares[2]).all()
        assert min(kit.contents) >= 0
    assert runs.unbeatable_at[2] == first
    assert (runs.ran_dry[2], runs.ends_unbeatable[2]) == (kit.ran_dry, kit.is_unbeatable())
    assert runs.repairs[2] == kit.repairs
    assert runs.unbeatable_after[-1] == runs.ends_unbeatable.mean()
    assert assess(machine, kit.contents) == (
        pytest.approx(kit.worst_case(), abs=close),
        kit.is_unbeatable(),
    )


@settings(max_examples=250)
@given(
    machines | owned,
    st.sampled_from(OPPONENTS),
    st.builds(Slips, rates, rates, rates),
    st.sampled_from([None, 0, 3, 1000]),
    st.integers(0, 2**64),
)
def test_on_random_definitions_with_every_rule_and_slip(machine, opponent, slips, spares, seed):
    try:
        scenario = parse_scenario(opponent, machine)
    except MatchboxError:  # the other side has no boxes
        assume(False)
    check_agreement(machine, replace(scenario, slips=slips, spares=spares), seed)


def test_a_worst_case_that_is_slow_to_settle():
    machine = owned_machine(3)
    table = simulated(machine, parse_scenario("coach", machine), 8408, stream=2)
    list(table.rounds(36))
    worst = table.kit.worst_case()
    assert assess(machine, table.kit.contents)[0] == pytest.approx(worst, abs=1e-4)
    assert 0.9999 < worst < 1


@settings(max_examples=150)
@given(
    classes | st.sampled_from(["hexapawn-class", "menace-class"]).map(built_in),
    st.sampled_from([name for name in OPPONENTS if name != "kit"]),
    st.builds(Slips, rates, rates, rates),
    st.sampled_from([1, 2, 7]),
    st.integers(0, 2**64),
)
def test_a_class_agrees_draw_for_draw(machine, opponent, slips, sets, seed):
    check_agreement(
        machine, replace(parse_scenario(opponent, machine), slips=slips, sets=sets), seed
    )


@settings(max_examples=100)
@given(
    machines | classes,
    st.sampled_from([name for name in OPPONENTS if name != "kit"]),
    st.sampled_from([(0.7, 0), (0, 0.7), (0.5, 1)]),
    st.integers(0, 2**64),
)
def test_an_opponent_with_habits_agrees_draw_for_draw(machine, opponent, habits, seed):
    scenario, (repeats, varies) = parse_scenario(opponent, machine), habits
    phases = tuple(
        replace(phase, opponent=replace(phase.opponent, repeats=repeats, varies=varies))
        for phase in scenario.phases
    )
    check_agreement(machine, replace(scenario, phases=phases, sets=3), seed)


@pytest.mark.parametrize("opponent", ["coach", "perfect", "kit:menace-second"])
def test_on_menace(opponent):
    machine = built_in("menace")
    check_agreement(machine, parse_scenario(opponent, machine), 1)


@pytest.mark.parametrize("empty", ["resign", "refill"])
def test_classic_rewards_in_games_long_and_short(empty):
    rewards = ", ".join(
        f"after a {result}: {{every move: {beads}}}"
        for result, beads in (("win", 2), ("draw", 1), ("loss", -1))
    )
    game = "heaps: 13\nmoves: {take: [1, 4]}\nend: {cannot move: lose}"
    machine = machine_from(f"{game}\nmachine: {{{rewards}, empty box: {empty}}}")
    check_agreement(machine, parse_scenario("perfect:0.7", machine), 1)


def test_from_trained_beads():
    machine = built_in("hexapawn")
    start = tuple(slot % 3 for slot in range(len(machine.start)))
    check_agreement(machine, replace(parse_scenario("coach", machine), start=start), 1)


def test_results_do_not_depend_on_the_number_of_cores():
    machine = built_in("menace")
    scenario, detail = parse_scenario("careful", machine), Detail(10, 30, 5, 3, 20)
    one, three = (run_kits(machine, scenario, 50, 60, 7, detail, workers=n) for n in (1, 3))
    assert all(np.array_equal(vars(one)[name], vars(three)[name]) for name in vars(one))
    assert not np.array_equal(one.results, run_kits(machine, scenario, 50, 60, 8).results)


PLAIN_CASES = [
    ("hexapawn", "coach:0.6", {}),
    ("hexapawn-reward", "kit", {"spares": 3}),
    ("hexapawn-gardner", "explorer", {"shakes": 1}),
    ("hexapawn-class", "perfect for 7, careful", {"sets": 3}),
    ("nim-cups", "coach", {}),
    ("nim-333", "random", {}),
]


def check_plain_cases():
    for game, opponent, changed in PLAIN_CASES:
        machine = built_in(game)
        scenario = replace(parse_scenario(opponent, machine), **changed)
        check_agreement(machine, replace(scenario, slips=Slips(0.2, 0.2, 0.2)), 1)
    circling = machine_from(CIRCLING)
    scenario = parse_scenario("coach:0.7", circling)
    [phase] = scenario.phases
    habits = replace(phase, opponent=replace(phase.opponent, repeats=0.5, varies=0.5))
    check_agreement(circling, replace(scenario, phases=(habits,)), 1)


def test_the_loops_give_the_same_results_as_plain_python_with_every_index_checked():
    script = f"import {__name__} as tests; tests.check_plain_cases()"
    subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", script],
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
        cwd=Path(__file__).parents[3],
        check=True,
    )
    check_plain_cases()


@pytest.mark.parametrize("seed", range(3))
def test_a_coach_agrees_where_the_game_repeats(seed):
    for machine in (machine_from(CIRCLING), built_in("morris")):
        assert machine.graph.repeats
        check_agreement(machine, parse_scenario("coach", machine), seed)
        contents = [(slot * 7 + seed) % 3 for slot in range(len(machine.start))]
        ours, readable = flatten(machine).weak_spots(contents), Kit(machine, contents).weak_spots()
        assert ours[machine.reached] == pytest.approx(readable[machine.reached], abs=1e-5)


@pytest.mark.parametrize("game", ["morris", "pong-hau-ki"])
def test_the_forecasts_coach_teaches_as_quickly_as_the_exact_one(game):
    machine = built_in(game)
    rough, exact = (
        run_kits(
            machine, parse_scenario("coach", machine), 400, 150, 0, Detail(exact_coach=settles)
        )
        for settles in (False, True)
    )
    assert rough.ends_unbeatable.all() and exact.ends_unbeatable.all()
    assert rough.unbeatable_at.mean() == pytest.approx(exact.unbeatable_at.mean(), rel=0.08)
