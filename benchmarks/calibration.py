"""How often each of `compare`'s tests raises an alarm on simulated logs.

python benchmarks/calibration.py [--logs N] [GAME...]

Each log is played with the readable bead rules, written as CSV, and read back like a real one.
"""

import argparse
import csv
import random
import tempfile
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

from kit.logs.reading import log_bytes, read_log
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.band import FALSE_ALARMS
from simulator.history.comparison import overall_chances
from simulator.history.curve import curve_test, forecast_band
from simulator.history.draws import draws_in, fairness_test, updates_test
from simulator.machine.kit import Kit
from simulator.machine.machine import load_machine

LENGTHS = (50, 200)
OPPONENTS = ("random", "careful", "perfect:0.5", "perfect:0.9", "careful:0.7", "coach:0.7")
TESTS = (
    "curve",
    "curve, named",
    "curve, winners",
    "shaking",
    "updates",
    "alarm",
    "box in first three",
)
OPERATORS = ("honest", "gaps", "forgets", "biased", "mishandles")
named_band = cache(forecast_band)


class BiasedKit(Kit):
    """Its first colour comes out twice as readily as any other."""

    def draw(self, box, chance, out=()):
        weights = zip(box.slots, self.inside(box, out), strict=True)
        favoured = self.machine.slot_colour == 0
        return chance.choice([s for s, n in weights for _ in range(n * (1 + favoured[s]))])


class MishandledKit(Kit):
    """One box is put back as it was, whatever the game's result."""

    neglected = None

    def learn(self, *facts):
        box = self.neglected
        before = self.inside(box)
        changes = super().learn(*facts)
        for slot, beads in zip(box.slots, before, strict=True):
            self.set(slot, beads)
        return changes


def busy_box(machine, scenario, games, seed):
    """One of the five whose beads an honest kit changed most often."""
    rounds = SimulatedKit(machine, scenario, seed, 1).rounds(games)
    changed = Counter(machine.box_holding(c.slot) for game in rounds for c in game.changes)
    return random.Random(seed).choice(changed.most_common(5) or [(machine.boxes[0], 0)])[0]


def with_gaps(data, seed):
    """As a paper sheet would have it, with a tenth of the beads cells left empty."""
    pick, lines = random.Random(seed), ["game,beads,winner"]
    for row in csv.DictReader(data.decode("utf-8-sig").splitlines()):
        lines.append(f"{row['game']},{row['beads'] * (pick.random() >= 0.1)},{row['winner']}")
    return "\n".join([*lines, ""]).encode()


def alarms(machine, fault, games, seed, folder):
    """Whether each of TESTS raises an alarm on one log."""
    named = parse_scenario(OPPONENTS[seed % len(OPPONENTS)], machine)
    table = SimulatedKit(
        machine, replace(named, slips=Slips(forget=0.5 * (fault == "forgets"))), seed
    )
    if fault == "biased":
        table.kit = BiasedKit(machine)
    if fault == "mishandles":
        table.kit = MishandledKit(machine)
        table.kit.neglected = busy_box(machine, named, games, seed)
    data = log_bytes(table, games)
    (folder / "log.csv").write_bytes(with_gaps(data, seed) if fault == "gaps" else data)
    record = read_log(machine, folder / "log.csv").record
    winners = replace(record, games=[replace(game, human_moves=None) for game in record.games])
    curve, draws = curve_test(record, seed=seed), draws_in(record)
    band = named_band(machine, named, games)
    fairness, updates = fairness_test(draws, machine.colours_needed, seed), updates_test(draws)
    alarm = min(overall_chances(curve, fairness, updates).values()) <= FALSE_ALARMS
    return (
        bool(curve.strays),
        band.chance(curve.defeats[band.marks]) <= FALSE_ALARMS,
        bool(curve_test(winners).strays),
        fairness.alarm,
        updates.alarm,
        alarm,
        fault == "mishandles" and table.kit.neglected.number in updates.boxes[:3],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["hexapawn", "menace"])
    parser.add_argument("--logs", type=int, default=600, help="honest ones; a fifth for a fault")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--operators", nargs="+", choices=OPERATORS, default=OPERATORS)
    asked = parser.parse_args()
    print("| Kit | Operator | Games | Logs |", " | ".join(TESTS), "|")
    with tempfile.TemporaryDirectory() as folder:
        for game in asked.games:
            machine = load_machine(game)
            for fault in asked.operators:
                logs = asked.logs if fault == "honest" else asked.logs // 5
                for games in LENGTHS:
                    seeds = range(asked.seed, asked.seed + logs)
                    found = [alarms(machine, fault, games, seed, Path(folder)) for seed in seeds]
                    columns = zip(*found, strict=True)
                    shares = " | ".join(f"{sum(column) / logs:.1%}" for column in columns)
                    print(f"| {game} | {fault} | {games} | {logs} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
