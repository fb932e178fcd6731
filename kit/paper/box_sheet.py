"""A kit's boxes as cards: a sheet to cross colours out on, or a finder for real boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.booklet import Designed
from kit.drawing.column import Column
from kit.drawing.diagrams import box_number, crossing_row, turning_diagram
from kit.drawing.layout import beside, flow, panel, stack
from kit.drawing.picture import Marks
from kit.drawing.pieces import smallest_bead
from kit.drawing.scene import Scene
from kit.paper.options import PrintOptions
from kit.paper.pages import page_room, titled_pages
from kit.paper.sheets import Size
from kit.text.beads import turn_words
from kit.text.catalogue import t, variant
from simulator.errors import MatchboxError
from simulator.game.graph import Position
from simulator.machine.actions import Action
from simulator.machine.boxes import Box
from simulator.machine.lookup import Next, lookup_of
from simulator.machine.machine import Machine

_SIZES = (48, 44, 40, 36, 33, 30, 28, *range(26, 15, -1))  # mm, for a board's height
_LARGE_SIZES = _SIZES[:3]
_CROWDED = range(54, 90, 6)
_PAD, _TWINS_APART = 1.0, 2.5
_NOTE = 8  # points


def needs_finder(machine: Machine) -> bool:
    """A sheet is its own, unless it would have too many pictures."""
    if machine.is_numbered_by_heap:
        return False
    lookup = lookup_of(machine)
    is_sheet = machine.definition.supplies.container.is_sheet
    return not is_sheet or (lookup.has_twins and not lookup.is_by_looking)


def pictured_position(machine: Machine, box: Box) -> Position:
    """Its label's board, or on a sheet its first picture, which may be a mirror image of that."""
    if machine.definition.supplies.container.is_sheet and not needs_finder(machine):
        return lookup_of(machine).boards[box][0]
    return box.position


def turns_page(machine: Machine) -> bool:
    return lookup_of(machine).turns_page


def marks_without_box(machine: Machine, position: Position) -> Marks:
    edge = int(machine.fixed_edge[position])
    return {edge: None} if edge >= 0 else {}


def _places(ahead: Next) -> str:
    resign = [t("boxes.or-resign")] if ahead.resigns else []
    return ", ".join([*(str(box.number) for box in ahead.boxes), *resign])


@dataclass(frozen=True)
class BoxCards:
    """Cards that `find` have every board that can come up, and say where to look next.

    With `contents` they have a square for each colour, crossed out where that has no beads.
    """

    machine: Machine
    find: bool
    contents: Sequence[int] | None
    least: float = 0  # the smallest letters allowed, in points

    def _pictures(self, positions: list[Position], size: float, width: float) -> Scene | None:
        """None if they could not be read."""
        machine, scenes = self.machine, []
        for position in positions:
            marks = (bead_marks if machine.box_at(position) else marks_without_box)(
                machine, position
            )
            board = draw_board(machine, position, size * 1.08, size, marks)
            if not board.legible:
                return None
            scenes.append(board.scene.enlarged(self.least))
        side_by_side = beside(scenes, _TWINS_APART)
        return (
            side_by_side
            if side_by_side.width <= width
            else stack(flow(scenes, width, _TWINS_APART))
        )

    def _next_words(self, box: Box) -> str:
        machine, lookup = self.machine, lookup_of(self.machine)
        if not (self.find and lookup.points_on):
            return turn_words(machine, box)
        if not lookup.goes_by_colour(box):
            places = _places(lookup.after(box))
        else:
            each = ((machine.colour_of(s).letter, _places(lookup.after(box, s))) for s in box.slots)
            places = "; ".join(f"{letter}\xa0→\xa0{words}" for letter, words in each if words)
        return places and t("boxes.next", places=places)

    def _card(self, box: Box, size: float, width: float) -> Scene | None:
        machine = self.machine
        boards = lookup_of(machine).boards[box] if self.find else [pictured_position(machine, box)]
        if not (pictures := self._pictures(boards, size, width - 2 * _PAD)):
            return None
        radius = max(smallest_bead(machine.colours) * 1.2, min(size / 13, 3.2))
        number = box_number(box, radius * 6, machine.has_heart[box.index]).enlarged(self.least)
        head, body = number, pictures
        if self.contents is not None:
            crossed = [slot for slot in box.slots if not self.contents[slot]]
            row = crossing_row(machine, box.slots, radius, crossed, faces=machine.suits_a_die)
            row = row.enlarged(self.least)
            is_wide = row.width > pictures.width
            head = row if is_wide else beside([number, row], 1)
            body = beside([number, pictures], 1) if is_wide else pictures
        return self._with_words(head, body, self._next_words(box))

    def _with_words(self, head: Scene, body: Scene, words: str) -> Scene:
        """They stand beside the head if there is room, and else at the foot."""
        size, room = max(_NOTE, self.least), body.width - head.width - 1.5
        if words and room > size * 1.1:
            note = Column(room, size).words(words)
            if note.height <= head.height + 0.7:
                return stack([beside([head, note], 1.5), body], 0.3)
        below = [Column(max(head.width, body.width), size).words(words)] if words else []
        return stack([head, body, *below], 0.3)

    def _cards_without_box(self, size: float, width: float) -> Iterator[Scene | None]:
        for action, boards in lookup_of(self.machine).without_box.items() if self.find else ():
            pictures = self._pictures(boards, size, width - 2 * _PAD)
            words = t(f"boxes.without.{action.name.lower()}")
            column = Column(
                max(pictures.width, 24 + self.least) if pictures else 0, max(_NOTE, self.least)
            )
            yield pictures and stack([column.words(words, bold=True), pictures], 0.7)

    def _rows(self, size: float, width: float) -> list[Scene]:
        """None at all, if a board could not be read."""
        cards = [self._card(box, size, width) for box in self.machine.boxes]
        others = [*self._cards_without_box(size, width)]
        opens = Action.OPENING in lookup_of(self.machine).without_box and self.find
        cards = [*others[:opens], *cards, *others[opens:]]
        if not all(cards):
            return []
        framed = [panel(card, tinted=False, pad=_PAD) for card in cards if card]
        return flow(framed, width, 1.5)

    def pages(self, paper: Size, title: str, intro: Scene) -> list[Designed]:
        """The largest boards that take the fewest pages."""
        best: list[Designed] = []
        for size in (*(_LARGE_SIZES if self.least else _SIZES), *_CROWDED):
            if len(best) == 1 or (best and size in _CROWDED):
                break
            if rows := self._rows(size, page_room(paper)[0]):
                pages = titled_pages(paper, title, [intro, *rows], 1.2)
                best = min(best or pages, pages, key=len)
        if not best:
            raise MatchboxError("The boards are too crowded for a sheet.", "Make the game smaller.")
        return best


