"""What is known of the games that a real kit played."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from simulator.definition.model import Result
from simulator.game.graph import Edge
from simulator.machine.boxes import Slot
from simulator.machine.kit import Change
from simulator.machine.machine import Machine


class Draw(NamedTuple):
    slot: Slot
    held: tuple[int, ...]  # what its box held, by the record


class Game(NamedTuple):
    result: Result
    human_moves: tuple[Edge, ...] | None = None  # None if the log does not tell them
    draws: tuple[Draw, ...] = ()  # only those from boxes whose contents were known
    recounts: tuple[Change, ...] = ()  # how the record was corrected before this game
    changes: tuple[Change, ...] = ()  # refills, and what the kit learned
    known: bool = True  # whether every box's contents are known after it
    fresh: bool = False  # whether the kit was reset before it
    starter: int = 0  # as for a Round
    guessed: bool = False  # its row has a gap, or makes no game
    followed: bool = True  # whether its row tells how it changed the beads
    logged_as_lost: bool = False  # by its moves or by its winner

    @property
    def is_disputed(self) -> bool:
        """Whether its beads contradict its winner, so that either may be wrong."""
        return self.guessed and self.followed


@dataclass(frozen=True)
class Record:
    """A new kit's games, in order."""

    machine: Machine
    games: Sequence[Game]
    recounts: tuple[Change, ...] = ()  # after the last game
    known: bool = True  # whether every box's contents are known now
    faulty_rows: int = 0  # which suggest others that are wrong and do not show it
    in_doubt: frozenset[Slot] = frozenset()  # beads that it holds now, but that may have gone
    tallied: tuple[int, ...] = ()  # of a tally, the games after which its totals are exact
    groups: tuple["Record", ...] = ()  # of a class that shares; each of its `games` is a round

    @property
    def has_draws(self) -> bool:
        return any(game.draws for game in self.games)

    @property
    def starters(self) -> tuple[int, ...]:
        return tuple(
            game.starter for game in self.games[: None if self.machine.recipe.either else 1]
        )

    def each_game(self) -> Sequence[Game]:
        """For a class, its groups' games, as far as they are known, and not its rounds."""
        rounds = zip_longest(*(group.games for group in self.groups))
        return [game for games in rounds for game in games if game] if self.groups else self.games

    def walk(self) -> Iterator[tuple[Game, list[int]]]:
        """Each game with the beads before it. The one list is changed in place as it goes."""
        contents: list[int] = self.machine.start.tolist()
        for game in self.games:
            apply(game.recounts, contents)
            yield game, contents
            apply(game.changes, contents)

    def contents(self) -> list[int]:
        """What each slot holds now."""
        contents: list[int] = self.machine.start.tolist()
        for game in self.games:
            apply(game.recounts + game.changes, contents)
        apply(self.recounts, contents)
        return contents


def score_of(results: Iterable[Result]) -> list[int]:
    """The machine's wins, draws and losses."""
    counts = Counter(results)
    return [counts[result] for result in Result]


def apply(changes: Sequence[Change], contents: list[int]) -> None:
    for slot, beads in changes:
        contents[slot] += beads


def last_beatable(
    contents: list[int],
    games: Sequence[Game],
    recounts: Sequence[Change],
    unbeatable: Callable[[], bool],
) -> int:
    """For a kit that is unbeatable now, the game after which it has been so without a break.

    It takes the games back in `contents`, and asks `unbeatable` about them as it goes.
    """
    for number in range(len(games), 0, -1):
        game = games[number - 1]
        for changes in (recounts, game.changes):
            reshaped = False  # only a colour's leaving or coming back can change the answer
            for slot, beads in reversed(changes):
                contents[slot] -= beads
                reshaped |= contents[slot] in (0, -beads)
            if not game.known or (reshaped and not unbeatable()):
                return number
        recounts = game.recounts
    return 0
