"""How pieces and beads look."""

from math import cos, radians, sin

from kit.drawing.fonts import fitted_size
from kit.drawing.scene import BLACK, WHITE, Hue, Ink, Scene, pen, readable_on
from simulator.supplies import Colour

SMALLEST_BEAD = 1.5  # the radius in mm that holds a 7 pt letter
_HEAD = [(0.36 * cos(radians(a)), -0.62 - 0.36 * sin(radians(a))) for a in range(-50, 231, 28)]
_CROWN = [(-0.8, 0.7), (0.8, 0.7), (1.05, -0.65), (0.42, -0.05), (0, -0.95), (-0.42, -0.05),
          (-1.05, -0.65)]  # fmt: skip
_PAWN = [(-0.62, 0.9), (0.62, 0.9), (0.62, 0.62), (0.3, 0.42), (0.16, -0.24), *_HEAD,
         (-0.16, -0.24), (-0.3, 0.42), (-0.62, 0.62)]  # fmt: skip


def draw_piece(scene: Scene, look: str, solid: bool, x: float, y: float, radius: float) -> None:
    """Shapes that can be filled are hollow for the first side and `solid` for the second."""
    ink = Ink(BLACK if solid else WHITE, BLACK, max(0.22, radius * 0.11))
    if look == "cross":
        reach, stroke = radius * 0.74, pen(radius * 0.3)
        scene.line([(x - reach, y - reach), (x + reach, y + reach)], stroke)
        scene.line([(x - reach, y + reach), (x + reach, y - reach)], stroke)
    elif look == "nought":
        scene.circle(x, y, radius * 0.82, pen(radius * 0.3))
    elif look == "pawn":
        scene.polygon([(x + dx * radius, y + dy * radius) for dx, dy in _PAWN], ink)
    elif look == "disc":
        scene.circle(x, y, radius * 0.94, ink)
    elif look == "square":
        scene.rectangle(x - radius * 0.8, y - radius * 0.8, radius * 1.6, radius * 1.6, ink)
    else:
        scene.line([(x, y - radius * 0.85), (x, y + radius * 0.85)], pen(min(3, radius * 0.3)))


def draw_crown(scene: Scene, look: str, solid: bool, x: float, y: float, radius: float) -> None:
    """Inside a piece that has room, and else on top of it."""
    inside = look in ("disc", "square")
    size, y = radius * (0.58 if inside else 0.6), y - (radius * 0.62 if not inside else 0)
    ink = Ink(WHITE if solid else BLACK, width=0) if inside else Ink(BLACK, WHITE, radius * 0.1)
    scene.polygon([(x + dx * size, y + dy * size) for dx, dy in _CROWN], ink)


def draw_star(scene: Scene, x: float, y: float, radius: float) -> None:
    """Marks a move that no bead stands for."""
    reach = [radius * (0.42 if corner % 2 else 1) for corner in range(10)]
    angles = [radians(36 * corner) for corner in range(10)]
    scene.polygon(
        [(x + r * sin(a), y - r * cos(a)) for r, a in zip(reach, angles, strict=True)], Ink(BLACK)
    )


def draw_heart(scene: Scene, x: float, y: float, radius: float, colour: str = BLACK) -> None:
    """Marks a box that never stays empty."""
    outline = []
    for angle in map(radians, range(0, 360, 10)):
        up = 13 * cos(angle) - 5 * cos(2 * angle) - 2 * cos(3 * angle) - cos(4 * angle)
        outline.append((x + radius * sin(angle) ** 3, y - radius * (up + 2.5) / 16))
    scene.polygon(outline, Ink(colour, colour, 0))


def bead_ink(colour: Colour, radius: float = SMALLEST_BEAD) -> Ink:
    return Ink(BLACK if colour.is_token else Hue(colour.hex), BLACK, radius * 0.09)


def draw_bead(scene: Scene, colour: Colour, x: float, y: float, radius: float) -> None:
    """A disc with the colour's letter, which is enough by itself in black and white."""
    ink = bead_ink(colour, radius)
    assert ink.fill is not None
    scene.circle(x, y, radius, ink)
    least = 7 * min(1, radius / SMALLEST_BEAD)
    size = min(radius * 7 / SMALLEST_BEAD, max(radius * 3.8, 9))
    size = max(least, fitted_size(colour.letter, size, radius * 1.6, bold=True))
    size = fitted_size(colour.letter, size, radius * 1.85, bold=True)
    scene.text(x, y, colour.letter, size, bold=True, anchor="middle", colour=readable_on(ink.fill))


def smallest_bead(colours: tuple[Colour, ...]) -> float:
    """Two-figure numbers need a larger disc to stay at 7 pt."""
    return SMALLEST_BEAD * (1, 1.25, 1.87)[min(3, max(len(c.letter) for c in colours)) - 1]
