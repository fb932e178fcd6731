"""The terminal's side of a session: what `matchbox log` shows, and what it makes of a reply."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

import typer

from kit.logs.journal import vanished_words
from kit.logs.notation import Unreadable, quote
from kit.logs.rows import STARTERS, WINNERS
from kit.logs.session import Saved, Session
from kit.terminal.console import say
from kit.terminal.human import LEAVE
from kit.terminal.text_board import is_on_one_square, text_board
from kit.text.beads import change_lines, held_words, mending_lines, slip_words
from kit.text.catalogue import t, variant
from kit.text.names import bead_words, kit_name, move_words
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.game.graph import Graph
from simulator.history.mending import Mending
from simulator.machine.actions import Action
from simulator.machine.boxes import Box
from simulator.machine.round import Round, Step


def _say(key: str, **facts: object) -> None:
    say(t(key, **facts))


def _illegal(graph: Graph, typed: str) -> str:
    """A printed board may number its squares, for the finder."""
    names = graph.referee.geometry.names if graph.rules.board else ()
    squares = {str(number): name for number, name in enumerate(names, 1)}
    if typed in squares and not graph.rules.table:
        return t("log.square", number=typed, name=squares[typed])
    return t("log.illegal", typed=quote(typed))


@dataclass
class Dialogue:
    session: Session
    offered: int = 0  # the vanished rows of which the operator has been told

    def greet(self) -> None:
        session, machine, replay = self.session, self.session.machine, self.session.replay
        _say("log.greeting", name=kit_name(machine), code=machine.code, log=session.path)
        if replay.games:
            _say("log.holds", games=len(replay.games), score=self._score())
        if replay.problems:
            _say("log.problems", count=len(replay.problems))
        if not replay.known:
            _say("log.unknown")
        if session.unbeatable:
            _say("log.already")
        self.tell_notices()

    def take_moves(self) -> None:
        _say("log.how")
        while True:
            typed = input(self._prompt()).lstrip("\ufeff").strip()
            if not sys.stdin.isatty():
                say(typed)
            if typed.lower() in LEAVE and self.session.replay.notation.colour(typed) is None:
                return
            self._guarded(partial(self._answer, " ".join(typed.split())))

    def take_results(self) -> None:
        _say("log.quick", keys=t("log.keys"))
        for key in takewhile(lambda key: key not in LEAVE, map(str.lower, _keys())):
            self._guarded(partial(self._quick_answer, key))

    def _prompt(self) -> str:
        """Shows the position, and returns the question to ask."""
        session, played, graph = self.session, self.session.round, self.session.machine.graph
        if played.result is not None:
            return t("log.unsaved")
        say()
        if not session.game.entries:
            _say("game.number", game=session.number)
            if session.machine.recipe.either:
                _say(f"log.begins.{STARTERS[played.starter]}")
            self._tell_moves(played.steps)
        if played.box:
            return self._show_box(played, played.box)
        say(text_board(graph, played.position))
        names = [graph.move_of(edge).name for edge in played.choices]
        return t(
            variant("log.move", played.action == Action.LUCK and "luck"),
            moves=names[:9] + (["..."] if len(names) > 9 else []),
        )

    def _show_box(self, played: Round, box: Box) -> str:
        machine, kit = self.session.machine, played.kit
        moves, sure = machine.moves_at(played.position), box.index not in self.session.replay.unsure
        marks = {edge: f"[{machine.colour_of(slot).letter}]" for slot, edge in moves.items()}
        placed = all(is_on_one_square(machine.graph.move_of(edge)) for edge in marks)
        say(text_board(machine.graph, played.position, marks if placed else None))
        if sure and self.session.game.refilled:
            key = variant("log.refill", machine.recipe.shared and "class")
            _say(key, box=box.number, held=held_words(machine, box, kit.inside(box)))
        if sure and kit.resigns_at(box) and box in kit.dry_boxes():
            _say("log.dry", box=box.number)
        on_sheet = machine.definition.supplies.container.is_sheet and "sheet"
        _say(variant("log.shake", on_sheet), box=box.number)
        names = [bead_words(machine.colour_of(slot), letter=True) for slot in moves]
        for name, (slot, edge) in zip(names, moves.items(), strict=True):
            held = t("log.in-box" if kit.contents[slot] else "log.gone", count=kit.contents[slot])
            say(
                f"  {name:<{max(map(len, names))}}  {move_words(machine.graph, edge, 'written')}"
                + (f"  {held}" if sure else "")
            )
        return t("log.empty" if sure and not kit.total(box) else "log.colour", box=box.number)

    def _guarded(self, action: Callable[[], None]) -> None:
        """A mistake is explained, and changes nothing."""
        try:
            action()
        except (Unreadable, MatchboxError) as error:
            say(str(error))
        self.tell_notices()

    def tell_notices(self) -> None:
        session = self.session
        for notice in [*session.take_notices(), *mending_lines(session.game, session.mending)]:
            say(notice)
        session.mending = Mending()
        if session.vanished and len(session.vanished) != self.offered:
            say(f"{vanished_words(session.vanished)} {t('log.restore')}", bold=True)
        self.offered = len(session.vanished)

    def _quick_answer(self, key: str) -> None:
        if key in ("u", "undo"):
            return self._undo_game()
        if key in ("r", "restore"):
            return self.session.restore()
        result = next((r for r in Result if key in (WINNERS[r], WINNERS[r][0])), None)
        if result is None:
            raise Unreadable(t("log.press", keys=t("log.keys")))
        try:
            saved = self.session.record_result(result)
        except MatchboxError as error:
            raise Unreadable(t("log.not-saved", error=str(error))) from None
        self._tell_saved(saved)

    def _answer(self, typed: str) -> None:
        session, notation = self.session, self.session.replay.notation
        match typed.lower().split():
            case ["help" | "?"]:
                _say("log.help", bead=session.machine.bead_name(0))
            case ["undo"]:
                _say("log.taken-back" if session.undo() else "log.nothing-to-undo")
            case ["undo", "game"]:
                self._undo_game()
            case [side, "begins" | "starts"] if side in STARTERS:
                session.let_begin(STARTERS.index(side))
            case ["restore"]:
                session.restore()
            case ["hint"]:
                say(self._hint())
            case ["player", *_]:
                session.player = typed.partition(" ")[2]
                _say("log.player", name=session.player or t("log.no-name"))
            case ["box", number] if number.isdecimal() and len(number) < 10:
                self._tell_contents(notation.box(int(number)))
            case ["set", *_]:
                contents = notation.contents(typed[3:].strip())
                session.correct(contents)
                _say("log.recounted")
                for box in dict.fromkeys(map(session.machine.box_holding, contents)):
                    self._tell_contents(box)
                if session.unbeatable:
                    _say("log.unbeatable")
            case ["refill", number] if number.isdecimal() and len(number) < 10:
                session.refill([notation.box(int(number))])
            case ["reset", "kit"]:
                session.reset()
                _say("log.reset")
            case _ if session.round.result is not None:
                self._tell_end(session.save())
            case []:
                pass
            case _:
                self._play(typed.lower())

    def _play(self, typed: str) -> None:
        session, played = self.session, self.session.round
        before, box = len(played.steps), played.box
        if box is None:
            graph = session.machine.graph
            edge = graph.find_edge(played.position, typed)
            if edge is None and typed != "resign":
                raise Unreadable(_illegal(graph, typed))
            saved = session.play_move(edge)
        elif typed == "empty":
            saved = session.play_bead(None)
        else:
            slot = self._slot(box, typed)
            saved = session.play_bead(slot)
            if session.replay.known and not played.kit.contents[slot]:
                _say(
                    "log.corrected",
                    box=box.number,
                    colour=bead_words(session.machine.colour_of(slot), letter=True),
                )
        self._tell_moves(((saved and saved.round) or session.round).steps[before:])
        if saved:
            self._tell_end(saved)

    def _slot(self, box: Box, typed: str) -> int:
        notation = self.session.replay.notation
        colour = (
            typed if notation.colour(typed) is not None else typed.removeprefix(str(box.number))
        )
        if notation.colour(colour) is None:
            raise Unreadable(t("log.no-colour", typed=quote(typed)))
        try:
            return notation.slot(box, colour)
        except Unreadable as error:
            remedy = t("log.stray")
            raise Unreadable(f"{error} {remedy}") from None

    def _tell_moves(self, steps: list[Step]) -> None:
        graph = self.session.machine.graph
        for step in (step for step in steps if step.action != Action.OPPONENT):
            if step.edge is None:
                _say(f"log.resigns.{step.action.name.lower()}")
            else:
                _say(
                    f"log.step.{step.action.name.lower()}",
                    move=move_words(graph, step.edge, "written"),
                )

    def _tell_saved(self, saved: Saved) -> None:
        _say(
            "log.saved",
            game=saved.number,
            outcome=t(f"outcome.{saved.result.word}"),
            score=self._score(),
        )

    def _tell_end(self, saved: Saved) -> None:
        machine, played = self.session.machine, saved.round
        assert played is not None
        say(text_board(machine.graph, played.position))
        self._tell_saved(saved)
        jobs = change_lines(machine, saved.changes)
        if played.slip is not None and self.session.replay.known:
            say(slip_words(machine.box_holding(played.slip), refilled=bool(jobs)))
        if played.drawn:
            _say(
                "log.put-back.then" if jobs else "log.put-back",
                beads=map(machine.bead_name, played.drawn),
            )
        for job in jobs:
            say(f"  {job}")
        if saved.became_unbeatable:
            _say("log.triumph", game=saved.number)

    def _undo_game(self) -> None:
        with self.session.mending.watching(self.session.game):
            undone = self.session.undo_game()
        _say(f"log.undone.{undone.result.word}", game=undone.number)
        if undone.dropped:
            _say("table.dropped")

    def _hint(self) -> str:
        hint, graph = self.session.game.hint(), self.session.machine.graph
        if hint is None:
            return t("log.hint.turn" if self.session.replay.known else "log.hint.unknown")
        key = "log.hint" if hint.chance else "log.hint.none"
        return t(key, moves=[graph.move_of(edge).name for edge in hint.edges], chance=hint.chance)

    def _tell_contents(self, box: Box) -> None:
        held = held_words(self.session.machine, box, self.session.kit.inside(box))
        _say(
            "log.box.unknown" if box.index in self.session.replay.unsure else "log.box",
            box=box.number,
            held=held,
        )

    def _score(self) -> str:
        wins, draws, losses = self.session.replay.score
        return t(variant("log.score", draws and "draws"), wins=wins, draws=draws, losses=losses)


def _keys() -> Iterator[str]:
    """Single keys at a terminal. From a pipe, words or runs of keys."""
    while sys.stdin.isatty() and (keys := typer.getchar()):
        if keys.isascii() and keys.isalnum():  # an arrow key sends an escape and then letters
            yield from keys
    for line in sys.stdin:
        for word in line.lstrip("\ufeff").split():
            yield from word if set(word.lower()) <= set("mhdurq") else [word]
