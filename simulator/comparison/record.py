"""What is known of one game that a real kit played."""

from dataclasses import dataclass
from typing import NamedTuple

from simulator.definition.model import Result
from simulator.game.graph import Edge
from simulator.machine.beads import Change
from simulator.machine.machine import Slot


class Draw(NamedTuple):
    slot: Slot
    held: tuple[int, ...]  # what its box held, by the record


@dataclass(frozen=True, slots=True)
class Game:
    result: Result
    human_moves: tuple[Edge, ...] | None = None  # None if the log does not tell them
    draws: tuple[Draw, ...] = ()  # only those from boxes whose contents were known
    recounts: tuple[Change, ...] = ()  # how the record was corrected before this game
    changes: tuple[Change, ...] = ()  # refills, and what the kit learned
    known: bool = True  # whether every box's contents are known after it
    fresh: bool = False  # whether the kit was reset before it
