"""A class that shares its learning, as one machine: from its calls, or from its groups' games."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from kit.logs.calls import Called, CallList
from kit.logs.log_replay import LogReplay
from kit.logs.rows import Problem, Row
from kit.logs.times import readings
from kit.text.catalogue import t
from simulator.definition.model import Result
from simulator.history.record import Game, Record, score_of
from simulator.history.shared import MOST_ROUNDS, calls_of, hear_round
from simulator.machine.machine import Machine
from simulator.machine.sharing import CheckList

T = TypeVar("T")


def in_order_of_time(tables: Iterable[Sequence[tuple[str, T]]]) -> list[T]:
    """What happened at several tables, from each one's times and events."""
    timed = [pair for table in tables for pair in table]
    moments: Sequence[Any] = next(iter(readings([time for time, _ in timed])), range(len(timed)))
    return [timed[index][1] for index in sorted(range(len(timed)), key=moments.__getitem__)]


def _is_told(game: Game) -> bool:
    """Whether its row says what the class crossed out, but for a gap."""
    return game.followed or game.guessed


class ClassLog(LogReplay):
    """Each of its `games` is a round."""

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.groups: tuple[Record, ...] = ()
        self._check_list = CheckList(machine)

    @property
    def record(self) -> Record:
        return replace(super().record, groups=self.groups)

    @property
    def score(self) -> list[int]:
        return score_of(game.result for game in self.record.each_game())

    def take_rounds(
        self, groups: int, rounds: int, calls: Sequence[Called], lost: Container[int]
    ) -> None:
        """`lost` holds the rounds in which a human won."""
        self.groups = (Record(self.machine, ()),) * groups
        for number in range(1, rounds + 1):
            own = [call for call in calls if call.round == number]
            games = [Game(Result.LOSS)] if number in lost else []
            played, refused = hear_round(self.kit, self._check_list, (c.slot for c in own), games)
            self.games.append(played)
            for _, line, slot in (call for call in own if call.slot in refused):
                key = "problem.last-good" if self._check_list.listed[slot] else "problem.unlisted"
                self.problems.append(Problem(line, t(key, bead=self.machine.bead_name(slot))))

    def take_calls(self, listed: CallList) -> None:
        self.take_rounds(listed.groups, listed.rounds, listed.calls, listed.lost)
        self.problems = sorted(self.problems + listed.problems)
        self.take_words(listed.notes, listed.remarks)

    def take_games(self, rows_by_group: Mapping[str, Sequence[Row]]) -> None:
        """The calls follow from the games, as the teacher's check list would have settled them."""
        copies = {name: LogReplay(self.machine, rows) for name, rows in rows_by_group.items()}
        rounds: dict[int, list[tuple[str, Row]]] = {}
        for name, copy in copies.items():
            number = 0
            for row in copy.rows:
                if row.number:
                    number = row.number
                elif row.is_game:
                    number += 1
                if row.is_game and number <= MOST_ROUNDS:
                    rounds.setdefault(number, []).append((name, row))
                else:
                    copy.problems.append(
                        Problem(row.line, t("problem.class-row", most=MOST_ROUNDS))
                    )
        for number in range(1, max(rounds, default=0) + 1):
            self._play_round([(copies[name], row) for name, row in rounds.get(number, ())])
        self.groups = tuple(copy.record for copy in copies.values())
        for name, copy in copies.items():
            self._hear_of(copy, name)
            self.take_words(copy.notes, [])
            self.take_words(copy.closing_notes(), [], name)
        bare = [name for name, copy in copies.items() if not all(map(_is_told, copy.games))]
        if not self.known and len(bare) < len(copies):
            self.notes.append(t("note.groups-without-beads", groups=bare))

    def take_tables(self, tables: Sequence[LogReplay], names: Sequence[object]) -> None:
        """Tables play at their own pace, so any run of one game for each counts as a round."""
        games = in_order_of_time(tuple(zip(each.times, each.games, strict=True)) for each in tables)
        for first in range(0, min(len(games), MOST_ROUNDS * len(tables)), len(tables)):
            played = games[first : first + len(tables)]
            self.games.append(hear_round(self.kit, self._check_list, calls_of(played), played)[0])
        self.groups = tuple(table.record for table in tables)
        for name, table in zip(names, tables, strict=True):
            self._hear_of(table, str(name))
            self.take_words(table.notes, [], str(name))

    def _hear_of(self, group: LogReplay, name: str) -> None:
        self.problems += (problem._replace(part=name) for problem in group.problems)
        self.sources |= group.sources
        self.faulty_rows += group.faulty_rows
        self.guessed_rows += group.guessed_rows

    def _play_round(self, rows: Sequence[tuple[LogReplay, Row]]) -> None:
        games, finished = list[Game](), self.kit.is_unbeatable()
        for copy, row in rows:
            copy.recount(dict(enumerate(self.kit.contents)))
            copy.unsure |= self.unsure
            before = len(copy.games)
            copy.apply(row)
            games += copy.games[before:]
        # The lesson's plan stops changing the boxes once they are unbeatable. Not every class will.
        games = [Game(game.result, starter=game.starter) for game in games] if finished else games
        if not all(map(_is_told, games)):
            self.unsure = set(range(len(self.machine.boxes)))
        played, _ = hear_round(self.kit, self._check_list, calls_of(games), games)
        self.games.append(played._replace(known=self.known))
