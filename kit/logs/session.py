"""Keeps a table's games in its log. The terminal and the web page both drive it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from kit.logs.guard import check_is_log
from kit.logs.journal import Journal
from kit.logs.log_replay import LogReplay
from kit.logs.notation import MOST_BEADS, Unreadable
from kit.logs.parts import other_kit
from kit.logs.replaying import replay_store
from kit.logs.rows import WINNERS, Row, game_row, now, set_row
from kit.logs.store import STALE_HOURS, Store, as_log
from kit.text.catalogue import t
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.game.graph import Edge
from simulator.history.in_progress import GameInProgress
from simulator.history.mending import Mending
from simulator.history.record import Game
from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import Change, Kit, net_changes
from simulator.machine.machine import Machine
from simulator.machine.round import Round
from simulator.reading.text import one_line

MOST_LETTERS = 60  # in a player's name


@dataclass(frozen=True)
class Saved:
    """A game that is safely on disk, and what the operator must now do to the boxes."""

    number: int
    result: Result
    changes: tuple[Change, ...]
    round: Round | None  # None for a result alone
    became_unbeatable: bool


@dataclass(frozen=True)
class Undone:
    """A game taken out of the log."""

    number: int
    result: Result
    dropped: bool  # an unfinished game went with it


def tidy_name(typed: str) -> str:
    return one_line("".join(c if c.isprintable() else " " for c in typed))[:MOST_LETTERS].strip()


class Session:
    """The entry that ends `game` saves it and starts the next.

    If saving fails, it stays finished until `save` succeeds or its `undo` reopens it.
    One thread at a time may use a session.
    """

    def __init__(self, machine: Machine, path: Path, source: str = "") -> None:
        self.machine, self.path, self.source = machine, path, source
        self.player = ""
        self.replay = LogReplay(machine)
        self.game = GameInProgress(self.replay)
        self.mending = Mending()
        self.unbeatable = False
        self.vanished: list[Row] = []  # saved here, and since lost from the log's end
        self._store, self._journal = Store(path, machine), Journal(path)
        self._notices: list[str] = []
        self._stale = self._unchecked = True
        self._store.check_form()
        self._read()  # before the lock, which would leave a file beside one that is no log
        self.tidy()
        self._notices += [*self.replay.notes, *self.replay.remarks]
        if (mark := self._store.lock_file()) and not self._store.held_open():
            self._notices.append(
                t("note.stale", lock=mark, hours=STALE_HOURS, copy=self._store.rescued_path.name)
            )

    @property
    def kit(self) -> Kit:
        """The beads after the last saved game. To be trusted only if `replay.known`."""
        return self.replay.kit

    @property
    def number(self) -> int:
        """Of the game being played."""
        return self.replay.next_number

    @property
    def round(self) -> Round:
        return self.game.round

    def take_notices(self) -> list[str]:
        """What the operator should be told about the file, once."""
        notices, self._notices = self._notices, []
        return notices

    def play_move(self, edge: Edge | None) -> Saved | None:
        self.game.move(edge)
        self.mending.loose = []
        return None if self.round.result is None else self.save()

    def play_bead(self, slot: Slot | None) -> Saved | None:
        self.game.bead(slot)
        self.mending.loose = []
        return None if self.round.result is None else self.save()

    def undo(self) -> bool:
        """Takes back the last move or bead. False if there is none."""
        with self.mending.watching(self.game):
            return self.game.undo()

    def let_begin(self, starter: int) -> None:
        with self.mending.watching(self.game):
            self.game.let_begin(starter)

    def drop_game(self) -> None:
        """Forgets the game in progress, with any box that was refilled or corrected for it."""
        with self.mending.watching(self.game):
            self.game.entries = []
            self.game.round = Round(self.kit.copy())

    def save(self) -> Saved:
        """Writes the finished round. It is needed only to try again after an error."""
        with self._writing():
            played, number = self.round, str(self.number)
            if played.result is None:
                raise MatchboxError("This game is not over yet.")
            fixes = [set_row(self.game.before, self.game.corrected)] if self.game.corrected else []
            rows = [row._replace(game=number) for row in [*fixes, game_row(played)]]
            return self._save_games(rows, played)

    def record_result(self, result: Result) -> Saved:
        """A game of which only the winner is known. It replaces any game in progress."""
        with self._writing():
            return self._save_games([Row(str(self.number), WINNERS[result])], None)

    def record_rounds(self, rounds: Sequence[Round]) -> Saved:
        """Games that were played and finished on a copy of `kit`, in one write."""
        with self._writing():
            numbered = enumerate(rounds, self.number)
            rows = [game_row(played)._replace(game=str(number)) for number, played in numbered]
            return self._save_games(rows, rounds[-1])

    def correct(self, contents: Mapping[Slot, int], counted: bool = True) -> None:
        """A recount, with any beads drawn in this game. Other colours of those boxes become 0.

        If they were not `counted`, the real boxes have yet to be made so.
        """
        slots = range(len(self.machine.start))
        if not contents or any(
            s not in slots or not 0 <= n <= MOST_BEADS for s, n in contents.items()
        ):
            raise MatchboxError(f"A recount needs from 0 to {MOST_BEADS:,} beads of each colour.")
        kit = Kit(self.machine, (contents.get(slot, 0) for slot in slots))
        boxes = dict.fromkeys(map(self.machine.box_holding, sorted(contents)))
        whole = {slot: kit.contents[slot] for box in boxes for slot in box.slots}
        with self._writing(), self.mending.watching(self.game, whole, whole if counted else None):
            self._append([set_row(kit, boxes)])

    def refill(self, boxes: Iterable[Box]) -> None:
        """Gives them their starting beads."""
        self.correct({s: int(self.machine.start[s]) for box in boxes for s in box.slots}, False)

    def reset(self) -> None:
        """Records that every box has its starting beads again."""
        with self._writing():
            self._append([Row(event="reset")], ends_game=True)
        self.mending = Mending()

    def undo_game(self) -> Undone:
        """Takes the last game out of the log, and drops any game in progress."""
        seen, dropped = self.replay.last_row, bool(self.game.entries)
        with self._writing():
            last, rows = self.replay.last_row, self._store.rows()
            if last is None:
                raise MatchboxError("There is no game to undo.")
            if last != seen:
                raise MatchboxError("Another program has just changed the log.", "Check it first.")
            game, number = self.replay.games[-1], last.number or len(self.replay.games)
            fixes = [r for r in rows if not r.is_game and last.game == r.game != ""]
            gone = [last, *(row for row in fixes if row.line == last.line - 1)]
            miscounted = {
                slot for slot, beads in net_changes(self.replay.recounts).items() if beads
            }
            self._leave_out()
            self._store.remove([row.line for row in gone])
            self._journal.forget(gone)
            self.game.entries, self.game.starter, self._stale = [], game.starter, True
            self._read()
            self._undo_in_recounts(game, [row for row in rows if row.line > last.line], miscounted)
        return Undone(number, game.result, dropped)

    def _undo_in_recounts(self, game: Game, later: Sequence[Row], differing: set[Slot]) -> None:
        """A box that was counted after a game still holds what that game did to it.

        But where the count was `differing` from the record, nothing shows that it was done.
        """
        recounted, kit = set[Slot](), self.kit.copy()
        for row in later:
            with suppress(Unreadable):
                recounted |= self.replay.notation.contents(row.beads).keys()
        recounted -= differing
        changes = {s: n for s, n in net_changes(game.changes).items() if n and s in recounted}
        if changes and not any(row.event.lower() == "reset" for row in later):
            for slot, beads in changes.items():
                kit.set(slot, max(0, kit.contents[slot] - beads))
            self._append([set_row(kit, dict.fromkeys(map(self.machine.box_holding, changes)))])

    def restore(self) -> None:
        """Puts the rows that vanished back in the log."""
        with self._writing():
            rows, self.vanished = self.vanished, []
            if not rows:
                raise MatchboxError("No rows have vanished from this log.")
            self._stale = self._unchecked = True
            self._store.append(rows)
            self.game.entries, self.game.starter = [], None
            self._read()
        self._notices.append(t("note.restored", count=len(rows)))

    def leave_out(self) -> None:
        """Accepts the log without the rows that vanished, as adding to it does too."""
        with self._writing():
            self._leave_out()

    def _leave_out(self) -> None:
        rows, self.vanished = self.vanished, []
        self._rescue(rows)
        for row in rows if self.replay.games else ():  # the real boxes have played those games
            for slot in self.replay.notation.clear_beads(row.beads):
                self.mending.changes.setdefault(slot, 0)

    def tidy(self) -> None:
        """Moves in any rows that waited for a spreadsheet to close the log."""
        with self._writing():
            if self._store.waiting:
                self._append([])

    def log_file(self) -> bytes:
        """The whole log as it was last read or written, with any rows that are waiting."""
        return self._store.grid.with_rows(row.cells() for row in self._store.waiting).to_bytes()

    def refresh(self) -> bool:
        """Takes in what other programs have done to the log. True if they did anything."""
        if not self._read():
            return False
        with self._writing():  # which checks it against the journal
            return True

    def _read(self) -> bool:
        self._stale |= self._store.load()
        if not self._stale:
            return False
        replay = replay_store(self.machine, self._store)
        if replay.other_kits:
            raise other_kit(replay.machine, replay.other_kits, self.path)
        check_is_log(self._store, replay.rows, replay.notation)
        if others := replay.sources - {self.source}:
            held, new = (source or "real" for source in (min(others), self.source))
            cause = f"This log holds {held} games, and {new} ones must not be mixed with them."
            raise MatchboxError(cause, "Give another name for a new log.", file=self.path)
        self.replay, self._stale, self._unchecked = replay, False, True
        self._settle()
        return True

    def _rescue(self, lost: list[Row]) -> None:
        if lost:
            self._store.rescue(as_log(lost).decode("utf-8-sig"))
            self._journal.forget(lost)
            self._notices.append(t("note.rescued", count=len(lost), copy=self._store.rescued_path))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._store.locked():
            self._read()
            if self._unchecked:
                edited, self.vanished = self._journal.lost(self._store.rows(), self.number)
                self._rescue(edited)
                self._unchecked = False
            yield

    def _save_games(self, rows: list[Row], played: Round | None) -> Saved:
        before, name = self.unbeatable, tidy_name(self.player)
        self._append([row._replace(player=name) for row in rows], ends_game=True)
        game = self.replay.games[-1]
        refills = sum(len(step.refill) for step in played.steps) if played else 0
        became = self.unbeatable and not before
        return Saved(self.number - 1, game.result, game.changes[refills:], played, became)

    def _append(self, rows: list[Row], ends_game: bool = False) -> None:
        store, stamp = self._store, {"time": now(), "kit": self.machine.code, "source": self.source}
        rows = [
            Row(**{**row._asdict(), **stamp, "line": line})
            for line, row in enumerate(rows, len(store) + 1)
        ]
        torn, waited, known = store.grid.torn, bool(store.waiting), len(store.grid.raw)
        if rows:
            self._leave_out()
        store.append(rows)
        self._journal.add(rows)
        for row in rows:
            self.replay.apply(row)
        if torn and not store.grid.torn:
            self._notices.append(t("note.torn", copy=store.rescued_path))
        if store.waiting and not (waited and rows):
            held = t("note.held", log=self.path.name, file=store.waiting_path.name)
            self._notices.append(store.with_lock_advice(held))
        earlier, added = store.grid.raw[:known], store.grid.raw[known:]
        if "&#" in "".join(added) and "&#" not in "".join(earlier[-1:]):
            self._notices.append(t("note.letters", log=self.path.name))
        if ends_game:
            self.game.entries, self.game.starter = [], None
        self._settle()

    def _settle(self) -> None:
        self.unbeatable, self.game.replay = self.replay.unbeatable, self.replay
        self.game.rebuild()
