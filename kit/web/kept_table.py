"""One table's files on the server: its log and its memo. The page plays its games."""

import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kit.logs.session import Session, tidy_name
from kit.text.catalogue import t
from kit.web.edits import CountEdit, Edit, GameEdit, TrainingEdit, save_game, train
from kit.web.memo import Memo, PageMemo
from simulator.chance import Chance
from simulator.errors import MatchboxError
from simulator.history.in_progress import GameInProgress
from simulator.history.mending import Mending
from simulator.history.record import Game
from simulator.history.standing import standing_of
from simulator.machine.boxes import Slot
from simulator.machine.kit import Change


def _touched(game: Game) -> list[Change]:
    """Nothing, for each slot that it drew or changed."""
    return [Change(each[0], 0) for each in (*game.draws, *game.changes)]


class KeptTable:
    """Change it only inside `held`. Pages that list every table read it without."""

    def __init__(
        self,
        session: Session,
        memo: Memo,
        number: int,
        seed: int,
        hear_class: Callable[["KeptTable"], None],
    ) -> None:
        self.session, self.machine, self.memo, self.number = session, session.machine, memo, number
        self.virtual = session.source == "virtual"
        self.version = ""  # a change must quote it, and so can count only once
        self.notices: list[str] = []
        self.fault = ""  # why the log cannot be read just now
        self.timed_games: tuple[tuple[str, Game], ...] = ()  # since it was new, if it shares
        self._seed, self._hear_class, self._lock = seed, hear_class, threading.Lock()
        self._kept = memo.model_copy(deep=True)
        if memo.game and memo.game == session.number - 1 and session.replay.games:
            self._note_mending(_touched(session.replay.games[-1]))  # saved, but never shown
        if memo.games > len(session.replay.games) and not (session.vanished or self.lost_its_log):
            self.notices.append(t("table.fewer", before=memo.games))
        self._reassess()
        self._settle()

    @property
    def name(self) -> str:
        return self.memo.name

    @property
    def memo_path(self) -> Path:
        return self.session.path.with_suffix(".json")

    @property
    def lost_its_log(self) -> bool:
        session = self.session
        return bool(self.memo.games) and not (session.replay.games or session.path.exists())

    @property
    def is_unused(self) -> bool:
        replay = self.session.replay
        return not (self.memo.games or replay.games or replay.recounts or self.session.vanished)

    @property
    def is_between_games(self) -> bool:
        memo = self.memo
        return not (memo.review or memo.taps or self.lost_its_log or self.session.vanished)

    @property
    def luck(self) -> int:
        """A seed for its next game."""
        return Chance(self._seed, (self.number << 32) + len(self.session.replay.games)).below(2**32)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps other requests out."""
        with self._lock:
            self._refresh()
            yield

    def glance(self) -> None:
        """Brings `standing` up to date, unless a request is busy doing so."""
        if self._lock.acquire(blocking=False):
            try:
                self._refresh()
            finally:
                self._lock.release()

    def _refresh(self) -> None:
        """Takes in what other programs did to the log, and what the class has learned."""
        fault = self.fault
        try:
            if self.session.refresh():
                self._reassess()
                self._settle()
            self.fault = ""
            self._hear_class(self)
        except MatchboxError as error:
            self.fault = str(error)
        if fault != self.fault:
            self._settle()

    def commit(self, page: PageMemo, edit: Edit | None) -> None:
        """If the log refuses the edit, the memo stays as it was too."""
        page.player = self.session.player = tidy_name(page.player)
        self.notices = []
        changes = self._edit(edit, page) if edit else []
        self.memo = self.memo.model_copy(update={**vars(page), "tapped": time.time()})
        self.memo.game = self.session.number
        self._note_mending(changes)
        if edit:
            self._reassess()
        self._settle()
        self._refresh()

    def make_like(self, contents: dict[Slot, int], why: Iterable[str]) -> None:
        """Records what its boxes must hold, which the real ones do not yet."""
        self._note_mending(self._changes_by(lambda: self.session.correct(contents)))
        self.notices += why
        self._reassess()
        self._settle()

    def _edit(self, edit: Edit, page: PageMemo) -> list[Change]:
        """Returns what this changes in boxes that the page cannot know of."""
        session, changes = self.session, list[Change]()
        if self.lost_its_log and edit.kind not in ("afresh", "restore"):
            raise MatchboxError("This table's log has gone.", "Load it, or start afresh.")
        try:
            if isinstance(edit, GameEdit):
                saved = save_game(session, edit)
                if page.review:
                    page.review.game, page.review.changes = saved.number, list(saved.changes)
            elif isinstance(edit, CountEdit):
                session.correct(edit.counts)
            elif isinstance(edit, TrainingEdit):
                train(session, edit, self.luck)
            elif edit.kind == "take-back":
                changes = self._changes_by(session.undo_game)
            elif edit.kind == "restore":
                session.restore()
            else:
                session.leave_out()
                changes = [Change(slot, 0) for slot in session.mending.changes]
        finally:
            session.game, session.mending = GameInProgress(session.replay), Mending()
        if edit.kind == "afresh" and self.lost_its_log:
            self.memo.games, page.mending = 0, {}
            self.notices += [] if self.virtual else [t("table.afresh.note")]
        return changes

    def _changes_by(self, action: Callable[[], object]) -> list[Change]:
        before = self.session.kit.contents[:]
        action()
        self.session.mending = Mending()
        pairs = enumerate(zip(before, self.session.kit.contents, strict=True))
        return [Change(slot, new - old) for slot, (old, new) in pairs if new != old]

    def _note_mending(self, changes: Iterable[Change]) -> None:
        for slot, beads in changes:
            self.memo.mending[slot] = self.memo.mending.get(slot, 0) + beads

    def _reassess(self) -> None:
        replay = self.session.replay
        self.standing = standing_of(replay)
        if self.machine.recipe.shared:
            timed = [*zip(replay.times, replay.games, strict=True)]
            self.timed_games = tuple(timed[len(timed) - len(self.standing.results) :])

    def _settle(self) -> None:
        """Drops what no longer fits the log from the memo, writes that, and names a new version."""
        memo, session, slots = self.memo, self.session, range(len(self.machine.start))
        if memo.game != session.number:
            self.notices += [t("table.dropped")] if memo.taps else []
            memo.taps, memo.starter = [], None
        if review := memo.review:
            named = {*review.drawn, *(change.slot for change in review.changes), review.slip or 0}
            if review.game != session.number - 1 or not all(slot in slots for slot in named):
                memo.review = None
        memo.mending = {s: n for s, n in memo.mending.items() if s in slots and not self.virtual}
        memo.game = session.number if memo.taps or memo.starter is not None else 0
        if not self.lost_its_log:
            memo.games = len(session.replay.games)
        self.notices += session.take_notices()
        self.version = secrets.token_hex(6)
        try:
            if memo != self._kept:
                memo.write(self.memo_path)
                self._kept = memo.model_copy(deep=True)
        except MatchboxError as error:
            self.notices.append(str(error))
