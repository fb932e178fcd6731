"""What a table or a class must remember across a restart, besides the logs that hold the games."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from kit.files import write_file
from kit.logs.calls import MOST_GROUPS
from kit.outputs import check_place
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.history.shared import MOST_ROUNDS
from simulator.machine.boxes import Slot
from simulator.machine.kit import Change

Tap = tuple[Literal["move", "bead"], str]  # a move's name or "resign"; a bead's name or "empty"
Starter = Literal[0, 1]
RoundNumber = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class Stored(BaseModel):
    """A log is usable without its memo, so a missing or damaged one is no error."""

    version: Literal[1] = 1

    @classmethod
    def read(cls, path: Path) -> Self | None:
        try:
            return cls.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            return None

    def write(self, path: Path) -> None:
        check_place(path, self._check_is_sound)
        write_file(path, self.model_dump_json().encode("utf-8"))

    def _check_is_sound(self, path: Path) -> None:
        if self.read(path) is None:
            raise MatchboxError("It is damaged, so what it should hold is not kept. Logs are.")


class Review(BaseModel):
    """A saved game whose checklist is still on the screen."""

    game: int
    result: Result
    moves: list[str]
    drawn: list[Slot]
    changes: list[Change]
    taps: list[Tap]
    starter: Starter = 0
    slip: Slot | None = None  # as in a Round
    counted: list[int] = []  # the numbers of boxes that a recount has since settled
    token: str = ""  # tells its ticks from those of an earlier checklist


class PageMemo(BaseModel):
    """The part of a table's memo that its page keeps up."""

    name: str
    player: str = ""
    closed: bool = False
    taps: list[Tap] = []
    review: Review | None = None
    starter: Starter | None = None
    mending: dict[Slot, int] = {}


class Memo(PageMemo, Stored):
    game: int = 0  # that `taps` belong to
    games: int = 0  # that its log held, so that a log that has gone is noticed
    lesson: int = 0  # tables of one kind and one lesson share their learning, if the kit does
    tapped: float = 0  # when, so that the display follows the same table after a restart


class TappedCall(BaseModel):
    bead: str
    round: RoundNumber
    time: str = ""


class ClassMemo(Stored):
    """What a teacher has tapped."""

    name: str = ""
    groups: Annotated[int, Field(ge=1, le=MOST_GROUPS)] | None = None
    round: RoundNumber = 1
    calls: list[TappedCall] = []
    won: dict[RoundNumber, Annotated[int, Field(ge=0, le=MOST_GROUPS)]] = {}  # by the humans
