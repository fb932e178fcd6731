"""A pupil who only looks at pictures, and turns the page, plays every game that can happen."""

import pytest

from simulator.forecast.pace import games_an_hour
from simulator.forecast.simulated_kit import worked_game
from simulator.machine.actions import Action
from simulator.machine.lookup import lookup_of
from tests.random_kits import random_machine
from tests.support import built_in, machine_from


def turned(machine, position):
    """Each way in which its board can lie on a desk."""
    cells, rules = machine.graph.cells[position].tolist(), machine.graph.rules
    if rim := rules.ring:
        return [cells[by:rim] + cells[:by] + cells[rim:] for by in range(rim)]
    forms = [[cells[n : n + rules.columns] for n in range(0, len(cells), rules.columns)]]
    for _ in range(3):
        forms.append([list(row) for row in zip(*forms[-1][::-1], strict=True)])
    return [[cell for row in form for cell in row] for form in forms if len(form) == rules.rows]


def look_up_every_board(machine):
    """Returns the pictures that were used, and the most that any search had."""
    graph, lookup, used, most = machine.graph, lookup_of(machine), set(), 0
    waiting, seen = [(start, tuple(lookup.first.boxes)) for start in machine.starts], set()
    while waiting:
        position, boxes = state = waiting.pop()
        if state in seen:
            continue
        seen.add(state)
        if machine.action[position] != Action.BOX:
            after = machine.boxes if machine.action[position] == Action.LUCK else boxes
            waiting += [(graph.child[edge], after) for edge in machine.played_from(position)]
            continue
        pictures = [(box, each) for box in boxes for each in lookup.boards[box]]
        lying = turned(machine, position) if lookup.turns_page else [graph.cells[position].tolist()]
        found = [pair for pair in pictures if graph.cells[pair[1]].tolist() in lying]
        box, picture = found[0]
        assert {box for box, _ in found} == {machine.box_at(position)}
        used.add(picture)
        most = max(most, len(pictures) * (boxes != machine.boxes))
        for slot, edge in machine.moves_at(picture).items():
            after = lookup.after(box, slot if lookup.goes_by_colour(box) else None)
            waiting.append((graph.child[edge], tuple(after.boxes)))
    return used, most


@pytest.mark.parametrize(
    ("game", "pictures", "turns"),
    [("menace-class", 26, True), ("hexapawn-class", 33, False), ("mu-torere", 19, True)],
)
def test_every_board_is_among_a_dozen_pictures_and_every_picture_is_needed(game, pictures, turns):
    machine = built_in(game)
    used, most = look_up_every_board(machine)
    assert most <= 12 and lookup_of(machine).turns_page == turns
    assert len(used) == sum(map(len, lookup_of(machine).boards.values())) == pictures


def test_the_pictures_of_any_small_kit_lead_to_its_boxes():
    machines = [*map(random_machine, range(40)), *map(built_in, ["notakto", "domineering", "hex"])]
    small = [machine for machine in machines if lookup_of(machine).is_by_looking]
    assert len(small) > 20 and any(lookup_of(machine).turns_page for machine in small)
    for machine in small:
        assert look_up_every_board(machine)[0]


def test_a_guided_kit_never_says_which_colour_leads_nowhere():
    machine = built_in("hare-and-hounds")
    assert not any(map(lookup_of(machine).goes_by_colour, machine.boxes))


def test_the_pace_counts_the_looking_up(monkeypatch):
    machine = machine_from("extends: menace-class")
    with_turning = games_an_hour(machine)
    monkeypatch.setattr(lookup_of(machine), "turns_page", False)
    assert with_turning < games_an_hour(machine)
    assert 30 <= games_an_hour(built_in("hexapawn")) <= 40
    assert 14 <= games_an_hour(built_in("menace")) <= 19


@pytest.mark.parametrize("game", ["menace-class", "menace-mini"])
def test_the_worked_game_needs_no_turning_so_its_squares_keep_their_names(game):
    lookup, steps = lookup_of(built_in(game)), worked_game(built_in(game)).steps
    assert lookup.turns_page
    assert [lookup.as_pictured(step.position) for step in steps] == [s.position for s in steps]
