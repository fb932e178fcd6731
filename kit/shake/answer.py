"""The answer of `matchbox shake`, in words and as JSON."""

from dataclasses import dataclass
from typing import Any

from kit.words import percent, plural
from simulator.shake import advice
from simulator.shake.figures import MOST_SHAKES, REPORTED_SHAKES, Estimate, Figures
from simulator.shake.rounds import SMALLER
from simulator.supplies import Bead, Container

TABLE_SHAKES = (0, 1, 3, 8)
HOPELESS = 100  # shakes; a round is too short to tell how many more


@dataclass(frozen=True)
class Answer:
    container: Container
    bead: Bead
    fullest: int  # beads in the new kit's fullest box
    figures: Figures
    shipped: bool

    @property
    def supplies(self) -> str:
        box, name = self.container, self.bead.name
        beads = f"{self.bead.size:g} mm beads" if name == "bead" else f"{name} beads"
        return f"{beads} in the {box.name} ({box.length:g} x {box.width:g} x {box.height:g} mm)"

    @property
    def found_limit(self) -> bool:
        """False if even the fullest box measured still mixed."""
        return self.figures.capacity().value < self.figures.fills[-1].beads

    @property
    def shakes(self) -> int | None:
        """For the fullest box; None if it is too full, or fuller than any measured."""
        if self.fullest > self.figures.capacity().value:
            return None
        return int(self.figures.shakes_needed(self.fullest).value)

    def headline(self) -> str:
        most = self.figures.capacity()
        if self.found_limit:
            fit = f"up to {most.value:.0f} fit and still mix ({most.low:.0f} to {most.high:.0f})"
        else:
            fit = f"at least {most.value:.0f} fit and still mix"
        if self.shakes:
            advised = f"give it {plural(self.shakes, 'shake')} (one shake is there and back)"
        elif self.found_limit:
            advised = "that is too many, so use something bigger"
        else:
            advised = "that is more than were measured"
        return (
            f"With {self.supplies}, {fit}. This kit's fullest box starts with "
            f"{plural(self.fullest, 'bead')}: {advised}."
        )

    def table(self) -> tuple[list[str], list[list[str]]]:
        header = ["Beads", "It needs", *(f"After {count}" for count in TABLE_SHAKES)]
        rows = []
        for one in self.figures.fills:
            needed = self.figures.shakes_needed(one.beads)
            ratios = [one.last_bead[REPORTED_SHAKES.index(count)] for count in TABLE_SHAKES]
            shakes = (
                _with_range(needed, 0) if needed.high <= HOPELESS else f"{needed.low:.0f} or more"
            )
            shakes = f"over {HOPELESS}" if needed.low > HOPELESS else shakes
            rows.append([str(one.beads), shakes, *(_with_range(ratio, 1) for ratio in ratios)])
        return header, rows

    def mixed_sizes(self) -> str:
        mixed = self.figures.mixed
        small = mixed.small
        verdict = (
            "favour the small beads"
            if small.low > 0.5
            else "favour the big beads"
            if small.high < 0.5
            else "show no clear bias"
        )
        return (
            f"Mixed sizes {verdict}: with {mixed.beads} beads, half of them {1 - SMALLER:.0%} "
            f"smaller, a small one was drawn {percent(small.value)} of the time "
            f"({percent(small.low)} to {percent(small.high)}). Fair is 50%."
        )

    def notes(self) -> list[str]:
        notes = [
            f"A box counts as too full when it needs over {MOST_SHAKES} shakes. Ranges are 95% "
            "intervals.",
            "All of this is simulated: it has not been checked against a real box.",
        ]
        if not self.found_limit:
            by_volume = advice.capacity(self.container, self.bead)
            notes.append(
                f"Fuller boxes were not reached; by volume, about {by_volume} should mix. "
                "A larger --seconds may measure more."
            )
        if not advice.is_measured(self.container, self.bead):
            notes.append("The rulebook and `simulate --shakes` go by volume, not by this run.")
        return notes

    def to_json(self) -> dict[str, Any]:
        figures = self.figures
        return {
            "container": self.container.name,
            "bead": self.bead.name,
            "source": "shipped" if self.shipped else "measured",
            "capacity": figures.capacity()._asdict() | {"at_least": not self.found_limit},
            "fullest_box": {"beads": self.fullest, "shakes_needed": self.shakes},
            "fills": [
                {
                    "beads": one.beads,
                    "rounds": one.rounds,
                    "shakes_needed": figures.shakes_needed(one.beads)._asdict(),
                    "last_bead": [
                        {"shakes": shakes, **ratio._asdict()}
                        for shakes, ratio in zip(REPORTED_SHAKES, one.last_bead, strict=True)
                    ],
                }
                for one in figures.fills
            ],
            "mixed_sizes": {
                "beads": figures.mixed.beads,
                "rounds": figures.mixed.rounds,
                "small_share": figures.mixed.small._asdict(),
            },
        }


def _with_range(estimate: Estimate, digits: int) -> str:
    value, low, high = (f"{number:.{digits}f}" for number in estimate)
    return f"{value} ({low}-{high})"
