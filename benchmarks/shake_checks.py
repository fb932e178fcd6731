"""Checks both models of the shake, on the rounds that shake_figures.py keeps or makes."""

import random

import numpy as np

from benchmarks.shake_figures import FILLS, FOLDER, MIXED, rounds_of
from benchmarks.shake_listed import shown
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.arrays import Floats
from simulator.intervals import share_error
from simulator.shake.findings import Findings, Mixing, shipped
from simulator.shake.fit import fit_fill, last_bead
from simulator.shake.places import Tray, entry_chances, origin_chances, tables_for
from simulator.shake.rigid import RigidTray
from simulator.supplies import listed_beads, listed_containers

BOX = listed_containers()["matchbox"]
UNFITTED_SHAKES = (3, 5, 6, 12)
FINER = [("hama", 22), ("round 6 mm", 30)]
LONG_SHAKES = [("hama", 8, 12, 240), ("round 8 mm", 7, 15, 210)]  # bead, beads, shakes, draws
CHAINS = [("hama", 3, 0), ("hama", 3, 1), ("hama", 12, 0), ("hama", 12, 1), ("hama", 27, 1),
          ("round 8 mm", 12, 3), ("m&m", 4, 1)]  # fmt: skip
CHAIN_DRAWS = 400


def stay_inside():
    rounds = [one for name in FILLS for count in FILLS[name] for one in rounds_of(name, count)]
    rounds += [one for name in MIXED for one in rounds_of(name, MIXED[name], "mixed")]
    deepest = max(one.deepest for one in rounds)
    found = f"In {len(rounds):,} rounds, every centre stayed at least {-deepest:.1f} mm inside"
    yield "No bead leaves the tray", found


def halve_the_step():
    for name, count in FINER:
        usual, finer = (fit_fill(rounds_of(name, count, kind)) for kind in ("same", "finer"))
        yield (
            f"Half the time step, {count} {name}",
            f"`stay` {shown(usual.stay, '.2f')} becomes {shown(finer.stay, '.2f')}. The last bead "
            f"after one shake, {shown(usual.last_bead[1], '.1f')}, becomes "
            f"{shown(finer.last_bead[1], '.1f')}",
        )


def count_last_beads():
    """The figures use every bead as a stand-in for the last one. Is the last one special?"""
    seen = expected = fair = 0.0
    for name in FILLS:
        for count in FILLS[name]:
            rounds = rounds_of(name, count)
            seen += sum(one.places[1, one.last] == 0 for one in rounds)
            expected += last_bead(rounds, 1).value * len(rounds) / count
            fair += len(rounds) / count
    yield (
        "Other beads can stand in for the last",
        f"It came out {seen:.0f} times after one shake. They predict {expected:.0f}, and a fair "
        f"draw {fair:.0f}",
    )


def hold_out():
    """Predict each inner fill from the others, at shake counts that no fit has seen."""
    rows = []
    for name, counts in FILLS.items():
        figures = shipped(name)
        for count in (n for n in counts[1:-1] if n <= figures.capacity().value):
            others = tuple(one for one in figures.fills if one.beads != count)
            mixing = Findings(others, figures.mixed).mixing(count)
            rounds = rounds_of(name, count)
            for shakes in UNFITTED_SHAKES:
                last = last_bead(rounds, shakes)
                model = last_bead_ratio(mixing, count, shakes)
                inside = last.low <= model <= last.high
                rows.append((abs(model - last.value), abs(1 - last.value), inside))
    mean, worst = np.mean(rows, axis=0), np.max(rows, axis=0)
    yield (
        f"The fast model predicts each fill from the others, in {len(rows)} cases",
        f"The last bead's multiple is off by {mean[0]:.2f} on average and {worst[0]:.2f} at worst; "
        f"a fair draw is off by {mean[1]:.2f} and {worst[1]:.2f}. {mean[2]:.0%} fall inside the "
        "measured interval",
    )


def shake_and_tilt(tray: RigidTray, shakes: int) -> int:
    for _ in range(shakes):
        tray.shake()
    tray.tilt()
    return int(tray.distances().argmin())


def rigid_draws(name: str, count: int, shakes: int, draws: int) -> np.ndarray:
    """Shake, draw and put back, over and over, with one box."""
    path = FOLDER / f"chain {name} {count} {shakes} {draws}.npy"
    if not path.exists():
        tray = RigidTray(BOX, [listed_beads()[name]] * count, np.random.default_rng(1))
        drawn = []
        for _ in range(draws):
            shake_and_tilt(tray, shakes)
            drawn.append(tray.draw())
            tray.put_back()
        np.save(path, drawn)
    return np.load(path)


def shake_long():
    for name, count, shakes, draws in LONG_SHAKES:
        drawn = rigid_draws(name, count, shakes, draws)
        chi2 = ((np.bincount(drawn, minlength=count) - draws / count) ** 2).sum() * count / draws
        again = (drawn[1:] == drawn[:-1]).sum()
        yield (
            f"Even after {shakes} shakes, {count} {name}",
            f"In {draws} draws, χ² is {chi2:.1f} on {count - 1} degrees of freedom. The same bead "
            f"came again {again} times, where {(draws - 1) / count:.0f} is fair",
        )


def repeats(drawn: np.ndarray) -> float:
    return float(np.mean(drawn[1:] == drawn[:-1]))


def chain(name: str, count: int, shakes: int) -> list[str]:
    tray, rng = Tray(tables_for(BOX, listed_beads()[name], shakes)), random.Random(1)
    fast = np.array([tray.draw([1] * count, rng.randrange) for _ in range(30_000)])
    shares = repeats(rigid_draws(name, count, shakes, CHAIN_DRAWS)), repeats(fast), 1 / count
    return [f"{count} {name}", str(shakes), *(f"{share:.0%}" for share in shares)]


def class_experiment():
    """A class's test: the bead in the V is noted, and left where it is."""
    for shakes, looks in ((1, 400), (5, 200)):
        tray = RigidTray(BOX, [listed_beads()["hama"]] * 8, np.random.default_rng(2))
        again = repeats(np.array([shake_and_tilt(tray, shakes) for _ in range(looks + 1)]))
        yield (
            f"[A class's test](how-it-works/shake.md#check-it-with-a-class), shakes: {shakes}",
            f"The same bead again in {again:.0%} ± {100 * share_error(again, looks):.0f} of looks",
        )


def section() -> Blocks:
    checks = stay_inside, halve_the_step, shake_long, count_last_beads, hold_out, class_experiment
    yield Heading("Checks of the shake")
    yield ReportTable(["Check", "Result"], [row for check in checks for row in check()], left=2)
    yield (
        f"The hardest check draws and puts back {CHAIN_DRAWS} times in one box, at fills that no "
        "fit has seen, and counts how often the same bead comes twice running:"
    )
    header = ["Beads", "Shakes", "Rigid bodies", "Fast model", "Fair"]
    yield ReportTable(header, [chain(*each) for each in CHAINS])


def draw_chances(mixing: Mixing, beads: int, shakes: int) -> Floats:
    """The chance that the bead now in each place is the one drawn after these shakes."""
    stays = mixing.stay**shakes
    return stays * origin_chances(mixing.reach, beads, shakes) + (1 - stays) / beads


def last_bead_ratio(mixing: Mixing, beads: int, shakes: int) -> float:
    """The chance that the last bead put in comes straight out, over a fair chance."""
    return beads * float(entry_chances(mixing, beads) @ draw_chances(mixing, beads, shakes))
