"""A vector picture. Lengths are in mm from the top left, text sizes in points, colours in hex."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from kit.drawing.fonts import CAP_HEIGHT, POINT, text_width, wrapped

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]
BLACK, WHITE, GREY = "000000", "FFFFFF", "666666"


class Hue(str):
    """A colour that says what a black-and-white printer should have in its place."""

    __slots__ = ("plain",)
    plain: str

    def __new__(cls, colour: str, plain: str = BLACK) -> "Hue":
        hue = super().__new__(cls, colour)
        hue.plain = plain
        return hue


class Ink(NamedTuple):
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.2
    dash: tuple[float, ...] = ()
    opacity: float = 1  # of the fill


class Outline(NamedTuple):
    points: tuple[Point, ...]
    closed: bool
    ink: Ink


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    ink: Ink


class Text(NamedTuple):
    """`y` is the middle of the capital letters."""

    x: float
    y: float
    text: str
    size: float
    bold: bool
    anchor: Anchor
    colour: str

    @property
    def width(self) -> float:
        return text_width(self.text, self.size, self.bold)

    @property
    def left(self) -> float:
        return self.x - self.width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]

    @property
    def baseline(self) -> float:
        return self.y + self.size * POINT * CAP_HEIGHT / 2


class Typeset(NamedTuple):
    """A paragraph or a table that platypus has set. Only a PDF can show it."""

    flowable: Any
    height: float


Shape = Outline | Circle | Text


def pen(width: float = 0.2, colour: str = BLACK, dash: tuple[float, ...] = ()) -> Ink:
    return Ink(None, colour, width, dash)


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour)
    return red, green, blue


def readable_on(colour: str) -> str:
    """Black or white, whichever stands out more, in a photocopy too."""
    if isinstance(colour, Hue):
        return Hue(readable_on(str(colour)), readable_on(colour.plain))
    red, green, blue = ((channel / 255) ** 2.2 for channel in channels(colour))
    return BLACK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.21 else WHITE


@dataclass
class Scene:
    width: float
    height: float
    parts: list["Shape | Typeset | Placed"] = field(default_factory=list)
    plain: "Scene | None" = None  # takes its place in black and white, if colour alone tells it

    def line(self, points: Iterable[Point], ink: Ink) -> None:
        self.parts.append(Outline(tuple(points), False, ink))

    def polygon(self, points: Iterable[Point], ink: Ink) -> None:
        self.parts.append(Outline(tuple(points), True, ink))

    def rectangle(self, x: float, y: float, width: float, height: float, ink: Ink) -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], ink)

    def circle(self, x: float, y: float, radius: float, ink: Ink) -> None:
        self.parts.append(Circle(x, y, radius, ink))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = 9,
        *,
        bold: bool = False,
        anchor: Anchor = "start",
        colour: str = BLACK,
    ) -> None:
        self.parts.append(Text(x, y, text, size, bold, anchor, colour))

    def paragraph(
        self, x: float, top: float, text: str, width: float, size: float = 9, *, bold: bool = False
    ) -> float:
        """Wrapped text. Returns where it ends."""
        leading = size * POINT * 1.3
        for line in wrapped(text, size, width, bold):
            self.text(x, top + leading / 2, line, size, bold=bold)
            top += leading
        return top

    def place(self, scene: "Scene", x: float, y: float, scale: float = 1) -> None:
        self.parts.append(Placed(scene, x, y, scale))

    def enlarged(self, least: float) -> "Scene":
        """So that none of its letters is smaller than this."""
        sizes = (shape.size for shape in self.shapes() if isinstance(shape, Text)) if least else ()
        scale = least / min(sizes, default=least or 1)
        return self.scaled(scale) if scale > 1 else self

    def scaled(self, scale: float) -> "Scene":
        return Scene(self.width * scale, self.height * scale, [Placed(self, 0, 0, scale)])

    def shapes(self, x: float = 0, y: float = 0, scale: float = 1) -> Iterator[Shape]:
        """Every shape in painting order, moved to (x, y) and scaled."""
        for part in self.parts:
            assert not isinstance(part, Typeset)
            if isinstance(part, Placed):
                at = x + part.x * scale, y + part.y * scale
                yield from part.scene.shapes(*at, scale * part.scale)
            elif isinstance(part, Text):
                yield Text(x + part.x * scale, y + part.y * scale, part.text, part.size * scale,
                           *part[4:])  # fmt: skip
            else:
                ink = part.ink
                if scale != 1:
                    dash = tuple(length * scale for length in ink.dash)
                    ink = Ink(ink.fill, ink.stroke, ink.width * scale, dash, ink.opacity)
                if isinstance(part, Circle):
                    yield Circle(x + part.x * scale, y + part.y * scale, part.radius * scale, ink)
                else:
                    points = tuple((x + px * scale, y + py * scale) for px, py in part.points)
                    yield Outline(points, part.closed, ink)


class Placed(NamedTuple):
    scene: Scene
    x: float
    y: float
    scale: float
