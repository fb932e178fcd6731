"""The rigid-body model: known physics, and small forms of benchmarks/shake_checks.py."""

import numpy as np
import pytest

from simulator.shake.findings import shipped
from simulator.shake.fit import fit_stay, origins
from simulator.shake.trials import run_trial
from simulator.supplies import Bead, Container, listed_beads, listed_containers

pytest.importorskip("mujoco")
from simulator.shake.rigid import RigidTray

BOX, BEADS = listed_containers()["matchbox"], listed_beads()
BALL = BEADS["round 8 mm"]


def tray_of(bead, count, container=BOX):
    return RigidTray(container, [bead] * count, np.random.default_rng(0))


def test_a_ball_comes_to_rest_against_the_floor_and_both_arms_of_the_v():
    tray = tray_of(BALL, 1)
    for _ in range(3):
        tray.tilt()
    from_point = 4 / np.sin(np.arctan(16 / 12.8))
    assert tray.poses[0, :3] == pytest.approx([from_point, 0, 4], abs=0.1)


def test_friction_decides_whether_a_flat_bead_slides_into_the_v():
    def slid(friction):
        tray = tray_of(Bead("disc", "tube", 10, 2, friction), 1)
        tray.poses[0] = 35, 0, 1, 1, 0, 0, 0
        tray.data.qvel[:] = 0
        tray.tilt()
        return 35 - tray.poses[0, 0]

    assert slid(0.3) > 25
    assert slid(2) < 3


def test_of_two_beads_in_the_v_the_upper_one_is_drawn():
    tray = tray_of(BEADS["hama"], 3)
    tray.poses[:, :3] = (3.2, 0, 2.5), (3.5, 0, 7.5), (8, 2, 9.5)
    assert tray.draw() == 1


@pytest.mark.parametrize(
    ("container", "bead", "count"),
    [
        (BOX, BEADS["hama"], 20),
        (BOX, BEADS["m&m"], 9),
        (BOX, Bead("seed", "round", 2, 2), 5),
        (listed_containers()["cup"], BEADS["pony"], 6),
        (Container("tin", 250, 180, 250), BALL, 3),
    ],
)
def test_no_bead_leaves_the_container(container, bead, count):
    played = run_trial(container, [bead] * count, 0, shakes=3)
    assert played.deepest < 0
    assert played.squeeze < 0.1


def test_too_many_beads_show_as_squeezed():
    assert tray_of(BALL, 45).squeeze() > 0.15


def test_a_bead_goes_back_in_at_the_open_end():
    tray = tray_of(BEADS["hama"], 6)
    for _ in range(5):
        tray.tilt()
        bead = tray.draw()
        tray.put_back()
        assert tray.poses[bead, 0] < BOX.length / 2


def test_a_trial_leaves_no_trace():
    tray = tray_of(BALL, 5)
    before = tray.poses.copy()
    with tray.trial():
        tray.tilt()
        assert not np.allclose(tray.poses, before)
    assert np.array_equal(tray.poses, before)


@pytest.fixture(scope="module")
def rounds():
    return [run_trial(BOX, [BALL] * 4, seed) for seed in range(20)]


def test_alike_beads_come_out_evenly_after_a_long_shake_only(rounds):
    assert origins(rounds, 1).mean(axis=0)[0] > 0.4
    assert origins(rounds, 7).mean(axis=0) == pytest.approx([0.25] * 4, abs=0.12)


def test_half_the_time_step_and_the_shipped_figures_agree(rounds):
    finer = [run_trial(BOX, [BALL] * 4, seed, finer=2) for seed in range(12)]
    stays = fit_stay(rounds), fit_stay(finer), shipped(BALL.name).fills[1].stay
    assert max(stay.low for stay in stays) < min(stay.high for stay in stays)
