import math
import subprocess
import sys
from dataclasses import replace

import pytest

from simulator.shake.advice import capacity, is_measured, shakes_needed
from simulator.shake.findings import Estimate, Fill, Findings, MixedSizes, shipped
from simulator.shake.tray import room, volume
from simulator.supplies import listed_beads, listed_containers

CONTAINERS, BEADS = listed_containers(), listed_beads()
BOX, HAMA = CONTAINERS["matchbox"], BEADS["hama"]


def test_volumes_by_hand():
    assert room(BOX) == pytest.approx((48 * 32 - 12.8 * 16) * 12)
    assert room(CONTAINERS["cup"]) == pytest.approx(3 * 27.5**2 * 80)
    assert volume(BEADS["round 6 mm"]) == pytest.approx(36 * math.pi)
    assert volume(HAMA) == pytest.approx(98.17, abs=0.01)


def test_capacity_from_made_up_figures():
    def fill(beads, halvings):
        stay = Estimate(*(0.1 ** (1 / shakes) for shakes in halvings))
        return Fill(beads, 9, stay, 1, 0, (1,) * 7, ())

    fills = fill(10, (5.1, 2.6, 10.1)), fill(20, (80.1, 40.1, 160.1))
    figures = Findings(fills, MixedSizes(2, 9, Estimate(0.5, 0, 1)))
    assert figures.shakes_needed(15) == (21, 11, 41)  # the geometric mean
    assert figures.capacity() == (14, 12, 17)


@pytest.mark.parametrize("name", [name for name in BEADS if name not in ("counters", "dice")])
def test_every_listed_bead_is_measured_past_its_capacity(name):
    bead, most = BEADS[name], capacity(BOX, BEADS[name])
    assert is_measured(BOX, bead)
    assert most < shipped(name).fills[-1].beads
    assert 0.2 < most * volume(bead) / room(BOX) < 0.4
    needed = [shakes_needed(BOX, bead, beads) for beads in range(most + 50)]
    assert needed == sorted(needed)
    assert (needed[0] >= 1, needed[-1]) == (True, 20)


def test_other_supplies_go_by_volume():
    assert is_measured(replace(BOX, name="tin"), replace(HAMA, name="perler"))
    assert not is_measured(BOX, replace(HAMA, friction=0.6))
    deep = replace(BOX, height=24)
    assert not is_measured(deep, HAMA)
    assert capacity(deep, HAMA) == 2 * capacity(BOX, HAMA)
    assert capacity(BOX, replace(HAMA, size=2.5, height=2.5)) == 8 * capacity(BOX, HAMA)
    assert shakes_needed(deep, HAMA, 60) == shakes_needed(BOX, HAMA, 30)


def test_a_mat_holds_any_number_and_is_not_shaken():
    assert capacity(CONTAINERS["mat"], HAMA) is None
    assert shakes_needed(CONTAINERS["mat"], HAMA, 9) == 0


def test_advice_imports_nothing_heavy():
    code = "import sys, simulator.shake.advice; print({'numpy', 'mujoco'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
