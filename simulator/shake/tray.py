"""The inside of a container, and how much of it beads take up. Sizes are in mm.

x runs from the open end (0) to the back, y across from the middle, z up from the floor.
"""

import math

from simulator.supplies import Bead, Container

FENCE_DEPTH = 0.4  # how far back the arms of the V reach, as a share of the tray's width
CUP_SIDES = 12

Point = tuple[float, float]


def outline(container: Container) -> list[Point]:
    """The corners of the floor, anticlockwise from the point of the V."""
    length, half = container.length, container.width / 2
    if container.form == "cup":
        angles = [2 * math.pi * side / CUP_SIDES for side in range(CUP_SIDES)]
        return [(length / 2 * (1 - math.cos(a)), -half * math.sin(a)) for a in angles]
    arms = min(FENCE_DEPTH * container.width, length / 2)
    return [(0, 0), (arms, -half), (length, -half), (length, half), (arms, half)]


def sides(container: Container) -> list[tuple[Point, Point]]:
    corners = outline(container)
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def room(container: Container) -> float:
    """The volume that beads can reach."""
    area = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides(container)) / 2
    return area * container.height


def volume(bead: Bead) -> float:
    """The room that one bead takes, its hole included."""
    cylinder = math.pi / 4 * bead.size**2 * thickness(bead)
    return cylinder if bead.shape == "tube" else cylinder * 2 / 3


def thickness(bead: Bead) -> float:
    return bead.size if bead.shape == "round" else bead.height


def fill(container: Container, bead: Bead, beads: float) -> float:
    """The share of the container's room that this many beads take."""
    return beads * volume(bead) / room(container)
