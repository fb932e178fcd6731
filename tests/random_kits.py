"""Seeded random definitions, small enough to check whole."""

import random
import re
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from hypothesis import strategies as st

from simulator.definition.load import parse_definition
from simulator.errors import MatchboxError
from simulator.game.explore import explore
from simulator.machine.empty_box import EMPTY_BOX_RULES
from tests.support import lasting_folder, machine_from

RESULTS = ["win", "lose", "draw"]
FORWARD = ["forward", "forward-diagonal", "[forward, forward-diagonal]"]

LINES = [
    [".-.-.", "|\\|/|", ".-.-."],
    [".   .", "|\\ /|", "| . |", "|/ \\|", ".---."],
    ["  .", " /|\\", ".-.-.", " \\|/", "  ."],
    [".-.-.", "|*| |", ".-.-."],
]
TOWARDS = ["any", "straight", "forward", "right", "left", "diagonal", "sideways", "[forward, left]"]
CHANGES = ["X . -> . X", "X O . -> . O X", ". . -> X X", "X X -> . .", "X -> .", ". -> O", ". -> X",
           "X O -> O X", "X . -> X X", "X X . -> . . X", "O -> X", "X . . -> . . X",
           "X O X -> X X X", ". . . -> X X X", "X O -> . X"]  # fmt: skip


def _wider_game(pick, stepping):
    """With changes, jumps and kings, placing then moving, a side's own moves, blocks or lines."""
    kind, end = (
        pick(["change", "change", "jump", "morris", "heaps"][stepping : 5 - stepping]),
        [f"cannot move: {pick(RESULTS)}"],
    )
    whose = pick(["X only", "O only"])
    if kind == "heaps":
        heaps = [pick([1, 2, 3, 5]) for _ in range(pick([2, 2, 3]))]
        own = pick(["", f", {whose}: {{take: 3}}", f", {whose}: {{take alike: 2}}"])
        moves = f"take: {pick(['any', [1], [1, 2]])}, take alike: {pick(['any', [1]])}{own}"
        return f"heaps: {heaps}\nmoves: {{{moves}}}\nend: {{{end[0]}}}\n"
    shared = kind == "change" and pick([0, 0, 1])
    marks = pick([".....X", "..XXXX"]) if shared else "......" if kind == "morris" else "....XXOO"
    if pick([0, 0, 1]):
        rows = [re.sub(r"\.", lambda _: pick(marks), row) for row in pick(LINES)]
    else:
        tall, wide = pick([(1, 5), (1, 6), (2, 3), (3, 2), (3, 3), (2, 4), (4, 2)])
        marks += pick(["", "#"])
        rows = [" ".join(pick(marks) for _ in range(wide)) for _ in range(tall)]

    def changes():
        return (
            "{"
            + ", ".join(f"{c}: {pick(TOWARDS)}" for c in dict.fromkeys(pick(CHANGES) for _ in "12"))
            + "}"
        )

    if kind == "change":
        moves = f"change: {changes()}" + pick(["", "", f", {whose}: {{change: {changes()}}}"])
        moves += pick(["", "", f", step: {pick(TOWARDS)}"][2 * stepping :])
    elif kind == "jump":
        moves = f"step: {pick(TOWARDS)}, {pick(['jump', 'jump', 'capture'])}: {pick(TOWARDS)}"
        for limit in ("must capture: true", f"kings: {pick(TOWARDS)}"):
            moves += pick(["", f", {limit}"])
        moves += pick(
            [
                "",
                "",
                f", {whose}: {{{pick(['kings: any', 'must capture: true', 'step: backward'])}}}",
            ]
        )
    else:
        moves = f"place: anywhere, pieces each: {pick([1, 2, 2])}, step: {pick(TOWARDS)}"
        moves += pick(["", "", f", {whose}: {{pieces each: 3}}"])
    end += pick([[], [], [f"{pick([2, 3])} in a row: {pick(RESULTS)}"], ["reach far row: win"]])
    picture = "".join(f"  {row}\n" for row in rows) + "shared pieces: true\n" * shared
    return f"board: |\n{picture}moves: {{{moves}}}\nend: {{{', '.join(end)}, repeat: draw}}\n"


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


COMPASS = ["north", "east", "[north, east]", "[south, west, north-east]", "[forward, west]"]


def _ends(pick, places):
    def some():
        one, other = pick(places), pick(places)
        keys = [f"fill {one}", f"reach {one}", f"connect {one} and {other}", "no pieces left",
                f"{pick([2, 3])} in a row", "cannot move"]  # fmt: skip
        return [f"{key}: {pick(RESULTS)}" for key in dict.fromkeys(pick(keys) for _ in "12")]

    both = [end for end in some()[: pick([0, 1, 2])] if "cannot" not in end]
    both += [f"{side} only: {{{', '.join(some())}}}" for side in "XO" if pick([0, 1])]
    return (
        f"end: {{{', '.join(both)}{', ' * bool(both)}cannot move: {pick(RESULTS)}, repeat: draw}}\n"
    )


