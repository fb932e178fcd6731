"""How often each of `compare`'s tests raises an alarm on simulated logs.

Each log is played with the readable bead rules, written as CSV, and read back like a real one.
"""

import csv
import random
import tempfile
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kit.logs.reading import read_log
from kit.logs.rows import WINNERS, game_row
from kit.logs.simulated import log_bytes
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.definition.model import Result
from simulator.forecast.scenario import USUAL_SLIPS, Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedClass, SimulatedKit
from simulator.history.band import FALSE_ALARMS
from simulator.history.comparison import compare, overall_chances
from simulator.history.curve import curve_test, forecast_band
from simulator.history.draws import draws_in, fairness_test, updates_test
from simulator.machine.cases import cases_of
from simulator.machine.kit import Kit
from simulator.machine.machine import load_machine

LENGTHS, ROUNDS = (50, 200), 12
OPPONENTS = (
    "random",
    "careful",
    "perfect:0.5",
    "perfect:0.9",
    "careful:0.7",
    "coach:0.7",
    "explorer",
)
TESTS = ("The alarm", "Curve", "Curve, opponent named", "Curve, winners only", "Shaking", "Beads")
MOST, FEWER, FEWEST = 500, 100, 60  # logs
FIRST_SEED = 3_000_000  # the tests' constants were chosen on logs with lower seeds


class Operator(NamedTuple):
    words: str
    logs: int  # of the shorter length
    slips: Slips = Slips()
    hands: str = ""  # a fault that the simulator's slips do not have
    pen: str = ""  # how the log is spoiled


FORGETFUL = Slips(forget=0.5)
OPERATORS = (
    Operator("faultless", FEWER),
    Operator("the guide's 2% slips", MOST, USUAL_SLIPS),
    Operator("2% slips, with slips of the pen", MOST, USUAL_SLIPS, pen="slips"),
    Operator("faultless, against people who learn", FEWER, hands="learners"),
    Operator("forgets half the changes", MOST, FORGETFUL, pen="clean"),
    Operator("forgets half, with one wrong cell", MOST, FORGETFUL, pen="one"),
    Operator("draws black twice as readily", FEWEST, hands="biased"),
    Operator("never changes one busy box", FEWEST, hands="mishandles"),
)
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


class Learners(SimulatedKit):
    """People who remember whole games, which is not how the fitted opponent's habits work.

    They may play the last line that won for as long as the machine lets them. After a game that
    they did not win, they may leave its line at one turn.
    """

    def __init__(self, machine, scenario, seed):
        super().__init__(machine, scenario, seed)
        self.pick, self.won, self.lost = random.Random(seed), {}, {}
        self.keen = self.pick.choice([0.5, 0.8, 1]), self.pick.choice([0, 0.5, 1])

    def play(self):
        game, graph = super().play(), self.machine.graph
        line = {graph.source[edge]: edge for edge in game.human_moves}
        if game.result == Result.LOSS:
            self.won, self.lost = line, {}
        else:
            self.won, self.lost = {} if line.items() & self.won.items() else self.won, line
        return game

    def _opponent(self):
        by_style, graph = super()._opponent(), self.machine.graph
        repeats, varies = (self.pick.random() < share for share in self.keen)
        leaves_at = self.pick.choice([*self.lost]) if varies and self.lost else None

        def move(game):
            others = [e for e in graph.edges(game.position) if e != self.lost.get(game.position)]
            if repeats and game.position in self.won:
                game.play(self.won[game.position])
            elif game.position == leaves_at and others:
                game.play(self.pick.choice(others))
            else:
                by_style(game)

        return move


def busy_box(machine, scenario, games, seed):
    """One of the five whose beads an honest kit changed most often."""
    rounds = SimulatedKit(machine, scenario, seed, 1).rounds(games)
    changed = Counter(machine.box_holding(c.slot) for game in rounds for c in game.changes)
    return random.Random(seed).choice(changed.most_common(5) or [(machine.boxes[0], 0)])[0]


def miswritten(machine, beads, pick):
    """With one bead left out, or with another colour or a neighbouring box in its place."""
    words, letters = beads.split(), [c.letter for c in machine.colours[: machine.colours_needed]]
    if not words:
        return beads
    bead = words[at := pick.randrange(len(words))].rstrip("*")
    box, letter = bead[:-1], bead[-1]
    words[at] = pick.choice([
        "",
        f"{int(box) + pick.choice([-1, 1])}{letter}",
        *[box + pick.choice([other for other in letters if other != letter])] * 2,
    ])  # fmt: skip
    return " ".join(words)


def as_a_sheet(machine, data, pen, seed):
    """With beads and winners only.

    `slips` spoils a tenth of the beads cells and of the winners: half are empty and half wrong.
    `one` makes a single cell wrong.
    """
    pick, lines = random.Random(seed), ["game,beads,winner"]
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    the_one = pick.randrange(2 * len(rows))
    for place, row in enumerate(rows):
        beads, winner = row["beads"], row["winner"]
        others = [WINNERS[r] for r in sorted(cases_of(machine).results) if WINNERS[r] != winner]
        if pen == "slips" and pick.random() < 0.1:
            beads = miswritten(machine, beads, pick) if pick.random() < 0.5 else ""
        if pen == "slips" and pick.random() < 0.1:
            winner = pick.choice(["", pick.choice(others)])
        if pen == "one" and the_one == 2 * place:
            beads = miswritten(machine, beads, pick)
        if pen == "one" and the_one == 2 * place + 1:
            winner = pick.choice(others)
        lines.append(f"{row['game']},{beads},{winner}")
    return "\n".join([*lines, ""]).encode()


