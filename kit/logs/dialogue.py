"""The terminal's side of a session: what `matchbox log` shows, and what it makes of a reply."""

from collections.abc import Callable
from dataclasses import dataclass

from kit.answers.names import WITHOUT_A_BOX
from kit.logs.instructions import OUTCOMES, change_lines, colour_name, contents_text
from kit.logs.notation import Unreadable, quote
from kit.logs.rows import WINNERS
from kit.logs.session import Saved, Session
from kit.text_board import text_board
from kit.words import listed, percent, plural
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.machine.actions import Action
from simulator.machine.machine import Box
from simulator.machine.round import Round, Step

QUICK_KEYS = "m = the machine won, h = the human won, d = a draw, u = undo, q = quit"
_HELP = """\
  undo           take back the last thing you typed
  undo game      take the last finished game out of the log
  hint           the move most likely to teach the kit something
  resign         the human gives up
  empty          the box has no beads
  box 7          what box 7 should hold
  set {bead}=2       after a recount: all that a box really holds, colour by colour
  reset kit      you have put the starting beads back in every box
  player NAME    who is playing from now on
  quit           stop; every finished game is already saved"""


@dataclass
class Dialogue:
    session: Session
    say: Callable[[str], None]

    def greet(self) -> None:
        session, machine = self.session, self.session.machine
        games, problems = session.replay.games, session.replay.problems
        self.say(f"{machine.name}, kit {machine.code}. Games are saved in {session.path}.")
        if games:
            self.say(f"It holds {plural(len(games), 'game')} so far: {self._score()}.")
        if problems:
            self.say(f"It has {plural(len(problems), 'problem')}; 'matchbox compare' lists them.")
        if not session.replay.known:
            self.say("Some games have only a winner, so I cannot know what the boxes hold.")
        if session.unbeatable:
            self.say("The kit is already unbeatable.")

    def prompt(self) -> str:
        """Shows the position, and returns the question to ask."""
        session, played, graph = self.session, self.session.round, self.session.machine.graph
        if played.result is not None:
            return "This game is NOT saved. Press Enter to try again: "
        self.say("")
        if not session.started:
            self.say(f"Game {session.number}")
            self._tell_moves(played.steps)
        if played.box:
            return self._show_box(played, played.box)
        self.say(text_board(graph, played.position))
        names = [graph.move_of(edge).name for edge in graph.edges(played.position)]
        return f"Human's move ({', '.join(names[:9])}{', ...' * (len(names) > 9)}): "

    def _show_box(self, played: Round, box: Box) -> str:
        machine, kit = self.session.machine, played.kit
        moves, sure = machine.moves_at(played.position), self.session.replay.known
        marks = {edge: f"[{machine.colour_of(slot).letter}]" for slot, edge in moves.items()}
        placed = all(machine.graph.move_of(edge).kind in ("place", "bite") for edge in marks)
        self.say(text_board(machine.graph, played.position, marks if placed else None))
        if sure and self.session.refilled:
            self.say(f"Box {box.number} should be empty. Refill it: {contents_text(kit, box)}.")
        self.say(f"Shake box {box.number} and draw a bead. On the real board:")
        width = max(len(colour_name(machine, slot)) for slot in moves)
        for slot, edge in moves.items():
            held = f"  ({kit.contents[slot] or 'none'} in the box)" if sure else ""
            move = machine.graph.move_of(edge).name
            self.say(f"  {colour_name(machine, slot):<{width}}  {move}{held}")
        if sure and not kit.total(box):
            return f"Box {box.number} should be empty. Type 'empty' if it is, or the colour drawn: "
        return "Colour drawn: "

    def answer(self, typed: str) -> None:
        """Acts on one line. A mistake is explained, and changes nothing."""
        self._guarded(lambda: self._answer(" ".join(typed.split())))

    def quick_answer(self, key: str) -> None:
        self._guarded(lambda: self._quick_answer(key.lower()))

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except (Unreadable, MatchboxError) as error:
            self.say(str(error))
        self.tell_notices()

    def tell_notices(self) -> None:
        for notice in self.session.take_notices():
            self.say(notice)

    def _quick_answer(self, key: str) -> None:
        if key in ("u", "undo"):
            return self._undo_game()
        result = next((r for r in Result if key in (WINNERS[r], WINNERS[r][0])), None)
        if result is None:
            raise Unreadable(f"Press one of: {QUICK_KEYS}.")
        try:
            saved = self.session.record_result(result)
        except MatchboxError as error:
            raise Unreadable(f"This game is NOT saved. {error}") from None
        self.say(f"Game {saved.number} saved. {OUTCOMES[result]}. So far: {self._score()}.")

    def _answer(self, typed: str) -> None:
        session, notation = self.session, self.session.replay.notation
        match typed.lower().split():
            case ["help" | "?"]:
                self.say(_HELP.format(bead=session.machine.bead_name(0)))
            case ["undo"]:
                undone = session.undo()
                self.say("Taken back." if undone else "To take back a whole game: undo game")
            case ["undo", "game"]:
                self._undo_game()
            case ["hint"]:
                self.say(self._hint())
            case ["player", *_]:
                session.player = typed.partition(" ")[2]
                self.say(f"Playing now: {session.player or 'no name'}.")
            case ["box", number] if number.isdecimal() and len(number) < 10:
                self._tell_contents(notation.box(int(number)))
            case ["set", *_]:
                contents = notation.contents(typed[3:].strip())
                session.correct(contents)
                self.say("The recount is saved.")
                for box in dict.fromkeys(map(session.machine.box_holding, contents)):
                    self._tell_contents(box)
                if session.unbeatable:
                    self.say("The kit is unbeatable.")
            case ["reset", "kit"]:
                session.reset()
                self.say("Saved: every box has its starting beads. Earlier games stay in the log.")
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
            edge = session.machine.graph.find_edge(played.position, typed)
            if edge is None and typed != "resign":
                raise Unreadable(f"{quote(typed)} is not a legal move here. Type ? for help.")
            saved = session.play_move(edge)
        elif typed == "empty":
            saved = session.play_bead(None)
        else:
            slot = self._slot(box, typed)
            saved = session.play_bead(slot)
            if session.replay.known and not played.kit.contents[slot]:
                self.say(
                    f"By the log, box {box.number} had no {colour_name(session.machine, slot)}. "
                    "I go by the table and record a correction."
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
            raise Unreadable(f"{quote(typed)} is not a colour of this kit. Type ? for help.")
        try:
            return notation.slot(box, colour)
        except Unreadable as error:
            remedy = "Check the box's number. If the bead is a stray, take it out and draw again."
            raise Unreadable(f"{error} {remedy}") from None

    def _tell_moves(self, steps: list[Step]) -> None:
        graph = self.session.machine.graph
        for step in steps:
            if step.action == Action.OPPONENT:
                continue
            if step.edge is None:
                why = "its box is empty" if step.action == Action.BOX else "every move loses"
                self.say(f"The machine resigns: {why}.")
            else:
                why = f" ({WITHOUT_A_BOX[step.action]})" if step.action in WITHOUT_A_BOX else ""
                self.say(f"The machine plays {graph.move_of(step.edge).name}{why}.")

    def _tell_end(self, saved: Saved) -> None:
        machine, played = self.session.machine, saved.round
        assert played is not None
        self.say(text_board(machine.graph, played.position))
        self.say(f"Game {saved.number} saved. {OUTCOMES[saved.result]}. So far: {self._score()}.")
        jobs = change_lines(machine, saved.changes)
        if played.drawn:
            back = listed(map(machine.bead_name, played.drawn))
            then = ", then:" if jobs else ". Nothing else changes."
            self.say(f"Put back the beads drawn ({back}){then}")
        for job in jobs:
            self.say(f"  {job}")
        if saved.became_unbeatable:
            self.say(f"*** After game {saved.number} the kit is unbeatable! ***")

    def _undo_game(self) -> None:
        undone = self.session.undo_game()
        self.say(f"Game {undone.number} is out of the log. {OUTCOMES[undone.result]} in it.")
        if jobs := change_lines(self.session.machine, undone.changes):
            self.say("If you have changed the beads for it, change them back:")
            self.say("\n".join(f"  {job}" for job in jobs))

    def _hint(self) -> str:
        hint = self.session.hint()
        if not self.session.replay.known:
            return "I cannot give a hint without knowing what the boxes hold."
        if hint is None:
            return "Hints are for the human's turn."
        if not hint.chance:
            return "No move can beat the kit from here."
        moves = listed((self.session.machine.graph.move_of(e).name for e in hint.edges), "or")
        return (
            f"Try {moves}. Following the hints, the chance of beating the kit from here is "
            f"{percent(hint.chance)}, and a defeat is what teaches it."
        )

    def _tell_contents(self, box: Box) -> None:
        unsure = box.index in self.session.replay.unsure
        held = "is not known" if unsure else f"should hold {contents_text(self.session.kit, box)}"
        self.say(f"Box {box.number} {held}.")

    def _score(self) -> str:
        wins, draws, losses = map(self.session.replay.count, Result)
        return f"machine {wins:,}, human {losses:,}" + (f", drawn {draws:,}" if draws else "")
