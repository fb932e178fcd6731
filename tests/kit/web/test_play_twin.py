"""The page's bead rules, passes and drawings, held to the Python ones with the same draws."""

import json
import random
from itertools import combinations
from math import dist

import numpy as np
import pytest

from kit.web.kit_data import kit_data
from kit.web.machine_data import TRAINERS, machine_data
from kit.web.page import joined_script
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.shared import hear_round
from simulator.machine.cases import losing_slots
from simulator.machine.kit import Kit
from simulator.machine.sharing import CheckList
from tests.random_kits import owned_machine, random_machine
from tests.support import built_in, variant

GAMES = 30
DRAWING = """const drawing = (draws) => (count) => {
  const [wanted, value] = draws.shift();
  if (count !== wanted) throw new Error(`a draw among ${count}, not ${wanted}`);
  return value;
};"""


def run(page, code, given):
    text = page.evaluate(f"text => JSON.stringify(({code})(JSON.parse(text)))", json.dumps(given))
    return json.loads(text)


@pytest.fixture(scope="module")
def playing(browser):
    """A page that has the modules' exports, and `drawing`, which hands out given draws."""
    page, entries = browser.new_page(), ("play/machine.js", "play/training.js", "play/calls.js")
    exports = "Object.assign(window, ...Object.values(modules));"
    page.add_script_tag(content=joined_script(*entries) + exports + DRAWING)
    return page


def recorded(chance):
    draws, below = [], chance.below
    chance.below = lambda count: draws.append((count, value := below(count))) or value
    return draws


def test_training_agrees_bead_for_bead_on_random_definitions(playing):
    machines = [*map(random_machine, range(120)), *map(owned_machine, range(60))]
    for seed, machine in enumerate([built_in("menace"), built_in("morris"), *machines]):
        name = random.Random(seed).choice([*TRAINERS])
        table = SimulatedKit(machine, parse_scenario(name, machine), seed)
        draws = recorded(table.chance)
        games = [[game.move_names(), game.drawn, game.result] for game in table.rounds(GAMES)]
        theirs, contents, worst, losing = run(
            playing,
            """([data, name, count, draws]) => {
              const machine = new Machine(data);
              const [contents, record] = [[...machine.start], {due: 0, lostLast: false}];
              const games = train(machine, contents, name, count, record, drawing(draws));
              const told = games.map((game) => [game.moveNames, game.drawn, game.result]);
              return [told, contents, worstCase(machine, contents), losingSlots(machine, contents)];
            }""",
            [machine_data(machine, for_passes=True), name, GAMES, draws],
        )
        assert (theirs, contents) == (games, table.kit.contents), seed
        close = 1e-4 if machine.graph.repeats else 1e-12
        assert worst == pytest.approx(table.kit.worst_case(), abs=close)
        assert (worst == 0) == table.kit.is_unbeatable()
        assert sorted(losing) == np.flatnonzero(losing_slots(machine, table.kit)).tolist(), seed


@pytest.mark.parametrize("game", ["hexapawn-class", "menace-class", "nim-333"])
def test_the_check_list_gives_the_same_answers_and_reasons(playing, game):
    machine = variant(game, "learns from: class")
    checks, kit, answers = CheckList(machine), Kit(machine), []
    calls = random.Random(game).sample(range(len(machine.start)), len(machine.start))
    for slot in calls:
        answers.append(checks.why_not(slot) if hear_round(kit, checks, [slot])[1] else None)
    theirs = run(
        playing,
        """([data, calls]) => {
          const machine = new Machine(data);
          const contents = [...machine.start];
          return calls.map((slot) => {
            const { stands, why } = verdictOn(machine, contents, slot);
            if (stands) contents[slot] = 0;
            return stands ? null : why;
          });
        }""",
        [machine_data(machine, for_passes=True), calls],
    )
    assert theirs == answers and len({*answers}) >= 2


def drawing_page(page, machine):
    data = json.dumps(kit_data(machine, "any run")).replace("<", r"\u003c")
    page.goto("about:blank")
    page.set_content(f'<html lang="en"><script id="kit" type="application/json">{data}</script>')
    exports = "Object.assign(window, ...Object.values(modules));"
    page.add_script_tag(content=joined_script("views/board.js") + exports)
    return page


def test_every_label_has_each_colour_once_and_on_its_own_move(page):
    """The squares come from the move's name, and their places from the board's size."""
    named = ["hexapawn", "menace", "chomp", "domineering", "minicheckers", "morris", "kayles"]
    marked = keyed = 0
    for machine in [*map(built_in, named), *map(random_machine, range(25))]:
        graph = machine.graph
        squares, labels = run(
            drawing_page(page, machine),
            """() => [looks.squares.map(middleOf), machine.boxes.map((box) => [
              marksOn(machine.positions[box.label], box.slots.map((slot) =>
                ({...machine.slots[slot], slot})))?.marks,
              labelPicture(box).shapes.text.match(/(?<=#bead-)\\d+/g).map(Number),
            ])]""",
            None,
        )
        for box, (marks, colours) in zip(machine.boxes, labels, strict=True):
            assert colours == machine.slot_colour[box.slots].tolist()
            marked, keyed = marked + bool(marks), keyed + (not marks)
            for one, other in combinations(marks or [], 2):
                assert dist(one["at"], other["at"]) >= one["radius"] + other["radius"] - 0.01
            for mark in marks or []:
                move = graph.move_of(machine.moves_at(box.position)[mark["slot"]])
                ends = [move.target] if move.kind == "bite" else move.squares
                first, *_, last = [squares[n] for n in ends] * 2
                if move.travels:
                    first, last = squares[move.origin], squares[move.target]
                detour = dist(first, mark["at"]) + dist(mark["at"], last) - dist(first, last)
                assert detour < 0.1, (machine.name, box.number, move.name)
    assert marked > 900 and keyed > 20
