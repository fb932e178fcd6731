"""Beads in a container as rigid bodies, on MuJoCo. Units are mm, g and s.

The container stands still and gravity moves: a hand's acceleration and tilt are the same, seen
from inside, as a changing pull. The small forces of turning the wrist are left out.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import mujoco
import numpy as np

from simulator.arrays import Floats
from simulator.shake.tray import sides, thickness, volume
from simulator.supplies import Bead, Container

GRAVITY = 9810.0
TIME_STEP = 0.001
CONTACT_TIME = 0.003  # how soft a contact is; MuJoCo needs at least two steps
CONTACT_DAMPING = 0.4  # below 1, so that beads bounce
SOFT_BEAD = 3.7  # smaller beads get harder contacts, or they would sink into the walls
TICK = 0.005  # how often the hand's pull is brought up to date

# One shake is one movement there and back. Each is drawn from these ranges, which are estimates.
SHAKES_A_SECOND = (3.5, 5.0)
STROKE = (50.0, 90.0)  # from one end of the movement to the other
AIM = 0.45  # radians: the spread of its direction about the container's long axis
WOBBLE = 0.25  # the spread of a sideways swing that makes the path an oval, as a share of it
WRIST = 0.25  # radians: the spread of the container's lean

TILT = (math.radians(40), math.radians(60))
TILT_TIME = 0.3  # enough for the beads to come to rest in a tray of TILT_LENGTH
TILT_LENGTH = 50.0
ON_TOP = 0.2  # a mm higher counts as this much nearer: of two in the V, the upper one is taken
CLOSE_UP_TIME = 0.06
LEVEL_TIME = 0.12
DROP_TIME = 0.05
OPENING = 0.2  # the share of the floor, at the V's end, over which a bead is dropped
NUDGES = 5  # how many spots there the operator tries for the one with most room


class RigidTray:
    """A closed container of beads that can be shaken, tilted and drawn from."""

    def __init__(
        self,
        container: Container,
        beads: Sequence[Bead],
        rng: np.random.Generator,
        finer: int = 1,
    ) -> None:
        """`finer` divides the time step and nothing else, to check that it is short enough."""
        self.container, self.beads, self.rng = container, beads, rng
        harder = math.ceil(SOFT_BEAD / min(min(bead.size, thickness(bead)) for bead in beads))
        time_step = TIME_STEP / harder / finer
        scene = _scene(container, beads, time_step, CONTACT_TIME / harder)
        self.model = mujoco.MjModel.from_xml_string(scene)
        self.data = mujoco.MjData(self.model)
        self.held: int | None = None  # the bead in the operator's hand
        self.on_tick: Callable[[], None] | None = None
        self.deepest = -math.inf  # the farthest that a bead's centre has been past a wall
        self._steps = round(TICK / time_step)
        walls = _walls(container)
        self._normals = np.array([normal for _, normal in walls])
        self._offsets = np.array([np.dot(point, normal) for point, normal in walls])
        self._radii = np.array([(volume(bead) * 3 / 4 / math.pi) ** (1 / 3) for bead in beads])
        self._is_cup = container.form == "cup"
        self._pour()

    @property
    def poses(self) -> Floats:
        """A row for each bead: its centre, then its turn as a quaternion. A live view."""
        poses: Floats = self.data.qpos.reshape(-1, 7)
        return poses

    @property
    def pull(self) -> Floats:
        return np.array(self.model.opt.gravity)

    def distances(self) -> Floats:
        """How far each bead is from where one is drawn: the point of the V, or a cup's mouth."""
        box, centres = self.container, self.poses[:, :3]
        if self._is_cup:
            return np.asarray(np.linalg.norm(centres - (box.length / 2, 0, box.height), axis=1))
        return np.asarray(np.hypot(centres[:, 0], centres[:, 1]) - ON_TOP * centres[:, 2])

    def squeeze(self) -> float:
        """The deepest overlap just now, as a share of a bead: large if the beads do not fit."""
        return float(-self.data.contact.dist.min(initial=0) / (2 * self._radii.min()))

    def shake(self) -> None:
        rng = self.rng
        rate, stroke = rng.uniform(*SHAKES_A_SECOND), rng.uniform(*STROKE)
        along = _direction(*rng.normal(0, AIM, 2)) * rng.choice([-1, 1])
        if self._is_cup:
            along = along[::-1]
        across = np.cross(along, rng.normal(0, WOBBLE, 3))
        down = -GRAVITY * _direction(*rng.normal(0, WRIST, 2))[::-1]
        peak = (2 * math.pi * rate) ** 2 * stroke / 2

        def pull(done: float) -> Floats:
            phase = 2 * math.pi * done
            swing: Floats = along * math.cos(phase) + across * math.sin(phase)
            return down - peak * swing

        self._run(1 / rate, pull)

    def tilt(self) -> None:
        """Tip the beads into the V. A cup is held still instead."""
        angle = 0 if self._is_cup else self.rng.uniform(*TILT)
        roll = self.rng.normal(0, WRIST / 2)
        pull = -GRAVITY * _direction(roll, angle)[::-1]
        self._run(
            TILT_TIME * math.sqrt(max(1, self.container.length / TILT_LENGTH)), lambda _: pull
        )

    def draw(self) -> int:
        """Take out the bead in the V, let the others close up, and level the container."""
        bead = self.held = int(self.distances().argmin())
        self._set_solid(bead, False)
        pull = self.pull
        self._run(CLOSE_UP_TIME, lambda _: pull)
        self._rest(LEVEL_TIME)
        return bead

    def put_back(self) -> None:
        """Drop the drawn bead in at the open end, pressing it in if the heap reaches the lid."""
        box, bead = self.container, self.held
        assert bead is not None
        radius = self._radii[bead]
        spots = self._spots(400, radius)
        if not self._is_cup:
            spots = spots[np.argsort(spots[:, 0])[: round(len(spots) * OPENING)]]
        spots = spots[self.rng.permutation(len(spots))[:NUDGES]]
        spots[:, 2] = max(box.height - radius, box.height / 2)
        others = np.delete(np.arange(len(self.beads)), bead)
        gaps = np.linalg.norm(spots[:, None] - self.poses[others, :3], axis=2) - self._radii[others]
        self.poses[bead, :3] = spots[gaps.min(axis=1, initial=radius).argmax()]
        self.held = None
        self._set_solid(bead, True)
        self._ease_apart(20)
        self._rest(DROP_TIME + math.sqrt(2 * box.height / GRAVITY))

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is done inside is undone, so that one shake can be both tilted and continued."""
        poses, speeds = self.data.qpos.copy(), self.data.qvel.copy()
        yield
        self.data.qpos[:], self.data.qvel[:] = poses, speeds

    def _pour(self) -> None:
        """Scatter the beads, and let them push each other apart before they fall."""
        self.poses[:, :3] = self._spots(len(self.beads), self._radii.max())
        turns = self.rng.normal(size=(len(self.beads), 4))
        self.poses[:, 3:] = turns / np.linalg.norm(turns, axis=1, keepdims=True)
        self._ease_apart(60)
        self._rest(LEVEL_TIME)

    def _ease_apart(self, pushes: int) -> None:
        """Undo overlaps without letting them throw the beads about."""
        self.model.opt.gravity[:] = 0
        for _ in range(pushes):
            self.data.qvel[:] = 0
            mujoco.mj_step(self.model, self.data, self._steps * 2 // 5)
        self.data.qvel[:] = 0

    def _set_solid(self, bead: int, solid: bool) -> None:
        geom = len(self._offsets) + bead  # the walls come first
        self.model.geom_contype[geom] = self.model.geom_conaffinity[geom] = solid

    def _spots(self, count: int, radius: float) -> Floats:
        """Random centres for a bead that keep it clear of the walls."""
        box = self.container
        radius = min(radius, 0.45 * box.height, 0.3 * box.width, 0.25 * box.length)
        low, high = (0, -box.width / 2, radius), (box.length, box.width / 2, box.height - radius)
        spots = np.empty((0, 3))
        while len(spots) < count:
            tried = self.rng.uniform(low, high, (count, 3))
            clear = (tried @ self._normals.T - self._offsets).min(axis=1) >= radius
            spots = np.concatenate([spots, tried[clear]])
        return spots[:count]

    def _rest(self, seconds: float) -> None:
        self._run(seconds, lambda _: np.array([0, 0, -GRAVITY]))

    def _run(self, seconds: float, pull: Callable[[float], Floats]) -> None:
        ticks = round(seconds / TICK)
        for tick in range(ticks):
            self.model.opt.gravity[:] = pull((tick + 0.5) / ticks)
            mujoco.mj_step(self.model, self.data, self._steps)
            past = self._offsets - self.poses[:, :3] @ self._normals.T
            if self.held is not None:
                past[self.held] = -math.inf
            self.deepest = max(self.deepest, float(past.max()))
            if self.on_tick:
                self.on_tick()


def _direction(yaw: float, pitch: float) -> Floats:
    """The x axis, turned towards y and then towards z."""
    flat = math.cos(pitch)
    return np.array([flat * math.cos(yaw), flat * math.sin(yaw), math.sin(pitch)])


def _walls(container: Container) -> list[tuple[tuple[float, ...], tuple[float, ...]]]:
    """A point on each wall and its inward normal. The sleeve, or a hand on a cup, is the lid."""
    walls: list[tuple[tuple[float, ...], tuple[float, ...]]] = [
        ((0, 0, 0), (0, 0, 1)),
        ((0, 0, container.height), (0, 0, -1)),
    ]
    for (x0, y0), (x1, y1) in sides(container):
        length = math.hypot(x1 - x0, y1 - y0)
        walls.append(((x0, y0, 0), ((y0 - y1) / length, (x1 - x0) / length, 0)))
    return walls


def _geom(bead: Bead) -> str:
    radius, half = bead.size / 2, thickness(bead) / 2
    return {
        "round": f'type="sphere" size="{radius}"',
        "tube": f'type="cylinder" size="{radius} {half}"',
        "lentil": f'type="ellipsoid" size="{radius} {radius} {half}"',
    }[bead.shape]


def _scene(container: Container, beads: Sequence[Bead], time_step: float, softness: float) -> str:
    walls = "".join(
        '<geom type="plane" size="0 0 1" pos="{} {} {}" zaxis="{} {} {}"/>'.format(*point, *normal)
        for point, normal in _walls(container)
    )
    bodies = "".join(f"<body><freejoint/><geom {_geom(bead)}/></body>" for bead in beads)
    return f"""
    <mujoco>
      <size memory="{16 + len(beads) // 2}M"/>
      <option timestep="{time_step}" solver="CG" iterations="20" tolerance="1e-4"
              jacobian="sparse" cone="elliptic" ccd_tolerance="0.01">
        <flag multiccd="disable" island="disable"/>
      </option>
      <default>
        <geom density="0.001" friction="{beads[0].friction}"
              solref="{softness} {CONTACT_DAMPING}" solimp="0.95 0.95 1"/>
      </default>
      <worldbody>{walls}{bodies}</worldbody>
    </mujoco>"""
