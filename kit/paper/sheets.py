"""Where labels sit on a page: a sticker sheet, or plain paper to cut up."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from kit.drawing.pdf import PAPERS
from kit.drawing.scene import Point
from kit.text.catalogue import t
from simulator.errors import MatchboxError, did_you_mean
from simulator.reading.document import Document, plain_word, read_document
from simulator.reading.fields import Section, Text, measure, one_of, validate, whole
from simulator.templates import read_template

Size = tuple[float, float]
_PLAIN_SIDE, _PLAIN_TOP, _PLAIN_FOOT = 8, 18, 24


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for plain paper
    paper: Size
    label: Size
    columns: int
    rows: int
    corner: Point
    pitch: Size

    @property
    def holds(self) -> int:
        return self.columns * self.rows

    def place(self, index: int) -> Point:
        row, column = divmod(index, self.columns)
        return self.corner[0] + column * self.pitch[0], self.corner[1] + row * self.pitch[1]


class SheetFile(Section):
    name: Text = ""
    paper: Annotated[str, one_of(*PAPERS)]
    width: Annotated[float, measure(8, 216)]
    height: Annotated[float, measure(6, 297)]
    columns: Annotated[int, whole(1, 30)]
    rows: Annotated[int, whole(1, 50)]
    left: Annotated[float, measure(0, 216)]
    top: Annotated[float, measure(0, 297)]
    pitch_across: Annotated[float, measure(0, 216)] = 0
    pitch_down: Annotated[float, measure(0, 297)] = 0


def plain_sheet(paper: Size, label: Size) -> Sheet:
    columns = max(1, int((paper[0] - 2 * _PLAIN_SIDE) // label[0]))
    rows = max(1, int((paper[1] - _PLAIN_TOP - _PLAIN_FOOT) // label[1]))
    corner = (paper[0] - columns * label[0]) / 2, _PLAIN_TOP
    return Sheet("", paper, label, columns, rows, corner, label)


def _sheet(document: Document) -> Sheet:
    file = validate(SheetFile, document)
    paper = PAPERS[file.paper]
    pitch = file.pitch_across or file.width, file.pitch_down or file.height
    for key, pitch_key, count, size, start, step, page in (
        ("columns", "pitch across", file.columns, file.width, file.left, pitch[0], paper[0]),
        ("rows", "pitch down", file.rows, file.height, file.top, pitch[1], paper[1]),
    ):
        if step < size:
            remedy = "The pitch runs from one label's edge to the same edge of the next."
            raise document.error("The labels would overlap.", remedy, pitch_key)
        if (reach := start + (count - 1) * step + size) > page + 0.5:
            cause = f"The {key} reach {reach:.1f} mm, but the paper ends at {page:g} mm."
            raise document.error(cause, "Check the sizes: they are all in mm.", key)
    label, corner = (file.width, file.height), (file.left, file.top)
    return Sheet(
        file.name or t("labels.own-sheet"), paper, label, file.columns, file.rows, corner, pitch
    )


def listed_sheets() -> dict[str, Sheet]:
    return {
        name: _sheet(Document(name, {key: str(value) for key, value in keys.items()}))
        for name, keys in read_template("sheets.yaml").items()
    }


def find_sheet(typed: str) -> Sheet:
    """A listed sheet, by its name or just its number, or a file that describes one."""
    if Path(typed).is_file():
        return _sheet(read_document(Path(typed)))
    sheets, wanted = listed_sheets(), plain_word(typed).replace(" ", "-")
    for name, sheet in sheets.items():
        if wanted in (name, name.partition("-")[2]):
            return sheet
    raise MatchboxError(
        f"'{typed}' is neither a file nor a listed sticker sheet.", did_you_mean(wanted, sheets)
    )
