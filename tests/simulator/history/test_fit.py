import numpy as np
import pytest

from kit.logs.reading import read_log
from simulator.forecast.runs import Detail, run_kits
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.fit import best_mixture, fit_opponent, human_moves, skill_scores
from simulator.machine.actions import Action
from simulator.machine.opponents import parse_opponent
from tests.kit.logs.playing import keep_columns, simulated_log
from tests.support import built_in


def test_a_mixture_that_can_be_worked_out_by_hand():
    # One good move in four: 70% good moves means 60% by design and a quarter of the rest by luck.
    chances = np.array([[0.25, 1]] * 70 + [[0.25, 0]] * 30)
    assert best_mixture(chances)[0] == pytest.approx([0.4, 0.6], abs=1e-4)


@pytest.mark.parametrize("opponent", ["random", "careful:0.6", "perfect:0.75", "coach:0.5"])
def test_finds_the_opponent_that_played_from_moves_or_from_beads(opponent):
    machine = built_in("menace")
    path, _ = simulated_log(machine, 300, opponent)
    by_moves = fit_opponent(read_log(machine, path).record)
    assert by_moves.shares == pytest.approx(parse_opponent(opponent).shares[:4], abs=0.1)
    assert by_moves.coaches == ("coach" in opponent)
    keep_columns(path, "beads", "winner")
    by_beads = fit_opponent(read_log(machine, path).record)
    assert by_beads.shares == pytest.approx(by_moves.shares, abs=0.02)


def test_traits_cancel_at_the_fit_and_the_compiled_loop_sums_them():
    machine = built_in("menace")
    moves = human_moves(read_log(machine, simulated_log(machine, 200, "careful:0.5")[0]).record)
    scores = skill_scores(machine.graph, moves)
    assert scores[moves].sum(axis=0)[:2] == pytest.approx(0, abs=0.1)
    scenario = parse_scenario("perfect:0.5", machine)
    steps = [
        step for played in SimulatedKit(machine, scenario, 4, 2).rounds(30) for step in played.steps
    ]
    edges = [step.edge for step in steps if step.action == Action.OPPONENT]
    runs = run_kits(machine, scenario, 3, 30, 4, Detail(scores=scores))
    assert runs.scores[2] == pytest.approx(scores[edges].sum(axis=0))
