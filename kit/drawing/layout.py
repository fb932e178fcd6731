"""Puts blocks together: one above another, side by side, or in a frame. A block is a Scene."""

from collections.abc import Iterable, Sequence
from math import cos, radians, sin

from kit.drawing.fonts import POINT, fitted_size
from kit.drawing.scene import GREY, WHITE, Hue, Ink, Scene, pen

ACCENT = Hue("17457A")  # dark enough to copy as black
HALF_TONE = Hue("C4CEDB", "CCCCCC")
PAD = 2.5
_TINT = Hue("F1F4F8", WHITE)
GAP = 3.0


def stack(scenes: Iterable[Scene], gap: float = 1.5, *, centred: bool = False) -> Scene:
    scenes = list(scenes)
    whole = Scene(max(scene.width for scene in scenes), -gap)
    for scene in scenes:
        whole.place(scene, ((whole.width - scene.width) / 2 if centred else 0), whole.height + gap)
        whole.height += gap + scene.height
    return whole


def beside(scenes: Iterable[Scene], gap: float = GAP, *, centred: bool = False) -> Scene:
    scenes = list(scenes)
    whole = Scene(-gap, max(scene.height for scene in scenes))
    for scene in scenes:
        whole.place(scene, whole.width + gap, ((whole.height - scene.height) / 2 if centred else 0))
        whole.width += gap + scene.width
    return whole


def centred_in(scene: Scene, width: float, height: float = 0) -> Scene:
    """Shrunk if need be. With no height, it is as tall as it comes out."""
    scale = min(1, width / scene.width, height / scene.height if height else 1)
    whole = Scene(width, height or scene.height * scale)
    left, top = (width - scene.width * scale) / 2, (whole.height - scene.height * scale) / 2
    whole.place(scene, left, top, scale)
    return whole


def rounded(width: float, height: float, ink: Ink, radius: float = 2) -> Scene:
    scene, near = Scene(width, height), radius + ink.width / 2
    right, foot = width - near, height - near
    centres = (right, foot), (near, foot), (near, near), (right, near)
    angles = [(x, y, radians(90 * n + step)) for n, (x, y) in enumerate(centres)
              for step in (0, 30, 60, 90)]  # fmt: skip
    scene.polygon([(x + radius * cos(a), y + radius * sin(a)) for x, y, a in angles], ink)
    return scene


def panel(inside: Scene, height: float = 0, *, tinted: bool = True, pad: float = PAD) -> Scene:
    """A frame round a block. `height` makes room for a taller one, to match its neighbours."""
    ink = Ink(_TINT, ACCENT, 0.45) if tinted else pen(0.25, GREY)
    frame = rounded(inside.width + 2 * pad, max(height, inside.height) + 2 * pad, ink)
    frame.place(inside, pad, pad)
    return frame


def badge(text: str, size: float) -> Scene:
    """A white number on a dark disc."""
    radius = size * POINT * 0.72
    scene = Scene(2 * radius, 2 * radius)
    scene.circle(radius, radius, radius, Ink(ACCENT))
    size = fitted_size(text, size * 0.9, radius * 1.6, bold=True)
    scene.text(radius, radius, text, size, bold=True, anchor="middle", colour=WHITE)
    return scene


def runs(lengths: Iterable[float], room: float, gap: float) -> list[list[int]]:
    """Which of these things share a row, or a page."""
    found: list[list[int]] = []
    used = room
    for index, length in enumerate(lengths):
        if not found or used + gap + length > room:
            found.append([])
            used = -gap
        found[-1].append(index)
        used += gap + length
    return found


def flow(scenes: Sequence[Scene], width: float, gap: float = 2) -> list[Scene]:
    """Rows of as many as fit."""
    rows = runs((scene.width for scene in scenes), width, gap)
    return [centred_in(beside((scenes[n] for n in row), gap), width) for row in rows]
