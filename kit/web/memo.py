"""What a table must remember across a restart besides its log, which holds all the games."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from kit.files import write_file
from kit.outputs import check_place
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.machine.boxes import Slot
from simulator.machine.kit import Change

Tap = tuple[Literal["move", "bead"], str]  # a move's name or "resign"; a bead's name or "empty"


class Review(BaseModel):
    """A saved game whose checklist is still on the screen."""

    game: int
    result: Result
    moves: list[str]
    drawn: list[Slot]
    changes: list[Change]
    taps: list[Tap]
    became_unbeatable: bool
    starter: int = 0
    slip: Slot | None = None  # as in a Round
    counted: list[int] = []  # the numbers of boxes that a recount has since settled
    token: str = ""  # tells its ticks from those of an earlier checklist


class Memo(BaseModel):
    version: Literal[1] = 1
    name: str
    player: str = ""
    closed: bool = False
    game: int = 0  # that `taps` belong to
    taps: list[Tap] = []
    review: Review | None = None
    starter: int | None = None
    mending: dict[Slot, int] = {}
    games: int = 0  # that its log held, so that a log that has gone is noticed
    lesson: int = 0  # tables of one kind and one lesson share their learning, if the kit does

    def write(self, path: Path) -> None:
        check_place(path, _check_is_memo)
        write_file(path, self.model_dump_json().encode("utf-8"))


def _check_is_memo(path: Path) -> None:
    if read_memo(path) is None:
        raise MatchboxError("It is damaged, so this table's names are not kept. Its games are.")


def read_memo(path: Path) -> Memo | None:
    """A log is usable without its memo, so a missing or damaged one is no error."""
    try:
        return Memo.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None