def _game_with_places(pick, stepping):
    """With a ring, the compass, leaving, named places and one side's endings; or counting."""
    if not stepping and not pick(range(60)):
        own = pick(["", "", ", X only: {add: 4}"]), pick(["", "", ", O only: {cannot move: draw}"])
        moves = f"moves: {{add: {pick(['1-2', '1-3', [2, 3]])}{own[0]}}}"
        end = f"end: {{cannot move: {pick(RESULTS)}{own[1]}}}"
        return f"count to: {pick([7, 10, 12])}\n{moves}\n{end}\n"
    shared = not pick(range(6))
    marks = "....X" if shared else pick(["...XO", "....XXOO", "." * 20 + "XO"])
    if pick([0, 0, 1]):
        count, hub = pick([3, 4, 5, 6]), pick(["", f", hub: {pick(marks)}", ", hub: ."])
        board = f"board: {{ring: {' '.join(pick(marks) for _ in range(count))}{hub}}}\n"
        squares, edges = [f"r{n + 1}" for n in range(count)], ["hub"] * bool(hub)
        ways = ["step: any", "capture: any", "jump: any", "change: {X . -> X X: any}"]
    else:
        tall, wide = pick([(2, 2), (2, 3), (3, 2), (3, 3), (1, 4)])
        rows = ["." * wide] * tall if pick([1, 1, 1, 0]) else pick(LINES)
        rows = [re.sub(r"\.", lambda _: pick(marks), row) for row in rows]
        board = "board: |\n" + "".join(f"  {row}\n" for row in rows)
        squares = [f"{'abcd'[c]}{r + 1}" for r in range(tall) for c in range(wide)]
        edges = ["top", "bottom", "left side", "right side"]
        ways = [f"{key}: {pick([*COMPASS, *TOWARDS])}" for key in ("step", "leave", "capture")]
        ways += [f"change: {{{pick(CHANGES)}: {pick(COMPASS)}}}"]
    sets = [" ".join({pick(squares): 0 for _ in "12"}) for _ in "123"]
    places, ways = ["den", "shape", *edges], [*ways, "place: anywhere"]
    limit = f"to {pick(places)}: from beside an enemy"
    moves = dict.fromkeys(
        [ways[0] if stepping else pick(ways), pick(ways), pick([*ways, limit, limit])]
    )
    own = pick(["", "", f", {pick('XO')} only: {{{pick([*ways, limit])}}}"])
    named = f"places: {{den: {sets[0]}, shape: [{sets[1]}, {sets[2]}]}}\n"
    board += "shared pieces: true\n" * shared
    return f"{board}{named}moves: {{{', '.join(moves)}{own}}}\n{_ends(pick, places)}"


def random_rows(pick, stepping=False):
    """Pictures that change at random, with extra turns, passes and twins. Half are mirrored."""
    symbols, wide = pick([".XO", ".XO", "..XO#", ".-|+", "0123", ".X"]), pick([2, 3])
    gap, mirrored = " " * ("0" in symbols), pick([0, 1])

    def forms(cells, mirror):
        rows = [cells[:wide], cells[wide:]]
        return "/".join(gap.join(row[:: -1 if mirror else 1]) for row in rows)

    def least(cells):
        return min(cells, cells[:wide][::-1] + cells[wide:][::-1]) if mirrored else cells

    start = symbols[0] * 2 * wide
    rows, waiting, depth = [], [(start, "X")], {(start, "X"): 0}
    while waiting:
        cells, turn = here = waiting.pop(0)
        moves = []
        for _ in range(pick([1, 2, 2, 3])):
            after = [*cells]
            for _ in range(pick([0, 1, 1, 1, 1, 2, 2])):
                after[pick(range(len(cells)))] = pick(symbols)
            then = pick([turn, *{"X": "OOO", "O": "XXX"}[turn]])
            there = least("".join(after)), then
            goes_back = depth.get(there, 9) <= depth[here] and not stepping
            if goes_back or depth[here] > pick([1, 3, 3, 4]):
                then = pick(["X wins", "O wins", "draw"])
            elif there not in depth:
                depth[there] = depth[here] + 1
                waiting.append(there)
            moves.append(("".join(after), then))
        pictures = [(m, a, t) for m in range(1 + mirrored) for a, t in moves]
        for number, (mirror, after, then) in enumerate(pictures):
            name = pick([f"m{number}", f"{number}", f"mar{number}"])
            rows.append((forms(cells, mirror), turn, name, forms(after, mirror), then))
    return rows


