"""Kits for whoever has few boxes, few colours or only a die."""

import shlex
from pathlib import Path

import pytest

from simulator import load_machine
from simulator.definition.load import with_key
from simulator.definition.model import Result
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.round import Round
from simulator.tuning import climb, measure
from tests.kit.paper.pages import layout_faults, texts
from tests.support import FIXTURES, built_in, case, example_file, run


@pytest.fixture(autouse=True)
def _less_effort(monkeypatch):
    monkeypatch.setattr(climb, "EFFORT", 100_000)
    monkeypatch.setattr(measure, "EFFORT", 50_000)


def written(text):
    Path("kit.yaml").write_text(text, "utf-8")
    return "kit.yaml"


def pack_of(game):
    assert run("build", game, "--for", "class", "--sets", 1, "--out", "kit").status == 0
    pdf = Path("kit/class-pack.pdf").read_bytes()
    assert [*layout_faults(pdf)] == []
    return " ".join(texts(pdf))


def test_the_remedy_for_too_few_colours_gives_a_kit_in_those_colours():
    refused = run("build", case("four-colours.yaml"))
    command = " ".join(refused.err.split()).partition("with: matchbox ")[2]
    assert refused.status == 2 and run(*shlex.split(command)).status == 0
    machine = load_machine("small-kit.yaml")
    assert {colour.name for colour in machine.colours} <= {"red", "green", "yellow", "purple"}
    assert pack_of("small-kit.yaml").count("This machine was given a short list of moves") == 2


def test_a_guided_pack_does_not_call_a_missing_box_a_mistake():
    said = pack_of("hex")
    assert "someone made a wrong move" not in said and "Nobody did" not in said


def test_a_table_that_was_made_for_another_board_is_refused_once():
    ran = run("boxes", written("extends: hex\nboard: [.., ..]"))
    assert (
        ran.status == 2
        and ran.err.count("Row ") == 1
        and "the game has changed" in " ".join(ran.err.split())
    )


def test_a_guided_kit_is_saved_with_its_table_as_it_was_shown():
    flags = "--boxes", 12, "--colours", 3, "--out", "kits/small.yaml", "--json"
    shown = run("tune", example_file("hex"), *flags).json
    best, saved = shown["finalists"][0], load_machine("kits/small.yaml")
    assert shown["fits"] and best["guided"] and Path("kits/small-boxes.csv").exists()
    assert (len(saved.boxes), saved.start.sum()) == (best["boxes"], best["beads"])
    assert Kit(saved).worst_case() == pytest.approx(best["new_loses"])


def test_where_nothing_fits_it_says_how_many_boxes_would():
    said = run("tune", example_file("kalah"), "--boxes", 4).out
    assert "it needs 7 boxes, not 4" in said


def test_a_table_with_no_sure_way_through_gets_the_warning():
    Path("boxes.csv").write_text("box,board,move,colour\n1,8,take 2,red\n", "utf-8")
    game = written("extends: nim-8\nmachine: {own boxes: boxes.csv, other boards: any move}")
    ran = run("boxes", game)
    assert ran.status == 0 and "can never become unbeatable" in ran.err
    # From 6 the human leaves 4 or 5. Luck then needs 3, and takes the win that follows.
    assert Kit(load_machine(game)).worst_case() == pytest.approx(0.5)


def test_a_die_makes_the_same_kit_and_needs_no_bead():
    assert load_machine(case("die-for-beads.yaml")).code == built_in("nim-8").code
    said = pack_of("die-for-beads.yaml")
    assert "Each group needs an ordinary die." in said and "Roll again." in said
    assert "cup" not in said


@pytest.mark.parametrize(
    ("text", "why"),
    [("extends: menace", "bead"), ("extends: chomp", "7 moves")],
)
def test_a_kit_that_no_die_can_run_is_told_why(text, why):
    ran = run("boxes", written(f"{text}\nsupplies: {{bead: dice}}"))
    assert ran.status == 2 and "die" in ran.err and why in ran.err


