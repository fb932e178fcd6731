from math import erfc, sqrt

import numpy as np
import pytest

from simulator.definition.model import Result
from simulator.history.draws import draws_in, fairness_test, updates_test
from simulator.history.record import Draw, Game, Record
from simulator.machine.kit import Change
from tests.support import built_in

MACHINE = built_in("hexapawn")  # slots 0 to 2 are box 1's, and 3 and 4 are box 2's


def draws_of(slots, held, result=Result.WIN):
    games = [Game(result, (), (Draw(slot, held),)) for slot in slots]
    return draws_in(Record(MACHINE, games))


def test_two_colours_are_a_coin():
    found = fairness_test(draws_of([3, 4, 3, 4, 3] * 20, (2, 2)), 4)
    assert (found.drawn.tolist(), found.expected.tolist()) == ([60, 40, 0, 0], [50, 50, 0, 0])
    assert found.chance == pytest.approx(erfc(2 / sqrt(2)), abs=0.005)  # two standard deviations


def test_draws_without_a_choice_tell_nothing():
    draws = draws_of([3] * 100, (5, 0))
    assert fairness_test(draws, 4).chance is updates_test(draws).chance is None


def test_false_alarms_and_faults():
    generator, held = np.random.default_rng(0), (6, 3, 1)

    def alarms(weights, logs):
        picks = generator.choice(3, (logs, 150), p=np.divide(weights, sum(weights)))
        found = [draws_of(slots.tolist(), held) for slots in picks]
        return np.mean([(fairness_test(d, 4).alarm, updates_test(d).alarm) for d in found], axis=0)

    assert alarms(held, 400) == pytest.approx([0.05, 0.05], abs=0.025)
    assert alarms((6, 6, 1), 20)[0] > 0.9
    assert alarms((3.5, 2, 1), 40)[1] > 0.45  # halfway back to a new box


def test_missing_beads_are_held_against_the_slips_that_are_to_be_expected():
    def chance(missing, faulty_rows=0):
        """Box 2 loses white five times over, and is opened again after each."""
        white, draws = 4, [(4, (1, 0))] * missing + [(3, (1, 0))] * (5 - missing)
        gone = Game(Result.LOSS, (), (), changes=(Change(white, -1),))
        games = []
        for slot, held in draws:
            games += [gone, Game(Result.WIN, (), (Draw(slot, held),), (Change(white, 1),))]
        record = Record(MACHINE, games, faulty_rows=faulty_rows)
        return updates_test(draws_in(record)).missing_chance

    assert chance(0) == 1
    # All five removals are put to the test, and each is a slip 1 time in 50: Poisson with mean 0.1.
    assert chance(5) == pytest.approx(7.67e-8, rel=0.01)
    assert chance(1) > 0.05 > chance(2)
    assert chance(2, faulty_rows=8) > 0.05
