"""Games a CPU second with a fair draw and with `--shakes`: python benchmarks/shake_speed.py"""

import time
from dataclasses import replace

from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import parse_scenario
from simulator.machine.machine import load_machine

KITS, GAMES, REPEATS = 1000, 220, 20
SHAKES = (None, 0, 1, 3, 10)


def speed(machine, shakes) -> float:
    scenario = replace(parse_scenario("random", machine), shakes=shakes)
    began = time.process_time()
    run_kits(machine, scenario, KITS, GAMES, workers=1)
    return KITS * GAMES / (time.process_time() - began)


if __name__ == "__main__":
    for game in ("hexapawn", "menace"):
        machine = load_machine(game)
        # Taking turns, so that other work on the computer slows all alike.
        runs = [[speed(machine, shakes) for shakes in SHAKES] for _ in range(REPEATS)]
        fair, *shaken = map(max, zip(*runs, strict=True))
        print(f"{game}: fair draw, {fair / 1e6:.1f} million games a second")
        for shakes, best in zip(SHAKES[1:], shaken, strict=True):
            print(f"    {shakes} shakes: {best / fair:.0%} of that")
