"""The cheap model, against exact chances and a plain model that keeps every bead's place."""

import random
from collections import Counter

import numpy as np
import pytest

from simulator.chance import Chance
from simulator.shake.findings import Mixing
from simulator.shake.places import (
    UNSEEN,
    Tray,
    entry_chances,
    origin_chances,
    tables_for,
    tables_from,
)
from simulator.supplies import listed_beads, listed_containers

STICKY = Mixing(stay=0.8, reach=0.5, straight=0.4, landing=(0.5, 0.7, 1.1, 1.5, 1.9, 2.3, 2.5))
DRAWS = 30_000


def draws(tables, contents, count=DRAWS):
    tray, chance = Tray(tables), Chance(1)
    return np.array([tray.draw(contents, chance.below) for _ in range(count)])


def plain_draws(mixing, contents, shakes):
    rng, beads = random.Random(2), sum(contents)
    row = [colour for colour, count in enumerate(contents) for _ in range(count)]
    origins, entries = origin_chances(mixing.reach, beads, shakes), entry_chances(mixing, beads)
    for _ in range(DRAWS):
        if any(rng.random() > mixing.stay for _ in range(shakes)):
            rng.shuffle(row)
        colour = row.pop(rng.choices(range(beads), origins)[0])
        row.insert(rng.choices(range(beads), entries)[0], colour)
        yield colour


def repeats(drawn, gap):
    return np.mean(drawn[gap:] == drawn[:-gap])


def test_chances_of_places_by_hand():
    assert entry_chances(STICKY, 5) == pytest.approx([0.4, 0.3, 0.3, 0, 0])
    assert entry_chances(STICKY, 2) == pytest.approx([0.4, 0.6])
    assert origin_chances(0.5, 3, 4) == pytest.approx([4 / 7, 2 / 7, 1 / 7])
    assert origin_chances(0.5, 3, 0) == pytest.approx([1, 0, 0])


@pytest.mark.parametrize("shakes", [1, 3])
def test_settling_colours_late_is_the_same_as_keeping_every_place(shakes):
    contents = [1, 2, 5]
    lazy = draws(tables_from([STICKY] * 8, shakes), contents)
    plain = np.array(list(plain_draws(STICKY, contents, shakes)))
    assert repeats(plain, 1) > 30 / 64 + 0.03  # unlike a fair draw
    for gap in (1, 2, 4):
        assert repeats(lazy, gap) == pytest.approx(repeats(plain, gap), abs=0.02)
    assert np.bincount(lazy) / DRAWS == pytest.approx([1 / 8, 2 / 8, 5 / 8], abs=0.02)


def test_an_unshaken_bead_on_top_comes_out_for_ever():
    on_top = STICKY._replace(straight=1)
    assert len(set(draws(tables_from([on_top] * 6, 0), [1] * 6, 200))) == 1


@pytest.mark.parametrize(("shakes", "rows"), [(60, 6), (0, 5)], ids=["long shake", "overfull"])
def test_the_draw_is_fair(shakes, rows):
    drawn = draws(tables_from([STICKY] * rows, shakes), [1] * 6)
    assert repeats(drawn, 1) == pytest.approx(1 / 6, abs=0.01)


@pytest.mark.parametrize("container", ["matchbox", "cup"])
@pytest.mark.parametrize("bead", listed_beads())
def test_only_beads_that_are_there_come_out(container, bead):
    rng = random.Random(3)
    tray = Tray(tables_for(listed_containers()[container], listed_beads()[bead], 1))
    contents = [2, 1, 1]
    for _ in range(1500):
        colour = tray.draw(contents, rng.randrange)
        assert contents[colour] > 0
        seen = Counter(each for each in tray.row if each != UNSEEN)
        assert all(seen[each] <= count - (each == colour) for each, count in enumerate(contents))
        assert len(tray.row) < sum(contents)
        changed = rng.randrange(3)
        contents[changed] = max(0, contents[changed] + rng.choice([-3, -1, 0, 0, 0, 1, 2]))
        if not any(contents):
            contents = [2, 1, 1]
