"""The fit, on made-up rounds whose true figures are known."""

import numpy as np
import pytest

from simulator.shake.fit import fit_fill, fit_mixed, last_bead, memory, origins
from simulator.shake.trials import SHAKES, Trial


def rounds_with(stay, beads=10, count=400, seed=0):
    """Each shake keeps the order or shuffles it. The last bead always lands in place 0."""
    rng, rounds = np.random.default_rng(seed), []
    for _ in range(count):
        places = [rng.permutation(beads)]
        for _ in range(SHAKES):
            places.append(places[-1] if rng.random() < stay else rng.permutation(beads))
        rounds.append(Trial(np.array(places), int(places[0].argmin()), -1, 0))
    return rounds


def test_a_box_that_never_mixes():
    rounds = rounds_with(1, count=5)
    assert memory(rounds, 3) == pytest.approx([1] * 5)
    assert origins(rounds, 3)[:, 0] == pytest.approx([1] * 5)
    fill = fit_fill(rounds)
    assert fill.stay.low > 0.99
    assert fill.reach < 0.01
    assert fill.straight == 1
    assert [ratio.value for ratio in fill.last_bead] == pytest.approx([10] * 7)


def test_a_box_that_mixes_at_once():
    fill = fit_fill(rounds_with(0))
    assert fill.stay.value < 0.1
    assert fill.last_bead[1].value == pytest.approx(1, abs=0.15)


def test_the_rate_of_mixing_is_found():
    # The fit takes a tilt to stir as well, which these rounds lack, so it comes out a little high.
    assert fit_fill(rounds_with(0.8)).stay.value == pytest.approx(0.82, abs=0.02)


def test_error_bars_hold_the_truth_about_19_times_in_20():
    truth = 1 + 9 * 0.7**2
    found = [last_bead(rounds_with(0.7, count=30, seed=seed), 2) for seed in range(100)]
    assert 86 <= sum(one.low <= truth <= one.high for one in found) <= 99


def test_every_bead_gives_a_tighter_figure_than_the_last_bead_alone():
    rounds = rounds_with(0.7)
    _, low, high = last_bead(rounds, 2)
    alone = np.array([10 * (one.places[2, one.last] == 0) for one in rounds])
    assert high - low < 0.6 * 2 * 1.96 * alone.std() / 20


def test_few_rounds_that_agree_still_have_an_error_bar():
    in_order = Trial(np.tile(np.arange(4), (SHAKES + 1, 1)), 0, -1, 0)
    small = fit_mixed([in_order] * 6).small
    assert small.value == 1
    assert small.low < 0.95
