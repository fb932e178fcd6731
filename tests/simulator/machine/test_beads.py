import pytest
from hypothesis import given, settings

from kit.text.beads import obstacle_words
from simulator.definition.model import Result
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.forecast.summary import simulate
from simulator.machine.actions import Action
from simulator.machine.cases import cases_of, losing_slots
from simulator.machine.kit import Kit
from simulator.machine.obstacles import why_never_unbeatable
from simulator.machine.rewards import BY_BEAD, LATER
from simulator.machine.round import Round
from tests.random_kits import machines
from tests.support import built_in, variant

WIN, DRAW, LOSS = Result


# The first two boxes of nim-8 have slots 0, 1 and 2, 3. Beads 0 and then 2 are drawn.
@pytest.mark.parametrize(
    ("rules", "before", "result", "after"),
    [
        ([], [1, 1, 1, 1], LOSS, [1, 1, 0, 1]),
        ([], [1, 1, 1, 1], WIN, [1, 1, 1, 1]),
        (["after a win: {every move: 3}"], [1, 1, 1, 1], WIN, [4, 1, 4, 1]),
        (["after a draw: {last move: 2}"], [1, 1, 1, 1], DRAW, [1, 1, 3, 1]),
        (["after a loss: {every move: -2}"], [3, 1, 1, 5], LOSS, [1, 1, 0, 5]),
        (["after a win: {every move: 3}", "most beads: 4"], [1, 1, 1, 6], WIN, [3, 1, 1, 6]),
        (["after a loss: {every move: -2}", "empty box: never"], [2, 0, 1, 1], LOSS, [1, 0, 0, 1]),
        (["after a loss: {last choice: -1}"], [1, 1, 1, 1], LOSS, [1, 1, 0, 1]),
        (["after a loss: {last choice: -1}"], [1, 1, 1, 0], LOSS, [0, 1, 0, 0]),
        (["after a loss: {last choice: -1}"], [1, 0, 1, 0], LOSS, [1, 0, 1, 0]),
    ],
)
def test_rewards(rules, before, result, after):
    kit = Kit(variant("nim-8", "plays: first", *rules))
    kit.contents[:4] = before
    kit.learn([0, 2], result)
    assert kit.contents[:4] == after


def test_keep_needs_the_beads_own_move_to_end_the_game():
    kit = Kit(variant("nim-8", "after a win: {last move: keep}"))
    assert kit.learn([0, 2], WIN, finish=LATER) == []
    assert kit.learn([0, 2], WIN, finish=BY_BEAD) == [(3, -1)]


def test_a_bag_gives_only_what_it_has_and_takes_beads_back():
    kit = Kit(variant("nim-8", "after a win: {every move: 3}"), spares=4)
    assert kit.learn([0, 2], WIN) == [(0, 3), (2, 1)]
    kit.learn([0], LOSS)
    assert kit.bag == [1, 4]


@pytest.mark.parametrize(
    ("rule", "result", "box"), [("resign", LOSS, [0, 0]), ("refill", None, [1, 1])]
)
def test_an_empty_box(rule, result, box):
    kit = Kit(variant("nim-8", f"empty box: {rule}"))
    kit.contents[2:4] = [0, 0]
    game = Round(kit)
    game.play_bead(0)
    game.play(kit.machine.graph.find_edge(game.position, "1"))
    if not game.open_box():
        game.find_empty()
    assert (game.result, kit.contents[2:4]) == (result, box)
    if result:
        assert game.finish() == [(0, -1)]
        assert game.move_names() == ["a1", "a1", "resign"]


@pytest.mark.parametrize(
    ("game", "rule", "warning"),
    [
        ("hexapawn", "plays: first", "cannot avoid losing"),
        ("nim-8", "opening: 1", "The opening a1 loses"),
        ("hexapawn", "after a loss: nothing", "No bead is removed"),
        ("nim-8", "empty box: never", "never passes the blame back"),
        ("nim-8", "empty box: refill", "never passes the blame back"),
    ],
)
def test_warnings(game, rule, warning):
    machine = variant(game, rule)
    assert warning in obstacle_words(machine, why_never_unbeatable(machine))
    assert why_never_unbeatable(built_in(game)) is None


@settings(max_examples=80)
@given(machines)
def test_a_warning_is_never_a_false_alarm(machine):
    reached = [simulate(machine, who, kits=20, games=200).share for who in ("coach", "random")]
    assert not (why_never_unbeatable(machine) and any(reached))


@settings(max_examples=80)
@given(machines)
def test_all_that_happens_in_play_is_a_listed_case(machine):
    cases, hearts = cases_of(machine), machine.heart_boxes
    for opponent in ("random", "coach:0.7"):
        table = SimulatedKit(machine, parse_scenario(opponent, machine))
        for game in table.rounds(40):
            assert game.result in cases.results
            assert {step.action for step in game.steps} <= cases.actions
            assert len(game.drawn) <= cases.most_draws or machine.graph.repeats
            assert cases.rewards[game.result] or not game.changes
            emptied = [
                s for s in game.steps if s.refill or (s.action, s.edge) == (Action.BOX, None)
            ]
            assert cases.box_can_empty or all(machine.box_at(s.position) in hearts for s in emptied)
        assert cases.can_run_dry or not any(map(table.kit.resigns_at, table.kit.dry_boxes()))


def test_cases_that_cannot_happen_are_left_out():
    hexapawn, menace = cases_of(built_in("hexapawn")), cases_of(built_in("menace"))
    assert (hexapawn.results, hexapawn.box_can_empty, hexapawn.can_run_dry) == (
        (WIN, LOSS),
        True,
        False,
    )
    assert (menace.results, menace.can_run_dry, menace.most_draws) == ((WIN, DRAW, LOSS), False, 4)
    assert cases_of(variant("nim-8", "plays: second")).can_run_dry


@pytest.mark.parametrize("game", ["hexapawn", "menace", "menace-pocket", "nim-8"])
def test_without_the_beads_that_must_go_a_kit_is_unbeatable(game):
    machine = built_in(game)
    losing = losing_slots(machine)
    assert Kit(machine, machine.start * ~losing).is_unbeatable()
    for slot in losing.nonzero()[0][:10]:
        kit = Kit(machine, machine.start * ~losing)
        kit.set(slot, 1)
        assert not kit.is_unbeatable()
