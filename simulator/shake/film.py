"""Records one turn at the box, for a person to watch: put a bead back, shake, tilt and draw."""

from dataclasses import dataclass
from itertools import count
from typing import Literal

import numpy as np

from simulator.arrays import Floats
from simulator.supplies import Bead, Container

TICKS_A_FRAME = 4
Stage = Literal["put back", "shake", "tilt", "draw"]


@dataclass(frozen=True)
class Frame:
    stage: Stage
    shake: int  # which shake, from 1
    poses: Floats  # a row for each bead: its centre, then its turn as a quaternion
    marked: int  # the bead that was put back, and in the last frame the one drawn


def record(container: Container, bead: Bead, beads: int, shakes: int, seed: int) -> list[Frame]:
    from simulator.shake.rigid import RigidTray

    tray = RigidTray(container, [bead] * beads, np.random.default_rng(seed))
    tray.shake()
    tray.tilt()
    last = tray.draw()
    frames: list[Frame] = []
    ticks = count()

    def film(stage: Stage, shake: int = 0) -> None:
        def on_tick() -> None:
            if next(ticks) % TICKS_A_FRAME == 0:
                frames.append(Frame(stage, shake, tray.poses.copy(), last))

        tray.on_tick = on_tick

    film("put back")
    tray.put_back()
    for shake in range(1, shakes + 1):
        film("shake", shake)
        tray.shake()
    film("tilt")
    tray.tilt()
    return [*frames, Frame("draw", 0, tray.poses.copy(), int(tray.distances().argmin()))]