def _tabled_game(pick, stepping):
    file = lasting_folder() / f"{pick(range(10**12))}.csv"
    rows = ["board,turn,move,becomes,then", *map(",".join, random_rows(pick, stepping))]
    file.write_text("\n".join(rows))
    return f"table: {file.as_posix()}\nrules: [Play well.]\nend: {{repeat: draw}}\n"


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
        "opening": pick(["", "", "", "FIRST"]),
        "symmetry": pick(["all", "all", "none"]),
        "twin moves": pick(["merge", "separate"]),
        "most beads": pick(["", "", 4, 9]),
    }
    supplies = pick(["", "", "", "supplies: {colour by: square}\n"])
    return "machine:\n" + "".join(f"  {key}: {value}\n" for key, value in keys.items()) + supplies


def _game_that(repeats, game, pick):
    """Its text, and one of its first moves."""
    while True:
        with suppress(MatchboxError):
            graph = explore(parse_definition(text := game(pick)), 10_000 if game == _game else 400)
            if graph.repeats == repeats and len(graph) > 8:
                return text, graph.move_of(pick(graph.edges(0))).name


@cache  # the property tests share a few hundred
def random_machine(seed, recipe=_recipe):
    """Odd seeds use the wider language, and one in four of all can come round again.

    Seeds from 400 have places and endings of their own, and those from 500 are tables.
    """
    pick, repeats = random.Random(seed).choice, seed % 4 == 3
    game = partial(_wider_game, stepping=repeats) if seed % 2 else _game
    if seed >= 400:
        game = partial(_game_with_places if seed < 500 else _tabled_game, stepping=repeats)
    while True:
        text, opening = _game_that(repeats, game, pick)
        for _ in range(4):
            with suppress(MatchboxError):
                machine = machine_from(text + recipe(pick).replace("FIRST", opening))
                if len(machine.boxes) > 1:
                    return machine


def _class_recipe(pick):
    """One bead a move, and no reward that adds any."""
    recipe = re.sub(r"  beads: .*", "  beads: 1\n  learns from: class", _recipe(pick))
    return re.sub(r"(move|choice): (\d)", r"\1: -\2", recipe).replace("refill", "resign")


def random_class(seed):
    return random_machine(seed, _class_recipe)


def _house_recipe(pick):
    recipe = re.sub(r"  (empty box|most beads|plays|opening): .*\n", "", _recipe(pick))
    keys = {
        "empty box": pick([*(rule.name for rule in EMPTY_BOX_RULES), "any move", "{refill: 2}"]),
        "most beads": pick(["", "3 of each colour", "[7, 4 of each colour]"]),
        "plays": pick(["either", "either", "first", "second"]),
        "number by": pick(["", "heap size"]),
    }
    return recipe.replace(
        "machine:\n", "machine:\n" + "".join(f"  {k}: {v}\n" for k, v in keys.items())
    )


def _owners_rows(machine, rng, guided):
    """Renumbered, turned, recoloured and refilled, with some moves gone and some mirrors apart."""
    graph, forms = machine.graph, []
    for box in machine.boxes:
        if guided and box.index and rng.random() < 0.3:
            continue
        alike = np.flatnonzero(
            (graph.distinct == graph.distinct[box.position]) & (machine.box_of == box.index)
        )
        forms += rng.sample(
            alike.tolist(), min(len(alike), 1 if graph.repeats else rng.choice([1, 1, 2]))
        )
    for number, position in zip(rng.sample(range(3 * len(forms)), len(forms)), forms, strict=True):
        edges = [*machine.moves_at(position).values()]
        edges = rng.sample(edges, max(1, len(edges) - rng.choice([0, 0, 0, 1])))
        for place, (edge, colour) in enumerate(
            zip(edges, rng.sample(range(1, 40), len(edges)), strict=True)
        ):
            beads = rng.choice([1, 2, "", *[0] * bool(place)])
            board, move = graph.board_text(position), graph.move_of(edge).name
            yield f"{number},{board},{move},#{colour},{beads}"


@cache
def owned_machine(seed):
    """With house rules. One in three has a list of its own boxes, and one a guided list."""
    machine, rng = random_machine(seed, _house_recipe), random.Random(seed)
    if seed % 3 == 0 or machine.recipe.number_by_heap:
        return machine
    with TemporaryDirectory() as folder:
        rows = ["box,board,move,colour,beads", *_owners_rows(machine, rng, guided := seed % 3 == 2)]
        (listed := Path(folder, "boxes.csv")).write_text("\n".join(rows))
        text = "\n".join(machine.definition.source.rows)
        keys = f"  own boxes: {listed.as_posix()}\n" + "  other boards: any move\n" * guided
        return machine_from(text.replace("machine:\n", f"machine:\n{keys}"))


owned = st.sampled_from([*range(150), *range(400, 425), *range(500, 525)]).map(owned_machine)
classes = st.sampled_from([*range(200), *range(400, 430), *range(500, 530)]).map(random_class)
machines = st.integers(0, 599).map(random_machine)
