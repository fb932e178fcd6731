"""A drawn position, and where things are in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kit.drawing.pieces import draw_bead, draw_star
from kit.drawing.scene import Point, Scene
from simulator.game.graph import Edge
from simulator.supplies import Colour

Marks = Mapping[Edge, Colour | None]  # None marks a move that no bead stands for
Area = tuple[float, float, float, float]  # left, top, width, height


@dataclass
class BoardPicture:
    scene: Scene
    squares: list[Area] = field(default_factory=list)  # or each heap's row
    beads: dict[Edge, Point] = field(default_factory=dict)
    small_boards: dict[Edge, Area] = field(default_factory=dict)  # of a key
    bead_radius: float = 0
    piece_radius: float = 0  # on a board with arrows, where pieces give way to them
    legible: bool = True  # at this size on paper: letters of 7 pt, and nothing covered


def mark_move(
    picture: BoardPicture, edge: Edge, colour: Colour | None, at: Point, radius: float
) -> None:
    if colour is None:
        return draw_star(picture.scene, *at, radius)
    draw_bead(picture.scene, colour, *at, radius)
    picture.beads[edge], picture.bead_radius = at, min(picture.bead_radius or radius, radius)
