"""A definition with its spelling gone: equal kits have equal rules and recipes."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from simulator.arrays import Cells, Ints
from simulator.errors import MatchboxError
from simulator.reading.document import Document
from simulator.supplies import DICE, Bead, Colour, Container, listed_beads

Side = int  # 0 moves first and plays X; 1 moves second and plays O

SIDES = ("first", "second")
PIECES, BLOCKED = ".XOKQ", "#"  # a cell is a place in PIECES. K is X's king, and Q is O's
SIGNS = "#+-|"  # only a table's pictures have these as cells, or numbers
MOST_IN_HEAP = 250
SYMBOLS = (*PIECES, *SIGNS, *map(str, range(MOST_IN_HEAP + 1)))  # by cell
FIRST_SIGN, FIRST_NUMBER = len(PIECES), len(PIECES + SIGNS)
THENS = ("X", "O", "X wins", "O wins", "draw")  # what follows a move in a table
NO_BOX_REASONS = ("winning moves", "forced moves", "hopeless positions", "blocking moves")


class Result(IntEnum):
    """How a game ends for one side."""

    WIN = 0
    DRAW = 1
    LOSS = 2

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def opposite(self) -> "Result":
        return Result(2 - self)


class Direction(NamedTuple):
    """As the mover sees it."""

    forward: int
    right: int

    def as_drawn(self, side: Side) -> "Direction":
        """The sides sit opposite each other, and the first sees the board as it is drawn."""
        return Direction(-self.forward, -self.right) if side else self


class Compass(NamedTuple):
    """A direction that is the same for both sides."""

    up: int
    right: int
    name: str

    def as_drawn(self, side: Side) -> Direction:
        return Direction(self.up, self.right)


Heading = Direction | Compass


class NamedPlace(NamedTuple):
    """Squares are counted in reading order. Only `fill` tells its sets apart."""

    name: str
    sets: tuple[tuple[int, ...], ...]
    built_in: bool = False

    @property
    def squares(self) -> list[int]:
        return sorted({square for each in self.sets for square in each})


class Pattern(NamedTuple):
    """A move drawn before and after, on points in a line. X is the mover's piece."""

    before: str
    after: str
    directions: tuple[Heading, ...] = ()  # a single point needs none

    @property
    def changed(self) -> list[int]:
        return [at for at, was in enumerate(self.before) if was != self.after[at]]

    @property
    def journey(self) -> tuple[int, int] | None:
        """Where its piece starts and ends, if one travels and any others only leave."""
        for origin, *between, target in (
            (self.changed, self.changed[::-1]) if len(self.changed) > 1 else ()
        ):
            leaves = self.before[origin] + self.after[origin] == "X."
            if (
                leaves
                and self.after[target] == "X"
                and all(self.after[at] == "." for at in between)
            ):
                return origin, target
        return None

    @property
    def removes(self) -> bool:
        return any(self.after.count(piece) < self.before.count(piece) for piece in "XO")


# The short ways to write a piece's travel.
JOURNEYS = {"step": ("X.", ".X"), "capture": ("XO", ".X"), "jump": ("XO.", "..X")}
CAPTURES = ("capture", "jump")
LIMITS = ("pieces each", "must capture", "kings", "to")  # under `moves`, but no move themselves


class Way(NamedTuple):
    """A key under `moves`, with its word, directions, amounts or place. Each change is a way."""

    key: str
    setting: Any
    sides: tuple[Side, ...] = (0, 1)

    @property
    def pattern(self) -> Pattern | None:
        """Its moves as a change, if they are one."""
        if self.key in JOURNEYS:
            return Pattern(*JOURNEYS[self.key], self.setting)
        return {"change": self.setting, "place": Pattern(".", "X")}.get(self.key)

    @property
    def travels(self) -> bool:
        return self.key == "leave" or bool(self.pattern and self.pattern.journey)

    @property
    def removes(self) -> bool:
        return self.key == "leave" or bool(self.pattern and self.pattern.removes)

    @property
    def directions(self) -> tuple[Heading, ...]:
        if self.key in ("kings", "leave"):
            return tuple(self.setting)
        return self.pattern.directions if self.pattern else ()

    @property
    def typed_key(self) -> str:
        return f"to {self.setting.name}" if self.key == "to" else self.key


