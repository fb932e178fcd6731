"""One table in the room: a kit's session, and what its screen is showing.

Its twin in play.html is offline/table.js.
"""

import secrets
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from kit.logs.session import Saved, Session, tidy_name
from kit.text.catalogue import t
from kit.text.names import opponent_words
from kit.web.memo import Memo, Review, Tap, read_memo
from simulator.chance import Chance
from simulator.errors import MatchboxError
from simulator.forecast.scenario import against
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.in_progress import Hint
from simulator.history.mending import Mending
from simulator.history.record import Game, score_of
from simulator.history.standing import standing_of
from simulator.machine.actions import Action
from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import Change, Kit
from simulator.machine.machine import Machine
from simulator.machine.opponents import parse_opponent

TRAINING_GAMES = (10, 100)
_VIRTUAL_ONLY, _REAL_ONLY = ("shake", "train"), ("bead", "recount")


class Surroundings(Protocol):
    """What a table needs of its room."""

    machine: Machine
    seed: int

    def lesson_for(self, virtual: bool) -> int: ...

    def class_kit(self, table: "Table") -> Kit: ...

    def free_name(self, typed: str, owner: "Table") -> str: ...


class Table:
    """Change it only inside `held`. Pages that list every table read it without."""

    def __init__(self, room: Surroundings, path: Path, number: int, virtual: bool) -> None:
        self.room, self.machine, self.number, self.virtual = room, room.machine, number, virtual
        self.session = Session(room.machine, path, "virtual" if virtual else "")
        self.memo = read_memo(path.with_suffix(".json")) or Memo(
            name=t("table.name", number=number), lesson=room.lesson_for(virtual)
        )
        self.session.player = self.memo.player
        self.standing = standing_of(self.session.replay)
        self.teaching: tuple[tuple[str, Game], ...] = ()  # the games that changed beads, by time
        self.notices: list[str] = []
        self.fault = ""  # why the log cannot be read just now
        self.hint: Hint | None = None
        self.training = ""  # how the training that has just been done went
        self.lately: list[Change] = []  # what the last game or training did to the beads
        self.triumph_at: float | None = None  # when it became unbeatable, by time.monotonic
        self.tapped_at = 0.0
        self._chance = Chance(room.seed, (number << 32) + len(self.session.replay.games))
        self._lock = threading.Lock()
        self._kept = self.memo.model_copy(deep=True)
        self._reassess()
        self._resume()

    @property
    def name(self) -> str:
        return self.memo.name

    @property
    def lesson(self) -> tuple[bool, int]:
        return self.virtual, self.memo.lesson

    @property
    def version(self) -> str:
        """Names what the screen shows. A tap must quote it, and so can count only once."""
        return f"{self.beads_version}-{self._screen_version}"

    @property
    def kit(self) -> Kit:
        """The beads as they are now, with any that are out, refilled or found in this game."""
        return self.session.kit if self.memo.review else self.session.round.kit

    @property
    def lost_its_log(self) -> bool:
        return bool(self.memo.games) and not (
            self.session.replay.games or self.session.path.exists()
        )

    @property
    def is_unused(self) -> bool:
        return not (self.memo.games or self.session.replay.games or self.session.replay.recounts)

    def _resume(self) -> None:
        memo, session, slots = self.memo, self.session, {*range(len(self.machine.start))}
        if review := memo.review:
            named = {*review.drawn, *(change.slot for change in review.changes), review.slip or 0}
            if review.game != session.number - 1 or named - slots:
                memo.review = None
        taps, memo.taps = memo.taps, []
        if memo.game == session.number:
            with suppress(MatchboxError):
                if memo.starter is not None:
                    session.let_begin(memo.starter)
                for tap in taps:
                    self._tap(tap)
        session.mending = Mending({s: n for s, n in memo.mending.items() if s in slots})
        self._changed()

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
        fault, number = self.fault, self.session.number
        try:
            changed, self.fault = self.session.refresh(), ""
            changed |= self._hear_calls()
        except MatchboxError as error:
            changed, self.fault = False, str(error)
        if self.session.number != number:
            self.memo.review, self.lately = None, []
        if changed:
            self.hint = None
            self._reassess()
        if changed or fault != self.fault:
            self._changed()

    def _hear_calls(self) -> bool:
        """Only between games, so that none is disturbed."""
        memo, own = self.memo, self.session.kit
        if (
            not self.machine.recipe.shared
            or memo.review
            or memo.taps
            or memo.closed
            or self.lost_its_log
        ):
            return False
        agreed = self.room.class_kit(self)
        boxes = [box for box in self.machine.boxes if agreed.inside(box) != own.inside(box)]
        slots = [slot for box in boxes for slot in box.slots]
        if boxes:
            self.lately = [Change(s, agreed.contents[s] - own.contents[s]) for s in slots]
            self.session.correct({slot: agreed.contents[slot] for slot in slots}, counted=False)
            self.notices = [t("table.calls", numbers=[b.number for b in boxes], count=len(boxes))]
            self.keep()
        return bool(boxes)

    def keep(self) -> None:
        """Writes the memo, if it has changed."""
        memo, session = self.memo, self.session
        if self.virtual:
            session.mending = Mending()
        memo.starter, memo.mending = session.game.starter, dict(session.mending.changes)
        memo.game = session.number if memo.taps or memo.starter is not None else 0
        memo.games = memo.games if self.lost_its_log else len(session.replay.games)
        if memo != self._kept:
            memo.write(session.path.with_suffix(".json"))
            self._kept = memo.model_copy(deep=True)

    def act(self, action: str, value: str = "", fields: Mapping[str, str] | None = None) -> None:
        """Does what a button says. If that is refused, the reason becomes a notice."""
        self.notices, self.hint, self.training = [], None, ""
        self.tapped_at, session, beads = time.monotonic(), self.session, self.kit.contents[:]
        try:
            self._act(action, value, fields or {})
            self._hear_calls()
            plain = action in ("move", "bead", "shake", "undo", "hint") and self.memo.taps
            if self.kit.contents != beads or not plain or session.mending.changes:
                self._reassess()
                self.keep()  # the middle of a game is seldom worth a wait for the disk
        except MatchboxError as error:
            self.notices.append(str(error))
        self._changed()

    def _act(self, action: str, value: str, fields: Mapping[str, str]) -> None:
        session, memo = self.session, self.memo
        if action in (_REAL_ONLY if self.virtual else _VIRTUAL_ONLY):
            kind = "a real" if self.virtual else "a virtual"
            raise MatchboxError(f"Only {kind} kit can do that.")
        if self.lost_its_log and action not in ("afresh", "names", "close", "open"):
            raise MatchboxError("This table's log has gone.", "Load it, or start afresh.")
        match action:
            case "move" | "bead":
                session.mending.changes = {}  # whoever plays on has seen to the boxes
                self._tap(("move" if action == "move" else "bead", value))
            case "shake":
                slot = session.game.shake(self._chance)
                self._tap(("bead", "empty" if slot is None else self.machine.bead_name(slot)))
            case "save":
                self._review(session.save())
            case "next":
                memo.review = None
            case "mended":
                session.mending = Mending()
            case "begin" if not memo.review:
                session.let_begin(1 - session.round.starter)
            case "undo" if not memo.review:
                session.undo()
                del memo.taps[-1:]
            case "undo" | "undo-game":
                self._undo_game(memo.review.taps[:-1] if memo.review and action == "undo" else [])
            case "hint":
                self.hint = session.game.hint()
            case "recount":
                self._recount(value, fields)
            case "refill" if dry := self.standing.dry:
                session.refill(dry)
                self._settle(*dry)
            case "train":
                self._train(fields.get("opponent", ""), value)
            case "names":
                memo.name = self.room.free_name(fields.get("name", ""), self) or memo.name
                memo.player = session.player = tidy_name(fields.get("player", ""))
                self.notices.append(t("table.named"))
            case "afresh" if self.lost_its_log:
                memo.games, session.mending = 0, Mending()
                if not self.virtual:
                    self.notices.append(t("table.afresh.note"))
            case "close" | "open":
                memo.closed = action == "close"
            case _:
                raise MatchboxError("This page asked for something unknown.", "Reload it.")

    def _changed(self) -> None:
        self.notices += self.session.take_notices()
        self._screen_version = secrets.token_hex(6)

    def _reassess(self) -> None:
        replay = self.session.replay
        before, self.standing = self.standing, standing_of(replay)
        self.beads_version = secrets.token_hex(4)
        if self.machine.recipe.shared:
            timed = [*zip(replay.times, replay.games, strict=True)]
            since_reset = timed[len(timed) - len(self.standing.results) :]
            self.teaching = tuple(pair for pair in since_reset if pair[1].changes)
        if self.standing.unbeatable_after is None:
            self.triumph_at = None
        elif before.unbeatable_after is None:
            self.triumph_at = time.monotonic()

    def _start_afresh(self, lately: list[Change]) -> None:
        self.memo.taps, self.memo.review, self.lately = [], None, lately
        self._reassess()

    def _tap(self, tap: Tap) -> None:
        session, played, (kind, name) = self.session, self.session.round, tap
        choices: dict[str, int | None] = {}
        if kind == "move" and played.action == Action.OPPONENT:
            graph = self.machine.graph
            choices = {graph.move_of(edge).name: edge for edge in graph.edges(played.position)}
            choices["resign"] = None
        elif kind == "bead" and played.box:
            choices = {self.machine.bead_name(slot): slot for slot in played.box.slots}
            choices["empty"] = None
        if name not in choices or self.memo.review:
            raise MatchboxError(f"That {kind} cannot be played now.")
        self.memo.taps.append(tap)
        if saved := (session.play_move if kind == "move" else session.play_bead)(choices[name]):
            self._review(saved)

    def _review(self, saved: Saved) -> None:
        assert saved.round is not None
        review = Review(
            game=saved.number,
            result=saved.result,
            moves=saved.round.move_names(),
            drawn=saved.round.drawn,
            changes=list(saved.changes),
            taps=self.memo.taps,
            became_unbeatable=saved.became_unbeatable,
            starter=saved.round.starter,
            slip=saved.round.slip if self.session.replay.known else None,
            token=secrets.token_hex(3),
        )
        self._start_afresh(review.changes)
        self.memo.review = review

    def _undo_game(self, taps: list[Tap]) -> None:
        """A wrong tap often ends a game, so its other `taps` can be played again."""
        session, review = self.session, self.memo.review
        unsettled: list[Slot] = [*review.drawn, *(c.slot for c in review.changes)] if review else []
        if review and session.game.refilled and session.round.box:
            unsettled.append(session.round.box.slots[0])  # nobody has been told to refill it yet
        with session.mending.watching(session.game, unsettled):
            undone = session.undo_game()
            self._start_afresh([])
            for tap in taps:
                self._tap(tap)
        self.notices.append(t("table.undone", game=undone.number))
        if undone.dropped:
            self.notices.append(t("table.dropped"))

    def _settle(self, *boxes: Box) -> None:
        """What these boxes hold is now in the log, so the checklist has no job left for them."""
        if self.memo.review:
            self.memo.review.counted += [box.number for box in boxes]
        self.lately = [c for c in self.lately if self.machine.box_holding(c.slot) not in boxes]

    def _recount(self, number: str, fields: Mapping[str, str]) -> None:
        machine = self.machine
        box = next((box for box in machine.boxes if str(box.number) == number), None)
        typed = {s: fields.get(machine.bead_name(s), "").strip() for s in box.slots} if box else {}
        if not box or not all(count.isdecimal() for count in typed.values()):
            raise MatchboxError("A recount needs a whole number for each colour of the box.")
        self.session.correct({slot: int(count) for slot, count in typed.items()})
        self._settle(box)
        self.notices.append(t("table.recounted", box=box.number))

    def _train(self, opponent: str, games: str) -> None:
        if games not in map(str, TRAINING_GAMES):
            raise MatchboxError("Training takes 10 or 100 games.")
        if self.standing.dry:
            raise MatchboxError("A kit that has run dry cannot learn.", "Refill it first.")
        session, starters = self.session, self.session.replay.starters
        scenario = replace(
            against(parse_opponent(opponent, self.machine.recipe.no_box_for)),
            start=tuple(session.kit.contents),
            starters=tuple(starters),
        )
        simulated = SimulatedKit(self.machine, scenario, self._chance.below(2**32))
        simulated.kit.lost_last = session.kit.lost_last
        rounds = list(simulated.rounds(int(games)))
        session.player = f"{scenario.name} (simulated)"
        try:
            session.record_rounds(rounds)
        finally:
            session.player = self.memo.player
        if self.memo.taps:
            self.notices.append(t("table.dropped"))
        games_now = session.replay.games[-len(rounds) :]
        self._start_afresh([change for game in games_now for change in game.changes])
        wins, draws, losses = score_of(game.result for game in games_now)
        facts = {"games": len(rounds), "wins": wins, "draws": draws, "losses": losses}
        self.training = t("table.trained", who=opponent_words(scenario), **facts)
