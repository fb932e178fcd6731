"""An imitation child with real boxes, who knows only what it is told and makes a mess."""

import random
import re
from collections import Counter

from kit.text.names import colour_name
from tests.support import built_in, variant

KITS = {
    "plain": lambda: variant("hexapawn", "beads: 1"),
    "refill": lambda: variant("hexapawn", "empty box: refill", "after a loss: {every move: -1}"),
    "rewards": lambda: variant(
        "hexapawn",
        "after a win: {every move: 2}",
        "most beads: 6",
        "after a loss: {every move: -2}",
    ),
    "keep": lambda: built_in("hexapawn-reward"),
    "first": lambda: variant("nim-8", "empty box: refill", "after a loss: {every move: -1}"),
    "dry": lambda: variant("nim-8", "after a loss: {every move: -1}"),
    "either": lambda: variant("nim-cups", "empty box: refill", "after a loss: {every move: -1}"),
}


class Child:
    """A bead is its box's number and its colour's name."""

    def __init__(self, machine, seed):
        self.machine, self.rng, self.out = machine, random.Random(seed), []
        self.beads = [
            (machine.box_holding(s).number, colour_name(machine.colour_of(s)))
            for s in range(len(machine.start))
        ]
        self.names = {machine.bead_name(slot): bead for slot, bead in enumerate(self.beads)}
        self.boxes = Counter(dict(zip(self.beads, machine.start.tolist(), strict=True)))

    def maybe(self, chance):
        return self.rng.random() < chance

    def of_box(self, number):
        return [bead for bead in self.beads if bead[0] == number]

    def contents(self):
        return [self.boxes[bead] + self.out.count(bead) for bead in self.beads]

    def put_back(self, which=lambda bead: True):
        self.boxes.update(filter(which, self.out))
        self.out = [bead for bead in self.out if not which(bead)]

    def fill(self, number, counts):
        for bead in self.of_box(number):
            self.boxes[bead] = int(counts.get(bead[1], 0))

    def leave_out(self, names):
        """Any that are no longer out come from the spares."""
        self.put_back()
        self.out = [self.names[name] for name in names]
        self.boxes.subtract(self.out)

    def change(self, bead, count):
        self.boxes[bead] += count
        assert self.boxes[bead] >= 0, f"told to take away a {bead} that is not there"

    def hear_of_loose_beads(self, text):
        for listed in re.findall(r"If a bead from box(?:es)? ([-\d, ]+) is out, put it back", text):
            runs = [[*map(int, run.split("-"))] for run in listed.split(",")]
            self.put_back(lambda bead, runs=runs: any(r[0] <= bead[0] <= r[-1] for r in runs))

    def draw(self, number, mishaps=True):
        """Now and then the box holds a stray, or has been spilt."""
        gone = [bead for bead in self.of_box(number) if not self.boxes[bead]]
        inside = [bead for bead in self.of_box(number) for _ in range(self.boxes[bead])]
        if mishaps and self.maybe(0.06):
            self.fill(number, {})
            inside = []
        elif mishaps and gone and self.maybe(0.2):
            self.boxes[stray := self.rng.choice(gone)] += 1
            inside = [stray]
        if not inside:
            return "empty"
        self.out.append(bead := self.rng.choice(inside))
        self.boxes[bead] -= 1
        return self.machine.bead_name(self.beads.index(bead))

    def count(self, number):
        """By bead name, after it has perhaps dropped a bead or two in."""
        if self.maybe(0.5):
            self.boxes[self.rng.choice(self.of_box(number))] += self.rng.randint(1, 2)
        held = zip(self.names, self.beads, self.contents(), strict=True)
        return {name: str(count) for name, bead, count in held if bead[0] == number}
