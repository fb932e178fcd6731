"""The cheap model of the shake: beads keep a place in the tray, and shaking only partly mixes.

A box's beads stand in a row, place 0 in the V. A bead that is put in joins the row near the front.
Each shake either mixes the box thoroughly or leaves the row in order; if none has mixed it, the
draw takes a bead from the first few places. Beads that nobody has seen since the last mixing are
all alike, so their colours are only settled when one is drawn.

All chances are turned into tables of integers, so that the compiled twin agrees bead for bead.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.errors import MatchboxError
from simulator.shake.advice import capacity
from simulator.shake.findings import LANDING, Mixing, nearest_shipped
from simulator.supplies import Bead, Container

ODDS = 1 << 16  # chances are counted out of this
CHOICES = 1 << 8  # a place is one of this many equally likely entries of a table
LONGEST_ROW = 1000
LONGEST_SHAKE = 1000
UNSEEN = -1

Below = Callable[[int], int]  # gives a random integer from 0 to one below its argument


class ShakeTables(NamedTuple):
    """The model for one number of shakes, with a row for each number of beads in the box.

    A box with more beads than the tables have rows for is taken to have moved to a cup, as the
    rulebook says, and its draw to be fair.
    """

    stays: Ints  # the chance, out of ODDS, that no shake mixes the box
    origins: Ints  # the place that the drawn bead then comes from
    entries: Ints  # the place that the last of these beads takes when put in


def origin_chances(reach: float, beads: int, shakes: int) -> Floats:
    """The chance of each place giving the drawn bead, in a box that kept its order."""
    behind = reach * shakes**0.5
    weights: Floats = (behind / (1 + behind)) ** np.arange(beads)
    return weights / float(weights.sum())


def entry_chances(mixing: Mixing, beads: int) -> Floats:
    """The chance of each place taking a bead that is put in."""
    if beads == 1:
        return np.ones(1)
    between = np.interp(np.arange(1.5, beads - 1), mixing.landing, LANDING)
    behind = np.diff(between, prepend=0, append=1)
    return np.append(mixing.straight, (1 - mixing.straight) * behind)


def tables_from(mixings: Sequence[Mixing], shakes: int) -> ShakeTables:
    """Tables for boxes of 1, 2, ... beads, from the model for each."""
    rows = len(mixings) + 1
    tables = ShakeTables(np.zeros(rows, np.int64), *np.zeros((2, rows, CHOICES), np.int16))
    middles = (np.arange(CHOICES) + 0.5) / CHOICES
    for beads, mixing in enumerate(mixings, 1):
        origins = origin_chances(mixing.reach, beads, shakes)
        tables.stays[beads] = round(ODDS * mixing.stay**shakes)
        tables.origins[beads] = np.searchsorted(origins.cumsum(), middles)
        tables.entries[beads] = np.searchsorted(entry_chances(mixing, beads).cumsum(), middles)
    return tables


@lru_cache(maxsize=8)
def tables_for(container: Container, bead: Bead, shakes: int) -> ShakeTables:
    """Tables from the shipped figures, scaled by volume for supplies that were not measured."""
    if not 1 <= shakes <= LONGEST_SHAKE:
        cause = f"Cannot simulate {shakes:,} shakes."
        if shakes == 0:
            cause += (
                " A box that is never shaken can give the same bead again three times as often as"
                " our model of the shake says, so the forecast would be wrong."
            )
        raise MatchboxError(cause, f"Choose 1 to {LONGEST_SHAKE:,}.")
    most = capacity(container, bead)
    if most is None:
        raise MatchboxError(
            f"This kit's boxes are a {container.form} of paper, so they are never shaken.",
            "Leave out --shakes, or choose another container under `supplies`.",
        )
    figures, scale = nearest_shipped(container, bead)
    counts = range(1, min(most, LONGEST_ROW) + 1)
    return tables_from([_scaled(figures.mixing(beads / scale), scale) for beads in counts], shakes)


def _scaled(mixing: Mixing, scale: float) -> Mixing:
    """The same share of the container holds `scale` times as many places."""
    landing = tuple(place * scale for place in mixing.landing)
    return Mixing(mixing.stay, mixing.reach * scale, mixing.straight / max(1, scale), landing)


@dataclass
class Tray:
    """The order of the beads in one box. Colours are numbered from 0."""

    tables: ShakeTables
    row: list[int] = field(default_factory=list)  # colours or UNSEEN; all behind it are unseen
    left: list[int] | None = None  # what the last draw left in the box

    def draw(self, contents: Sequence[int], below: Below) -> int:
        """Shake, and take a bead out of a box that now holds `contents`.

        Whatever it has gained since the last draw, that draw's bead included, was put in at the
        open end. So the bead rules need know nothing of places.
        """
        beads = sum(contents)
        stayed, choice = False, 0
        if self.left is not None and beads < len(self.tables.stays):
            odds, choice = divmod(below(ODDS * CHOICES), CHOICES)
            stayed = odds < self.tables.stays[beads]
        if stayed:
            self._catch_up(contents, below)
            place = self.tables.origins[beads, choice]
            colour = self.row.pop(place) if place < len(self.row) else UNSEEN
        else:
            self.row, colour = [], UNSEEN
        if colour == UNSEEN:
            unseen = [count - self.row.count(each) for each, count in enumerate(contents)]
            colour = _pick(unseen, below)
        self.left = list(contents)
        self.left[colour] -= 1
        return colour

    def _catch_up(self, contents: Sequence[int], below: Below) -> None:
        assert self.left is not None
        if any(now < before for now, before in zip(contents, self.left, strict=True)):
            self.row = []  # picking beads out stirs the rest
        beads = sum(map(min, contents, self.left))
        for colour, (now, before) in enumerate(zip(contents, self.left, strict=True)):
            for _ in range(now - before):
                beads += 1
                place = int(self.tables.entries[beads, below(CHOICES)])
                self.row += [UNSEEN] * (place - len(self.row))
                self.row.insert(place, colour)


def _pick(counts: Sequence[int], below: Below) -> int:
    bead, colour = below(sum(counts)), 0
    while bead >= counts[colour]:
        bead -= counts[colour]
        colour += 1
    return colour
