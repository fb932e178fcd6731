"""Plays a real kit's games again from what is known of them, noting whatever does not fit."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from simulator.definition.model import Result
from simulator.game.graph import Edge
from simulator.history.gaps import (
    LONGEST_FILLED,
    MOST_GAPS,
    Clue,
    Entry,
    Filling,
    Written,
    clue_of,
    fill_gaps,
)
from simulator.history.record import Draw, Game, Record, score_of
from simulator.history.retrace import Retracer
from simulator.machine.actions import Action
from simulator.machine.kit import Change, Kit
from simulator.machine.machine import Box, Machine, Slot
from simulator.machine.repeats import moves_until_repeat
from simulator.machine.rewards import BY_BEAD, BY_REPLY, LATER
from simulator.machine.round import Round

Moves = list[Edge | None]  # None resigns


class Fault(StrEnum):
    IMPOSSIBLE_BEADS = "impossible-beads"
    RESIGNS_WITH_BEADS = "resigns-with-beads"
    WRONG_WINNER = "wrong-winner"
    NOT_THE_RULEBOOKS = "not-the-rulebooks"
    BEADS_FOR_OTHER_BOXES = "beads-for-other-boxes"
    OTHER_BEADS = "other-beads"
    MISSING_BEAD = "missing-bead"


class Mismatch(NamedTuple):
    """A fault in a game, with the beads or the move that it is about."""

    fault: Fault
    slots: Sequence[Slot] = ()
    move: int = 0  # counted from 1
    result: Result | None = None


class Told(NamedTuple):
    """What a log says of one game. It has `finished` moves or a result."""

    result: Result | None
    moves: Moves | None = None
    drawn: list[Slot] | None = None
    starter: int | None = None  # known whenever the moves are
    faulty: bool = False  # some of its row cannot be read
    beads_listed: bool = False  # other games have theirs, so one without may have opened no box
    has_winner: bool = True  # else the result was read from the beads
    starred: frozenset[Slot] = frozenset()  # beads whose boxes were repaired, or spared


class Replay:
    """`kit` holds the beads that the games so far leave in it."""

    def __init__(self, machine: Machine, filling: Filling | None = None) -> None:
        """A `filling` comes from the `entries` of an earlier replay of the same games."""
        self.machine, self.kit, self.retracer = machine, Kit(machine), Retracer(machine)
        self.games: list[Game] = []
        self.unsure: set[int] = set()  # boxes that a game without beads or moves may have changed
        self.unfollowed = 0  # games whose faulty records do not tell how the beads changed
        self.recounts: list[Change] = []  # since the last game
        self.entries: list[Entry] = []  # for as long as the log is short enough to be filled
        self.slips = 0  # rows of a typed-up sheet that are plainly wrong
        self._fillable = True  # as no game that changed beads was meant to have only a winner
        self._filled = filling.games if filling else {}
        self._has_guessed = False  # then any box may be empty, whatever the record says
        self._blurred: set[int] = set()  # boxes whose counts rest on a guess
        self._taken: set[Slot] = set()  # slots that lost a bead only by a guess
        self._entry: Entry = {}  # of the game being added
        self.unmarked_repairs: list[tuple[int, Box]] = []  # each with its game, counted from 1
        self._starred: frozenset[Slot] = frozenset()  # of the game being added
        self._fresh = False
        self._found: set[Slot] = set()  # beads that the record gained because they were drawn
        self._mismatches: list[Mismatch] = []

    @property
    def known(self) -> bool:
        """Whether it can tell what every box holds now."""
        return not self.unsure

    @property
    def unbeatable(self) -> bool:
        return self.known and self.kit.is_unbeatable()

    @property
    def record(self) -> Record:
        return Record(self.machine, tuple(self.games), tuple(self.recounts), self.known, self.slips)

    @property
    def score(self) -> list[int]:
        """The machine's wins, draws and losses."""
        return score_of(game.result for game in self.games)

    @property
    def starters(self) -> list[int]:
        """Who may begin the next game, with the side whose turn that is first."""
        due = int(self.machine.recipe.either and bool(self.games) and not self.games[-1].starter)
        return [due, 1 - due][: len(self.machine.starts)]

    def recount(self, contents: Mapping[Slot, int], in_game: bool = False) -> None:
        self._keep(contents)
        for slot, beads in contents.items():
            if change := beads - self.kit.contents[slot]:
                if in_game and change == beads:
                    self._found.add(slot)
                self.recounts.append(Change(slot, change))
                self.kit.set(slot, beads)
            self.unsure.discard(box := int(self.machine.slot_box[slot]))
            self._blurred.discard(box)

    def left_out(self, drawn: Sequence[Slot]) -> None:
        """A game with these beads cannot be used, so later draws from their boxes prove nothing."""
        self._blurred |= {int(self.machine.slot_box[slot]) for slot in drawn}
        self.slips += 1

    def filling(self) -> Filling | None:
        """For a log with a few gaps, their likeliest games."""
        gaps = sum(isinstance(entry, Written) and entry.is_gap for entry in self.entries)
        few = 0 < gaps <= min(MOST_GAPS, len(self.games) / 3) and len(self.games) <= LONGEST_FILLED
        return (
            fill_gaps(self.machine, self.entries, self.slips > 0)
            if few and self._fillable
            else None
        )

    def _keep(self, entry: Entry) -> None:
        if len(self.games) < LONGEST_FILLED:
            self.entries.append(entry)

    def _may_be_empty(self) -> Container[int]:
        return range(len(self.machine.boxes)) if self._has_guessed else self.unsure

    def reset(self) -> None:
        self.recount(dict(enumerate(self.machine.start.tolist())))
        self.kit, self._fresh, self.unfollowed = Kit(self.machine), True, 0
        self._has_guessed, self._taken = False, set()

    def finished(self, moves: Moves, starter: int = 0) -> Moves | None:
        """With the machine's resignation, where that is left unsaid. None if they stop short."""
        machine = self.machine
        if moves and moves[-1] is None:
            return moves
        start = machine.starts[starter]
        position = int(machine.graph.child[moves[-1]]) if moves else start
        action, box = machine.action_at(position), machine.box_at(position)
        if action == Action.OVER or moves_until_repeat(machine, moves, start):
            return moves
        empty = box and not self.kit.total(box) and not machine.learning.empty_box.refills
        return [*moves, None] if action == Action.HOPELESS or empty else None

    def add(self, told: Told) -> list[Mismatch]:
        """Trusts the moves over the result, and the beads over both."""
        result, moves, drawn, starter, faulty, beads_listed, has_winner, self._starred = told
        starters = self.starters if starter is None else [starter]
        self._mismatches, starter = [], starters[0]
        could_retrace = not (faulty or self.unsure) and (beads_listed or self.kit.ran_dry)
        guess, written = self._filled.get(len(self.games)), None
        if moves is None and result is not None and drawn:
            is_gap = not self.retracer.routes(drawn, result, starters)
            written = Written(tuple(drawn), result, is_gap, has_winner)
        elif moves is None and result is not None and self.slips and self.kit.ran_dry:
            written = Written((), result, True)  # a wrong row may be why the box seems empty
        self.slips += (
            written.is_gap if written and drawn else moves is None and faulty and beads_listed
        )
        if (
            moves is None
            and result is not None
            and not guess
            and (drawn is not None or could_retrace)
        ):
            doubtful = self._may_be_empty() if drawn else ()
            if route := self.retracer.route(self.kit, drawn or [], result, starters, doubtful):
                moves, starter = list(route.moves), route.starter
        if guess:
            game = self._guess(guess)
        elif moves is not None:
            game = self._play(moves, drawn, result, starter)
        else:
            assert result is not None
            game = (
                self._beads_only(drawn, result)
                if drawn
                else self._result_only(result, faulty, beads_listed)
            )
        self._keep(written or self._entry)
        self.kit.lost_last = game.result == Result.LOSS
        self.games.append(replace(game, starter=starter) if starter else game)
        self.recounts, self._fresh, self._found = [], False, set()
        return self._mismatches

    def _play(
        self, moves: Moves, drawn: list[Slot] | None, stated: Result | None, starter: int
    ) -> Game:
        machine, turns = self.machine, zip(moves, self._beads_for(moves, drawn), strict=True)

        def as_recorded(game: Round) -> None:
            edge, slot = next(turns)
            if edge is None and (box := game.box):
                has_beads = machine.learning.empty_box.refills or any(game.kit.inside(box))
                if has_beads and box.index not in self._may_be_empty():
                    self._mismatches.append(Mismatch(Fault.RESIGNS_WITH_BEADS, box.slots))
            game.play(edge, slot)

        played = Round(self.kit, starter)
        result = played.play_out(as_recorded, as_recorded)
        if stated not in (None, result):
            self._mismatches.append(Mismatch(Fault.WRONG_WINNER, result=result))
        self._entry = clue_of(played)
        return self._learn(result, played.drawn, played.how_finished, played.human_moves)

    def _beads_for(self, moves: Moves, drawn: list[Slot] | None) -> list[Slot | None]:
        """The bead behind each move: as written if there is one for each box, else by the move."""
        machine = self.machine
        beads: list[Slot | None] = []
        for count, edge in enumerate(moves, 1):
            slot = -1 if edge is None else int(machine.edge_slot[edge])
            beads.append(slot if slot >= 0 else None)
            if slot < 0 and edge is not None and not self._follows_rulebook(edge):
                self._mismatches.append(Mismatch(Fault.NOT_THE_RULEBOOKS, move=count))
        turns = [turn for turn, slot in enumerate(beads) if slot is not None]
        by_moves = [slot for slot in beads if slot is not None]
        if drawn is None or drawn == by_moves:
            return beads
        if len(drawn) != len(turns):
            self._mismatches.append(Mismatch(Fault.BEADS_FOR_OTHER_BOXES, by_moves))
            return beads
        if not all(map(self._are_twins, drawn, by_moves)):
            self._mismatches.append(Mismatch(Fault.OTHER_BEADS, by_moves))
        for turn, slot in zip(turns, drawn, strict=True):
            beads[turn] = slot
        return beads

    def _follows_rulebook(self, edge: Edge) -> bool:
        machine, graph = self.machine, self.machine.graph
        position = graph.source[edge]
        fixed = machine.fixed_edge[position]
        if fixed < 0:
            return bool(graph.side[position] != machine.side)
        same = machine.alike[graph.child[edge]] == machine.alike[graph.child[fixed]]
        return bool(
            same or (machine.action[position] == Action.WINNING and graph.wins_at_once[edge])
        )

    def _are_twins(self, one: Slot, other: Slot) -> bool:
        """A symmetric board fits its label in several ways, and an operator may use any."""
        machine = self.machine
        outcomes = machine.alike[machine.graph.child[machine.slot_edge[[one, other]]]]
        return bool(machine.slot_box[one] == machine.slot_box[other] and len(set(outcomes)) == 1)

    def _beads_only(self, drawn: list[Slot], result: Result) -> Game:
        machine = self.machine
        if self.known:
            self._mismatches.append(Mismatch(Fault.IMPOSSIBLE_BEADS, drawn, result=result))
        edge = machine.slot_edge[drawn[-1]]
        ended = BY_REPLY if machine.graph.blunders[edge] else LATER
        ended = BY_BEAD if machine.graph.is_over(int(machine.graph.child[edge])) else ended
        return self._learn(result, drawn, ended, None)

    def _guess(self, clue: Clue) -> Game:
        """Its beads were not seen, so they are no evidence for any test."""
        drawn, machine = clue.drawn, self.machine
        changes = [
            c for n, s in enumerate(drawn) for c in self.kit.open(machine.box_holding(s), drawn[:n])
        ]
        changes += self.kit.learn(drawn, clue.result, clue.finish)
        if not machine.learning.only_loses_moves:
            self._blurred |= {int(machine.slot_box[slot]) for slot, _ in changes}
        self._taken |= {slot for slot, beads in changes if beads < 0}
        self._has_guessed = True
        return Game(
            clue.result, None, (), tuple(self.recounts), tuple(changes), self.known, self._fresh
        )

    def _result_only(self, result: Result, faulty: bool, beads_listed: bool) -> Game:
        learning = self.machine.learning
        matters = learning.rewards[result] or learning.empty_box.refills
        self._entry = Written((), result, True) if matters and beads_listed else Clue((), result)
        self._fillable &= beads_listed or faulty or not matters
        if matters:
            if faulty:
                self.unfollowed += 1
            elif len(self.unsure) < len(self.machine.boxes):
                self.unsure = set(range(len(self.machine.boxes)))
        return Game(result, recounts=tuple(self.recounts), known=self.known, fresh=self._fresh)

    def _open(self, slot: Slot, out: Sequence[Slot], found_empty: bool) -> list[Change]:
        """Gives a bead's box its starting beads, if the rulebook or a star says so."""
        machine, box = self.machine, self.machine.box_holding(slot)
        if found_empty and machine.is_refilled[box.index] and not machine.recipe.shared:
            self.recount(dict.fromkeys(box.slots, 0))
        refill = self.kit.open(box, out)
        expected = machine.learning.empty_box.refills or slot in self._starred
        if refill and not expected and box.index not in self.unsure:
            self.unmarked_repairs.append((len(self.games) + 1, box))
        return refill

    def _learn(
        self,
        result: Result,
        drawn: Sequence[Slot],
        finish: int,
        human_moves: tuple[Edge, ...] | None,
    ) -> Game:
        machine, checked, missing = self.machine, [], False
        draws, refills = list[Draw](), list[Change]()
        for count, slot in enumerate(drawn):
            spared = slot in self._starred and slot == self.kit.slip_shown_by(drawn, result)
            refills += self._open(slot, drawn[:count], slot in self._starred and not spared)
            draws.append(
                Draw(slot, tuple(self.kit.inside(machine.box_holding(slot), drawn[:count])))
            )
        for slot, held in draws:
            box = machine.box_holding(slot)
            place = slot - box.slots.start
            missing = held[place] <= 0
            if box.index in self.unsure or (missing and (self._blurred or slot in self._taken)):
                if missing:  # the record is only a guess here, and the bead shows it wrong
                    self.kit.set(slot, self.kit.contents[slot] + 1)
                    self.recounts.append(Change(slot, 1))
                missing = False
                continue
            if missing:
                self._mismatches.append(Mismatch(Fault.MISSING_BEAD, [slot]))
            if missing or slot in self._found:
                held = (*held[:place], 0, *held[place + 1 :])
            if box.index not in self._blurred or not held[place]:
                checked.append(Draw(slot, held))
        reward = machine.learning.rewards[result]
        changes = list(refills)
        slip = self.kit.slip_shown_by(drawn, result)
        if slip is not None and slip in self._starred:  # without a star, the recipe had its way
            changes += self.kit.repair(machine.box_holding(slip))
        elif not (missing and reward and reward.keeps):  # keeping only a missing bead empties a box
            changes += self.kit.learn(drawn, result, finish)
        facts = tuple(checked), tuple(self.recounts), tuple(changes), self.known, self._fresh
        return Game(result, human_moves, *facts)
