"""Writes a Scene as SVG, for a web page or a chart's file."""

from collections.abc import Iterable
from html import escape

from kit.drawing.fonts import POINT
from kit.drawing.scene import Circle, Ink, Scene, Shape, Text


def to_svg(scene: Scene, description: str) -> str:
    """It scales to its container. Screen readers hear `description`."""
    role = f'role="img" aria-label="{escape(description)}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width:.2f} '
        f'{scene.height:.2f}" {role} stroke-linecap="round" stroke-linejoin="round" '
        f'font-family="DejaVu Sans, Verdana, sans-serif">{svg_shapes(scene.shapes())}'
        "</svg>"
    )


def svg_shapes(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


def _element(shape: Shape) -> str:
    if isinstance(shape, Text):
        weight = ' font-weight="bold"' if shape.bold else ""
        return (
            f'<text x="{shape.x:.2f}" y="{shape.baseline:.2f}" font-size="{shape.size * POINT:.2f}"'
            f' text-anchor="{shape.anchor}" fill="#{shape.colour}"{weight}>'
            f"{escape(shape.text)}</text>"
        )
    if isinstance(shape, Circle):
        where = f'cx="{shape.x:.2f}" cy="{shape.y:.2f}" r="{shape.radius:.2f}"'
        return f"<circle {where} {_paint(shape.ink)}/>"
    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in shape.points)
    return f'<{"polygon" if shape.closed else "polyline"} points="{points}" {_paint(shape.ink)}/>'


def _paint(ink: Ink) -> str:
    paint = f'fill="#{ink.fill}"' if ink.fill else 'fill="none"'
    if ink.opacity < 1:
        paint += f' fill-opacity="{ink.opacity}"'
    if ink.stroke:
        paint += f' stroke="#{ink.stroke}" stroke-width="{ink.width:.2f}"'
    if ink.dash:
        paint += f' stroke-dasharray="{" ".join(f"{length:.2f}" for length in ink.dash)}"'
    return paint
