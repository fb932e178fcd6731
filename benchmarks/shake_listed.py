"""What templates/shake.yaml says of the listed beads."""

from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.shake.findings import REPORTED_SHAKES, Estimate, measured_beads, shipped

SHAKES, FILLS = (0, 1, 3, 8), (4, 22, 56)


def shown(estimate: Estimate, form: str = ".0f") -> str:
    value, low, high = (format(each, form) for each in estimate)
    return value if low == high else f"{value} ({low} to {high})"


def section() -> Blocks:
    yield Heading("Beads in a matchbox")
    yield ReportTable(
        ["Bead", "Fit and still mix", "Shakes for 4 beads", "For 28", "Draws that are small beads"],
        [
            [
                f"`{name}`",
                shown(found.capacity()),
                shown(found.shakes_needed(4)),
                shown(found.shakes_needed(28)) if found.capacity().value >= 28 else "too full",
                shown(found.mixed.small, ".0%"),
            ]
            for name, found in ((name, shipped(name)) for name in measured_beads())
        ],
    )
    yield "For the last column half the beads are 25% smaller, so 50% is fair."
    yield "The chance that the last bead put in comes straight out, as a multiple of a fair chance:"
    yield ReportTable(
        ["Hama beads", *(f"Shakes: {shakes}" for shakes in SHAKES)],
        [
            [
                str(fill.beads),
                *(shown(fill.last_bead[REPORTED_SHAKES.index(n)], ".1f") for n in SHAKES),
            ]
            for fill in shipped("hama").fills
            if fill.beads in FILLS
        ],
    )
    yield (
        "These are from the [rigid-body model](how-it-works/shake.md#the-rigid-body-model), as "
        "stored in `templates/shake.yaml`. `python -m benchmarks.shake_figures` remakes that "
        "file."
    )