class Ending(StrEnum):
    LINE = "line"
    FILL = "fill"
    CONNECT = "connect"
    REACH = "reach"
    FAR_ROW = "far-row"
    NO_PIECES = "no-pieces"
    NO_MOVE = "no-move"
    LISTED = "listed"  # a table says so


class End(NamedTuple):
    """A way for the game to end, and its result for the player to whom it happens."""

    ending: Ending
    result: Result
    length: int = 0  # of a line
    places: tuple[NamedPlace, ...] = ()
    sides: tuple[Side, ...] = (0, 1)  # to which it can happen

    @property
    def key(self) -> str:
        keys = {
            Ending.LINE: f"{self.length} in a row",
            Ending.FAR_ROW: "reach far row",
            Ending.NO_PIECES: "no pieces left",
            Ending.NO_MOVE: "cannot move",
        }
        places = " and ".join(place.name for place in self.places)
        return keys.get(self.ending, f"{self.ending} {places}")

    @property
    def is_last_resort(self) -> bool:
        """Whether it ends the games that nothing on the board ends."""
        return self.ending in (Ending.NO_MOVE, Ending.LISTED)


@dataclass(frozen=True)
class MoveTable:
    """A game as all its moves, in an order that does not depend on the order of a file's rows."""

    digest: str  # of all that follows
    columns: int = field(compare=False)
    pictures: Cells = field(compare=False)  # picture -> its cells
    names: tuple[str, ...] = field(compare=False)
    start: int = field(compare=False)  # a picture
    rows: Ints = field(compare=False)  # a picture, a side, a name, a picture and a place in THENS

    @cached_property
    def cells_used(self) -> list[int]:
        return list(np.unique(self.pictures).tolist())

    @property
    def has_numbers(self) -> bool:
        return self.cells_used[-1] >= FIRST_NUMBER


@dataclass(frozen=True)
class Rules:
    """The game itself. It has `heaps`, or a `board`: rows of PIECES and BLOCKED, top first.

    A ring's rows are its rim and any hub. With a `table`, the board gives only the pictures' shape.
    """

    ways: tuple[Way, ...]
    ends: tuple[End, ...]  # in the order in which they are checked; having no move comes last
    board: tuple[str, ...] = ()
    heaps: tuple[int, ...] = ()
    shared_pieces: bool = False
    links: tuple[tuple[int, int], ...] = ()  # on a board of lines, the points that each joins
    repeat: bool = False  # a game that comes round again is a draw
    mirror_openings: bool = True  # else a side's first move is never the twin of an earlier one
    ring: int = 0  # the points on its rim
    table: MoveTable | None = None
    count_to: int = 0  # such a game is given a table too

    @property
    def start_key(self) -> str:
        """The key that gives its first position."""
        keys = {"count to": self.count_to, "table": self.table, "heaps": self.heaps, "board": True}
        return next(key for key, given in keys.items() if given)

    def setting(self, key: str, *sides: Side) -> Any:
        """For one of these sides; by default for either."""
        ways = (way for way in self.ways if {*way.sides} & {*(sides or way.sides)})
        return next((way.setting for way in ways if way.key == key), ())

    @property
    def amounts(self) -> list[int]:
        """All that may be taken from a heap."""
        return sorted({count for way in self.ways if self.heaps for count in way.setting})

    @property
    def sides_differ(self) -> bool:
        return any(len(way.sides) == 1 for way in self.ways) or any(
            len(e.sides) == 1 for e in self.ends
        )

    @property
    def has_blocks(self) -> bool:
        return BLOCKED in "".join(self.board)

    @cached_property
    def travels(self) -> bool:
        return any(way.travels for way in self.ways)

    @property
    def has_own_pieces(self) -> bool:
        return bool(self.board) and not self.shared_pieces

    @property
    def rows(self) -> int:
        """A ring is drawn in a square of this many."""
        return max(3, 1 + ceil(self.ring / 3)) if self.ring else len(self.board)

    @property
    def columns(self) -> int:
        return self.rows if self.ring else len(self.board[0] if self.board else self.heaps)

    def text_of(self, cells: list[int]) -> str:
        """`OOO/.../XXX` from the top row down, or `3 4 5` for heaps."""
        if self.heaps:
            return " ".join(map(str, cells))
        symbols, gap = (SYMBOLS[cell] for cell in cells), self.table and self.table.has_numbers
        rows = (zip(row, symbols, strict=False) for row in self.board)
        return "/".join(
            (" " if gap else "").join(at if at == BLOCKED else symbol for at, symbol in row)
            for row in rows
        )


