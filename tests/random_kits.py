"""Seeded random definitions, small enough to check whole."""

import random
import re

from hypothesis import strategies as st

from simulator.errors import MatchboxError
from tests.support import machine_from

RESULTS = ["win", "lose", "draw"]
FORWARD = ["forward", "forward-diagonal", "[forward, forward-diagonal]"]


def _game(pick):
    kind = pick(["place", "place", "drop", "step", "step", "capture", "heaps", "bite"])
    rows, columns = pick([(2, 2), (2, 3), (3, 2), (3, 3), (1, 5), (2, 4)])
    end = [f"cannot move: {pick(RESULTS)}"]
    shared = ""
    if kind == "heaps":
        heaps = [pick([1, 2, 3, 4, 6]) for _ in range(pick([1, 2, 3]))]
        take = pick(["any", [1, 2], [1, 3], [2, 3]])
        return f"heaps: {heaps}\nmoves: {{take: {take}}}\nend: {{{end[0]}}}\n"
    if kind in ("place", "drop"):
        board = [[pick("........X") for _ in range(columns)] for _ in range(rows)]
        moves = f"place: {'anywhere' if kind == 'place' else 'drop'}"
        end += [f"{n} in a row: {pick(RESULTS)}" for n in pick([[2], [3], [3], [2, 3]])]
        shared = pick(["", "", "shared pieces: true\n"])
    elif kind == "step":
        rows = pick([3, 3, 4])
        columns = pick([2, 3]) if rows == 3 else 2
        board = [[pick("OOO.") for _ in range(columns)], *[["."] * columns] * (rows - 2)]
        board.append(["X"] * columns)
        moves = f"step: {pick(FORWARD)}, capture: {pick([*FORWARD, 'sideways', 'diagonal'])}"
        end += pick([[], [f"reach far row: {pick(RESULTS)}"]])
    elif kind == "capture":
        board = [[pick("XXOO.") for _ in range(columns)] for _ in range(rows)]
        moves = f"capture: {pick(['straight', 'diagonal', '[forward, backward]'])}"
    else:
        board = [[pick("XXXXX.") for _ in range(columns)] for _ in range(rows)]
        moves = "bite: down-right"
    picture = "".join(f"  {' '.join(row)}\n" for row in board)
    return f"board: |\n{picture}{shared}moves: {{{moves}}}\nend: {{{', '.join(end)}}}\n"


def _recipe(pick):
    def reward(amounts, *others):
        target = pick(["every move", "last move", "last choice"])
        return pick([f"{{{target}: {pick(amounts)}}}"] * 3 + ["nothing", *others])

    reasons = ["winning moves", "forced moves", "hopeless positions", "blocking moves"]
    keys = {
        "plays": pick(["first", "second", ""]),
        "beads": pick([1, 1, 2, [3, 1], [1, 2]]),
        "after a win": reward([1, 3, 2, -1], "{last move: keep}", "{last choice: keep}"),
        "after a draw": reward([1, 1, -1], "nothing", "{last choice: keep}"),
        "after a loss": reward([-1, -1, -1, -2, 1], "{block: keep}"),
        "empty box": pick(["resign", "resign", "refill", "never"]),
        "no box for": [reason for reason in reasons if pick([0, 0, 1])],
        "opening": pick(["", "", "", "a1", "b2", "a1-a2"]),
        "symmetry": pick(["all", "all", "none"]),
        "twin moves": pick(["merge", "separate"]),
        "most beads": pick(["", "", 4, 9]),
    }
    supplies = pick(["", "", "", "supplies: {colour by: square}\n"])
    return "machine:\n" + "".join(f"  {key}: {value}\n" for key, value in keys.items()) + supplies


def random_machine(seed, recipe=_recipe):
    pick = random.Random(seed).choice
    while True:
        try:
            machine = machine_from(_game(pick) + recipe(pick))
        except MatchboxError:
            continue
        if len(machine.boxes) > 1:
            return machine


def _class_recipe(pick):
    """One bead a move, and no reward that adds any."""
    recipe = re.sub(r"  beads: .*", "  beads: 1\n  learns from: class", _recipe(pick))
    return re.sub(r"(move|choice): (\d)", r"\1: -\2", recipe).replace("refill", "resign")


def random_class(seed):
    return random_machine(seed, _class_recipe)


classes = st.integers(0, 10**6).map(random_class)
machines = st.integers(0, 10**6).map(random_machine)
