"""Plays a log's rows on a kit, reporting what is wrong with a row and carrying on."""

from collections import Counter
from collections.abc import Iterable, Sequence

from kit.logs.notation import Notation, Unreadable, kit_code_in, quote
from kit.logs.rows import WINNERS, Problem, Row
from simulator.comparison.record import Draw, Game, Record
from simulator.definition.model import Result
from simulator.game.graph import START, Edge
from simulator.machine.actions import Action
from simulator.machine.beads import Change, Kit
from simulator.machine.machine import Machine, Slot
from simulator.machine.round import Round

_ENDINGS = ("the machine wins", "it is a draw", "the human wins")
Moves = list[Edge | None]


class Replay:
    """`kit` holds the beads that the rows so far leave in it."""

    def __init__(self, machine: Machine, winners: Iterable[str] = ()) -> None:
        self.machine = machine
        self.kit = Kit(machine)
        self.notation = Notation(machine, winners)
        self.games: list[Game] = []
        self.last_row: Row | None = None  # of a game
        self.next_number = 1
        self.problems: list[Problem] = []
        self.notes = self.notation.notes
        self.remarks: list[str] = []  # about what the file holds besides games
        self.rows: list[Row] = []  # as the file had them when it was read
        self.lists_beads = False  # as a paper sheet does, where an empty cell can mean no box
        self.sources: set[str] = set()
        self.other_kits: Counter[str] = Counter()
        self.unsure: set[int] = set()  # boxes that a game without beads or moves may have changed
        self.unfollowed = 0  # games whose faulty rows do not tell how the beads changed
        self.recounts: list[Change] = []  # since the last game
        self._fresh = False
        self._found: set[Slot] = set()  # beads that the record gained because they were drawn
        self._line = 0

    @property
    def known(self) -> bool:
        """Whether the log tells what every box holds now."""
        return not self.unsure

    @property
    def source(self) -> str:
        """Empty for a real kit, else `simulated` or `virtual`."""
        return " and ".join(sorted(self.sources - {""}))

    @property
    def record(self) -> Record:
        return Record(self.machine, tuple(self.games), tuple(self.recounts), self.known)

    def count(self, result: Result) -> int:
        return sum(game.result == result for game in self.games)

    def apply(self, row: Row) -> None:
        self._line, code = row.line, self.machine.code
        if row.kit not in ("", code) and (other := kit_code_in(row.kit)) not in ("", code):
            self.other_kits[other] += 1
            self._report(f"It is from kit {other}, not {code}. The row is left out.")
            return
        try:
            if row.is_game:
                self.next_number = (row.number or self.next_number) + 1
                self.games.append(self._game(row))
                self.last_row, self.recounts, self._fresh = row, [], False
                self._found.clear()
            else:
                self._event(row)
            source = row.source.lower()
            self.sources.add(source if source in ("simulated", "virtual") else "")
        except Unreadable as error:
            self._report(f"{error} The row is left out.")

    def _report(self, cause: str) -> None:
        self.problems.append(Problem(self._line, cause))

    def _event(self, row: Row) -> None:
        event = row.event.lower()
        if event not in ("set", "reset"):
            raise Unreadable(f"The event {quote(row.event)} is not set or reset.")
        if row.winner or row.moves:
            raise Unreadable(f"A '{event}' row cannot also hold a game.")
        fresh = event == "reset"
        start = self.machine.start.tolist()
        contents = dict(enumerate(start)) if fresh else self.notation.contents(row.beads)
        for slot, beads in contents.items():
            if change := beads - self.kit.contents[slot]:
                if row.game and change == beads:
                    self._found.add(slot)
                self.recounts.append(Change(slot, change))
                self.kit.set(slot, beads)
            self.unsure.discard(int(self.machine.slot_box[slot]))
        if fresh:
            self.kit, self._fresh, self.unfollowed = Kit(self.machine), True, 0

    def _game(self, row: Row) -> Game:
        """Trusts the moves over the winner, and the beads over the moves for what was drawn."""
        faults: list[str] = []
        result, moves, drawn = None, None, None
        try:
            result = self.notation.result(row.winner, row.player) if row.winner else None
        except Unreadable as error:
            faults.append(str(error))
        try:
            moves = self._to_the_end(self.notation.moves(row.moves)) if row.moves else None
        except Unreadable as error:
            faults.append(str(error))
        try:
            drawn = self.notation.beads(row.beads) if row.beads else None
        except Unreadable as error:
            faults.append(str(error))
        if moves is None and result is None:
            raise Unreadable(" ".join(faults) or "It has beads, but no winner and no moves.")
        if faults:
            used = "moves are" if moves else "beads and winner are" if drawn else "winner alone is"
            self._report(f"{' '.join(faults)} The {used} used.")
        if moves is not None:
            return self._play(moves, drawn, result)
        assert result is not None
        none_drawn = self.lists_beads and not (row.time and row.kit)  # a quick game has both
        if drawn is None and (faults or self.unsure or not (none_drawn or self.kit.ran_dry)):
            return self._result_only(result, faulty=bool(faults))
        if (moves := self.notation.retracer.moves(self.kit, drawn or [], result)) is not None:
            return self._play(moves, drawn, result)
        if drawn is None:
            return self._result_only(result, faulty=False)
        if self.known:
            self._report(
                f"No game draws just the beads {quote(row.beads)} and ends so that "
                f"{_ENDINGS[result]}. They are used as written."
            )
        return self._beads_only(drawn, result)

    def _to_the_end(self, moves: Moves) -> Moves:
        """Adds the machine's resignation where the log leaves it unsaid."""
        machine = self.machine
        if moves and moves[-1] is None:
            return moves
        position = int(machine.graph.child[moves[-1]]) if moves else START
        action, box = machine.action_at(position), machine.box_at(position)
        if action == Action.OVER:
            return moves
        empty = box and not self.kit.total(box) and machine.recipe.empty_box != "refill"
        if action == Action.HOPELESS or empty:
            return [*moves, None]
        raise Unreadable("The moves stop before the game is over; end with 'resign' if one did.")

    def _play(self, moves: Moves, drawn: list[Slot] | None, stated: Result | None) -> Game:
        played, beads = Round(self.kit), self._beads_for(moves, drawn)
        refilling = self.machine.recipe.empty_box == "refill"
        for edge, slot in zip(moves, beads, strict=True):
            if edge is None and (box := played.box):
                if played.open_box() and box.index not in self.unsure:
                    self._report(
                        f"The machine resigns, but box {box.number} should have held beads. It "
                        "counts as a loss."
                    )
            elif refilling and slot is not None and played.box == self.machine.box_holding(slot):
                played.open_box()
            played.play(edge, slot)
        result = played.result
        assert result is not None
        if stated not in (None, result):
            self._report(
                f"The winner is given as {WINNERS[stated]}, but by the moves {_ENDINGS[result]}. "
                "The moves are used."
            )
        steps = played.steps
        draws = [Draw(step.slot, step.held) for step in steps if step.slot is not None]
        refills = [change for step in steps for change in step.refill]
        human = [s.edge for s in steps if s.action == Action.OPPONENT and s.edge is not None]
        return self._learn(result, draws, played.ended_by_bead, refills, tuple(human))

    def _beads_for(self, moves: Moves, drawn: list[Slot] | None) -> list[Slot | None]:
        """The bead behind each move: as written if there is one for each box, else by the move."""
        machine, graph = self.machine, self.machine.graph
        beads: list[Slot | None] = []
        for count, edge in enumerate(moves, 1):
            slot = -1 if edge is None else int(machine.edge_slot[edge])
            beads.append(slot if slot >= 0 else None)
            if slot < 0 and edge is not None and not self._follows_rulebook(edge):
                name = graph.move_of(edge).name
                self._report(f"Move {count}, {name}, is not the rulebook's. It counts as played.")
        turns = [turn for turn, slot in enumerate(beads) if slot is not None]
        by_moves = [slot for slot in beads if slot is not None]
        if drawn is None or drawn == by_moves:
            return beads
        names = " ".join(map(machine.bead_name, by_moves)) or "no beads"
        if len(drawn) != len(turns):
            self._report(f"The beads do not fit the moves, which need {names}. The moves are used.")
            return beads
        if not all(map(self._are_twins, drawn, by_moves)):
            self._report(
                f"The beads do not fit the moves, which need {names}. The beads are used as "
                "written."
            )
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
        machine, draws, refills = self.machine, [], []
        for count, slot in enumerate(drawn):
            box = machine.box_holding(slot)
            refills += self.kit.open(box, drawn[:count])
            draws.append(Draw(slot, tuple(self.kit.inside(box, drawn[:count]))))
        ended = machine.graph.is_over(int(machine.graph.child[machine.slot_edge[drawn[-1]]]))
        return self._learn(result, draws, ended, refills, None)

    def _result_only(self, result: Result, faulty: bool) -> Game:
        recipe = self.machine.recipe
        if recipe.reward(result) or recipe.empty_box == "refill":
            if faulty:
                self.unfollowed += 1
            elif len(self.unsure) < len(self.machine.boxes):
                self.unsure = set(range(len(self.machine.boxes)))
        return Game(result, recounts=tuple(self.recounts), known=self.known, fresh=self._fresh)

    def _learn(
        self,
        result: Result,
        draws: Sequence[Draw],
        ended_by_bead: bool,
        refills: list[Change],
        human_moves: tuple[Edge, ...] | None,
    ) -> Game:
        machine, checked, missing = self.machine, [], False
        for slot, held in draws:
            box = machine.box_holding(slot)
            place = slot - box.slots.start
            missing = held[place] <= 0
            if box.index in self.unsure:
                if missing:  # the record is only a guess here, and the bead shows it wrong
                    self.kit.set(slot, self.kit.contents[slot] + 1)
                    self.recounts.append(Change(slot, 1))
                missing = False
                continue
            if missing:
                self._report(
                    f"Bead {machine.bead_name(slot)} was drawn, but by the rows above box "
                    f"{box.number} had no {machine.colour_of(slot).name} bead. The game counts."
                )
            if missing or slot in self._found:
                held = (*held[:place], 0, *held[place + 1 :])
            checked.append(Draw(slot, held))
        reward = machine.recipe.reward(result)
        changes = list(refills)
        if not (missing and reward and reward.keep):  # keeping only a missing bead empties a box
            changes += self.kit.learn([draw.slot for draw in draws], result, ended_by_bead)
        facts = tuple(checked), tuple(self.recounts), tuple(changes), self.known, self._fresh
        return Game(result, human_moves, *facts)
