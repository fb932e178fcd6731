"""From rounds of the rigid-body model to figures with error bars.

A round has only one last bead, but it knows every bead's place after every shake. So each bead, at
each shake, is a trial of "a bead lies here: where is it some shakes later?". Trials within a round
are not independent, so error bars come from resampling whole rounds.
"""

from collections.abc import Sequence

import numpy as np

from simulator.arrays import Floats
from simulator.intervals import share_range
from simulator.shake.findings import LANDING, REPORTED_SHAKES, Estimate, Fill, MixedSizes
from simulator.shake.places import origin_chances
from simulator.shake.trials import Trial

FITTED_SHAKES = (1, 2, 4, 8)  # the other counts are kept for checking the fit
TILT_AS_SHAKES = 0.5  # tilting stirs a little too, and a place is only seen by tilting
SEPARATED_AFTER = 5  # shakes before a freshly poured box of mixed sizes is counted
RESAMPLES = 1000
_STAYS = np.exp(-np.geomspace(0.001, 4, 600))
_REACHES = np.geomspace(0.005, 50, 200)


def memory(rounds: Sequence[Trial], shakes: int) -> Floats:
    """For each round, the correlation of all beads' places with their places `shakes` later."""
    places = np.array([one.places for one in rounds], float)
    places -= places.mean()
    memories: Floats = (places[:, :-shakes] * places[:, shakes:]).mean(axis=(1, 2)) / places.var()
    return memories


def origins(rounds: Sequence[Trial], shakes: int) -> Floats:
    """[round, place]: how often the bead in that place was the one in the V `shakes` later."""
    shares = []
    for one in rounds:
        earlier = one.places[: len(one.places) - shakes]
        came_from = earlier[one.places[shakes:] == 0]
        shares.append(np.bincount(came_from, minlength=earlier.shape[1]) / len(came_from))
    return np.array(shares)


def last_bead(rounds: Sequence[Trial], shakes: int) -> Estimate:
    """The last bead's chance over a fair one: where it lands, times how those places fare."""
    beads = rounds[0].places.shape[1]
    landed = np.eye(beads)[[one.places[0, one.last] for one in rounds]]
    if shakes == 0:
        return Estimate(*(beads * share for share in _share(landed[:, 0].sum(), len(rounds))))
    weights = _resamples(len(rounds))
    return _estimate(beads * ((weights @ landed) * (weights @ origins(rounds, shakes))).sum(axis=1))


def fit_stay(rounds: Sequence[Trial]) -> Estimate:
    """Least squares on how fast the beads forget their places."""
    seen = _resamples(len(rounds)) @ np.array([memory(rounds, s) for s in FITTED_SHAKES]).T
    shakes = np.array(FITTED_SHAKES)
    expected = _STAYS[:, None] ** (shakes + TILT_AS_SHAKES)
    trials = len(rounds[0].places) - shakes
    return _estimate(_STAYS[((seen[:, None] - expected) ** 2 @ trials).argmin(axis=1)])


def fit_reach(rounds: Sequence[Trial], stay: float) -> float:
    """The reach under which the places that the drawn beads came from are likeliest."""
    length, beads = rounds[0].places.shape
    likelihood = np.zeros(len(_REACHES))
    for shakes in FITTED_SHAKES:
        near = np.array([origin_chances(reach, beads, shakes) for reach in _REACHES])
        chances = stay**shakes * near + (1 - stay**shakes) / beads
        likelihood += (length - shakes) * np.log(chances) @ origins(rounds, shakes).sum(axis=0)
    return float(_REACHES[likelihood.argmax()])


def fit_fill(rounds: Sequence[Trial]) -> Fill:
    beads = rounds[0].places.shape[1]
    stay = fit_stay(rounds)
    landed = np.array([one.places[0, one.last] for one in rounds])
    behind = landed[landed > 0] if landed.any() else np.ones(1)
    spread = behind[:, None] + np.linspace(-0.5, 0.5, 11)  # place 1 is from 0.5 to 1.5
    return Fill(
        beads,
        len(rounds),
        stay,
        reach=fit_reach(rounds, stay.value),
        straight=float(np.mean(landed == 0)),
        landing=tuple(np.quantile(spread, LANDING).tolist()),
        last_bead=tuple(last_bead(rounds, shakes) for shakes in REPORTED_SHAKES),
    )


def fit_mixed(rounds: Sequence[Trial]) -> MixedSizes:
    """The apex of the V takes beads by their size, so here only the bead in it may be counted."""
    beads = rounds[0].places.shape[1]
    small = np.array([one.places[SEPARATED_AFTER:].argmin(axis=1) < beads // 2 for one in rounds])
    share = _estimate(_resamples(len(rounds)) @ small.mean(axis=1))
    # Resampling a few rounds that happen to agree would claim too much.
    least = _share(small.sum(), small.size)
    widest = Estimate(share.value, min(share.low, least.low), max(share.high, least.high))
    return MixedSizes(beads, len(rounds), widest)


def _resamples(rounds: int) -> Floats:
    """Weights for the rounds: first as they are, then for each resampling."""
    even = np.full(rounds, 1 / rounds)
    counts = np.random.default_rng(0).multinomial(rounds, even, RESAMPLES)
    return np.vstack([even, counts / rounds])


def _estimate(values: Floats) -> Estimate:
    low, high = np.quantile(values, [0.025, 0.975])
    return Estimate(float(values[0]), float(min(low, values[0])), float(max(high, values[0])))


def _share(hits: float, trials: int) -> Estimate:
    return Estimate(float(hits) / trials, *share_range(float(hits) / trials, trials))
