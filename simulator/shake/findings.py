"""What the rigid-body runs found for one bead in one container, and the findings that ship."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from simulator.shake.tray import fill
from simulator.supplies import Bead, Container, listed_beads, listed_containers
from simulator.templates import read_template

UNMIXED = 0.1  # a box is shaken enough when the chance that it kept its order is down to this
MOST_SHAKES = 20  # about five seconds: a box that needs more is too full
LANDING = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)
REPORTED_SHAKES = (0, 1, 2, 3, 5, 8, 12)


class Estimate(NamedTuple):
    """A measured figure and its 95% interval."""

    value: float
    low: float
    high: float


class Mixing(NamedTuple):
    """The cheap model's numbers, for one number of beads."""

    stay: float  # the chance that one shake leaves the beads in their order
    reach: float  # how many places behind the V the drawn bead then lay, on average, per √shake
    straight: float  # the chance that a bead put in takes place 0
    landing: tuple[float, ...]  # otherwise, the LANDING quantiles of the place that it takes

    @property
    def shakes_needed(self) -> int:
        return max(1, math.ceil(math.log(UNMIXED) / math.log(self.stay)))


@dataclass(frozen=True)
class Fill:
    """The findings for one number of beads."""

    beads: int
    rounds: int
    stay: Estimate
    reach: float
    straight: float
    landing: tuple[float, ...]
    last_bead: tuple[Estimate, ...]  # its chance over a fair one, for each of REPORTED_SHAKES


@dataclass(frozen=True)
class MixedSizes:
    """A box with as many small beads as big ones: the share of draws that were small."""

    beads: int
    rounds: int
    small: Estimate


@dataclass(frozen=True)
class Findings:
    fills: tuple[Fill, ...]  # fewest beads first
    mixed: MixedSizes

    def mixing(self, beads: float, bound: int = 0) -> Mixing:
        """The model for any number of beads. `bound` indexes the estimates of `stay`."""
        # More beads never mix faster: where they seem to, it is noise.
        stays = accumulate((one.stay[bound] for one in self.fills), max)
        log_rate = self._between(beads, [math.log(-math.log(stay)) for stay in stays])
        landings = zip(*(one.landing for one in self.fills), strict=True)
        return Mixing(
            math.exp(-math.exp(log_rate)),
            self._between(beads, [one.reach for one in self.fills]),
            self._between(beads, [one.straight for one in self.fills]),
            tuple(self._between(beads, places) for places in landings),
        )

    def shakes_needed(self, beads: float) -> Estimate:
        return Estimate(*(self.mixing(beads, bound).shakes_needed for bound in range(3)))

    def capacity(self) -> Estimate:
        """The most beads that mix within MOST_SHAKES; never more than were measured."""
        counts = range(2, self.fills[-1].beads + 1)
        value, high, low = (
            1 + sum(self.mixing(beads, bound).shakes_needed <= MOST_SHAKES for beads in counts)
            for bound in range(3)
        )
        return Estimate(value, low, high)

    def _between(self, beads: float, values: Sequence[float]) -> float:
        """Join the measured fills by straight lines, and stay level beyond them."""
        counts = [one.beads for one in self.fills]
        after = next((at for at, count in enumerate(counts) if count >= beads), None)
        if not after:
            return values[-1 if after is None else 0]
        share = (beads - counts[after - 1]) / (counts[after] - counts[after - 1])
        return values[after - 1] + share * (values[after] - values[after - 1])


def figures_from(stored: dict[str, Any]) -> Findings:
    fills = tuple(
        Fill(
            **one
            | {
                "stay": Estimate(*one["stay"]),
                "landing": tuple(one["landing"]),
                "last_bead": tuple(Estimate(*ratio) for ratio in one["last_bead"]),
            }
        )
        for one in stored["fills"]
    )
    mixed = stored["mixed"]
    return Findings(fills, MixedSizes(**mixed | {"small": Estimate(*mixed["small"])}))


@cache
def shipped(name: str) -> Findings:
    """The findings for a listed bead in a matchbox."""
    return figures_from(read_template("shake.yaml")["beads"][name])


def measured_beads() -> dict[str, Bead]:
    """The listed beads that have findings of their own."""
    measured = read_template("shake.yaml")["beads"]
    return {name: bead for name, bead in listed_beads().items() if name in measured}


def nearest_listed(bead: Bead) -> Bead:
    """The measured bead that is most like this one: by shape, then size, then height."""
    return min(
        measured_beads().values(),
        key=lambda listed: (
            listed.shape != bead.shape,
            abs(math.log(listed.size / bead.size)),
            abs(listed.height - bead.height),
        ),
    )


def nearest_shipped(container: Container, bead: Bead) -> tuple[Findings, float]:
    """The most alike findings, and how many of these beads fill as much as one of those."""
    listed = nearest_listed(bead)
    scale = fill(listed_containers()["matchbox"], listed, 1) / fill(container, bead, 1)
    return shipped(listed.name), scale
