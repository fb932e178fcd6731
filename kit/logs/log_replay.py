"""Replays a log's rows, saying what is wrong with a row and carrying on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kit.logs.notation import Notation, Unreadable, UnreadableMoves, kit_code_in, quote
from kit.logs.rows import Problem, Row
from kit.logs.vocabulary import printed
from kit.text.catalogue import t
from kit.text.names import colour_name
from simulator.definition.model import Result
from simulator.history.gaps import Bead, worked_out
from simulator.history.logged import LoggedGame, Mismatch, Moves
from simulator.history.record import Record
from simulator.history.replay import Replay
from simulator.machine.boxes import Slot
from simulator.machine.machine import Machine
from simulator.machine.round import Round


class LogReplay(Replay):
    def __init__(self, machine: Machine, rows: Sequence[Row] = ()) -> None:
        """The `rows` only settle how to read winners and empty cells. `apply` plays each."""
        super().__init__(machine)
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
        self.guessed_rows = 0  # of games that it had to work out, or leave open
        self.recounted: set[int] = set()  # the games after which a row corrects the boxes
        self.reading = ""  # says how several files or tabs were taken, if this is among them
        self._tallied: list[int] = []  # the games that end a tally's rows
        # Games that are saved later must not change how the typed ones are read.
        typed = max((n for n, row in enumerate(rows, 1) if not (row.time and row.kit)), default=0)
        games = [row for row in rows[:typed] if row.is_game]
        self._is_detailed = 3 * sum(bool(row.beads or row.moves) for row in games) > len(games)

    @property
    def source(self) -> str:
        """Empty for a real kit, else `simulated` or `virtual`."""
        return " and ".join(sorted(self.sources - {""}))

    @property
    def record(self) -> Record:
        return replace(super().record, tallied=tuple(self._tallied))

    def closing_notes(self) -> list[str]:
        """On what was read between the rows."""
        notes = []
        if self.unmarked_repairs:
            games = {game for game, _ in self.unmarked_repairs}
            boxes = {box.number for _, box in self.unmarked_repairs}
            facts = {"count": len(boxes), "times": len(games)}
            notes.append(t("note.repairs", boxes=boxes, games=games, **facts))
        if self.worked_out:
            beads = [self.machine.bead_name(slot) for _, slot in self.worked_out]
            notes.append(t("note.worked-out", beads=beads, count=len(beads)))
        if doubted := {self.machine.box_holding(slot).number for slot in self.doubts.slots}:
            notes.append(t("note.inexact", numbers=doubted, count=len(doubted)))
        return notes

    def take_words(self, notes: Iterable[str], remarks: Iterable[str], part: str = "") -> None:
        for said, more in ((self.notes, notes), (self.remarks, remarks)):
            named = (t("note.in-part", part=part, note=text) if part else text for text in more)
            said += (text for text in named if text not in said)

    def apply(self, row: Row) -> None:
        code = self.machine.code
        try:
            if (
                row.kit not in ("", code)
                and (other := kit_code_in(row.kit))
                and not self.machine.has_had(other)
            ):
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
            self.recounted.add(len(self.games))
        return []

    def _played(
        self,
        text: str,
        starters: Sequence[int],
        stated: Result | None,
        drawn: Sequence[Slot | None],
    ) -> tuple[Moves, int]:
        """The whole game and who began it, which its winner or its beads may have to settle."""
        read = {starter: self.notation.moves(text, starter) for starter in starters}
        whole = {s: moves for s in read if (moves := self.finished(read[s], s)) is not None}
        if not whole:
            raise UnreadableMoves(t("problem.stops"), read[starters[0]])
        games = [Round(self.kit, starter) for starter in whole if len(whole) > 1]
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

    def _game(self, row: Row) -> list[str]:
        self.next_number = (row.number or self.next_number) + 1
        if self.notation.is_abandoned(row.winner):
            raise Unreadable(t("problem.abandoned"))
        logged, faults = self._read(row)
        used = "moves" if logged.moves else "winner"
        if logged.drawn and not logged.moves:
            used = "beads" if None not in logged.drawn else "some-beads"
        if logged.moves is None and logged.result is None:
            faults = faults or [t("problem.beads-alone")]
            result = self._result_shown_by(logged, row, " ".join(faults))
            logged, used = logged._replace(result=result, faulty=True), f"shown-{result.word}"
        if self._tallied or row.tallied:
            self._mark_total(row)
        self.last_row = row
        self.times.append(row.time)
        mismatches, game = self.add(logged), self.games[-1]
        if game.guessed or (faults and logged.moves is None):
            self.guessed_rows += 1
        causes = [
            self._words(found, row, logged.result, logged.moves or []) for found in mismatches
        ]
        if faults:
            names = ("?" if slot is None else self.machine.bead_name(slot) for slot in logged.drawn)
            return [" ".join([*faults, t(f"problem.used.{used}", beads=" ".join(names))]), *causes]
        if logged.detailed and not logged.drawn and game.human_moves is None:
            return [
                t("problem.no-beads.harmless" if game.followed else "problem.no-beads"),
                *causes,
            ]
        return causes

    def _mark_total(self, row: Row) -> None:
        """The score is known after this game, unless more of the same row follow."""
        last = self.last_row
        if last and last.tallied and row.tallied and last.line == row.line and row.number != 1:
            self._tallied.pop()
        self._tallied.append(len(self.games) + 1)

    def _read(self, row: Row) -> tuple[LoggedGame, list[str]]:
        """All that can be read of it, and why the rest cannot."""
        notation, faults = self.notation, list[str]()
        result, starter, moves, beads = None, None, None, list[Bead]()
        try:
            result = notation.result(row.winner, row.player) if row.winner else None
        except Unreadable as error:
            faults.append(str(error))
        try:
            starter = notation.starter(row.began, row.player) if row.began else None
        except Unreadable as error:
            faults.append(str(error))
        try:
            beads = [[slot] for slot in notation.beads(row.beads)]
        except Unreadable as error:
            faults.append(str(error))
            beads = notation.unclear_beads(row.beads)
        drawn = worked_out(self.retracer, beads, result)
        try:
            if row.moves:
                starters = self.starters if starter is None else [starter]
                moves, starter = self._played(row.moves, starters, result, drawn)
        except Unreadable as error:
            faults.append(str(error))
            if isinstance(error, UnreadableMoves) and not beads:
                drawn = worked_out(self.retracer, self._beads_of(error.legal), result)
        if all(slot is None for slot in drawn):
            drawn = []
        detailed = self._is_detailed and not (row.time and row.kit)  # a quick game has both
        starred = notation.starred(row.beads)
        return LoggedGame(result, moves, drawn, starter, starred, detailed, bool(faults)), faults

    def _beads_of(self, moves: Moves) -> list[Bead]:
        """Those behind a game's first moves, and then any that may have followed."""
        slots = (int(self.machine.edge_slot[edge]) for edge in moves if edge is not None)
        return [*([slot] for slot in slots if slot >= 0), range(len(self.machine.start))]

    def _result_shown_by(self, logged: LoggedGame, row: Row, fault: str) -> Result:
        """Beads that could be those of a game that was given up halfway show none."""
        drawn = [slot for slot in logged.drawn if slot is not None]
        whole = drawn and len(drawn) == len(logged.drawn) and not row.moves
        possible = [each for each in Result if whole and self.route(drawn, each, self.starters)]
        if len(possible) != 1:
            self.add_without_result(drawn if whole else [])
            self.guessed_rows += bool(possible)
            raise Unreadable(fault)
        return possible[0]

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
