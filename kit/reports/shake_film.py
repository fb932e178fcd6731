"""Draws the rigid-body model from above and from the side, as a GIF."""

from collections.abc import Sequence

import numpy as np

from kit.drawing.letters import on_paper
from kit.drawing.pixels import palette_of, to_gif, to_image
from kit.drawing.scene import BLACK, GREY, Ink, Point, Scene, pen
from kit.reports.shake_words import ShakeAnswer
from kit.text.catalogue import t, variant
from simulator.arrays import Floats
from simulator.shake.film import Frame, record
from simulator.shake.tray import outline, thickness
from simulator.supplies import Bead, Container

WIDTH, MARGIN, TALLEST = 110, 5, 130  # mm
FLOOR, CARD, MARK = "F3E9D2", "C9B27C", "FF00A8"
MOST_BEADS, MOST_SHAKES = 80, 8
FRAME_TIME = 60  # ms; the film is three times slower than life
# Rows: rightwards, downwards, and towards the viewer.
ABOVE = np.array([[1, 0, 0], [0, -1, 0], [0, 0, 1]])
SIDE = np.array([[1, 0, 0], [0, 0, -1], [0, -1, 0]])
_ANGLES = np.linspace(0, 2 * np.pi, 20, endpoint=False)
_AROUND = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@on_paper()
def fullest_box_gif(answer: ShakeAnswer, hexes: Sequence[str], seed: int) -> bytes:
    """The kit's fullest box, or as many of its beads as fit."""
    container, bead, figures = answer.container, answer.bead, answer.figures
    beads = min(answer.fullest, figures.fills[-1].beads, MOST_BEADS)
    frames = record(
        container, bead, beads, min(MOST_SHAKES, int(figures.shakes_needed(beads).value)), seed
    )
    colours = [hexes[each % len(hexes)] for each in range(beads)]
    shakes = max(frame.shake for frame in frames)
    images = [to_image(_scene(container, bead, colours, f, shakes), 4.5) for f in frames]
    images = [*images[:1] * 12, *images]  # a pause before it begins
    times = [*[FRAME_TIME] * (len(images) - 1), 2000]
    return to_gif(images, palette_of(images[0], images[-1]), times)


def _scene(box: Container, bead: Bead, colours: Sequence[str], frame: Frame, shakes: int) -> Scene:
    scale = min((WIDTH - 2 * MARGIN) / box.length, TALLEST / (box.width + box.height))
    above, side = Scene(box.length, box.width), Scene(box.length, box.height)
    if box.form != "cup":
        above.rectangle(0, 0, box.length, box.width, Ink(CARD, BLACK, 0.4 / scale))
    floor = Ink(FLOOR, BLACK, 0.4 / scale)
    above.polygon([(x, box.width / 2 - y) for x, y in outline(box)], floor)
    side.rectangle(0, 0, box.length, box.height, floor)
    for scene, view, down in ((above, ABOVE, box.width / 2), (side, SIDE, box.height)):
        centres = frame.poses[:, :3] @ view.T + (0, down, 0)
        axes = _axes(frame.poses[:, 3:]) @ view.T
        for index in np.argsort(centres[:, 2]):
            _draw_bead(scene, bead, centres[index, :2], axes[index], colours[index], 0.25 / scale)
        x, y, _ = centres[frame.marked]
        scene.circle(x, y, 0.75 * max(bead.size, thickness(bead)), pen(0.8 / scale, MARK))

    side_top = 23 + box.width * scale
    page = Scene(WIDTH, side_top + box.height * scale + 10)
    key = variant("shake.stage", frame.stage, box.form)
    page.text(MARGIN, 5, t(key, shake=frame.shake, shakes=shakes), 12, bold=True)
    page.text(MARGIN, 12, t("shake.above"), 9, colour=GREY)
    page.place(above, MARGIN, 15, scale)
    page.text(MARGIN, side_top - 3, t("shake.side"), 9, colour=GREY)
    page.place(side, MARGIN, side_top, scale)
    page.text(MARGIN, page.height - 5, t("shake.slowed"), 9, colour=GREY)
    return page


def _axes(turns: Floats) -> Floats:
    """Where each quaternion takes the z axis, which is a bead's own axis."""
    w, x, y, z = turns.T
    return np.column_stack([2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)])


def _draw_bead(
    scene: Scene, bead: Bead, centre: Floats, axis: Floats, colour: str, line: float
) -> None:
    radius, half, ink = bead.size / 2, thickness(bead) / 2, Ink(colour, GREY, line)
    facing, leaning = abs(axis[2]), float(np.hypot(*axis[:2]))
    along = axis[:2] / leaning * np.copysign(1, axis[2]) if leaning else np.array([1.0, 0.0])
    turn = np.array([along, (-along[1], along[0])])

    def points(shape: Floats) -> list[Point]:
        return [(x, y) for x, y in (centre + shape @ turn).tolist()]

    if bead.shape != "tube":
        shortened = np.hypot(radius * facing, half * leaning)
        scene.polygon(points(_AROUND * (shortened, radius)), ink)
        return
    end, shift = _AROUND * (radius * facing, radius), np.array([half * leaning, 0])
    near, far = np.roll(end, 5, axis=0)[:11] + shift, end[5:16] - shift
    scene.polygon(points(np.vstack([near, far])), ink)
    scene.polygon(points(end + shift), ink)
    scene.polygon(points(end / 2 + shift), Ink(GREY))
