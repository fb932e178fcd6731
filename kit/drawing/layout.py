"""Sets words and pictures as blocks, which are scenes, and puts blocks together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, cos, radians, sin
from typing import NamedTuple

from kit.drawing.fonts import POINT, fitted_size, unbroken_size, wrapped
from kit.drawing.scene import BLACK, GREY, WHITE, Anchor, Hue, Ink, Scene, pen

_CARDS_ACROSS = 3
ACCENT = Hue("17457A")  # dark enough to copy as black
HALF_TONE = Hue("C4CEDB", "CCCCCC")
PAD = 2.5
_TINT = Hue("F1F4F8", WHITE)
_GAP = 3.0


class Captioned(NamedTuple):
    picture: Scene
    text: str


def stack(scenes: Iterable[Scene], gap: float = 1.5, *, centred: bool = False) -> Scene:
    scenes = list(scenes)
    whole = Scene(max(scene.width for scene in scenes), -gap)
    for scene in scenes:
        whole.place(scene, ((whole.width - scene.width) / 2 if centred else 0), whole.height + gap)
        whole.height += gap + scene.height
    return whole


def beside(scenes: Iterable[Scene], gap: float = _GAP, *, centred: bool = False) -> Scene:
    scenes = list(scenes)
    whole = Scene(-gap, max(scene.height for scene in scenes))
    for scene in scenes:
        whole.place(scene, whole.width + gap, ((whole.height - scene.height) / 2 if centred else 0))
        whole.width += gap + scene.width
    return whole


def centred_in(scene: Scene, width: float, height: float = 0) -> Scene:
    """Shrunk if need be. With no height, it is as tall as it comes out."""
    scale = min(1, width / scene.width, height / scene.height if height else 1)
    whole = Scene(width, height or scene.height * scale)
    left, top = (width - scene.width * scale) / 2, (whole.height - scene.height * scale) / 2
    whole.place(scene, left, top, scale)
    return whole


def rounded(width: float, height: float, ink: Ink, radius: float = 2) -> Scene:
    scene, near = Scene(width, height), radius + ink.width / 2
    right, foot = width - near, height - near
    centres = (right, foot), (near, foot), (near, near), (right, near)
    angles = [(x, y, radians(90 * n + step)) for n, (x, y) in enumerate(centres)
              for step in (0, 30, 60, 90)]  # fmt: skip
    scene.polygon([(x + radius * cos(a), y + radius * sin(a)) for x, y, a in angles], ink)
    return scene


def panel(inside: Scene, height: float = 0, *, tinted: bool = True, pad: float = PAD) -> Scene:
    """A frame round a block. `height` makes room for a taller one, to match its neighbours."""
    ink = Ink(_TINT, ACCENT, 0.45) if tinted else pen(0.25, GREY)
    frame = rounded(inside.width + 2 * pad, max(height, inside.height) + 2 * pad, ink)
    frame.place(inside, pad, pad)
    return frame


def badge(text: str, size: float) -> Scene:
    """A white number on a dark disc."""
    radius = size * POINT * 0.72
    scene = Scene(2 * radius, 2 * radius)
    scene.circle(radius, radius, radius, Ink(ACCENT))
    size = fitted_size(text, size * 0.9, radius * 1.6, bold=True)
    scene.text(radius, radius, text, size, bold=True, anchor="middle", colour=WHITE)
    return scene


def runs(lengths: Iterable[float], room: float, gap: float) -> list[list[int]]:
    """Which of these things share a row, or a page."""
    found: list[list[int]] = []
    used = room
    for index, length in enumerate(lengths):
        if not found or used + gap + length > room:
            found.append([])
            used = -gap
        found[-1].append(index)
        used += gap + length
    return found


def flow(scenes: Sequence[Scene], width: float, gap: float = 2) -> list[Scene]:
    """Rows of as many as fit."""
    rows = runs((scene.width for scene in scenes), width, gap)
    return [centred_in(beside((scenes[n] for n in row), gap), width) for row in rows]


@dataclass(frozen=True)
class Column:
    """Makes blocks of one width, in text of one size."""

    width: float
    size: float

    def part(self, share: float, gaps: int = 1) -> "Column":
        """One of several side by side."""
        return Column((self.width - gaps * _GAP) * share, self.size)

    def less(self, width: float = 2 * PAD) -> "Column":
        """By default, the inside of a panel."""
        return Column(self.width - width, self.size)

    def scaled(self, scale: float) -> "Column":
        return Column(self.width, self.size * scale)

    def words(
        self, text: str, *, bold: bool = False, centred: bool = False, colour: str = BLACK
    ) -> Scene:
        size = unbroken_size(text, self.size, self.width, bold)
        lines, leading = wrapped(text, size, self.width, bold), self.size * POINT * 1.28
        scene = Scene(self.width, leading * len(lines))
        for row, line in enumerate(lines):
            x, y = self.width / 2 if centred else 0, leading * (row + 0.5)
            anchor: Anchor = "middle" if centred else "start"
            scene.text(x, y, line, size, bold=bold, anchor=anchor, colour=colour)
        return scene

    def section(self, heading: str, *blocks: Scene) -> Scene:
        return stack([self.scaled(1.25).words(heading, bold=True, colour=ACCENT), *blocks])

    def items(self, texts: Iterable[str], *, numbered: bool = False) -> Scene:
        rows = []
        for number, text in enumerate(texts, 1):
            bullet = Column(self.size * POINT * 0.7, self.size).words("•")
            mark = badge(str(number), self.size * 0.88) if numbered else bullet
            rows.append(beside([mark, self.less(mark.width + 1.5).words(text)], 1.5))
        return stack(rows, self.size * 0.1)

    def table(
        self,
        header: Sequence[str] | None,
        rows: Iterable[Sequence[str]],
        shares: Sequence[float],
        row_height: float = 0,
    ) -> Scene:
        """The first column is bold. With a `row_height` it is ruled both ways, for writing in."""
        cells = [self.part(share / sum(shares), len(shares)) for share in shares]
        table = Scene(self.width, 0)
        for number, row in enumerate([header, *rows] if header else rows):
            heads = bool(header) and not number
            line = beside(
                cell.words(text, bold=heads or not place)
                for place, (cell, text) in enumerate(zip(cells, row, strict=True))
            )
            height = max(line.height + self.size * 0.16, (row_height if not heads else 0))
            table.place(line, _GAP / 2, table.height + (height - line.height) / 2)
            table.height += height
            foot = table.height - 0.25
            table.line(
                [(0.3, foot), (self.width - 0.3, foot)], pen(0.5) if heads else pen(0.2, GREY)
            )
        x = 0.0
        for cell in cells[:-1] if row_height else ():
            x += cell.width + _GAP
            table.line([(x, 0.2), (x, table.height - 0.25)], pen(0.2, GREY))
        return table

    def cards(self, cards: Sequence[Captioned], *, first: int | None = None) -> Scene:
        """Pictures in a row, each over its words. `first` numbers them."""
        inside = self.part(1 / len(cards), len(cards) - 1).less(4)
        tallest = max(centred_in(card.picture, inside.width).height for card in cards)
        filled = []
        for place, (picture, text) in enumerate(cards):
            number = [badge(str(first + place), self.size)] if first else []
            parts = (
                *number,
                centred_in(picture, inside.width, tallest),
                inside.words(text, centred=True),
            )
            filled.append(stack(parts, centred=True))
        height = max(card.height for card in filled)
        return beside(panel(card, height, tinted=False, pad=2) for card in filled)


def card_rows(column: Column, cards: list[Captioned]) -> list[Scene]:
    across = ceil(len(cards) / ceil(len(cards) / _CARDS_ACROSS))
    each = column.part(1 / across, across - 1)
    rows = [cards[first : first + across] for first in range(0, len(cards), across)]
    return [column.less((across - len(row)) * (each.width + 3)).cards(row) for row in rows]
