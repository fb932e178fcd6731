"""Starts a kit's booklet, and designs pages in the largest text that takes no extra page."""

from collections.abc import Callable, Iterable, Sequence

from kit.drawing.booklet import BANNER, FOOT, MARGIN, Booklet, Designed
from kit.drawing.column import Column
from kit.drawing.layout import centred_in, runs
from kit.drawing.scene import Scene
from kit.paper.options import PrintOptions
from kit.paper.sheets import Size
from kit.text.names import kit_name
from simulator.machine.machine import Machine

Maker = Callable[[Column], Iterable[Scene]]
PUPIL_SIZES = (14, 13, 12.5, 12, 11.5, 11, 10.5, 10, 9.5)
TEACHER_SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5)
_LEAST_GAP, _MOST_GAP = 2.5, 9.0
_SLACK = 0.01  # mm, so that rounding never sends a block overleaf


def booklet(
    machine: Machine, title: str, options: PrintOptions, pages: Iterable[Designed | Scene] = ()
) -> Booklet:
    book = Booklet(title, kit_name(machine), machine.code, options.paper, style=options.style)
    book.caption_size = max(book.caption_size, options.least_letters)
    book.add_pages(pages)
    return book


def page_room(paper: Size) -> Size:
    """Under the title."""
    return paper[0] - 2 * MARGIN, paper[1] - MARGIN - FOOT - BANNER - _SLACK


def titled_pages(
    paper: Size, title: str, blocks: Sequence[Scene], gap: float = _LEAST_GAP
) -> list[Designed]:
    width, height = page_room(paper)
    blocks = [centred_in(b, width, height) if b.height > height else b for b in blocks]
    pages = []
    for run in runs((block.height for block in blocks), height, gap):
        spare = (height - sum(blocks[n].height for n in run)) / max(1, len(run) - 1)
        pages.append(Designed(title, [blocks[n] for n in run], min(_MOST_GAP, spare)))
    return pages


def set_pages(
    paper: Size, title: str, make: Maker, sizes: Sequence[float], least: float = 0
) -> list[Designed]:
    """`sizes` run from the largest down."""
    (width, height), tried = page_room(paper), []
    for size in sizes:
        blocks = list(make(Column(width, size, least)))
        if size == sizes[-1] or all(block.height <= height for block in blocks):
            tried.append(titled_pages(paper, title, blocks))
            if len(tried[-1]) == 1:
                break
    return min(tried, key=len)
