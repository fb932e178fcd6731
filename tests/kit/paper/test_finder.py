"""Follows the finder's own instructions through what is drawn on its pages."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

from kit.drawing.pdf import PAPERS
from kit.drawing.scene import BLACK, WHITE, Circle, Placed, Text
from kit.paper.finder import Finder, finder_pages
from kit.paper.finder_index import finder_index
from kit.paper.options import PrintOptions
from simulator.machine.actions import Action
from tests.random_kits import machines
from tests.support import built_in, machine_from


def needs_box(machine):
    return np.flatnonzero(machine.reached & (machine.action == Action.BOX)).tolist()


def words_in(scene):
    return [part for part in scene.parts if isinstance(part, Text)]


def test_the_figures_lead_each_of_menaces_boards_to_its_box_and_moves():
    machine = built_in("menace")
    found, order = {}, []
    for page in Finder(machine, PrintOptions()).pages():
        head = words_in(page)[1].text
        for placed in (part for part in page.parts if isinstance(part, Placed)):
            words = words_in(placed.scene)
            if placed.x < 10:
                row = words[0].text  # the guide at the left (or the instructions)
                continue
            box = next(word.text for word in words if word.colour == WHITE)
            key = "".join(word.text for word in words if word.colour == BLACK)
            board = placed.scene.parts[0].scene
            letters = {
                int(t.y / board.height * 3) * 3 + int(t.x / board.width * 3): t.text
                for t in words_in(board)
            }
            found[row, key] = int(box), letters
            order.append((int(row.replace("none", "0")), int(key or 0)))
            low, high = (int(n.replace("none", "0")) for n in head[3:].split(" to "))
            assert low <= order[-1][0] <= high
    assert order == sorted(order) and len(found) == 2201
    for position in needs_box(machine):
        board = machine.graph.board_text(position).replace("/", "")
        x, o = ("".join(str(n) for n, c in enumerate(board, 1) if c == p) for p in "XO")
        box, letters = found[x or "none", o]
        assert box == machine.box_at(position).number
        for slot in machine.boxes[box - 1].slots:
            [square] = [
                s for s, letter in letters.items() if letter == machine.colour_of(slot).letter
            ]
            edge = machine.graph.find_edge(position, "abc"[square % 3] + "321"[square // 3])
            after, on_label = machine.graph.child[[edge, machine.slot_edge[slot]]]
            assert machine.graph.distinct[after] == machine.graph.distinct[on_label]


@pytest.mark.parametrize("paper", PAPERS)
def test_menace_fits_16_pages_and_hexapawn_one(paper):
    options = PrintOptions(paper=PAPERS[paper])
    assert len(Finder(built_in("menace"), options).layout.pages) <= 16
    assert len(finder_pages(built_in("hexapawn"), options)) == 1


@settings(max_examples=25)
@given(machines)
def test_every_board_of_any_kit_is_shown_once_with_its_box_and_beads(machine):
    finder = Finder(machine, PrintOptions())
    entries = [entry for page in finder.layout.pages for spot in page for entry in spot.entries]
    by_position = {entry.position: entry for entry in entries}
    assert len(by_position) == len(entries)
    for position in needs_box(machine)[:: 1 + len(entries) // 40]:
        scene, box = finder.entry_scene(by_position[position]), machine.box_at(position)
        assert [word.text for word in words_in(scene) if word.colour == WHITE] == [str(box.number)]
        shapes = list(scene.parts[0].scene.shapes())
        discs = {(s.x, s.y) for s in shapes if isinstance(s, Circle)}
        letters = [s.text for s in shapes if isinstance(s, Text) and (s.x, s.y) in discs]
        assert sorted(letters) == sorted(machine.colour_of(slot).letter for slot in box.slots)
    assert set(needs_box(machine)) <= set(by_position)


def test_many_heaps_are_looked_up_by_their_sorted_sizes():
    machine = machine_from("extends: nim-333\nheaps: [3, 3, 3, 3, 3]")
    index = finder_index(machine)
    boxes = {entry.key: machine.box_at(entry.position) for entry in index.entries}
    assert index == replace(index, style="sorted heaps") and len(boxes) == len(index.entries)
    for position in needs_box(machine):
        assert boxes[tuple(sorted(machine.graph.cells[position]))] == machine.box_at(position)
