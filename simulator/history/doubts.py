"""Beads that may have left in a game that the log does not tell whole.

The record keeps such a bead until later games leave little doubt that it has gone. So it errs
towards a kit that can still be beaten, and no verdict rests on a guess alone.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import Change

Removal = frozenset[Change]  # one way in which a game may have gone
NOTHING: Removal = frozenset()
_SURE = 0.99


@dataclass
class Doubt:
    game: int  # its index
    ways: dict[Removal, float]  # each with its weight

    def revise(self, revised: Callable[[Removal], tuple[Removal, float]]) -> None:
        """`revised` gives what each way becomes, and a factor for its weight."""
        ways: dict[Removal, float] = defaultdict(float)
        for removal, weight in self.ways.items():
            removal, factor = revised(removal)
            if factor > 0:
                ways[removal] += weight * factor
        total = sum(ways.values())
        self.ways = {removal: weight / total for removal, weight in ways.items()}

    def sure_change(self) -> Change | None:
        chances: dict[Change, float] = defaultdict(float)
        for removal, weight in self.ways.items():
            for change in removal:
                chances[change] += weight
        return next((change for change in sorted(chances) if chances[change] >= _SURE), None)


class Doubts:
    def __init__(self) -> None:
        self._open: list[Doubt] = []
        self.slots: set[Slot] = set()  # whose counts may be too high

    def add(self, game: int, ways: Mapping[Removal, float], nothing: float) -> None:
        """`nothing` is the least chance that no bead left, which only evidence can overcome."""
        if total := sum(ways.values()):
            shares = {removal: (1 - nothing) * weight / total for removal, weight in ways.items()}
            self._open.append(Doubt(game, {**shares, NOTHING: nothing + shares.get(NOTHING, 0)}))
            self._tidy()

    def cover(self, box: Box, held: Sequence[int], but: Slot | None = None) -> bool:
        """Whether every colour that the box has, `but` one, may have gone."""
        present = (slot for slot, beads in zip(box.slots, held, strict=True) if beads > 0)
        return all(slot in self.slots or slot == but for slot in present)

    def saw(self, slot: Slot, box: Box, held: Sequence[int]) -> None:
        """This bead came out of a box that, by the record, held these."""
        if self.slots.isdisjoint(box.slots):
            return
        own, total = held[slot - box.slots.start], sum(held)

        def as_likely(removal: Removal) -> tuple[Removal, float]:
            left = own + sum(beads for each, beads in removal if each == slot)
            in_box = total + sum(beads for each, beads in removal if each in box.slots)
            return removal, left / in_box if left > 0 and in_box > 0 else 0

        for doubt in self._open:
            doubt.revise(as_likely)
        self._tidy()

    def forget(self, slots: Container[Slot]) -> None:
        """Their counts are known again."""
        for doubt in self._open:
            doubt.revise(lambda removal: (_without(removal, slots), 1))
        self._tidy()

    def settled(self) -> Iterator[tuple[int, Change]]:
        """Each removal that is now all but sure, with its game. It is in doubt no longer."""
        while found := next(((d, c) for d in self._open if (c := d.sure_change())), None):
            doubt, change = found
            doubt.ways = {way: weight for way, weight in doubt.ways.items() if change in way}
            self.forget({change.slot})
            yield doubt.game, change

    def _tidy(self) -> None:
        self._open = [doubt for doubt in self._open if any(doubt.ways)]
        self.slots = {slot for doubt in self._open for way in doubt.ways for slot, _ in way}


def _without(removal: Removal, slots: Container[Slot]) -> Removal:
    return frozenset(change for change in removal if change.slot not in slots)
