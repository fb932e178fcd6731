"""The answer of `matchbox shake`, in words and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import number, t, variant
from kit.text.names import shown_name
from simulator.shake.advice import capacity, is_measured
from simulator.shake.findings import MOST_SHAKES, REPORTED_SHAKES, Estimate, Findings
from simulator.shake.trials import SMALLER
from simulator.supplies import Bead, Container

TABLE_SHAKES = (0, 1, 3, 8)
HOPELESS = 100  # shakes; a round is too short to tell how many more


@dataclass(frozen=True)
class ShakeAnswer:
    container: Container
    bead: Bead
    fullest: int  # beads in the new kit's fullest box
    figures: Findings
    shipped: bool

    @property
    def supplies(self) -> str:
        box, key = (
            self.container,
            "shake.supplies.sized" if self.bead.name == "bead" else "shake.supplies",
        )
        return t(
            key,
            bead=shown_name("bead-kind", self.bead.name),
            size=self.bead.size,
            box=shown_name("container", box.name),
            **vars(box),
        )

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

    def _row(self, beads: int, last_bead: Sequence[Estimate]) -> list[str]:
        needed = self.figures.shakes_needed(beads)
        shakes = _with_range(needed, 0)
        if needed.high > HOPELESS:
            shakes = t(
                "figure.over" if needed.low > HOPELESS else "shake.or-more",
                games=HOPELESS,
                low=needed.low,
            )
        ratios = (last_bead[REPORTED_SHAKES.index(count)] for count in TABLE_SHAKES)
        return [number(beads), shakes, *(_with_range(ratio, 1) for ratio in ratios)]

    def report(self) -> Blocks:
        key, most = (
            variant("shake.fit", not self.found_limit and "at least"),
            self.figures.capacity(),
        )
        advice = "shakes" if self.shakes else "too-many" if self.found_limit else "unknown"
        fullest = t(f"shake.fullest.{advice}", beads=self.fullest, shakes=self.shakes)
        yield Heading(f"{t(key, supplies=self.supplies, **most._asdict())} {fullest}")
        header = [
            t("shake.beads"),
            t("shake.needs"),
            *(t("shake.after", count=count) for count in TABLE_SHAKES),
        ]
        rows = [self._row(one.beads, one.last_bead) for one in self.figures.fills]
        yield from ("", t("shake.table"), "", ReportTable(header, rows, 0), "")
        mixed, small = self.figures.mixed, self.figures.mixed.small
        bias = t(
            f"shake.mixed.{'small' if small.low > 0.5 else 'big' if small.high < 0.5 else 'none'}"
        )
        found = t("shake.mixed", beads=mixed.beads, smaller=1 - SMALLER, **small._asdict())
        yield from (
            f"{bias} {found}",
            "",
            t("shake.too-full", shakes=MOST_SHAKES),
            t("shake.simulated"),
        )
        if not self.found_limit:
            yield t("shake.by-volume", beads=capacity(self.container, self.bead))
        if not is_measured(self.container, self.bead):
            yield t("shake.not-used")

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
    value, low, high = (number(end, digits) for end in estimate)
    return f"{value} ({low}-{high})"
