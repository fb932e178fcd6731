"""A class that learns as one machine. Its beads follow from its teacher's taps and tables' logs."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kit.logs.calls import Called
from kit.logs.class_log import in_order_of_time
from kit.logs.rows import now
from kit.logs.session import tidy_name
from kit.text.catalogue import t, variant
from kit.text.names import bead_words
from kit.web.kept_table import KeptTable
from kit.web.memo import ClassMemo
from simulator.errors import MatchboxError
from simulator.forecast.scenario import USUAL_GROUPS
from simulator.history.shared import MOST_ROUNDS, calls_of, hear_round
from simulator.machine.boxes import Slot
from simulator.machine.kit import Kit
from simulator.machine.sharing import CheckList


class Heard(NamedTuple):
    kit: Kit
    calls: list[Called]  # those that took a bead
    groups: int
    round: int


class SharedClass:
    """Its `tables` are given each time, with any that have been put away."""

    def __init__(self, check_list: CheckList, path: Path) -> None:
        self.check_list, self.machine, self.path = check_list, check_list.machine, path
        self.memo = ClassMemo.read(path) or ClassMemo()
        self._last: tuple[Sequence[object], Heard] | None = None  # with what it came from
        self._slots = {self.machine.bead_name(s): s for s in range(len(self.machine.start))}

    @property
    def version(self) -> str:
        return hashlib.sha256(self.memo.model_dump_json().encode()).hexdigest()[:12]

    def keep(self, memo: ClassMemo) -> None:
        """New calls get this computer's time, by which they take their turn among the tables'."""
        if any(call.bead not in self._slots for call in memo.calls):
            raise MatchboxError("A call names a bead that this kit does not have.")
        memo.name = tidy_name(memo.name)
        for call in memo.calls:
            call.time = call.time or now()
        memo.write(self.path)
        self.memo = memo

    def heard(self, tables: Sequence[KeptTable]) -> Heard:
        """Every table asks every second, so the answer is kept until something changes."""
        sources, last = [self.memo, *(table.timed_games for table in tables)], self._last
        if not last or [*map(id, last[0])] != [*map(id, sources)]:
            self._last = last = sources, self._hear(tables)
        return last[1]

    def _hear(self, tables: Sequence[KeptTable]) -> Heard:
        """Tables play at their own pace, so any run of one game for each counts as a round."""
        memo, kit, stood = self.memo, Kit(self.machine), []
        for call in in_order_of_time([self._tapped(), self._called_by(tables)]):
            if hear_round(kit, self.check_list, [call.slot])[0].changes:
                stood.append(call)
        games = sum(len(table.timed_games) for table in tables)
        played = min(-(-games // max(1, len(tables))), MOST_ROUNDS)
        groups = memo.groups or len(tables) or USUAL_GROUPS
        return Heard(kit, stood, groups, max(memo.round, played))

    def unbeatable_after(self, heard: Heard) -> int | None:
        """The round."""
        rounds = sorted({0, *(call.round for call in heard.calls)})
        kit = Kit(self.machine)
        for number in rounds if heard.kit.is_unbeatable() else ():
            hear_round(kit, self.check_list, (c.slot for c in heard.calls if c.round == number))
            if kit.is_unbeatable():
                return number
        return None

    def _tapped(self) -> list[tuple[str, Called]]:
        known = (call for call in self.memo.calls if call.bead in self._slots)
        return [(call.time, Called(call.round, 0, self._slots[call.bead])) for call in known]

    def _called_by(self, tables: Sequence[KeptTable]) -> list[tuple[str, Called]]:
        timed = [[(time, (time, game)) for time, game in table.timed_games] for table in tables]
        return [
            (time, Called(min(place // len(tables) + 1, MOST_ROUNDS), 0, slot))
            for place, (time, game) in enumerate(in_order_of_time(timed))
            for slot in calls_of([game])
        ]

    def tell(self, table: KeptTable, tables: Sequence[KeptTable]) -> None:
        """Makes a table's boxes like the class's."""
        agreed, own = self.heard(tables).kit, table.session.kit
        boxes = [box for box in self.machine.boxes if agreed.inside(box) != own.inside(box)]
        if not boxes:
            return
        last_calls = calls_of(game for _, game in table.timed_games[-1:])
        refused = [slot for slot in last_calls if agreed.contents[slot] > own.contents[slot]]
        differing = (s for box in boxes for s in box.slots if agreed.contents[s] != own.contents[s])
        numbers = {self.machine.box_holding(s).number for s in differing if s not in refused}
        why = [*self._refusals(refused, table.virtual)]
        if numbers:
            why.append(t("table.calls", numbers=numbers, count=len(numbers)))
        table.make_like({s: agreed.contents[s] for box in boxes for s in box.slots}, why)

    def _refusals(self, slots: list[Slot], virtual: bool) -> Iterator[str]:
        on_sheet = self.machine.definition.supplies.container.is_sheet and not virtual
        for slot in slots:
            box, colour = self.machine.box_holding(slot), bead_words(self.machine.colour_of(slot))
            why = t(f"teach.why.{self.check_list.why_not(slot)}", box=box.number)
            key = variant("table.refused", on_sheet and "sheet")
            yield t(key, box=box.number, colour=colour, why=why)