def _how_to_find(machine: Machine) -> Iterator[str]:
    lookup = lookup_of(machine)
    if lookup.points_on:
        yield t("boxes.look", numbers=[box.number for box in lookup.first.boxes])
        if any(map(lookup.goes_by_colour, machine.boxes)):
            yield t("boxes.look-colour", letter=machine.colours_in_use[0].letter)
        if Action.HOPELESS in lookup.without_box:
            yield t("boxes.look-resign")
        if Action.LUCK in machine.action[machine.reached]:
            yield t("boxes.look-luck")
    if lookup.turns_page:
        yield t("boxes.turn-page")
    if not machine.graph.rules.travels:
        yield t("boxes.match")
    if lookup.has_twins:
        yield t("boxes.twins")


def _intro(machine: Machine, options: PrintOptions, texts: list[str], find: bool) -> Scene:
    column = options.column(page_room(options.paper)[0], 9.5)
    if not (find and turns_page(machine)):
        return column.words(" ".join(texts))
    picture = turning_diagram(machine, machine.first_choice.position, 15 + column.least / 2)
    if column.least:
        return stack([column.items(texts), picture], centred=True)
    return beside([column.less(picture.width + 3).items(texts), picture], centred=True)


def sheet_pages(machine: Machine, options: PrintOptions) -> list[Designed]:
    find, start = not needs_finder(machine), options.lesson.start
    texts = [*_how_to_find(machine)] if find else [t("boxes.use-finder")]
    texts.append(t(variant("boxes.cross", start and "again")))
    cards = BoxCards(machine, find, start or machine.start.tolist(), options.least_letters)
    return cards.pages(options.room, t("boxes.title"), _intro(machine, options, texts, find))


def number_pages(machine: Machine, options: PrintOptions) -> list[Designed]:
    """The sheet of the second lesson, whose squares are for numbers."""
    texts = [*_how_to_find(machine), t("second.squares")]
    cards = BoxCards(machine, True, [1] * len(machine.start), options.least_letters)
    return cards.pages(options.room, t("second.table"), _intro(machine, options, texts, True))


def picture_finder_pages(machine: Machine, options: PrintOptions) -> list[Designed]:
    texts = [*_how_to_find(machine), t("boxes.open")]
    cards = BoxCards(machine, True, None, options.least_letters)
    return cards.pages(options.room, t("finder.title"), _intro(machine, options, texts, True))
