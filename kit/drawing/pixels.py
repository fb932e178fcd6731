"""Paints a Scene with pillow, as a PNG or the frames of a GIF."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import cycle, pairwise
from math import dist

from PIL import Image, ImageDraw

from kit.drawing.fonts import POINT, pixel_font
from kit.drawing.scene import Circle, Ink, Outline, Point, Scene, Text, channels

_FINER = 2  # pillow's shapes have hard edges, so they are painted larger and then reduced
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def to_image(scene: Scene, pixels_per_mm: float = 8) -> Image.Image:
    size = [round(length * pixels_per_mm) * _FINER for length in (scene.width, scene.height)]
    image = Image.new("RGB", (size[0], size[1]), "white")
    canvas = ImageDraw.Draw(image, "RGBA")
    for shape in scene.shapes(scale=pixels_per_mm * _FINER):
        if isinstance(shape, Text):
            font = pixel_font(max(1, round(shape.size * POINT, 1)), shape.bold)
            at = round(shape.x), round(shape.baseline)
            canvas.text(at, shape.text, channels(shape.colour), font, _ANCHORS[shape.anchor])
        elif isinstance(shape, Circle):
            _circle(canvas, shape)
        else:
            _outline(canvas, shape)
    return image.reduce(_FINER)


def _fill(ink: Ink) -> tuple[int, ...] | None:
    return (*channels(ink.fill), round(255 * ink.opacity)) if ink.fill else None


def _circle(canvas: ImageDraw.ImageDraw, circle: Circle) -> None:
    x, y, radius, ink = circle
    radius = max(0.5, radius + (ink.width / 2 if ink.stroke else 0))  # pillow strokes inwards
    stroke = channels(ink.stroke) if ink.stroke else None
    corners = x - radius, y - radius, x + radius - 1, y + radius - 1
    canvas.ellipse(corners, _fill(ink), stroke, max(1, round(ink.width)))


def _outline(canvas: ImageDraw.ImageDraw, outline: Outline) -> None:
    points, closed, ink = outline
    if ink.fill and len(points) > 2:
        canvas.polygon(points, _fill(ink))
    if not ink.stroke:
        return
    colour, radius = channels(ink.stroke), ink.width / 2
    path = [*points, *points[:1]] if closed else points
    for piece in _dashes(path, ink.dash) if ink.dash else [path]:
        canvas.line(piece, colour, max(1, round(ink.width)))
        if radius > 2:  # round joints and ends
            for x, y in piece:
                canvas.ellipse((x - radius + 1, y - radius + 1, x + radius - 1, y + radius - 1),
                               colour)  # fmt: skip


def _dashes(path: Sequence[Point], dash: Sequence[float]) -> Iterator[Sequence[Point]]:
    lengths, drawing = cycle(dash), True
    left, piece = next(lengths), list(path[:1])
    for start, end in pairwise(path):
        while (length := dist(start, end)) > left:
            share = left / length
            start = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
            if drawing:
                yield [*piece, start]
            left, piece, drawing = next(lengths), [start], not drawing
        left -= length
        piece.append(end)
    if drawing:
        yield piece


def to_png(scene: Scene, pixels_per_mm: float = 8) -> bytes:
    file = BytesIO()
    to_image(scene, pixels_per_mm).save(file, "PNG", compress_level=3)
    return file.getvalue()


def palette_of(*frames: Image.Image) -> Image.Image:
    """For a GIF whose colours these frames have between them."""
    every = Image.new("RGB", (frames[0].width, frames[0].height * len(frames)))
    for place, frame in enumerate(frames):
        every.paste(frame, (0, frames[0].height * place))
    return every.quantize(255, Image.Quantize.FASTOCTREE).crop((0, 0, 1, 1))


def to_gif(
    frames: Iterable[Image.Image], palette: Image.Image, milliseconds: Sequence[int]
) -> bytes:
    """A looping animation. It takes the frames one at a time, so they need not all be kept."""
    reduced = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    file, options = BytesIO(), {"duration": list(milliseconds), "loop": 0, "optimize": False}
    next(reduced).save(file, "GIF", save_all=True, append_images=reduced, **options)
    return file.getvalue()
