"""How `measure` spends its time, with rounds that only move a pretend clock."""

import numpy as np
import pytest

from simulator.shake import measure as module
from simulator.shake.measure import FEWEST_ROUNDS, MOST_BEADS, counts_to_try, measure
from simulator.shake.trials import SHAKES, Trial
from simulator.supplies import listed_beads, listed_containers

CONTAINERS, HAMA = listed_containers(), listed_beads()["hama"]


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]

    def pretend_round(container, beads, seed):
        now[0] += 0.05 * len(beads)
        rng = np.random.default_rng(seed)
        places = np.array([rng.permutation(len(beads)) for _ in range(SHAKES + 1)])
        return Trial(places, 0, -1, squeeze=0.5 if len(beads) > 60 else 0)

    monkeypatch.setattr(module, "run_trial", pretend_round)
    monkeypatch.setattr(module, "monotonic", lambda: now[0])
    monkeypatch.setattr(module, "has_engine", lambda: True)
    return now


@pytest.mark.parametrize(("seconds", "fullest"), [(2, 2), (30, 29), (200, 55)])
def test_it_keeps_to_its_time_and_stops_at_a_jam(clock, seconds, fullest):
    figures = measure(CONTAINERS["matchbox"], HAMA, seconds)
    assert seconds - 0.2 < clock[0] <= seconds + 1e-9
    assert figures.fills[-1].beads == fullest
    assert min(one.rounds for one in (*figures.fills, figures.mixed)) >= FEWEST_ROUNDS


def test_a_big_container_is_tried_up_to_a_limit():
    counts = counts_to_try(CONTAINERS["kitchen matchbox"], HAMA)
    assert counts[0] == 2
    assert MOST_BEADS / 2 < counts[-1] <= MOST_BEADS
