"""A definition with its spelling gone: equal kits have equal rules and recipes."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from simulator.reading.document import Document
from simulator.supplies import Bead, Colour, Container

Side = int  # 0 moves first and plays X; 1 moves second and plays O
Direction = tuple[int, int]  # squares forward, squares to the right

SIDES = ("first", "second")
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


@dataclass(frozen=True)
class Rules:
    """The game itself. It has a `board` (rows of X, O and '.', top first) or `heaps`."""

    cannot_move: Result
    board: tuple[str, ...] = ()
    heaps: tuple[int, ...] = ()
    shared_pieces: bool = False
    place: str = ""
    step: tuple[Direction, ...] = ()
    capture: tuple[Direction, ...] = ()
    take: tuple[int, ...] = ()
    bite: bool = False
    lines: tuple[tuple[int, Result], ...] = ()  # longest first
    far_row: Result | None = None

    @property
    def rows(self) -> int:
        return len(self.board)

    @property
    def columns(self) -> int:
        return len(self.board[0]) if self.board else len(self.heaps)


@dataclass(frozen=True)
class Reward:
    """What happens to the beads drawn in a game: `beads` more of them, or `keep`."""

    target: Literal["every move", "last move", "last choice"]
    beads: int = 0
    keep: bool = False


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

    def reward(self, result: Result) -> Reward | None:
        return (self.after_win, self.after_draw, self.after_loss)[result]

    @property
    def trusts_opponent(self) -> bool:
        """Whether it keeps a move just because the opponent did not punish it."""
        return any(r and r.keep and r.target == "last choice" for r in map(self.reward, Result))


@dataclass(frozen=True)
class Supplies:
    """What the user owns. With no `colours` and no `numbers`, the kit picks its own."""

    container: Container
    bead: Bead
    colours: tuple[Colour, ...] = ()
    numbers: bool = False
    colour_by_square: bool = False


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
