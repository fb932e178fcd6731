"""How often each of `compare`'s tests raises an alarm on simulated logs.

python benchmarks/calibration.py [--logs N] [GAME...]

Each log is played with the readable bead rules, written as CSV, and read back like a real one.
"""

import argparse
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from kit.logs.reading import log_bytes, read_log
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.band import FALSE_ALARMS
from simulator.history.curve import curve_test, forecast_band
from simulator.history.draws import draws_in, fairness_test, updates_test
from simulator.machine.kit import Kit
from simulator.machine.machine import load_machine

LENGTHS = (50, 200)
OPPONENTS = ("random", "careful", "perfect:0.5", "perfect:0.9", "careful:0.7", "coach:0.7")
TESTS = ("curve", "curve, named", "curve, winners", "shaking", "updates")
named_band = cache(forecast_band)


class BiasedKit(Kit):
    """Its first colour comes out twice as readily as any other."""

    def draw(self, box, chance, out=()):
        weights = zip(box.slots, self.inside(box, out), strict=True)
        favoured = self.machine.slot_colour == 0
        return chance.choice([s for s, n in weights for _ in range(n * (1 + favoured[s]))])


def alarms(machine, fault, games, seed, folder):
    """Whether each of TESTS raises an alarm on one log."""
    named = parse_scenario(OPPONENTS[seed % len(OPPONENTS)], machine)
    table = SimulatedKit(
        machine, replace(named, slips=Slips(forget=0.5 * (fault == "forgets"))), seed
    )
    if fault == "biased":
        table.kit = BiasedKit(machine)
    (folder / "log.csv").write_bytes(log_bytes(table, games))
    record = read_log(machine, folder / "log.csv").record
    winners = replace(record, games=[replace(game, human_moves=None) for game in record.games])
    curve, draws = curve_test(record, seed=seed), draws_in(record)
    band = named_band(machine, named, games)
    return (
        bool(curve.strays),
        band.chance(curve.defeats[band.marks]) <= FALSE_ALARMS,
        bool(curve_test(winners).strays),
        fairness_test(draws, machine.colours_needed, seed).alarm,
        updates_test(draws).alarm,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["hexapawn", "menace"])
    parser.add_argument("--logs", type=int, default=600, help="honest ones; a fifth for a fault")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    print("| Kit | Operator | Games | Logs |", " | ".join(TESTS), "| any of three |")
    with tempfile.TemporaryDirectory() as folder:
        for game in asked.games:
            machine = load_machine(game)
            for fault in ("honest", "forgets", "biased"):
                logs = asked.logs if fault == "honest" else asked.logs // 5
                for games in LENGTHS:
                    seeds = range(asked.seed, asked.seed + logs)
                    found = [alarms(machine, fault, games, seed, Path(folder)) for seed in seeds]
                    columns = [*zip(*found, strict=True), [f[0] or f[3] or f[4] for f in found]]
                    shares = " | ".join(f"{sum(column) / logs:.1%}" for column in columns)
                    print(f"| {game} | {fault} | {games} | {logs} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
