"""Holds the colours drawn against what the boxes should have held.

Each draw is judged by its box's contents at that moment, so both tests hold whoever the humans
are and whatever the kit has learned. Their sums are martingales, and so close to normal.

One wrong cell can leave a bead in the record that its box has lost. So in a kit that only loses
beads, a colour that is never drawn again is left out of the shaking test: one such colour, and one
more for every four faulty rows. Beads that should have gone are held against a Poisson count.
"""

from collections import Counter
from dataclasses import dataclass
from math import erfc, exp, factorial, sqrt

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.forecast.scenario import SLIP_RATE
from simulator.history.band import FALSE_ALARMS
from simulator.history.record import Record
from simulator.machine.boxes import Slot

_LEAST_VARIANCE = 2.0  # of a colour's count; with less, it is too far from normal to judge
_LEAST_EVIDENCE = 0.05  # the variance of the updates' log-likelihood ratio
_SAMPLES = 20_000
_HIDDEN_SLIPS = 0.15  # beads that seem to come back, for each faulty row beyond the operator's own
_DOUBLING_ROWS = 40  # faulty rows that double the variance, in a kit whose counts they put out
_MOST_MISSING = 100  # beyond which the chance is as good as none
_NEVER_SEEN = 0.01  # the chance below which a colour that stays in its box is taken to have gone
_A_MISSING_BEAD = 4.0  # its weight against a box, as a log-likelihood ratio
_MOST_SUSPECTS = 5


@dataclass(frozen=True, eq=False)
class Draws:
    """The beads that were drawn and that the record had. Rows are padded with empty places."""

    held: Floats  # [draw, place in the box]
    start: Floats  # the same for a new box
    colours: Ints
    chosen: Ints  # [draw] -> its place
    places: Ints  # [draw] -> its game's number and its box's
    missing: Ints  # the same for the other beads, which the record lacked
    usual_missing: float  # how many of those the usual slips would give, on average
    blur: float  # how much the record's own faults widen the variance of every sum over draws

    @property
    def chances(self) -> Floats:
        return _shares(self.held)


@dataclass(frozen=True, eq=False)
class Fairness:
    drawn: Ints  # by colour, from boxes that held more than one colour
    expected: Floats
    chance: float | None  # that fair shaking gives a colour as far out; None if too few draws
    oddest: int  # that colour

    @property
    def alarm(self) -> bool:
        return self.chance is not None and self.chance <= FALSE_ALARMS


@dataclass(frozen=True)
class Updates:
    missing: int  # beads that were drawn after they should have gone
    chance: float | None  # that draws lean as far towards a new kit's; None if they cannot tell
    boxes: tuple[int, ...] = ()  # the numbers of those to count first, likeliest first
    since: int | None = None  # the game from which the first one's draws fit worst
    missing_chance: float = 1  # that the usual slips leave as many beads that should have gone
    wrong_boxes: tuple[int, ...] = ()  # those that the missing beads came out of

    @property
    def leans(self) -> bool:
        return self.chance is not None and self.chance <= FALSE_ALARMS

    @property
    def overall(self) -> float | None:
        """Of the two signs together. Where the draws can lean, that is much the better one."""
        if self.chance is None:
            return self.missing_chance if self.missing else None
        return min(1, self.chance / 0.9, self.missing_chance / 0.1)

    @property
    def alarm(self) -> bool:
        return self.overall is not None and self.overall <= FALSE_ALARMS


def _shares(beads: Floats) -> Floats:
    return np.asarray(beads / beads.sum(axis=1, keepdims=True))


def draws_in(record: Record) -> Draws:
    machine = record.machine
    draws = [draw for game in record.games for draw in game.draws]
    slots = np.array([draw.slot for draw in draws], np.intp)
    box = machine.slot_box[slots]
    first, sizes = machine.first_slot[box], np.diff(machine.first_slot)
    places = np.arange(sizes.max())
    real = places < sizes[box][:, None]
    held = np.zeros(real.shape)
    held[real] = [max(0, beads) for draw in draws for beads in draw.held]
    _leave_out_unseen(held, slots, first, _excused(record))
    had = held[np.arange(len(draws)), slots - first] > 0
    kept = had & ((held > 0).sum(axis=1) > 1)
    neighbours = np.where(real, first[:, None] + places, 0)[kept]
    start, colours = machine.start[neighbours].astype(float), machine.slot_colour[neighbours]
    games = np.repeat(np.arange(len(record.games)), [len(game.draws) for game in record.games])
    where = np.column_stack([games + 1, machine.numbers[box]])
    usual = SLIP_RATE * _removals_put_to_the_test(record) + _HIDDEN_SLIPS * _pen_slips(record)
    blur = 1 + (record.faulty_rows / _DOUBLING_ROWS if machine.learning.adds_beads else 0)
    chosen = (slots - first)[kept]
    return Draws(held[kept], start, colours, chosen, where[kept], where[~had], usual, blur)


def _pen_slips(record: Record) -> float:
    """Faulty rows, less those that wrong boxes and misread colours account for."""
    return max(0, record.faulty_rows - SLIP_RATE * sum(len(game.draws) for game in record.games))


def _excused(record: Record) -> int:
    """How many colours may have left a box without the log showing it."""
    return 0 if record.machine.learning.adds_beads else 1 + int(_pen_slips(record) / 4)


