"""Makes words, lists, tables and captioned pictures into blocks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from reportlab.lib.enums import TA_CENTER, TA_LEFT

from kit.drawing import typesetting
from kit.drawing.fonts import POINT
from kit.drawing.layout import ACCENT, GAP, PAD, badge, beside, centred_in, panel, stack
from kit.drawing.scene import BLACK, Hue, Scene
from kit.drawing.typesetting import as_block, paragraph

_CARDS_ACROSS = 3


class Captioned(NamedTuple):
    picture: Scene
    text: str


@dataclass(frozen=True)
class Column:
    """Makes blocks of one width, in text of one size. No letter is smaller than `least`."""

    width: float
    size: float
    least: float = 0

    def part(self, share: float, gaps: int = 1) -> "Column":
        """One of several side by side."""
        return replace(self, width=(self.width - gaps * GAP) * share)

    def less(self, width: float = 2 * PAD) -> "Column":
        """By default, the inside of a panel."""
        return replace(self, width=self.width - width)

    def scaled(self, scale: float) -> "Column":
        return replace(self, size=max(self.size * scale, self.least))

    def words(
        self, text: str, *, bold: bool = False, centred: bool = False, colour: str = BLACK
    ) -> Scene:
        alignment = TA_CENTER if centred else TA_LEFT
        words = paragraph(text, self.width, self.size, bold, colour, alignment=alignment)
        block = as_block(words, self.width)
        if isinstance(colour, Hue):
            block.plain = self.words(text, bold=bold, centred=centred, colour=colour.plain)
        return block

    def section(self, heading: str, *blocks: Scene) -> Scene:
        return stack([self.scaled(1.25).words(heading, bold=True, colour=ACCENT), *blocks])

    def long_section(self, heading: str, blocks: Sequence[Scene]) -> list[Scene]:
        """One that large print may break between its blocks."""
        whole = 1 if self.least else len(blocks)
        return [self.section(heading, *blocks[:whole]), *blocks[whole:]]

    def item(self, text: str, number: int | None = None) -> Scene:
        if number is None:
            mark = Scene(self.size * POINT * 0.7, self.size * POINT * 1.28)
            mark.text(0, mark.height / 2, "•", self.size)
        else:
            mark = badge(str(number), self.size * 0.88).enlarged(self.least)
        return beside([mark, self.less(mark.width + 1.5).words(text)], 1.5)

    def items(self, texts: Iterable[str], *, numbered: bool = False) -> Scene:
        rows = (self.item(text, n if numbered else None) for n, text in enumerate(texts, 1))
        return stack(rows, self.size * 0.1)

    def table(
        self,
        header: Sequence[str] | None,
        rows: Iterable[Sequence[str]],
        shares: Sequence[float],
        row_height: float = 0,
    ) -> Scene:
        """The first column is bold. With a `row_height` it is ruled both ways, for writing in."""
        widths = [self.width * share / sum(shares) for share in shares]
        table = typesetting.table(
            header, rows, widths, self.size, bold_first=True, row_height=row_height
        )
        return as_block(table, self.width)

    def cards(self, cards: Sequence[Captioned], *, first: int | None = None) -> Scene:
        """Pictures in a row, each over its words. `first` numbers them."""
        inside = self.part(1 / len(cards), len(cards) - 1).less(4)
        cards = [card._replace(picture=card.picture.enlarged(self.least)) for card in cards]
        tallest = max(centred_in(card.picture, inside.width).height for card in cards)
        filled = []
        for place, (picture, text) in enumerate(cards):
            number = [badge(str(first + place), self.size).enlarged(self.least)] if first else []
            parts = (
                *number,
                centred_in(picture, inside.width, tallest),
                inside.words(text, centred=True),
            )
            filled.append(stack(parts, centred=True))
        height = max(card.height for card in filled)
        return beside(panel(card, height, tinted=False, pad=2) for card in filled)


def even_rows(count: int, most: int) -> list[slice]:
    """Of so many things, with as many in each row as can be."""
    across = ceil(count / ceil(count / most))
    return [slice(first, first + across) for first in range(0, count, across)]


def card_rows(
    column: Column, cards: list[Captioned], most: int = _CARDS_ACROSS, first: int | None = None
) -> list[Scene]:
    """All cards are of one width. Large print has two at most in a row."""
    if column.least:
        widest = max(card.picture.enlarged(column.least).width for card in cards)
        most = 2 if widest < column.part(0.5).less(4).width else 1
    parts = even_rows(len(cards), most)
    across = parts[0].stop
    each = column.part(1 / across, across - 1).width + GAP
    return [
        column.less((across - len(cards[part])) * each).cards(
            cards[part], first=first and first + part.start
        )
        for part in parts
    ]
