"""Flowing pages of headings, paragraphs, lists, tables and pictures. All text stays text."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from io import BytesIO
from typing import Any

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from kit.drawing.fonts import shortened, text_width, unbroken_size
from kit.drawing.layout import ACCENT
from kit.drawing.letters import unprintable
from kit.drawing.pdf import UNPRINTED, font_name, new_canvas, paint
from kit.drawing.scene import Scene
from kit.drawing.style import IN_COLOUR, Style
from kit.text.catalogue import t

MARGIN = 16.0
CAPTION = UNPRINTED + 2.1  # from the page's edge to the middle of its caption
FOOT = 19.0
_PADDING = 1.5


def caption_page(
    page: Scene, name: str, code: str, what: str, y: float, margin: float, size: float = 8
) -> None:
    """The line that tells whose page this is."""
    right = t("page.caption", what=what, code=code)
    room = page.width - 2 * margin - text_width(right, size) - 4
    page.text(margin, y, shortened(name, size, room, bold=True), size, bold=True)
    page.text(page.width - margin, y, right, size, anchor="end")


class _Picture(Flowable):
    def __init__(self, scene: Scene, scale: float = 1) -> None:
        super().__init__()
        self.scene, self.scale = scene, scale
        self.width, self.height = scene.width * scale * mm, scene.height * scale * mm
        self.hAlign = "CENTER"

    def draw(self) -> None:
        paint(self.canv, self.scene, self.scale)


class _Restart(Flowable):
    def __init__(self, booklet: "Booklet") -> None:
        super().__init__()
        self.booklet = booklet

    def draw(self) -> None:
        self.booklet.first_page = self.canv.getPageNumber()


class Booklet:
    """Each page's foot carries the kit's name and code. `width` and `height` are inside it."""

    def __init__(
        self,
        title: str,
        name: str,
        code: str,
        paper: tuple[float, float],
        size: float = 10.5,
        style: Style = IN_COLOUR,
    ) -> None:
        self.style, self.accent = style, f"#{style.colour(ACCENT)}"
        self.title, self.name, self.code, self.paper = title, name, code, paper
        self.width, self.height = paper[0] - 2 * MARGIN, paper[1] - MARGIN - FOOT
        self.size = size
        self.first_page = 1
        self.pages = 0  # known after `to_pdf`
        self.story: list[Flowable] = []

    def _words(
        self, text: str, size: float, bold: bool = False, bullet: str | None = None, **style: Any
    ) -> Paragraph:
        style = {
            "fontName": font_name(bold),
            "fontSize": size,
            "leading": size * 1.32,
            "bulletFontName": font_name(True),
            "bulletFontSize": size,
            **style,
        }
        text = text.translate({ord(each): "?" for each in unprintable(text) if not each.isspace()})
        return Paragraph(escape(text), ParagraphStyle("text", **style), bulletText=bullet)

    def new_page(self) -> None:
        if self.story and not isinstance(self.story[-1], PageBreak | _Restart):
            self.story.append(PageBreak())

    def new_copy(self) -> None:
        """Starts again from page 1, for another group."""
        self.new_page()
        self.story.append(_Restart(self))

    def page_title(self, text: str, size: float = 20) -> None:
        """Starts a new page."""
        self.new_page()
        self.story.append(self._words(text, size, bold=True, spaceAfter=8, textColor=self.accent))

    def heading(self, text: str, room: float = 30) -> None:
        """Moves to the next page unless `room` mm are left."""
        self.story.append(CondPageBreak(room * mm))
        self.story.append(
            self._words(
                text, self.size + 2.5, True, spaceBefore=9, spaceAfter=4, textColor=self.accent
            )
        )

    def paragraph(self, text: str, *, bold: bool = False, size: float | None = None) -> None:
        self.story.append(self._words(text, size or self.size, bold, spaceAfter=5))

    def items(self, texts: Iterable[str], *, numbered: bool = False) -> None:
        for number, text in enumerate(texts, 1):
            bullet = f"{number}." if numbered else "•"
            indent = self.size * (2 if numbered else 1.2)
            self.story.append(self._words(text, self.size, False, bullet, leftIndent=indent,
                                          spaceAfter=3.5))  # fmt: skip

    def space(self, height: float) -> None:
        self.story.append(Spacer(1, height * mm))

    def picture(self, scene: Scene) -> None:
        """Centred, and shrunk if it is larger than the page."""
        scale = min(1, self.width / scene.width, self.height / scene.height)
        self.story.append(_Picture(self.style.applied(scene), scale * (1 - 1e-9)))

    def fit_page(self, write: Callable[[], None], sizes: Sequence[float]) -> None:
        """Has `write` make one page, in the first of these sizes of text in which it fits."""
        self.new_page()
        usual, start = self.size, len(self.story)
        for self.size in sizes:
            del self.story[start:]
            write()
            room = self.width * mm, self.height * mm
            parts = [part for part in self.story[start:] if not isinstance(part, CondPageBreak)]
            heights = (p.wrap(*room)[1] + p.getSpaceBefore() + p.getSpaceAfter() for p in parts)
            if sum(heights) <= room[1]:
                self.story[start:] = parts
                break
        self.size = usual

    def table(
        self,
        header: Sequence[str] | None,
        rows: Iterable[Sequence[str | Scene]],
        widths: Sequence[float],
        size: float | None = None,
    ) -> None:
        """`widths` are shares of the page. The header repeats on every page."""
        size = size or self.size - 1
        columns = [self.width * width / sum(widths) for width in widths]

        def cell(content: str | Scene, width: float, bold: bool = False) -> Any:
            room = width - 2 * _PADDING
            if isinstance(content, Scene):
                return _Picture(
                    self.style.applied(content),
                    min(1, room / content.width, self.height / 2 / content.height),
                )
            fits = not bold and text_width(content, size) <= room and not unprintable(content)
            if fits:
                return content
            return self._words(content, unbroken_size(content, size, room - 0.1, bold), bold)

        cells = [[cell(*pair) for pair in zip(row, columns, strict=True)] for row in rows]
        style: list[Any] = [
            ("FONT", (0, 0), (-1, -1), font_name(), size),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("LINEBELOW", (0, 0), (-1, -1), 0.25, "#777777"),
            ("LEFTPADDING", (0, 0), (-1, -1), _PADDING * mm),
            ("RIGHTPADDING", (0, 0), (-1, -1), _PADDING * mm),
        ]
        if header:
            cells.insert(0, [cell(*pair, True) for pair in zip(header, columns, strict=True)])
            style.append(("LINEBELOW", (0, 0), (-1, 0), 0.9, "#000000"))
        points = [width * mm for width in columns]
        self.story.append(Table(cells, points, style=style, repeatRows=int(bool(header))))
        self.space(2.5)

    def to_pdf(self) -> bytes:
        def foot(canvas: Canvas, document: Any) -> None:
            page, self.pages = Scene(*self.paper), document.page
            what = t("page.number", title=self.title, page=document.page - self.first_page + 1)
            caption_page(page, self.name, self.code, what, page.height - CAPTION, MARGIN)
            paint(canvas, page)

        file = BytesIO()
        frame = Frame(MARGIN * mm, FOOT * mm, self.width * mm, self.height * mm, 0, 0, 0, 0)
        BaseDocTemplate(
            file,
            pagesize=(self.paper[0] * mm, self.paper[1] * mm),
            pageTemplates=[PageTemplate("page", [frame], onPageEnd=foot)],
            title=f"{self.name}: {self.title}",
            author="matchbox",
            initialFontName=font_name(),
        ).build(list(self.story), canvasmaker=new_canvas)
        return file.getvalue()
