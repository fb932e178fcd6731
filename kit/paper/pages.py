"""Designed pages: a title over blocks, in the largest text that takes no extra page."""

from collections.abc import Callable, Iterable, Sequence

from kit.drawing.booklet import CAPTION, FOOT, MARGIN, caption_page
from kit.drawing.fonts import fitted_size
from kit.drawing.layout import ACCENT, Column, centred_in, runs, stack
from kit.drawing.scene import Ink, Scene
from kit.paper.sheets import Size
from kit.text.catalogue import t
from kit.text.names import kit_name
from simulator.machine.machine import Machine

Maker = Callable[[Column], Iterable[Scene]]
PUPIL_SIZES = (14, 13, 12.5, 12, 11.5, 11, 10.5, 10, 9.5)
TEACHER_SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5)
_TITLE = 14.0
_LEAST_GAP, _MOST_GAP = 2.5, 9.0


def page_room(paper: Size) -> Size:
    """Under the title."""
    return paper[0] - 2 * MARGIN, paper[1] - MARGIN - FOOT - _TITLE


def titled_pages(
    paper: Size, title: str, blocks: Sequence[Scene], gap: float = _LEAST_GAP
) -> list[Scene]:
    width, height = page_room(paper)
    blocks = [centred_in(b, width, height) if b.height > height else b for b in blocks]
    pages = []
    for run in runs((block.height for block in blocks), height, gap):
        page, spare = Scene(*paper), height - sum(blocks[n].height for n in run)
        size = fitted_size(title, 22 if paper[0] < paper[1] else 30, width, bold=True)
        page.text(MARGIN, MARGIN + 3, title, size, bold=True, colour=ACCENT)
        page.rectangle(MARGIN, MARGIN + 9.3, width, 1, Ink(ACCENT))
        body = stack((blocks[n] for n in run), min(_MOST_GAP, spare / max(1, len(run) - 1)))
        page.place(body, MARGIN, MARGIN + _TITLE)
        pages.append(page)
    return pages


def set_pages(paper: Size, title: str, make: Maker, sizes: Sequence[float]) -> list[Scene]:
    """`sizes` run from the largest down."""
    width, height = page_room(paper)
    tried = [list(make(Column(width, size))) for size in sizes]
    whole = [blocks for blocks in tried if all(block.height <= height for block in blocks)]
    return min((titled_pages(paper, title, blocks) for blocks in whole or tried[-1:]), key=len)


def with_feet(machine: Machine, pages: Sequence[Scene], title: str) -> list[Scene]:
    for number, page in enumerate(pages, 1):
        what = t("page.number", title=title, page=number)
        caption_page(page, kit_name(machine), machine.code, what, page.height - CAPTION, MARGIN)
    return list(pages)
