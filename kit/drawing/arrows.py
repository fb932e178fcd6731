"""Arrows for travelling pieces, laid out so that no head, bead or piece is covered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import dist
from typing import NamedTuple

from kit.drawing.scene import Ink, Point, Scene

_SIZES = ((0.26, 0.185), (0.26, 0.165), (0.26, 0.15), (0.225, 0.15), (0.18, 0.13))  # in squares
_TRIES = 13
_MOST_STEPS = 3000


@dataclass(frozen=True)
class Arrow:
    tail: Point
    tip: Point
    size: float  # the radius of its bead, which sets its other sizes too
    starts: float = 0  # how far along its bead may first stand, past any piece that it jumps

    @property
    def length(self) -> float:
        return dist(self.tail, self.tip)

    @property
    def head(self) -> float:
        return self.size * 1.05

    def at(self, along: float, aside: float = 0) -> Point:
        dx, dy = ((tip - tail) / self.length for tail, tip in zip(self.tail, self.tip, strict=True))
        return self.tail[0] + dx * along - dy * aside, self.tail[1] + dy * along + dx * aside

    def distance(self, point: Point) -> float:
        (x0, y0), (x1, y1) = self.tail, self.tip
        along = ((point[0] - x0) * (x1 - x0) + (point[1] - y0) * (y1 - y0)) / self.length
        return dist(point, self.at(min(max(along, 0), self.length)))

    def overlaps(self, other: "Arrow") -> bool:
        """Whether they run along the same stretch of one line."""
        ends = [
            a.distance(end) for a, b in ((self, other), (other, self)) for end in (b.tail, b.tip)
        ]
        return sum(gap < 1e-6 for gap in ends) >= 2

    def draw(self, scene: Scene, ink: Ink) -> None:
        shaft, wing, neck = self.size * 0.2, self.size * 0.62, self.length - self.head
        side = [(0.0, shaft), (neck, shaft), (neck, wing)]
        outline = [*side, (self.length, 0), *((along, -aside) for along, aside in side[::-1])]
        scene.polygon([self.at(*point) for point in outline], ink)


def arrow_between(origin: Point, target: Point, clear: float, short: float, size: float) -> Arrow:
    """It starts `clear` of the middle of one square, and stops `short` of the other's."""
    whole = Arrow(origin, target, size)
    return Arrow(whole.at(clear), whole.at(whole.length - short), size)


class Ends(NamedTuple):
    origin: Point
    target: Point
    alone: bool  # the target is empty, and no other arrow goes there
    jumped: tuple[Point, ...] = ()


@lru_cache(maxsize=4096)
def lay_arrows(
    ends: tuple[Ends, ...], square: float, least: float
) -> tuple[float, list[Arrow], list[Point] | None]:
    """The pieces' radius, the arrows, and their beads' places (None if something is covered).

    Beads shrink to `least` if need be, and then the pieces give way.
    """
    for piece, bead in _SIZES:
        clear = square * piece * 1.02
        size = max(square * bead, least) if least < square / 3 else square * bead
        arrows = [
            replace(
                arrow_between(origin, target, clear, clear * (-0.5 if alone else 1), size),
                starts=max((dist(origin, at) for at in jumped), default=0),
            )
            for origin, target, alone, jumped in ends
        ]
        if places := bead_places(arrows):
            break
    return square * piece, arrows, places


def bead_places(arrows: Sequence[Arrow]) -> list[Point] | None:
    """A place on each arrow for its bead, clear of all the others; None if there is no room."""
    options = [_clear_places(arrow, arrows) for arrow in arrows]
    chosen: list[Point] = []
    steps = 0

    def choose(index: int) -> bool:
        nonlocal steps
        if index == len(arrows):
            return True
        for place in options[index]:
            steps += 1
            apart = all(dist(place, other) >= 2.1 * arrows[index].size for other in chosen)
            if apart and steps < _MOST_STEPS:
                chosen.append(place)
                if choose(index + 1):
                    return True
                chosen.pop()
        return False

    return chosen if all(options) and choose(0) else None


def _clear_places(arrow: Arrow, arrows: Sequence[Arrow]) -> list[Point]:
    nearest, furthest = arrow.starts + arrow.size, arrow.length - arrow.head - arrow.size * 0.9
    if furthest < nearest:
        return []
    shares = sorted((n / (_TRIES - 1) for n in range(_TRIES)), key=lambda share: abs(share - 0.5))
    places = [arrow.at(nearest + share * (furthest - nearest)) for share in shares]
    others = [other for other in arrows if other is not arrow]
    clear = [
        place
        for place in places
        if all(
            other.distance(place) >= 1.25 * arrow.size
            and dist(place, other.at(other.length - other.head * 0.7)) >= 1.6 * arrow.size
            for other in others
        )
    ]
    # Well away from a crossing if it can be, so that the eye can follow both shafts through it.
    return sorted(clear, key=lambda p: -min([2.2 * arrow.size, *(o.distance(p) for o in others)]))
