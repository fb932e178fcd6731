"""Paints Scenes onto PDF pages, at real size and with the font embedded."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import Any

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from kit.drawing.fonts import FILES
from kit.drawing.scene import Circle, Ink, Outline, Placed, Scene, Shape, Text, Typeset, channels
from kit.drawing.style import IN_COLOUR, Style
from simulator.errors import MatchboxError, did_you_mean

rl_config.useA85 = 0  # wrapping pages in ASCII only makes them larger and slower

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
UNPRINTED = 12.7  # mm at the top and the bottom that some common printers cannot reach
_BEZIER = 0.5523  # how far a quarter circle's handles reach


def paper_size(name: str) -> tuple[float, float]:
    if name.lower() not in PAPERS:
        raise MatchboxError(f"'{name}' is not a paper size.", did_you_mean(name, PAPERS))
    return PAPERS[name.lower()]


@cache
def font_name(bold: bool = False) -> str:
    name = FILES[bold].stem
    pdfmetrics.registerFont(TTFont(name, str(FILES[bold])))
    return name


def new_canvas(file: Any, **options: Any) -> Canvas:
    """The same pages give the same bytes. Viewers are asked to print unscaled, on one side."""
    options.update(invariant=1, pageCompression=1, initialFontName=font_name())
    canvas = Canvas(file, **options)
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    return canvas


def to_pdf(
    pages: Sequence[Scene],
    title: str,
    style: Style = IN_COLOUR,
    stretch: tuple[float, float] = (1, 1),
) -> bytes:
    """One page for each scene, of its size. `stretch` is across and down, from the middle."""
    file = BytesIO()
    canvas = new_canvas(file)
    canvas.setTitle(title)
    canvas.setAuthor("matchbox")
    for page in pages:
        canvas.setPageSize((page.width * mm, page.height * mm))
        if stretch != (1, 1):
            across, down = stretch
            shift = (1 - across) * page.width * mm / 2, (1 - down) * page.height * mm / 2
            canvas.transform(across, 0, 0, down, *shift)
        paint(canvas, style.applied(page))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def paint(canvas: Canvas, scene: Scene, scale: float = 1) -> None:
    """Paints with the scene's bottom left corner at the canvas's origin.

    Shapes go in as PDF operators, each worked out once: reportlab's own calls are too slow for
    thousands of boards.
    """
    known: dict[Shape, str] = {}

    def add(placed: Placed) -> None:
        _, x, y, size = placed
        canvas.addLiteral(f"q {size:.5g} 0 0 {size:.5g} {x * mm:.2f} {-y * mm:.2f} cm")
        for part in placed.scene.parts:
            if isinstance(part, Placed):
                add(part)
            elif isinstance(part, Typeset):
                part.flowable.drawOn(canvas, 0, -part.height * mm)
            elif not isinstance(part, Text) and part.ink.opacity < 1:
                canvas.setFillAlpha(part.ink.opacity)
                canvas.addLiteral(_code(canvas, part))
                canvas.setFillAlpha(1)
            else:
                canvas.addLiteral(known.get(part) or known.setdefault(part, _code(canvas, part)))
        canvas.addLiteral("Q")

    canvas.addLiteral("q 1 J 1 j")
    add(Placed(scene, 0, -scene.height * scale, scale))
    canvas.addLiteral("Q")


def _code(canvas: Canvas, shape: Shape) -> str:
    if isinstance(shape, Text):
        text = canvas.beginText(round(shape.left * mm, 2), round(-shape.baseline * mm, 2))
        text.setFont(font_name(shape.bold), shape.size)
        text.textOut(shape.text)
        return f"{_colour(shape.colour)} rg {text.getCode()}"
    before, after = _operators(shape.ink)
    return f"{before} {_circle(shape) if isinstance(shape, Circle) else _outline(shape)} {after}"


@cache
def _colour(colour: str) -> str:
    return " ".join(f"{channel / 255:.3g}" for channel in channels(colour))


@cache
def _operators(ink: Ink) -> tuple[str, str]:
    before = f"{_colour(ink.fill)} rg" if ink.fill else ""
    if ink.stroke:
        dash = " ".join(f"{length * mm:.2f}" for length in ink.dash)
        before += f" {_colour(ink.stroke)} RG {ink.width * mm:.2f} w [{dash}] 0 d"
    return before, "B" if ink.fill and ink.stroke else "f" if ink.fill else "S"


def _outline(outline: Outline) -> str:
    first, *rest = (f"{x * mm:.2f} {-y * mm:.2f}" for x, y in outline.points)
    return f"{first} m {''.join(f'{point} l ' for point in rest)}{'h' if outline.closed else ''}"


def _circle(circle: Circle) -> str:
    reach = (-1, -_BEZIER, 0, _BEZIER, 1)
    a, b, c, d, e = (f"{(circle.x + r * circle.radius) * mm:.2f}" for r in reach)
    p, q, r, s, t = (f"{(r * circle.radius - circle.y) * mm:.2f}" for r in reach)
    return (
        f"{e} {r} m {e} {s} {d} {t} {c} {t} c {b} {t} {a} {s} {a} {r} c "
        f"{a} {q} {b} {p} {c} {p} c {d} {p} {e} {q} {e} {r} c h"
    )
