"""One table in the room: a kit's session, and what its screen is showing."""

import secrets
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from kit.logs.session import Saved, Session, tidy_name
from kit.text.beads import change_lines, held_words
from kit.text.catalogue import t
from kit.text.names import opponent_words
from kit.web.memo import Memo, Review, Tap, read_memo
from simulator.chance import Chance
from simulator.errors import MatchboxError
from simulator.forecast.scenario import against
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.in_progress import Hint
from simulator.history.record import score_of
from simulator.history.standing import standing_of
from simulator.machine.actions import Action
from simulator.machine.kit import Change
from simulator.machine.machine import Machine
from simulator.machine.opponents import parse_opponent

TRAINING_GAMES = (10, 100)
_VIRTUAL_ONLY, _REAL_ONLY = ("shake", "train"), ("bead", "recount")


class Table:
    """Use it inside `held`. Only its name and `standing` may be read without."""

    def __init__(self, machine: Machine, path: Path, number: int, virtual: bool, seed: int) -> None:
        self.machine, self.number, self.virtual = machine, number, virtual
        self.session = Session(machine, path, "virtual" if virtual else "")
        self.memo = read_memo(path.with_suffix(".json")) or Memo(
            name=t("table.name", number=number)
        )
        self.session.player = self.memo.player
        self.standing = standing_of(self.session.replay)
        self.beads_version = secrets.token_hex(4)
        self._screen_version = secrets.token_hex(6)
        self.notices: list[str] = []
        self.fault = ""  # why the log cannot be read just now
        self.hint: Hint | None = None
        self.training = ""  # how the training that has just been done went
        self.lately: list[Change] = []  # what the last game or training did to the beads
        self.triumph_at: float | None = None  # when it became unbeatable, by time.monotonic
        self._chance = Chance(seed, (number << 32) + len(self.session.replay.games))
        self._lock = threading.Lock()
        self._kept = self.memo.model_copy(deep=True)
        self._resume()

    @property
    def name(self) -> str:
        return self.memo.name

    @property
    def version(self) -> str:
        """Names what the screen shows. A tap must quote it, and so can count only once."""
        return f"{self.beads_version}-{self._screen_version}"

    def _resume(self) -> None:
        memo, session = self.memo, self.session
        if review := memo.review:
            slots = {*review.drawn, *(change.slot for change in review.changes)}
            if review.game != session.number - 1 or slots - {*range(len(self.machine.start))}:
                memo.review = None
        taps, memo.taps = memo.taps, []
        if memo.game == session.number:
            with suppress(MatchboxError):
                for tap in taps:
                    self._tap(tap)
        self.notices += session.take_notices()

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
        """Takes in what other programs did to the log."""
        fault, number = self.fault, self.session.number
        try:
            changed, self.fault = self.session.refresh(), ""
        except MatchboxError as error:
            changed, self.fault = False, str(error)
        if self.session.number != number:
            self.memo.review, self.lately = None, []
        if changed:
            self.hint = None
            self._reassess()
        if changed or fault != self.fault:
            self._changed()

    def keep(self) -> None:
        """Writes the memo, if it has changed."""
        self.memo.game = self.session.number if self.memo.taps else 0
        if self.memo != self._kept:
            self.memo.write(self.session.path.with_suffix(".json"))
            self._kept = self.memo.model_copy(deep=True)

    def act(self, action: str, value: str = "", fields: Mapping[str, str] | None = None) -> None:
        """Does what a button says. If that is refused, the reason becomes a notice."""
        self.notices, self.hint, self.training = [], None, ""
        try:
            self._act(action, value, fields or {})
            if not (self.memo.taps and action in ("move", "bead", "shake", "undo", "hint")):
                self.keep()  # the middle of a game is not worth a wait for the disk
        except MatchboxError as error:
            self.notices.append(str(error))
        self._changed()

    def _act(self, action: str, value: str, fields: Mapping[str, str]) -> None:
        session, memo = self.session, self.memo
        if action in (_REAL_ONLY if self.virtual else _VIRTUAL_ONLY):
            kind = "a real" if self.virtual else "a virtual"
            raise MatchboxError(f"Only {kind} kit can do that.")
        match action:
            case "move":
                self._tap(("move", value))
            case "bead":
                self._tap(("bead", value))
            case "shake":
                slot = session.game.shake(self._chance)
                self._tap(("bead", "empty" if slot is None else self.machine.bead_name(slot)))
            case "save":
                self._review(session.save())
            case "next":
                memo.review = None
            case "undo":
                self._undo()
            case "undo-game":
                self._undo_game()
            case "hint":
                self.hint = session.game.hint()
            case "recount":
                self._recount(value, fields)
            case "train":
                self._train(fields.get("opponent", ""), value)
            case "names":
                memo.name = tidy_name(fields.get("name", "")) or memo.name
                memo.player = session.player = tidy_name(fields.get("player", ""))
                self.notices.append(t("table.named"))
            case "close" | "open":
                memo.closed = action == "close"
            case _:
                raise MatchboxError("This page asked for something unknown.", "Reload it.")

    def _changed(self) -> None:
        self.notices += self.session.take_notices()
        self._screen_version = secrets.token_hex(6)

    def _reassess(self) -> None:
        before, self.standing = self.standing, standing_of(self.session.replay)
        self.beads_version = secrets.token_hex(4)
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
        )
        self._start_afresh(review.changes)
        self.memo.review = review

    def _undo(self) -> None:
        """A wrong tap often ends the game, so this reaches back into one that was just saved."""
        if review := self.memo.review:
            self._undo_game()
            for tap in review.taps[:-1]:
                self._tap(tap)
        elif self.session.game.undo():
            self.memo.taps.pop()

    def _undo_game(self) -> None:
        undone = self.session.undo_game()
        self._start_afresh([])
        self.notices.append(t("table.undone", game=undone.number))
        if not self.virtual and (jobs := change_lines(self.machine, undone.changes)):
            self.notices.append(" ".join([t("table.change-back"), *jobs]))

    def _recount(self, number: str, fields: Mapping[str, str]) -> None:
        machine = self.machine
        box = next((box for box in machine.boxes if str(box.number) == number), None)
        typed = {s: fields.get(machine.bead_name(s), "").strip() for s in box.slots} if box else {}
        if not box or not all(count.isdecimal() for count in typed.values()):
            raise MatchboxError("A recount needs a whole number for each colour of the box.")
        self.session.correct({slot: int(count) for slot, count in typed.items()})
        self._reassess()
        held = held_words(machine, box, self.session.kit.inside(box))
        self.notices.append(t("table.recounted", box=box.number, held=held))

    def _train(self, opponent: str, games: str) -> None:
        if games not in map(str, TRAINING_GAMES):
            raise MatchboxError("Training takes 10 or 100 games.")
        session = self.session
        scenario = replace(
            against(parse_opponent(opponent, self.machine.recipe.no_box_for)),
            start=tuple(session.kit.contents),
        )
        simulated = SimulatedKit(self.machine, scenario, self._chance.below(2**32))
        rounds = list(simulated.rounds(int(games)))
        session.player = f"{scenario.name} (simulated)"
        try:
            session.record_rounds(rounds)
        finally:
            session.player = self.memo.player
        self._start_afresh([change for played in rounds for change in played.changes])
        wins, draws, losses = score_of(game.result for game in session.replay.games[-len(rounds) :])
        self.training = t(
            "table.trained",
            games=len(rounds),
            who=opponent_words(scenario),
            wins=wins,
            draws=draws,
            losses=losses,
        )