def _leave_out_unseen(held: Floats, slots: Ints, first: Ints, most: int) -> None:
    """Takes out of `held` the few colours that were for longest not drawn when they should be.

    One wrong cell can leave a bead in the record that the box has lost. That is no bad shake.
    """
    runs: list[tuple[float, int, Ints]] = []
    for box in np.unique(first).tolist() if most else ():
        rows = np.flatnonzero(first == box)
        chances = held[rows] / np.maximum(held[rows].sum(axis=1, keepdims=True), 1)
        for place in np.flatnonzero(chances.any(axis=0)).tolist():
            seen = np.flatnonzero(slots[rows] == box + place)
            since = seen[-1] + 1 if len(seen) else 0
            runs.append((float(np.prod(1 - chances[since:, place])), place, rows[since:]))
    for chance, place, unseen in sorted(runs, key=lambda run: run[0])[:most]:
        if chance < _NEVER_SEEN:
            held[unseen, place] = 0


def _removals_put_to_the_test(record: Record) -> float:
    """Over each time that a box lost a colour, the chance that later draws would show it if not.

    It counts once for each time that the colour lost beads, since any of those may be forgotten.
    """
    machine = record.machine
    unseen: list[float] = []  # for each such time, the chance that they would not
    chances_to_slip: list[int] = []
    removals: Counter[Slot] = Counter()
    watched: dict[int, list[tuple[int, list[Slot]]]] = {}  # by box: places in `unseen`, and slots
    for game, before in record.walk():
        for slot, held in game.draws:
            for place, gone in watched.get(int(machine.slot_box[slot]), ()):
                unseen[place] *= 0 if slot in gone else sum(held) / (sum(held) + len(gone))
        emptied: dict[int, list[Slot]] = {}
        for slot, beads in game.changes:
            removals[slot] += beads < 0
            if before[slot] + beads <= 0:
                emptied.setdefault(int(machine.slot_box[slot]), []).append(slot)
        for box, gone in emptied.items():
            watched[box] = [*watched.get(box, ())[-8:], (len(unseen), gone)]
            unseen.append(1)
            chances_to_slip.append(max(removals.pop(slot, 1) for slot in gone))
    return sum(count * (1 - each) for count, each in zip(chances_to_slip, unseen, strict=True))


def _at_least(count: int, mean: float) -> float:
    """The chance of so many rare events or more (Poisson)."""
    fewer = sum(mean**each / factorial(each) for each in range(min(count, _MOST_MISSING)))
    return max(0, 1 - exp(-mean) * fewer)


def fairness_test(draws: Draws, colours: int, seed: int = 0) -> Fairness:
    """Asks whether any one colour is further from its expected count than chance allows."""
    each = np.arange(len(draws.chosen))
    chances = np.zeros((len(each), colours))
    np.add.at(chances, (each[:, None], draws.colours), draws.chances)
    drawn = np.bincount(draws.colours[each, draws.chosen], minlength=colours)
    expected = chances.sum(axis=0)
    covariance = np.diag(expected) - chances.T @ chances
    judged = np.flatnonzero(covariance.diagonal() >= _LEAST_VARIANCE)
    if not len(judged):
        return Fairness(drawn, expected, None, 0)
    spread = np.sqrt(covariance.diagonal()[judged])
    gaps = abs(drawn - expected)[judged] / spread / sqrt(draws.blur)
    fair = np.random.default_rng(seed).multivariate_normal(
        np.zeros(len(judged)), covariance[np.ix_(judged, judged)], _SAMPLES, check_valid="ignore"
    )
    further = int((abs(fair / spread).max(axis=1) >= gaps.max()).sum())
    return Fairness(drawn, expected, (further + 1) / (_SAMPLES + 1), int(judged[gaps.argmax()]))


def updates_test(draws: Draws) -> Updates:
    """Asks whether the draws fit boxes that have had only half of their changes."""
    there, chances = draws.held > 0, draws.chances
    halfway = _shares((draws.held + draws.start) * there)
    evidence = np.log(np.where(there, halfway, 1) / np.where(there, chances, 1))
    each = np.arange(len(evidence))
    missing_chance = _at_least(len(draws.missing), draws.usual_missing)
    wrong = tuple(np.unique(draws.missing[:, 1]).tolist())
    facts = *_suspects(draws, evidence[each, draws.chosen]), missing_chance, wrong
    evidence -= (evidence * chances).sum(axis=1, keepdims=True)
    variance = float((evidence**2 * chances).sum())
    if variance < _LEAST_EVIDENCE:
        return Updates(len(draws.missing), None, *facts)
    seen = evidence[each, draws.chosen].sum()
    return Updates(len(draws.missing), erfc(seen / sqrt(2 * variance * draws.blur)) / 2, *facts)


def _suspects(draws: Draws, ratios: Floats) -> tuple[tuple[int, ...], int | None]:
    """A box may go wrong at any draw, so its evidence is that of its worst closing stretch."""
    games, boxes = np.vstack([draws.places, draws.missing]).T
    weights = np.append(ratios, np.full(len(draws.missing), _A_MISSING_BEAD))
    worst: dict[int, tuple[float, int]] = {}
    totals: dict[int, float] = {}
    for draw in np.argsort(-games, kind="stable").tolist():
        box = int(boxes[draw])
        totals[box] = totals.get(box, 0) + weights[draw]
        if totals[box] > worst.get(box, (1e-9, 0))[0]:
            worst[box] = totals[box], int(games[draw])
    ranked = sorted(worst, key=lambda box: (-worst[box][0], box))[:_MOST_SUSPECTS]
    return tuple(ranked), worst[ranked[0]][1] if ranked else None
