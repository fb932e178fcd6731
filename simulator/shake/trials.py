"""The experiment on the rigid-body model: put a bead back, then shake, and see where all lie."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from simulator.arrays import Ints
from simulator.supplies import Bead, Container

SHAKES = 12  # in one round
SMALLER = 0.75  # the small beads of a mixed box, as 6 mm beads are to 8 mm ones


@dataclass(frozen=True)
class Trial:
    """One freshly filled box. A place is 0 for the bead in the V, 1 for the next nearest, ..."""

    places: Ints  # [shakes, bead]: its place if the box is tilted after those shakes
    last: int  # the bead that was put back before the first shake
    deepest: float  # mm that any bead's centre went past a wall: negative if all stayed inside
    squeeze: float  # the deepest overlap at rest, as a share of a bead


def mixed(bead: Bead, beads: int) -> list[Bead]:
    """A box in which the first half of the beads are smaller."""
    small = replace(bead, size=bead.size * SMALLER, height=bead.height * SMALLER)
    return [small] * (beads // 2) + [bead] * (beads - beads // 2)


def run_trial(
    container: Container,
    beads: Sequence[Bead],
    seed: int | Sequence[int],
    shakes: int = SHAKES,
    *,
    finer: int = 1,
) -> Trial:
    """Play one round, with the time step divided by `finer`."""
    from simulator.shake.rigid import RigidTray

    tray = RigidTray(container, beads, np.random.default_rng(seed), finer)
    squeeze = tray.squeeze()
    tray.shake()
    tray.tilt()
    last = tray.draw()
    tray.put_back()
    places = np.empty((shakes + 1, len(beads)), np.int16)
    for shaken in range(shakes + 1):
        if shaken:
            tray.shake()
        with tray.trial():
            tray.tilt()
            places[shaken] = tray.distances().argsort().argsort()
    return Trial(places, last, tray.deepest, squeeze)
