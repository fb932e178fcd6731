"""How a kit is to be printed. Nothing here changes what the operator does."""

from dataclasses import dataclass, field

from kit.drawing.pdf import PAPERS
from kit.drawing.scene import Point
from kit.drawing.style import IN_COLOUR, Style
from kit.paper.sheets import Sheet, Size
from simulator.forecast.lesson import LessonOptions

MOST_BOXES = 2000
MOST_CLASS_BOXES = 120
RULERS = 150.0, 200.0  # mm across and down, on the alignment page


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

    @property
    def stretch(self) -> Size:
        """What undoes the printer's own."""
        return RULERS[0] / self.measured[0], RULERS[1] / self.measured[1]
