"""Trains each learner with `matchbox train` and no flags, and works out how it plays."""

import json
import subprocess
import sys
from math import inf
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from kit.terminal.named_players import open_player
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.machine.machine import load_machine
from simulator.players.match import chances_against

GAMES = ("menace", "hexapawn", "nim-333")
LEARNERS = ("q", "approx-q", "policy-gradient", "dqn")
SEEDS = range(5)


def against(machine, player, opponent, side):
    graph = machine.graph
    own = open_player(machine, player, side).policy(graph, side)
    return chances_against(
        graph, side, own, open_player(machine, opponent, 1 - side).policy(graph, 1 - side)
    )


def measure(game, learner, seed, file):
    command = ["train", game, learner, "--seed", str(seed), "--out", file, "--json"]
    began = perf_counter()
    ran = subprocess.run(
        [sys.executable, "-m", "kit", *command], stdout=subprocess.PIPE, check=True
    )
    wall = perf_counter() - began
    trained, machine = json.loads(ran.stdout), load_machine(game)
    own, other = (
        against(machine, file, "random", side) for side in (machine.side, 1 - machine.side)
    )
    since = inf if trained["unbeatable_since"] is None else trained["unbeatable_since"]
    return trained["games"], own.unbeatable, since, own.wins, other.unbeatable, wall


def row(game, learner):
    with TemporaryDirectory() as folder:
        runs = [measure(game, learner, seed, str(Path(folder, f"{seed}.json"))) for seed in SEEDS]
    games, unbeatable, since, wins, other, wall = zip(*runs, strict=True)
    return [
        f"`{game}`",
        f"`{learner}`",
        f"{games[0]:,}",
        f"{sum(unbeatable)}/{len(runs)}",
        f"{median(since):,}",
        f"{median(wins):.2%}",
        f"{sum(other)}/{len(runs)}",
        f"{median(wall):.0f}",
    ]


def section() -> Blocks:
    yield Heading("Learners")
    header = ["Game", "Learner", "Games of self-play", "Unbeatable runs", "Since game"]
    header += ["Wins against `random`", "Unbeatable on the other side"]
    rows = [row(game, learner) for game in GAMES for learner in LEARNERS]
    yield ReportTable([*header, "Seconds"], rows, left=2)
    most = against(load_machine("menace"), "expectimax", "random", 0).wins
    yield (
        f"Each row is `matchbox train GAME LEARNER` from {len(SEEDS)} seeds, and gives medians. "
        "How a saved player's best moves do is worked out exactly, on the side that the kit "
        "plays. Seconds are for the whole command. At noughts and crosses `expectimax` wins "
        f"{most:.2%} against `random`, which is the most that can be won. In the other two "
        "games, the other side cannot avoid losing."
    )