@pytest.mark.parametrize(
    ("supplies", "needs"),
    [
        ("bead: counters", "a cup with one counter of each colour"),
        ("colours: numbers", "a cup with tokens numbered 1 to 4"),
    ],
)
def test_the_pages_name_what_is_in_the_cup(supplies, needs):
    said = pack_of(written(f"extends: hexapawn-class\nsupplies: {{{supplies}}}"))
    assert needs in said and "one bead of each colour: " not in said
    assert "Or give each group a die instead" in said


def emptied(kit, *numbers):
    for box in kit.machine.boxes:
        for slot in box.slots if box.number in numbers else ():
            kit.set(slot, 0)
    return kit


def test_a_set_number_refills_an_empty_cup():
    game = Round(emptied(Kit(load_machine(case("cups-refill-two.yaml"))), 10))
    assert game.open_box() and [*game.kit.inside(game.box)] == [2, 2]


def test_a_colour_that_runs_out_is_refilled_and_the_rest_stay():
    kit = Kit(machine := load_machine(case("refill-colour.yaml")))
    first, second, _ = machine.boxes[0].slots
    kit.set(first, 1)
    kit.set(second, 2)
    kit.learn([first], Result.LOSS)
    assert (kit.contents[first], kit.contents[second]) == (machine.start[first], 2)


def test_at_an_empty_cup_the_bead_before_leaves_though_the_machine_wins():
    game = Round(kit := emptied(Kit(machine := load_machine(case("cups-play-on.yaml"))), 4))

    def take(count):
        [edge] = [e for e in game.choices if machine.graph.move_of(e).count == count]
        slots = {e: slot for slot, e in machine.moves_at(game.position).items()} if game.box else {}
        game.play(edge, slots.get(edge))

    take(1), take(2)
    assert not game.open_box()
    game.find_empty()
    take(2), take(2)
    assert game.result == Result.WIN
    assert [(change.slot, change.beads) for change in game.finish()] == [(game.drawn[0], -1)]
    assert kit.contents[game.drawn[0]] == 0


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("extends: nim-8\nmachine: {other boards: any move}", "Add that table"),
        ("extends: pong-hau-ki\nmachine: {empty box: any move}", "come round again"),
        ("extends: nim-8\nmachine: {empty box: {refill: 0}}", "line 2"),
    ],
)
def test_a_rule_that_cannot_work_is_refused(text, said):
    ran = run("boxes", written(text))
    assert ran.status == 2 and said in ran.err


def test_a_newcomer_is_shown_a_few_games_and_the_rest_are_a_step_away():
    few, every = run("games").out, run("games", "--all").out
    assert "menace-class" in few and "menace-steady" not in few and "games --all" in few
    assert "menace-steady" in every


def test_counters_go_in_real_boxes_too():
    assert run("build", written("extends: nim-8\nsupplies: {bead: counters}")).status == 0


def test_a_tuned_table_leaves_the_beads_to_the_recipe():
    run("tune", "menace", "--boxes", 7, "--colours", 3, "--out", "small.yaml")
    own = load_machine("small.yaml")
    doubled = Machine(with_key(own.definition, "beads", "2"))
    assert own.recipe.guided and doubled.start.tolist() == [2] * len(own.start)


def test_beads_that_a_table_gives_cannot_be_varied():
    ran = run("simulate", FIXTURES / "definitions/guided.yaml", "--vary", "beads=1,2")
    assert ran.status == 2 and "would change nothing" in ran.err


def test_a_guided_kit_for_dice_is_tuned_to_another():
    Path("dice.yaml").write_text("extends: hex\nsupplies: {bead: dice}", "utf-8")
    assert run("tune", "dice.yaml", "--boxes", 20, "--out", "tuned.yaml").status == 0
    assert load_machine("tuned.yaml").definition.supplies.has_dice
