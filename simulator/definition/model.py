"""A definition with its spelling gone: equal kits have equal rules and recipes."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from simulator.errors import MatchboxError
from simulator.reading.document import Document
from simulator.supplies import Bead, Colour, Container

Side = int  # 0 moves first and plays X; 1 moves second and plays O

SIDES = ("first", "second")
PIECES, BLOCKED = ".XOKQ", "#"  # a cell is a place in PIECES. K is X's king, and Q is O's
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


class Pattern(NamedTuple):
    """A move drawn before and after, on points in a line. X is the mover's piece."""

    before: str
    after: str
    directions: tuple[Direction, ...] = ()  # a single point needs none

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
LIMITS = ("pieces each", "must capture", "kings")  # keys under `moves` that are no move themselves


class Way(NamedTuple):
    """A key under `moves`, with its word, directions or amounts. Each change is a way."""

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
        return bool(self.pattern and self.pattern.journey)


class Ending(StrEnum):
    LINE = "line"
    FAR_ROW = "far-row"
    NO_MOVE = "no-move"


class End(NamedTuple):
    """A way for the game to end, and its result for the player to whom it happens."""

    ending: Ending
    result: Result
    length: int = 0  # of a line

    @property
    def key(self) -> str:
        keys = {Ending.FAR_ROW: "reach far row", Ending.NO_MOVE: "cannot move"}
        return keys.get(self.ending, f"{self.length} in a row")


@dataclass(frozen=True)
class Rules:
    """The game itself. It has `heaps`, or a `board`: rows of PIECES and BLOCKED, top first."""

    ways: tuple[Way, ...]
    ends: tuple[End, ...]  # in the order in which they are checked; having no move comes last
    board: tuple[str, ...] = ()
    heaps: tuple[int, ...] = ()
    shared_pieces: bool = False
    links: tuple[tuple[int, int], ...] = ()  # on a board of lines, the points that each joins
    repeat: bool = False  # a game that comes round again is a draw
    mirror_openings: bool = True  # else a side's first move is never the twin of an earlier one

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
        return any(len(way.sides) == 1 for way in self.ways)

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
        return len(self.board)

    @property
    def columns(self) -> int:
        return len(self.board[0]) if self.board else len(self.heaps)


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

    @property
    def one_bead_each(self) -> bool:
        given = [move.beads for move in self.own_boxes.moves] if self.own_boxes else [None]
        return all(self.beads == (1,) if beads is None else beads == 1 for beads in given)

    def for_side(self, side: Side) -> "Recipe":
        """These bead rules, for a machine that has the usual boxes of that side."""
        return replace(self, plays=side, opening="", either=False, own_boxes=None)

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
