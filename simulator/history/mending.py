"""What an operator must do to the real boxes after a game's record has been changed.

Nobody knows which of the earlier instructions were carried out. So a box is never given a change
to make, but what it must hold, which is right however often it is done.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from simulator.history.in_progress import GameInProgress
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine


@dataclass
class Mending:
    # A slot of each box to see to, and its change, which is all there is if the box is not known.
    changes: dict[Slot, int] = field(default_factory=dict)
    loose: list[Slot] = field(default_factory=list)  # beads that need only go back in their boxes

    def boxes(self, machine: Machine) -> list[Box]:
        return list(dict.fromkeys(map(machine.box_holding, sorted(self.changes))))

    @contextmanager
    def watching(
        self,
        game: GameInProgress,
        unsettled: Iterable[Slot] = (),
        counted: Mapping[Slot, int] | None = None,
    ) -> Iterator[None]:
        """Notes whatever is changed inside it.

        The boxes of `unsettled` slots may hold anything, and those `counted` hold just that.
        """
        contents, out, corrected = game.round.kit.contents[:], game.round.drawn, game.corrected
        yield
        now, counted = game.round.kit.contents, counted or {}
        for slot, beads in counted.items():
            contents[slot] = beads
            self.changes.pop(slot, None)
        doubted = [box.slots[0] for box in corrected if box not in game.corrected]
        doubted = [slot for slot in [*unsettled, *doubted] if slot not in counted]
        for slot in [
            *doubted,
            *(slot for slot, beads in enumerate(now) if beads != contents[slot]),
        ]:
            self.changes.setdefault(slot, 0)
        for slot in self.changes:
            self.changes[slot] += now[slot] - contents[slot]
        self.loose += (Counter(out) - Counter(game.round.drawn)).elements()
        if self.changes:
            self.changes = dict.fromkeys(self.loose, 0) | self.changes
            self.loose = []