@dataclass(frozen=True)
class Reward:
    """What happens to the beads drawn in a game: `beads` more of them, or `keep`."""

    target: Literal["every move", "last move", "last choice", "block"]
    beads: int = 0
    keep: bool = False


class OwnMove(NamedTuple):
    row: int  # in the file
    typed: str
    colour: Colour
    beads: int | None  # None leaves it to the recipe


class OwnBox(NamedTuple):
    number: int
    cells: tuple[int, ...]
    moves: tuple[OwnMove, ...]


@dataclass(frozen=True)
class BoxList:
    """The boxes of a kit that someone already owns, in the order of their numbers."""

    boxes: tuple[OwnBox, ...]
    file: Path = field(compare=False)
    warnings: tuple[MatchboxError, ...] = field(default=(), compare=False)
    # How version 1 of the format may have read the same file, which gave the kit another code.
    earlier_readings: tuple["BoxList", ...] = field(default=(), compare=False)

    @property
    def moves(self) -> list[OwnMove]:
        return [move for box in self.boxes for move in box.moves]


@dataclass(frozen=True)
class Recipe:
    """The `machine` section. `plays` is None until the solver has chosen the side."""

    plays: Side | None = None
    beads: tuple[int, ...] = (1,)
    after_win: Reward | None = None
    after_draw: Reward | None = None
    after_loss: Reward | None = Reward("last move", -1)
    empty_box: str = "resign"
    no_box_for: tuple[str, ...] = ()  # in the order of NO_BOX_REASONS
    opening: str = ""
    symmetry: bool = True
    merge_twins: bool = True
    most_beads: int | None = None
    shared: bool = False  # a bead that one group's copy loses leaves every copy
    most_of_colour: int | None = None
    either: bool = False  # the sides take turns to begin. The machine then counts as side 0
    number_by_heap: bool = False
    own_boxes: BoxList | None = None
    guided: bool = False  # on a board that its own boxes leave out, it plays by luck
    refill: int = 0  # the beads of each colour that an empty box gets, if not its starting ones

    @property
    def own_counts(self) -> bool:
        """Whether its table of boxes gives any beads, in place of `beads`."""
        boxes = self.own_boxes.boxes if self.own_boxes else ()
        return any(move.beads is not None for box in boxes for move in box.moves)

    @property
    def one_bead_each(self) -> bool:
        given = [move.beads for move in self.own_boxes.moves] if self.own_boxes else [None]
        return all(self.beads == (1,) if beads is None else beads == 1 for beads in given)

    def for_side(self, side: Side) -> "Recipe":
        """These bead rules, for a machine that has the usual boxes of that side."""
        return replace(self, plays=side, opening="", either=False, own_boxes=None, guided=False)

    def reward(self, result: Result) -> Reward | None:
        return (self.after_win, self.after_draw, self.after_loss)[result]

    def with_beads_of(self, other: "Recipe") -> "Recipe":
        """These boxes, with the other's bead rules."""
        boxes = (
            "plays",
            "opening",
            "no_box_for",
            "symmetry",
            "merge_twins",
            "either",
            "number_by_heap",
            "own_boxes",
            "guided",
        )
        return replace(other, **{key: getattr(self, key) for key in boxes})


@dataclass(frozen=True)
class Supplies:
    """What the user owns. With no `colours` and no `numbers`, the kit picks its own."""

    container: Container
    bead: Bead
    colours: tuple[Colour, ...] = ()
    numbers: bool = False
    colour_by_square: bool = False
    bright: bool = False  # the listed colours, without black and white

    @property
    def has_dice(self) -> bool:
        return self.bead.name == DICE

    def without_dice(self) -> "Supplies":
        """With counters in their place, of which a box may need any number."""
        return replace(self, bead=listed_beads()["counters"]) if self.has_dice else self


@dataclass(frozen=True)
class Piece:
    """What a side is called, and how its pieces look."""

    name: str
    look: str


@dataclass(frozen=True)
class Definition:
    name: str
    about: str
    rules: Rules
    recipe: Recipe
    supplies: Supplies
    pieces: tuple[Piece, Piece]
    source: Document = field(compare=False, repr=False)
    language: str = ""  # of what is printed and shown: a code, a name or a file
    told_rules: tuple[str, ...] = ()  # of a table's game, in its author's words
    table_file: Path | None = field(default=None, compare=False)
