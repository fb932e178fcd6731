"""How a kit is to be printed, and what comes of it. Nothing here changes what the operator does."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kit.drawing.column import Column
from kit.drawing.pdf import PAPERS
from kit.drawing.scene import Point
from kit.drawing.style import IN_COLOUR, Style
from kit.paper.sheets import Sheet, Size
from simulator.forecast.lesson import LessonOptions

MOST_BOXES = 2000
MOST_CLASS_BOXES = 120
LARGE_PRINT = 16  # points
RULERS = 150.0, 200.0  # mm across and down, on the alignment page


class Printed(NamedTuple):
    files: dict[str, bytes]  # in the order to print them
    listing: list[list[str]]  # each one's name, its pages and what it is
    pages: int
    stickers: list[tuple[str, int]]  # each kind, and its number of sheets


@dataclass(frozen=True)
class PrintOptions:
    paper: Size = PAPERS["a4"]
    style: Style = IN_COLOUR
    sets: int = 1
    sheet: Sheet | None = None  # for the tops; None is plain paper
    end_sheet: Sheet | None = None
    skip: int = 0  # stickers already used on the first sheet
    end_skip: int = 0
    offset: Point = (0, 0)
    measured: Size = RULERS  # how long the alignment page's rulers came out
    most_boxes: int = MOST_BOXES
    lesson: LessonOptions = field(default_factory=LessonOptions)  # for the forecast's figures
    large_print: bool = False
    days: int = 0  # if it is for a fair. They share the minutes of its `lesson`

    @property
    def least_letters(self) -> float:
        return LARGE_PRINT if self.large_print else 0

    @property
    def room(self) -> Size:
        """The paper, less what the taller caption of large print takes."""
        return self.paper[0], self.paper[1] - (3 if self.large_print else 0)

    def column(self, width: float, size: float) -> Column:
        return Column(width, max(size, self.least_letters), self.least_letters)

    @property
    def stretch(self) -> Size:
        """What undoes the printer's own."""
        return RULERS[0] / self.measured[0], RULERS[1] / self.measured[1]
