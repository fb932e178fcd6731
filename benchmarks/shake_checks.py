"""Checks both models of the shake: python benchmarks/shake_checks.py

Reads the rounds that shake_figures.py kept (and takes the same folder), then runs about six CPU
minutes of its own.
"""

import math
import random

import numpy as np
from shake_figures import FILLS, FOLDER, MIXED, rounds_of

from simulator.shake.findings import Findings, shipped
from simulator.shake.fit import fit_fill, last_bead, origins
from simulator.shake.places import Tray, draw_chances, last_bead_ratio, tables_for
from simulator.shake.rigid import RigidTray
from simulator.supplies import listed_beads, listed_containers

BOX = listed_containers()["matchbox"]
UNFITTED_SHAKES = (3, 5, 6, 12)
FINER = [("hama", 22), ("round 6 mm", 30)]
LONG_SHAKES = [("hama", 8, 12, 240), ("round 8 mm", 7, 15, 210)]  # bead, beads, shakes, draws
CHAINS = [("hama", 3, 0), ("hama", 3, 1), ("hama", 12, 0), ("hama", 12, 1), ("hama", 27, 1),
          ("round 8 mm", 12, 3), ("m&m", 4, 1)]  # fmt: skip
CHAIN_DRAWS = 400


def show(estimate) -> str:
    return "{:.2f} ({:.2f} to {:.2f})".format(*estimate)


def stay_inside() -> None:
    rounds = [one for name in FILLS for count in FILLS[name] for one in rounds_of(name, count)]
    rounds += [one for name in MIXED for one in rounds_of(name, MIXED[name], "mixed")]
    deepest = max(one.deepest for one in rounds)
    print(f"In {len(rounds)} rounds, a centre's least distance inside a wall: {-deepest:.2f} mm")


def halve_the_step() -> None:
    for name, count in FINER:
        for kind in ("same", "finer"):
            fit = fit_fill(rounds_of(name, count, kind))
            print(f"{count} {name}, {kind} step: stay {show(fit.stay)}, last bead after 1 and 3")
            print(f"    shakes {show(fit.last_bead[1])}, {show(fit.last_bead[3])}")


def count_last_beads() -> None:
    """The figures use every bead as a stand-in for the last one. Is the last one special?"""
    for shakes in (1, 2, 3, 5, 8):
        seen = expected = fair = 0.0
        for name in FILLS:
            for count in FILLS[name]:
                rounds = rounds_of(name, count)
                seen += sum(one.places[shakes, one.last] == 0 for one in rounds)
                expected += last_bead(rounds, shakes).value * len(rounds) / count
                fair += len(rounds) / count
        print(
            f"{shakes} shakes: last bead out {seen:.0f}, expected {expected:.0f}, fair {fair:.0f}"
        )


def hold_out() -> None:
    """Predict each inner fill from the others, at shake counts that no fit has seen."""
    rows = []
    for name, counts in FILLS.items():
        figures = shipped(name)
        for count in counts[1:-1]:
            others = tuple(one for one in figures.fills if one.beads != count)
            mixing = Findings(others, figures.mixed).mixing(count)
            rounds = rounds_of(name, count)
            for shakes in UNFITTED_SHAKES:
                last = last_bead(rounds, shakes)
                model = last_bead_ratio(mixing, count, shakes)
                front = math.ceil(count / 4)
                from_front = origins(rounds, shakes)[:, :front].sum(axis=1).mean()
                rows.append(
                    (
                        count <= figures.capacity().value,
                        abs(model - last.value),
                        abs(1 - last.value),
                        last.low <= model <= last.high,
                        abs(draw_chances(mixing, count, shakes)[:front].sum() - from_front),
                        abs(front / count - from_front),
                    )
                )
    table = np.array(rows, float)
    for title, mixes in (("within capacity", 1), ("overfull", 0)):
        part = table[table[:, 0] == mixes, 1:]
        mean, worst = part.mean(axis=0), part.max(axis=0)
        print(f"Held out, {title}: {len(part)} cases. Mean (worst) error of the model, of fair:")
        print(
            f"    last bead's ratio {mean[0]:.2f} ({worst[0]:.2f}), {mean[1]:.2f} ({worst[1]:.2f})"
        )
        print(f"    inside the measured interval {mean[2]:.0%}")
        print(f"    front quarter {mean[3]:.3f} ({worst[3]:.3f}), {mean[4]:.3f} ({worst[4]:.3f})")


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


def shake_long() -> None:
    for name, count, shakes, draws in LONG_SHAKES:
        drawn = rigid_draws(name, count, shakes, draws)
        chi2 = ((np.bincount(drawn, minlength=count) - draws / count) ** 2).sum() * count / draws
        again = (drawn[1:] == drawn[:-1]).sum()
        print(f"{count} {name}, {shakes} shakes, {draws} draws: chi-square {chi2:.1f} on")
        print(f"    {count - 1} degrees; same bead again {again}, fair {(draws - 1) / count:.0f}")


def chain() -> None:
    """The cheap model as the simulator uses it, on fills and a routine that no fit has seen."""

    def repeats(drawn: np.ndarray) -> str:
        return " ".join(f"{np.mean(drawn[gap:] == drawn[:-gap]):.3f}" for gap in (1, 2, 3))

    print("The chance of the same bead 1, 2 and 3 draws later:")
    for name, count, shakes in CHAINS:
        tray, rng = Tray(tables_for(BOX, listed_beads()[name], shakes)), random.Random(1)
        cheap = np.array([tray.draw([1] * count, rng.randrange) for _ in range(30_000)])
        rigid = rigid_draws(name, count, shakes, CHAIN_DRAWS)
        print(f"    {count} {name}, {shakes} shakes: rigid {repeats(rigid)},", end=" ")
        print(f"cheap {repeats(cheap)}, fair {1 / count:.3f}", flush=True)


def class_experiment() -> None:
    """The experiment of docs/shake.md: the bead in the V is noted, and left where it is."""
    for shakes, looks in ((1, 400), (5, 200)):
        tray = RigidTray(BOX, [listed_beads()["hama"]] * 8, np.random.default_rng(2))
        seen = np.array([shake_and_tilt(tray, shakes) for _ in range(looks + 1)])
        again = np.mean(seen[1:] == seen[:-1])
        error = 1.96 * math.sqrt(again * (1 - again) / looks)
        print(f"8 hama, {shakes} shakes: the same bead is in the V {again:.0%} ± {error:.0%}")


if __name__ == "__main__":
    stay_inside()
    halve_the_step()
    count_last_beads()
    hold_out()
    chain()
    shake_long()
    class_experiment()
