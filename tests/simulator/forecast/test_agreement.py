"""The compiled loop and the readable machine, fed the same draws."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from simulator.errors import MatchboxError
from simulator.forecast.flatten import assess, flatten
from simulator.forecast.runs import Detail, run_kits
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.forecast.simulated_kit import simulated
from tests.random_kits import classes, machines, owned
from tests.support import built_in, machine_from

GAMES = 40
OPPONENTS = ["random", "careful", "perfect", "coach", "coach:0.6", "kit",
             "explorer", "explorer:0.7",
             "perfect for 7, coach for 9, careful:0.5"]  # fmt: skip
rates = st.sampled_from([0, 0, 0.3])


def check_agreement(machine, scenario, seed):
    detail = Detail(marks=GAMES, counted=3, watched=3, slots=len(machine.start))
    runs = run_kits(machine, scenario, 3, GAMES, seed, detail)
    table = simulated(machine, scenario, seed, stream=2)
    kit, counts = table.kit, [0, 0, 0]
    close = 1e-4 if machine.graph.repeats else 1e-12  # as both then only close in on it
    first = 0 if kit.is_unbeatable() else -1
    for number, game in enumerate(table.rounds(GAMES), 1):
        counts[game.result] += 1
        assert runs.counts[2, number].tolist() == counts
        assert runs.contents[2, number].tolist() == kit.contents
        assert runs.worst_cases[2, number] == pytest.approx(kit.worst_case(), abs=close)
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


@settings(max_examples=200)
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


@settings(max_examples=60)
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


@settings(max_examples=40)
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
def test_the_short_cut_for_classic_rewards_in_games_long_and_short(empty):
    rewards = ", ".join(
        f"after a {result}: {{every move: {beads}}}"
        for result, beads in (("win", 2), ("draw", 1), ("loss", -1))
    )
    game = "heaps: 13\nmoves: {take: [1, 4]}\nend: {cannot move: lose}"
    machine = machine_from(f"{game}\nmachine: {{{rewards}, empty box: {empty}}}")
    assert flatten(machine).boxes.plain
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