def played(machine, operator, games, seed, folder):
    """The simulated table, its opponent's scenario, and what its log is read as."""
    named = parse_scenario(OPPONENTS[seed % len(OPPONENTS)], machine)
    seats = Learners if operator.hands == "learners" else SimulatedKit
    table = seats(machine, replace(named, slips=operator.slips), seed)
    if operator.hands == "biased":
        table.kit = BiasedKit(machine)
    if operator.hands == "mishandles":
        table.kit = MishandledKit(machine)
        table.kit.neglected = busy_box(machine, named, games, seed)
    data = log_bytes(table, games)
    data = as_a_sheet(machine, data, operator.pen, seed) if operator.pen else data
    (folder / "log.csv").write_bytes(data)
    return table, named, read_log(machine, folder / "log.csv").record


def alarms(machine, operator, games, seed, folder):
    """Whether each of TESTS raises an alarm on one log, and a mishandled box is named."""
    table, named, record = played(machine, operator, games, seed, folder)
    winners = replace(record, games=[game._replace(human_moves=None) for game in record.games])
    curve, draws = curve_test(record, seed=seed), draws_in(record)
    band = named_band(machine, named, curve.games)
    fairness, updates = fairness_test(draws, machine.colours_needed, seed), updates_test(draws)
    alarm = min(overall_chances(curve, fairness, updates).values()) <= FALSE_ALARMS
    return (
        alarm,
        bool(curve.strays),
        band.chance(curve.counts[band.marks]) <= FALSE_ALARMS,
        bool(curve_test(winners).strays),
        fairness.alarm,
        updates.alarm,
        operator.hands == "mishandles" and table.kit.neglected.number in updates.boxes[:3],
    )


def class_alarms(machine, seed, folder):
    """Whether an honest class of seven raises the alarm: by its calls, and by its games."""
    lesson = SimulatedClass(machine, replace(parse_scenario("explorer", machine), sets=7), seed)
    calls, games = ["groups,7", "round,call"], ["group,round,beads,winner"]
    for number in range(1, ROUNDS + 1):
        if lesson.kit.is_unbeatable():
            break
        lesson.play()
        names = [machine.bead_name(call.slot) for call in lesson.calls if call.stands]
        calls.append(f"{number},{' '.join(names) or 'pass'}")
        rows = enumerate(map(game_row, lesson.games_of_round), 1)
        games += [f"{group},{number},{row.beads},{row.winner}" for group, row in rows]
    for lines in (calls, games):
        (folder / "log.csv").write_text("\n".join([*lines, ""]), "utf-8")
        yield bool(compare(read_log(machine, folder / "log.csv").record, seed=seed).alarms)


def shares(found):
    return [f"{sum(column) / len(found):.1%}" for column in zip(*found, strict=True)]


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + count)


def rates(game, folder):
    """By operator and then by length: the shares of TESTS, and of boxes that are named."""
    machine = load_machine(game)

    def at_length(operator, games):
        logs = operator.logs if games == LENGTHS[0] else FEWEST
        return shares([alarms(machine, operator, games, seed, folder) for seed in seeds(logs)])

    return [[at_length(operator, games) for games in LENGTHS] for operator in OPERATORS]


def class_row(game, folder):
    machine = load_machine(game)
    return [f"`{game}`", *shares([[*class_alarms(machine, n, folder)] for n in seeds(FEWER)])]


def section() -> Blocks:
    with tempfile.TemporaryDirectory() as folder:
        kits = [rates(game, Path(folder)) for game in ("hexapawn", "menace")]
        classes = [class_row(game, Path(folder)) for game in ("hexapawn-class", "menace-class")]
    yield from report(kits, classes)


def report(kits, classes) -> Blocks:
    yield Heading("How often compare raises an alarm")
    lengths = [f"{name}, {games} games" for name in ("Hexapawn", "MENACE") for games in LENGTHS]
    rows = [
        [operator.words, str(operator.logs), *(found[0] for kit in each for found in kit)]
        for operator, *each in zip(OPERATORS, *kits, strict=True)
    ]
    yield ReportTable(["Operator", f"Logs of {LENGTHS[0]}", *lengths], rows)
    longest = [by_length[-1] for by_length in kits[0]]
    yield (
        "The alarm is set to go off on 5% of honest logs. Here is [each test]"
        f"(how-it-works/statistics.md#the-tests) alone at 5%, on {LENGTHS[-1]} games of Hexapawn. "
        f"A box that is never changed is among the first three named in {longest[-1][-1]}."
    )
    rows = [[each.words, *found[1:-1]] for each, found in zip(OPERATORS, longest, strict=True)]
    yield ReportTable(["Operator", *TESTS[1:]], rows)
    yield (
        "The logs are simulated, written as CSV and read back like real ones. They take these "
        f"opponents in turn: {', '.join(f'`{name}`' for name in OPPONENTS)}. A rate near 5% is "
        f"good to ±2 points from {MOST} logs and ±5 from {FEWER}, and any rate from {FEWEST} to "
        f"±13. There are {FEWEST} of each longer kind."
    )
    yield (
        "- **People who learn** remember whole games, which is not how the fitted habits work. "
        "They replay their last winning line in half to all of their games, and leave a line "
        "that did not win in none to all. Naming their style with `--opponent` leaves those "
        "habits out.\n- **With slips of the pen**, a tenth of the beads cells and of the winners "
        "are spoiled, half of them empty and half wrong. **One wrong cell** is a winner or a bead, "
        "in the logs of the row above. These logs have beads and winners, but no moves."
    )
    yield f"For an honest class of seven, over {FEWER} lessons of up to {ROUNDS} rounds:"
    yield ReportTable(["Kit", "From the calls", "From the games"], classes)
