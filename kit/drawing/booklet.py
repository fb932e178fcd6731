"""The one way in which text is put on pages: a flow of headings, lists, tables and pictures."""

from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from typing import Any, Literal, NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    PageBreak,
    PageTemplate,
    Spacer,
)

from kit.drawing import typesetting
from kit.drawing.column import Column
from kit.drawing.fonts import POINT, fitted_size, shortened, text_width
from kit.drawing.layout import ACCENT
from kit.drawing.pdf import UNPRINTED, font_name, new_canvas, paint
from kit.drawing.scene import BLACK, Ink, Scene
from kit.drawing.style import IN_COLOUR, Style
from kit.drawing.typesetting import Picture
from kit.text.catalogue import t

MARGIN = 16.0
CAPTION = UNPRINTED + 2.1  # from the page's edge to the middle of its caption
FOOT = 19.0
_CAPTION_SIZE = 8.0
BANNER = 14.0  # the height of a designed page's title


class Designed(NamedTuple):
    """Blocks that are to fill one page, under any title."""

    title: str
    blocks: Sequence[Scene]
    gap: float


def caption_page(
    page: Scene, name: str, code: str, what: str, y: float, margin: float, size: float = 8
) -> None:
    """The line that tells whose page this is."""
    right = t("page.caption", what=what, code=code)
    room = page.width - 2 * margin - text_width(right, size) - 4
    page.text(margin, y, shortened(name, size, room, bold=True), size, bold=True)
    page.text(page.width - margin, y, right, size, anchor="end")


class _Act(Flowable):
    """Takes no room, and does something when its page is reached."""

    def __init__(self, act: Callable[[Canvas], None]) -> None:
        super().__init__()
        self.act = act

    def drawOn(self, canvas: Canvas, *_: Any, **__: Any) -> None:
        self.act(canvas)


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
        self.style = style
        self.title, self.name, self.code, self.paper = title, name, code, paper
        self.width, self.height = paper[0] - 2 * MARGIN, paper[1] - MARGIN - FOOT
        self.size, self.caption_size = size, _CAPTION_SIZE
        self._part, self._first_page, self._has_foot = title, 1, True  # while it is painted
        self.pages = 0  # known after `to_pdf`
        self.story: list[Flowable] = []

    @property
    def column(self) -> Column:
        return Column(self.width, self.size)

    def _words(self, text: str, size: float, bold: bool, colour: str, **spaces: float) -> None:
        colour = self.style.colour(colour)
        self.story.append(typesetting.paragraph(text, self.width, size, bold, colour, **spaces))

    def new_page(self) -> None:
        if self.story and not isinstance(self.story[-1], PageBreak | _Act):
            self.story.append(PageBreak())

    def new_part(self, title: str | None = None) -> None:
        """Starts again from page 1, as for another group. Its pages' feet may have a `title`."""

        def begin(canvas: Canvas) -> None:
            self._part, self._first_page = title or self.title, canvas.getPageNumber()

        self.new_page()
        self.story.append(_Act(begin))

    def _whole_page(self, page: Scene) -> None:
        """One that is all picture, with its own caption."""

        def cover(canvas: Canvas) -> None:
            paint(canvas, self.style.applied(page))
            self._has_foot = False

        self.new_page()
        self.story += [_Act(cover), Spacer(1, 1)]

    def add_pages(self, pages: Iterable[Designed | Scene]) -> None:
        for page in pages:
            if isinstance(page, Scene):
                self._whole_page(page)
            else:
                self._designed(*page)

    def _designed(self, title: str, blocks: Sequence[Scene], gap: float) -> None:
        banner, is_upright = Scene(self.width, BANNER), self.paper[0] < self.paper[1]
        size = fitted_size(title, 22 if is_upright else 30, self.width, bold=True)
        banner.text(0, 3, title, size, bold=True, colour=ACCENT)
        banner.rectangle(0, 9.3, self.width, 1, Ink(ACCENT))
        self.new_page()
        if title:
            self.picture(banner)
        for place, block in enumerate(blocks):
            self.space(gap if place else 0)
            self.picture(block, "LEFT")

    def page_title(self, text: str, size: float = 20) -> None:
        """Starts a new page."""
        self.new_page()
        self._words(text, size, True, ACCENT, spaceAfter=8)

    def heading(self, text: str, room: float = 30) -> None:
        """Moves to the next page unless `room` mm are left."""
        self.story.append(CondPageBreak(room * mm))
        self._words(text, self.size + 2.5, True, ACCENT, spaceBefore=9, spaceAfter=4)

    def paragraph(self, text: str, *, bold: bool = False, size: float | None = None) -> None:
        self._words(text, size or self.size, bold, BLACK, spaceAfter=5)

    def items(self, texts: Iterable[str], *, numbered: bool = False) -> None:
        for number, text in enumerate(texts, 1):
            self.picture(self.column.item(text, number if numbered else None))
            self.story[-1].spaceAfter = 3.5

    def space(self, height: float) -> None:
        self.story.append(Spacer(1, height * mm))

    def picture(self, scene: Scene, align: Literal["LEFT", "CENTER"] = "CENTER") -> None:
        """Shrunk if it is larger than the page."""
        scale = min(1, self.width / scene.width, self.height / scene.height)
        self.story.append(Picture(self.style.applied(scene), scale * (1 - 1e-9)))
        self.story[-1].hAlign = align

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
        columns = [self.width * width / sum(widths) for width in widths]
        styled = ([c if isinstance(c, str) else self.style.applied(c) for c in row] for row in rows)
        size = size or self.size - 1
        self.story.append(typesetting.table(header, styled, columns, size, tallest=self.height / 2))
        self.space(2.5)

    def to_pdf(self) -> bytes:
        def foot(canvas: Canvas, document: Any) -> None:
            page, self.pages = Scene(*self.paper), document.page
            what = t("page.number", title=self._part, page=document.page - self._first_page + 1)
            y = page.height - CAPTION - (self.caption_size - _CAPTION_SIZE) * POINT / 2
            caption_page(page, self.name, self.code, what, y, MARGIN, self.caption_size)
            if self._has_foot:
                paint(canvas, page)
            self._has_foot = True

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
