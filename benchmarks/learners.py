"""Trains each learner with `matchbox train` and no flags, and works out exactly how it plays.

    python benchmarks/learners.py [GAME ...]

Figures are medians of five seeds. Times are for the whole command, from start to saved file.
"""

import json
import os
import subprocess
import sys
from math import inf
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from kit.terminal.named_players import open_player
from simulator.machine.machine import load_machine
from simulator.players.match import chances_against

GAMES = ("menace", "hexapawn", "nim-8", "nim-333")
LEARNERS = ("q", "approx-q", "policy-gradient", "dqn")
SEEDS = range(5)


def against(machine, player, opponent, side):
    graph = machine.graph
    own = open_player(machine, player, side).policy(graph, side)
    return chances_against(
        graph, side, own, open_player(machine, opponent, 1 - side).policy(graph, 1 - side)
    )


def children_seconds():
    times = os.times()
    return times.children_user + times.children_system


def measure(game, learner, seed, file):
    command = ["train", game, learner, "--seed", str(seed), "--out", file, "--json"]
    wall, cpu = perf_counter(), children_seconds()
    ran = subprocess.run(
        [sys.executable, "-m", "kit", *command], stdout=subprocess.PIPE, check=True
    )
    wall, cpu = perf_counter() - wall, children_seconds() - cpu
    trained, machine = json.loads(ran.stdout), load_machine(game)
    random, perfect, minimax = (
        against(machine, file, opponent, machine.side)
        for opponent in ("random", "perfect", "minimax")
    )
    return {
        "games": trained["games"],
        "since game": inf if trained["unbeatable_since"] is None else trained["unbeatable_since"],
        "% wins v. random": 100 * random.wins,
        "% losses v. random": 100 * random.losses,
        "% losses v. perfect": 100 * perfect.losses,
        "% losses v. minimax": 100 * minimax.losses,
        "wall s": wall,
        "CPU s": cpu,
        "unbeatable": random.unbeatable,
        "unbeatable on the other side": against(
            machine, file, "random", 1 - machine.side
        ).unbeatable,
    }


def main(games):
    for game in games:
        machine = load_machine(game)
        wins = against(machine, "expectimax", "random", machine.side).wins
        print(f"{game}: expectimax wins {192 * wins:.4g} of 192 against random")
        for learner in LEARNERS:
            with TemporaryDirectory() as folder:
                file = str(Path(folder) / "player.json")
                runs = [measure(game, learner, seed, file) for seed in SEEDS]
            figures = [
                f"{name} {sum(values)} of {len(runs)}"
                if name.startswith("unbeatable")
                else f"{name} {round(median(values), 2):g}"
                for name, values in ((name, [run[name] for run in runs]) for name in runs[0])
            ]
            print(f"  {learner}: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or GAMES)
