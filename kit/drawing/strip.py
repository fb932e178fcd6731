"""Arrows for a board of one row, which has no room for them between its pieces."""

from collections.abc import Mapping

from kit.drawing.arrows import Arrow
from kit.drawing.grid import draw_cell, draw_frame, piece_radius, size_in_squares
from kit.drawing.picture import BoardPicture, Marks
from kit.drawing.pieces import bead_ink, draw_bead, smallest_bead
from kit.drawing.scene import BLACK, Ink, Scene, pen
from simulator.game.graph import Edge
from simulator.game.moves import Move
from simulator.machine.machine import Machine

_LANE, _BEAD = 1.25, 0.36  # in squares


def lanes_of(moves: Mapping[Edge, Move]) -> dict[Edge, int] | None:
    """Each arrow goes above the row (-1) or below it (1). None if they cannot all be kept apart."""
    ends, lanes = {-1: -1, 1: -1}, {}
    for edge, move in sorted(moves.items(), key=lambda pair: min(pair[1].squares)):
        free = [lane for lane, end in ends.items() if end < min(move.squares)]
        if not (free and move.travels):
            return None
        lanes[edge], ends[free[0]] = free[0], max(move.squares)
    return lanes


def draw_strip(
    machine: Machine,
    cells: list[int],
    width: float,
    height: float,
    marks: Marks,
    coordinates: bool,
) -> BoardPicture:
    moves = {edge: machine.graph.move_of(edge) for edge in marks}
    lanes, (wide, tall) = lanes_of(moves) or {}, size_in_squares(machine, coordinates)
    lanes_used = 2 if 1 in lanes.values() else 1
    unit = min(width / wide, height / (tall + _LANE * lanes_used))
    frame, top = draw_frame(machine, wide * unit, tall * unit, 1, coordinates), _LANE * unit
    for cell, centre in zip(cells, frame.centres, strict=True):
        draw_cell(frame.picture.scene, machine, cell, centre, unit * piece_radius(machine))
    scene = Scene(frame.picture.scene.width, top * lanes_used + frame.picture.scene.height)
    scene.place(frame.picture.scene, 0, top)
    picture = BoardPicture(scene, [(x, y + top, w, h) for x, y, w, h in frame.picture.squares])
    radius = picture.bead_radius = min(
        max(unit * _BEAD, smallest_bead(machine.colours)), unit * 0.42
    )
    for edge, lane in lanes.items():
        (x0, y), (x1, _) = (frame.centres[at] for at in (moves[edge].origin, moves[edge].target))
        rim, far = top + y + lane * unit * 0.38, top + y + lane * unit * 1.28
        colour = marks[edge]
        ink = bead_ink(colour, radius) if colour else Ink(BLACK)
        tip = top + y + lane * unit * 0.1
        head = Arrow((x1, tip + lane * radius * 1.3), (x1, tip), radius * 1.2)
        for stroke in (pen(radius * 0.46), pen(radius * 0.28, ink.fill or BLACK)):
            scene.line([(x0, rim), (x0, far), (x1, far), head.tail], stroke)
        head.draw(scene, ink)
        if colour:
            picture.beads[edge] = (x0 + x1) / 2, far
            draw_bead(scene, colour, *picture.beads[edge], radius)
    return picture
