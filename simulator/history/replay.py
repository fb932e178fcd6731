"""Plays a real kit's games again from what is known of them, noting whatever does not fit.

Nothing that was written down is changed. What a row leaves open is kept in `doubts`.
"""

from collections.abc import Collection, Mapping, Sequence

from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.history.doubts import Doubts
from simulator.history.gaps import likely_removals
from simulator.history.logged import Fault, LoggedGame, Mismatch, Moves, beads_behind
from simulator.history.record import Draw, Game, Record, score_of
from simulator.history.retrace import Retracer, Route, may_resign_at
from simulator.machine.actions import Action
from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import Change, Kit
from simulator.machine.machine import Machine
from simulator.machine.repeats import moves_until_repeat
from simulator.machine.rewards import BY_BEAD, BY_REPLY, EVERY_MOVE, LATER
from simulator.machine.round import Round

MOST_GAPS = 200  # that are followed. After more, the boxes are not known
# The chance, before later games are heard, that no bead left unrecorded: in a game with a gap,
# in one whose row makes no game, and from a box that a repair or a drawn bead has just changed.
_IN_A_GAP, _IN_A_MISFIT, _AFTER_A_SURPRISE = 0.2, 0.7, 0.7


class Replay:
    """`kit` holds the beads that the games so far leave in it, with any that are in doubt."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.kit, self.retracer = machine, Kit(machine), Retracer(machine)
        self.games: list[Game] = []
        self.doubts = Doubts()
        self.unsure: set[int] = set()  # boxes that a game with only a winner may have changed
        self.unfollowed = 0  # games since the last reset whose rows do not tell every change
        self.faulty_rows = 0  # which suggest others that are wrong and do not show it
        self.recounts: list[Change] = []  # since the last game
        self.unmarked_repairs: list[tuple[int, Box]] = []  # each with its game, counted from 1
        self.worked_out: list[tuple[int, Slot]] = []  # the same for beads that left in a gap
        self._left_with: dict[Slot, list[Change]] = {}  # for a colour that has gone by a sound row
        self._found: set[Slot] = set()  # beads that the record gained because they were drawn
        self._fresh = False
        self._chance = Chance(0)
        self._mismatches: list[Mismatch] = []  # of the game being added

    @property
    def known(self) -> bool:
        """Whether it can tell what every box holds now."""
        return not self.unsure

    @property
    def _may_hold_more(self) -> bool:
        """Than the record, since beads may have been added in a gap."""
        return bool(self.unfollowed) and self.machine.learning.adds_beads

    @property
    def unbeatable(self) -> bool:
        return self.known and not self._may_hold_more and self.kit.is_unbeatable()

    @property
    def record(self) -> Record:
        only_by_a_guess = self._may_hold_more and self.kit.is_unbeatable()
        return Record(
            self.machine,
            tuple(self.games),
            tuple(self.recounts),
            known=self.known and not only_by_a_guess,
            faulty_rows=self.faulty_rows,
            in_doubt=frozenset(self.doubts.slots),
        )

    @property
    def score(self) -> list[int]:
        """The machine's wins, draws and losses."""
        return score_of(game.result for game in self.games)

    @property
    def starters(self) -> list[int]:
        """Who may begin the next game, with the side whose turn that is first."""
        if not self.machine.recipe.either:
            return [0]
        return [1, 0] if self.games and self.games[-1].starter == 0 else [0, 1]

    def recount(self, contents: Mapping[Slot, int], in_game: bool = False) -> None:
        for slot, beads in contents.items():
            if change := beads - self.kit.contents[slot]:
                if in_game and change == beads:
                    self._found.add(slot)
                self.recounts.append(Change(slot, change))
                self.kit.set(slot, beads)
            self.unsure.discard(int(self.machine.slot_box[slot]))
        self.doubts.forget(contents)

    def reset(self) -> None:
        self.recount(dict(enumerate(self.machine.start.tolist())))
        self.kit, self._fresh, self.unfollowed = Kit(self.machine), True, 0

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
        empty = box and not self.kit.total(box) and may_resign_at(machine, box)
        return [*moves, None] if action == Action.HOPELESS or empty else None

    def route(self, drawn: Sequence[Slot], result: Result, starters: Sequence[int]) -> Route | None:
        """A game in which this kit could draw just these beads now, and end so."""
        for route in self.retracer.routes(drawn, result, starters, self._played_on(drawn)):
            if (box := route.empty) is None or not any(self.kit.inside(box, drawn)):
                return route
            if drawn and self._may_be_empty(box):
                return route
        return None

    def _played_on(self, drawn: Sequence[Slot | None]) -> frozenset[int]:
        """The empty boxes at which the machine would play on, but for any that these beads deny."""
        machine = self.machine
        boxes = machine.boxes if machine.learning.empty_box.plays_on else ()
        empty = (box for box in boxes if machine.plays_on_at(box) and not self.kit.total(box))
        return frozenset(box.index for box in empty if {*drawn}.isdisjoint(box.slots))

    def add(self, logged: LoggedGame) -> list[Mismatch]:
        """Trusts the moves over the result, and the beads over both."""
        self._mismatches = []
        starters = self.starters if logged.starter is None else [logged.starter]
        moves, starter = logged.moves, starters[0]
        if moves is None and (route := self._route_of(logged, starters)):
            moves, starter = list(route.moves), route.starter
        if moves is not None:
            game = self._by_moves(logged, moves, starter)
        else:
            assert logged.result is not None
            game = self._by_result(logged, logged.result)
        self.faulty_rows += logged.faulty or game.guessed
        self.kit.lost_last = game.result == Result.LOSS
        self.games.append(game._replace(
            recounts=tuple(self.recounts),
            known=self.known,
            fresh=self._fresh,
            starter=starter,
            logged_as_lost=Result.LOSS in (logged.result, game.result),
        ))  # fmt: skip
        self.recounts, self._fresh, self._found = [], False, set()
        self._settle()
        return self._mismatches

    def add_without_result(self, drawn: Sequence[Slot]) -> None:
        """It counts as no game. If it was played to the end, it may have changed the boxes."""
        self.faulty_rows += 1
        if drawn and any(self.route(drawn, result, self.starters) for result in Result):
            self.unfollowed += 1
            if self.games:
                self._doubt(len(self.games) - 1, list(Result), drawn, _IN_A_GAP)

    def _may_be_empty(self, box: Box) -> bool:
        return box.index in self.unsure or self.doubts.cover(box, self.kit.inside(box))

    def _route_of(self, logged: LoggedGame, starters: Sequence[int]) -> Route | None:
        drawn = [slot for slot in logged.drawn if slot is not None]
        may_have_opened_no_box = (logged.detailed or self.kit.ran_dry) and self.known
        if logged.result is None or len(drawn) < len(logged.drawn):
            return None
        if not drawn and (logged.faulty or not may_have_opened_no_box):
            return None
        return self.route(drawn, logged.result, starters)

    def _by_moves(self, logged: LoggedGame, moves: Moves, starter: int) -> Game:
        empty = self._played_on(logged.drawn)
        beads, self._mismatches = beads_behind(self.machine, moves, logged.drawn, empty)
        turns = zip(moves, beads, strict=True)

        def as_recorded(game: Round) -> None:
            edge, slot = next(turns)
            if edge is None and (box := game.box):
                self._resigns_at(box)
            elif game.box and game.box.index in empty:
                game.find_empty()
            game.play(edge, slot)

        played = Round(self.kit, starter)
        result = played.play_out(as_recorded, as_recorded)
        if logged.result not in (None, result):
            self._mismatches.append(Mismatch(Fault.WRONG_WINNER, result=result))
        draws, changes = self._learn(
            result, played.drawn, played.how_finished, logged.starred, dead_ends=played.dead_ends
        )
        # Where luck moved for the machine, its beads do not tell what the human did.
        untold = logged.moves is None and any(step.action == Action.LUCK for step in played.steps)
        return Game(result, None if untold else played.human_moves, draws, changes=changes)

    def _resigns_at(self, box: Box) -> None:
        if not (may_resign_at(self.machine, box) and self._may_be_empty(box)):
            self._mismatches.append(Mismatch(Fault.RESIGNS_WITH_BEADS, box.slots))
        elif box.index not in self.unsure:
            self.recount(dict.fromkeys(box.slots, 0))

    def _by_result(self, logged: LoggedGame, result: Result) -> Game:
        """For a game whose moves cannot be told."""
        learning, index = self.machine.learning, len(self.games)
        readable = [slot for slot in logged.drawn if slot is not None]
        if readable and len(readable) == len(logged.drawn):
            return self._as_written(logged, readable, result)
        reward = learning.rewards[result]
        if not (reward or learning.empty_box.refills):
            return Game(result)
        if not (readable or logged.faulty or logged.detailed) or self.unfollowed >= MOST_GAPS:
            self.unsure = set(range(len(self.machine.boxes)))
            return Game(result, followed=False)
        self.unfollowed += 1
        self._doubt(index, [result], logged.drawn, _IN_A_GAP)
        if reward and reward.code != EVERY_MOVE:  # the others need the very last beads
            readable = []
            for slot in logged.drawn:
                readable = [] if slot is None else [*readable, slot]
        _, changes = self._learn(result, readable, self._finish(readable), logged.starred, False)
        return Game(result, changes=changes, guessed=True, followed=False)

    def _as_written(self, logged: LoggedGame, drawn: list[Slot], result: Result) -> Game:
        """Beads that make no such game. After a slip, they are just what left the boxes."""
        if self.known:
            self._mismatches.append(Mismatch(Fault.IMPOSSIBLE_BEADS, drawn, result=result))
        self._doubt(len(self.games), list(Result), drawn, _IN_A_MISFIT)
        draws, changes = self._learn(
            result, drawn, self._finish(drawn), logged.starred, self.retracer.is_possible(drawn)
        )
        for slot, _ in changes:
            self._left_with.pop(slot, None)
        return Game(result, None, draws, changes=changes, guessed=True)

    def _finish(self, drawn: Sequence[Slot]) -> int:
        """How soon after the last bead a game most likely ended."""
        if not drawn:
            return LATER
        graph, edge = self.machine.graph, self.machine.slot_edge[drawn[-1]]
        if graph.is_over(int(graph.child[edge])):
            return BY_BEAD
        return BY_REPLY if graph.blunders[edge] else LATER

    def _doubt(
        self, game: int, results: Sequence[Result], drawn: Sequence[Slot | None], nothing: float
    ) -> None:
        """In a kit that gains beads, a few more or fewer matter little, and cannot be told."""
        learning = self.machine.learning
        removing = [result for result in results if learning.rewards[result]]
        if removing and self.known and not learning.adds_beads and self.faulty_rows < MOST_GAPS:
            self.doubts.add(game, likely_removals(self.kit, removing, drawn, self._chance), nothing)

    def _doubt_all_but(self, slot: Slot | None, beads: Sequence[Change]) -> None:
        """The record has just gained these, though nobody has seen them."""
        unseen = frozenset(
            Change(each, -count) for each, count in beads if each != slot and count > 0
        )
        self.doubts.add(len(self.games), {unseen: 1}, _AFTER_A_SURPRISE)

    def _settle(self) -> None:
        for index, (slot, beads) in self.doubts.settled():
            if beads := max(beads, -self.kit.contents[slot]):
                game = self.games[index]
                self.games[index] = game._replace(changes=(*game.changes, Change(slot, beads)))
                self.kit.set(slot, self.kit.contents[slot] + beads)
                self.worked_out.append((index + 1, slot))
                self._left_with.pop(slot, None)

    def _learn(
        self,
        result: Result,
        drawn: Sequence[Slot],
        finish: int,
        starred: Collection[Slot],
        trusted: bool = True,
        dead_ends: Sequence[int] = (),
    ) -> tuple[tuple[Draw, ...], tuple[Change, ...]]:
        """The draws that are evidence, and every change. Only `trusted` beads are evidence."""
        machine, draws, changes = self.machine, [], []
        spared = self._spared(drawn, result, starred)
        for turn, slot in enumerate(drawn):
            found_empty = slot in starred and slot != spared
            changes += self._refill(slot, drawn[:turn], found_empty, slot in starred)
            if draw := self._draw(slot, drawn[:turn], trusted):
                draws.append(draw)
        slip = self.kit.slip_shown_by(drawn, result)
        if slip is not None and slip in starred:  # without a star, the recipe had its way
            learned = self.kit.repair(machine.box_holding(slip))
            self._doubt_all_but(slip, learned)
        else:
            learned = self.kit.learn(drawn, result, finish, dead_ends=dead_ends)
        if gone := [change for change in learned if not self.kit.contents[change.slot]]:
            self.doubts.forget({change.slot for change in gone})
            for slot, _ in gone:
                box = machine.box_holding(slot)
                self._left_with[slot] = [change for change in gone if change.slot in box.slots]
        return tuple(draws), (*changes, *learned)

    def _spared(
        self, drawn: Sequence[Slot], result: Result, starred: Collection[Slot]
    ) -> Slot | None:
        """The starred bead whose box showed a slip, which settles that it had no other colour."""
        for slot in starred:
            box, alone = self.machine.box_holding(slot), self.kit.copy()
            if self.doubts.cover(box, self.kit.inside(box), but=slot):
                others = dict.fromkeys({*box.slots} - {slot}, 0)
                for other in others:
                    alone.set(other, 0)
                if alone.slip_shown_by(drawn, result) == slot:
                    self.recount(others)
                    return slot
        return None

    def _refill(
        self, slot: Slot, out: Sequence[Slot], found_empty: bool, marked: bool
    ) -> list[Change]:
        """Gives a bead's box its starting beads, if it was opened empty and is to be refilled."""
        machine, box = self.machine, self.machine.box_holding(slot)
        if not machine.is_refilled[box.index] or box.index in self.unsure:
            return []
        lacks_it = not self.kit.contents[slot]
        if (found_empty and not machine.recipe.shared) or (lacks_it and self._may_be_empty(box)):
            self.recount(dict.fromkeys(box.slots, 0))
        refill = self.kit.open(box, out)
        if refill and not (marked or machine.learning.empty_box.refills):
            self.unmarked_repairs.append((len(self.games) + 1, box))
            if machine.learning.shows_slips:  # or it was spared, and nobody wrote the star
                self._doubt_all_but(slot, refill)
        return refill

    def _draw(self, slot: Slot, out: Sequence[Slot], trusted: bool) -> Draw | None:
        """What its box held, leaving out beads in doubt; None if the draw tells nothing."""
        box = self.machine.box_holding(slot)
        held, place = self.kit.inside(box, out), slot - box.slots.start
        if slot in self._found or held[place] <= 0:
            is_evidence = slot in self._found or self._put_back(slot, trusted)
            held[place] = 0
            return Draw(slot, tuple(held)) if is_evidence else None
        if not trusted or box.index in self.unsure:
            return None
        doubted = self.doubts.slots
        self.doubts.saw(slot, box, held)
        if slot in doubted:
            return None
        pairs = zip(box.slots, held, strict=True)
        return Draw(slot, tuple(0 if each in doubted else beads for each, beads in pairs))

    def _put_back(self, slot: Slot, trusted: bool) -> bool:
        """A bead came out that the record lacks. True if sound rows say that it had left."""
        box = self.machine.box_holding(slot)
        left_with = self._left_with.get(slot)
        excused = self._may_hold_more or box.index in self.unsure or not trusted
        proven = not excused and (left_with is not None or not self.faulty_rows)
        if proven:
            self._mismatches.append(Mismatch(Fault.MISSING_BEAD, [slot]))
        # A change that was forgotten leaves all of its colours in the box.
        back = [Change(slot, 1)]
        back += [
            Change(s, -n) for s, n in left_with or () if s != slot and not self.kit.contents[s]
        ]
        for each, beads in back:
            self.kit.set(each, self.kit.contents[each] + beads)
        self.recounts += back
        self._doubt_all_but(None, back)
        return proven
