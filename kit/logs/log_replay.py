"""Replays a log's rows, saying what is wrong with a row and carrying on."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kit.logs.notation import Notation, Unreadable, kit_code_in, quote
from kit.logs.rows import Problem, Row
from kit.logs.vocabulary import printed
from kit.text.catalogue import t, variant
from kit.text.names import colour_name
from simulator.definition.model import Result
from simulator.history.gaps import Filling
from simulator.history.replay import Mismatch, Moves, Replay, Told
from simulator.machine.machine import Machine, Slot
from simulator.machine.round import Round


class AboutFile(NamedTuple):
    """What is to be said of a file, apart from its games."""

    problems: list[Problem]
    notes: list[str]
    remarks: list[str]


class LogReplay(Replay):
    def __init__(
        self, machine: Machine, rows: Sequence[Row] = (), filling: Filling | None = None
    ) -> None:
        """The `rows` only settle how to read winners and empty cells. `apply` plays each."""
        super().__init__(machine, filling)
        self.rows = rows  # as the file had them when it was read
        self.notation = Notation(machine, {row.winner for row in rows})
        self.last_row: Row | None = None  # of a game
        self.times: list[str] = []  # of the games, as written
        self.next_number = 1
        self.problems: list[Problem] = []
        self.notes = self.notation.notes  # choices that change what the log says
        self.remarks: list[str] = []  # on what the file holds besides games
        self.sources: set[str] = set()
        self.other_kits: Counter[str] = Counter()
        self._lists_beads = any(row.beads and not row.moves for row in rows if row.is_game)

    @property
    def source(self) -> str:
        """Empty for a real kit, else `simulated` or `virtual`."""
        return " and ".join(sorted(self.sources - {""}))

    def repair_notes(self) -> list[str]:
        if not self.unmarked_repairs:
            return []
        games = {game for game, _ in self.unmarked_repairs}
        boxes = {box.number for _, box in self.unmarked_repairs}
        return [t("note.repairs", boxes=boxes, count=len(boxes), games=games, times=len(games))]

    def take_words(self, other: AboutFile) -> None:
        self.problems = sorted(self.problems + other.problems, key=lambda problem: problem.row)
        self.notes += (note for note in other.notes if note not in self.notes)
        self.remarks += (remark for remark in other.remarks if remark not in self.remarks)

    def apply(self, row: Row) -> None:
        code = self.machine.code
        try:
            if row.kit not in ("", code) and (other := kit_code_in(row.kit)) not in ("", code):
                self.other_kits[other] += 1
                raise Unreadable(t("problem.other-kit", other=other, code=code))
            causes = self._game(row) if row.is_game else self._event(row)
            source = row.source.lower()
            self.sources.add(source if source in ("simulated", "virtual") else "")
        except Unreadable as error:
            causes = [f"{error} " + t("problem.left-out")]
        self.problems += (Problem(row.line, cause) for cause in causes)

    def _event(self, row: Row) -> list[str]:
        event = row.event.lower()
        if event not in ("set", "reset"):
            raise Unreadable(t("problem.event", event=quote(row.event)))
        if row.winner or row.moves:
            raise Unreadable(t("problem.event-and-game", event=event))
        if event == "reset":
            self.reset()
        else:
            self.recount(self.notation.contents(row.beads), in_game=bool(row.game))
        return []

    def _played(
        self, text: str, starters: Sequence[int], stated: Result | None, drawn: list[Slot] | None
    ) -> tuple[Moves, int]:
        """The whole game and who began it, which its winner or its beads may have to settle."""
        read = {starter: self.notation.moves(text, starter) for starter in starters}
        whole = {s: moves for s in read if (moves := self.finished(read[s], s)) is not None}
        if not whole:
            raise Unreadable(t("problem.stops"))
        games = [Round(self.kit, starter) for starter in whole] * (len(whole) > 1)
        for game in games:
            for edge in whole[game.starter]:
                game.play(edge)
        games = [game for game in games if game.result == stated] or games
        slots = self.machine.edge_slot
        games = [
            game
            for game in games
            if drawn == [slots[e] for e in whole[game.starter] if e is not None and slots[e] >= 0]
        ] or games
        if len({game.result for game in games}) > 1:
            raise Unreadable(t("problem.who-began"))
        starter = games[0].starter if games else next(iter(whole))
        return whole[starter], starter

    def _result_shown_by(self, drawn: list[Slot], fault: str) -> Result:
        possible = [result for result in Result if drawn and self.retracer.routes(drawn, result)]
        if len(possible) != 1:
            self.left_out(drawn)
            raise Unreadable(fault)
        return possible[0]

    def _game(self, row: Row) -> list[str]:
        self.next_number = (row.number or self.next_number) + 1
        faults: list[str] = []

        def read(text: str, reader: Callable[[str], Any]) -> Any:
            try:
                return reader(text) if text else None
            except Unreadable as error:
                faults.append(str(error))

        result = read(row.winner, lambda text: self.notation.result(text, row.player))
        starter = read(row.began, lambda text: self.notation.starter(text, row.player))
        starters = self.starters if starter is None else [starter]
        drawn = read(row.beads, self.notation.beads)
        played = read(row.moves, lambda text: self._played(text, starters, result, drawn))
        moves, starter = played or (None, starter)
        used = "moves" if moves else "beads" if drawn else "winner"
        if not (has_winner := moves is not None or result is not None):
            faults = faults or [t("problem.beads-alone")]
            result = self._result_shown_by(drawn or [], " ".join(faults))
            used, self.slips = f"shown-{result.word}", self.slips + bool(row.winner)
        listed = self._lists_beads and not (row.time and row.kit)  # a quick game has both
        guess = self._filled.get(len(self.games))
        self.last_row = row
        self.times.append(row.time)
        starred = self.notation.starred(row.beads if drawn else "")
        found = self.add(
            Told(result, moves, drawn, starter, bool(faults), listed, has_winner, starred)
        )
        causes = [" ".join([*faults, t(f"problem.used.{used}")])] if faults else []
        if guess and (drawn or faults):
            possible = drawn and result is not None and self.retracer.routes(drawn, result)
            why = faults or [
                t("problem.unlikely" if possible else "problem.no-game", typed=quote(row.beads))
            ]
            beads = " ".join(map(self.machine.bead_name, guess.drawn)) or t("bead.none")
            causes = [" ".join([*why, t(f"problem.taken-as.{guess.result.word}", beads=beads)])]
        elif listed and not (moves or drawn or faults) and self.games[-1].human_moves is None:
            changed = [self.machine.bead_name(change.slot) for change in self.games[-1].changes]
            how = ("filled" if changed else "unchanged") if guess else self.known and "harmless"
            causes.append(t(variant("problem.no-beads", how), beads=changed))
        return causes + [self._words(mismatch, row, result, moves or []) for mismatch in found]

    def _words(self, mismatch: Mismatch, row: Row, stated: Result | None, moves: Moves) -> str:
        machine, (fault, slots, move, result) = self.machine, mismatch
        facts = {"beads": " ".join(map(machine.bead_name, slots)) or t("bead.none"), "count": move}
        facts["typed"] = quote(row.beads)
        facts["stated"] = "" if stated is None else printed(f"read.outcome.{stated.word}")
        if slots:
            facts["box"] = machine.box_holding(slots[0]).number
            facts["colour"] = colour_name(machine.colour_of(slots[0]))
        if move and (edge := moves[move - 1]) is not None:
            facts["move"] = machine.graph.move_of(edge).name
        return t(f"fault.{fault}" + ("" if result is None else f".{result.word}"), **facts)
