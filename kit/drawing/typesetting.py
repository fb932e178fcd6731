"""All running text is set here, by platypus, whether it flows down a page or stands in a block."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Table

from kit.drawing.fonts import text_width, unbroken_size
from kit.drawing.letters import unprintable
from kit.drawing.pdf import font_name, paint
from kit.drawing.scene import BLACK, GREY, Scene, Typeset

_LEADING = 1.28
_PADDING = 1.5  # mm, at each side of a cell
_ENDLESS = 1e6


class Picture(Flowable):
    def __init__(self, scene: Scene, scale: float = 1) -> None:
        super().__init__()
        self.scene, self.scale = scene, scale
        self.width, self.height = scene.width * scale * mm, scene.height * scale * mm
        self.hAlign = "CENTER"

    def draw(self) -> None:
        paint(self.canv, self.scene, self.scale)


def as_block(flowable: Flowable, width: float) -> Scene:
    """So that it can stand beside a picture, or in a frame."""
    height = flowable.wrap(width * mm, _ENDLESS)[1] / mm
    return Scene(width, height, [Typeset(flowable, height)])


def paragraph(
    text: str, width: float, size: float, bold: bool = False, colour: str = BLACK, **more: Any
) -> Paragraph:
    """A little smaller than `size`, if its longest word then fits. `more` is for its style."""
    style = ParagraphStyle(
        "text",
        fontName=font_name(bold),
        fontSize=unbroken_size(text, size, width - 0.1, bold),
        leading=size * _LEADING,
        textColor=HexColor(f"#{colour}"),
        **more,
    )
    text = text.translate({ord(each): "?" for each in unprintable(text) if not each.isspace()})
    return Paragraph(escape(text), style)


def table(
    header: Sequence[str] | None,
    rows: Iterable[Sequence[str | Scene]],
    widths: Sequence[float],
    size: float,
    *,
    bold_first: bool = False,
    row_height: float = 0,
    tallest: float = _ENDLESS,
) -> Table:
    """With a `row_height` it is ruled both ways, for writing in. Pictures shrink to `tallest`."""

    def cell(content: str | Scene, width: float, bold: bool) -> Any:
        room = width - 2 * _PADDING
        if isinstance(content, Scene):
            return Picture(content, min(1, room / content.width, tallest / content.height))
        if not bold and text_width(content, size) <= room and not unprintable(content):
            return content  # which is much quicker
        return paragraph(content, room, size, bold)

    cells = [
        [
            cell(*pair, bold_first and not place)
            for place, pair in enumerate(zip(row, widths, strict=True))
        ]
        for row in rows
    ]
    least = [row_height * mm] * len(cells)
    style: list[Any] = [
        ("FONT", (0, 0), (-1, -1), font_name(), size, size * _LEADING),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, f"#{GREY}"),
        *((f"{side}PADDING", (0, 0), (-1, -1), _PADDING * mm) for side in ("LEFT", "RIGHT")),
        *((f"{side}PADDING", (0, 0), (-1, -1), size * 0.23) for side in ("TOP", "BOTTOM")),
    ]
    if row_height:
        style.append(("LINEAFTER", (0, 0), (-2, -1), 0.4, f"#{GREY}"))
    if header:
        cells.insert(0, [cell(*pair, True) for pair in zip(header, widths, strict=True)])
        least.insert(0, 0)
        style.append(("LINEBELOW", (0, 0), (-1, 0), 1.1, f"#{BLACK}"))
    points = [width * mm for width in widths]
    return Table(cells, points, style=style, repeatRows=1 if header else 0, minRowHeights=least)
