from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from simulator.definition.load import load_definition, parse_definition
from simulator.definition.model import Recipe
from simulator.definition.write import changed_text
from simulator.templates import built_in_files
from simulator.tuning import climb, measure
from simulator.tuning.box_sets import all_box_sets
from tests.support import machine_from, run

OWN_GAME = """\
name: "Zoë's: [b]game #1"
about: "Take them: one or two"
heaps: 7
moves: {take: [1, 2]}
end: {cannot move: lose, reach far row: }
pieces: {X: "no", O: "null"}
supplies:
  colours: [red, {teal: "#008080"}]
"""


@pytest.fixture(autouse=True)
def _less_effort(monkeypatch):
    monkeypatch.setattr(climb, "EFFORT", 500_000)
    monkeypatch.setattr(measure, "EFFORT", 200_000)


def test_the_saved_kit_is_the_one_that_was_shown():
    shown = run("tune", "hexapawn", "--slips", 0, "--pick", 2, "--out", "kit", "--json").json
    kit = shown["finalists"][1]
    assert shown["fits"] and shown["present"]["unbeatable"]["median"] == 21
    assert len(run("boxes", "kit.yaml", "--json").json["boxes"]) == kit["boxes"]
    again = run("simulate", "kit.yaml", "--opponent", "coach", "--no-pictures", "--json").json
    median = again["forecasts"][0]["unbeatable"]["median"]
    assert median == pytest.approx(kit["unbeatable"]["median"], abs=1)
    assert Image.open("out/hexapawn/tune.png").width > 1000


def test_a_kit_that_cannot_be_bettered_is_left_alone():
    best = "extends: hexapawn-pocket\nmachine: {after a loss: {block: keep}}\n"
    Path("best.yaml").write_text(best, "utf-8")
    assert run("tune", "best.yaml").out.startswith("The search found nothing better")


def test_a_risky_kit_says_so_on_the_screen_and_in_its_file():
    ran = run("tune", "hexapawn-pocket", "--slips", 0, "--pick", 2, "--out", "kit.yaml")
    assert ran.out.startswith("Kit 1 is the best found")
    assert "Kit 2, risky." in ran.out
    for text in (ran.out, Path("kit.yaml").read_text("utf-8")):
        assert "It trusts the opponent never to miss a win" in text


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--boxes", 2], "in the way is --boxes. Kit 1 is the nearest: it needs 3 boxes, not 2."),
        (
            ["--colours", 1],
            "in the way is --colours. Kit 1 is the nearest: it needs 2 colours, not 1.",
        ),
        (["--beads", 6], "in the way is --beads. Kit 1 is the nearest: it needs 7 beads, not 6."),
        (["--games", 3], "in the way is --games. Kit 1 is the nearest: it needs 6 games, not 3."),
        (["--minutes", 5, "--pace", 30], "it needs 12 minutes, not 5."),
        (["--new-loses", 1], "in the way is --new-loses."),
    ],
)
def test_the_limit_that_binds_is_named(flags, said, monkeypatch):
    monkeypatch.setattr(climb, "EFFORT", 120_000)
    ran = run("tune", "hexapawn-pocket", "--slips", 0, *flags)
    assert ran.status == 0 and said in ran.out


def test_a_seed_gives_the_same_result_and_a_fair_counts_losses(monkeypatch):
    monkeypatch.setattr(climb, "EFFORT", 150_000)
    arguments = "tune", "nim-8", "--aim", "fair", "--games", 40, "--slips", 0, "--seed", 3
    assert run(*arguments).out == run(*arguments).out
    shown = run(*arguments, "--json").json
    assert shown["finalists"][0]["losses"] < shown["present"]["losses"] <= 8


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--aim", "fare"], "Did you mean 'fair'?"),
        (["--games", 5, "--minutes", 5], "Give one of them."),
        (["--opponent", "kit"], "against another kit"),
        (["--opponent", "coch"], "Did you mean 'coach'?"),
        (["--minutes", "nan"], "Error"),
        (["--pick", 9], "There is no kit 9"),
    ],
)
def test_a_mistake_gets_a_message_and_no_files(flags, said):
    ran = run("tune", "nim-8", "--out", "kit.yaml", *flags)
    assert ran.status == 2 and said in ran.err
    assert not list(Path().iterdir())


def test_only_an_earlier_result_is_replaced(monkeypatch):
    monkeypatch.setattr(climb, "EFFORT", 50_000)
    Path("mine.yaml").write_text(OWN_GAME, "utf-8")
    assert run("tune", "nim-8", "--out", "mine.yaml").status == 2
    assert Path("mine.yaml").read_text("utf-8") == OWN_GAME
    assert run("tune", "nim-8", "--out", "kit.yaml").status == 0
    assert run("tune", "kit.yaml", "--out", "kit.yaml").status == 2
    assert "another game" in run("tune", "mine.yaml", "--out", "kit.yaml").err
    assert run("tune", "mine.yaml", "--out", "other.yaml").status == 0
    mine, saved = load_definition("mine.yaml"), load_definition("other.yaml")
    assert saved == replace(mine, name=f"{mine.name}, tuned", recipe=saved.recipe)


def test_colours_go_by_move_when_there_are_too_few_for_every_square():
    Path("mine.yaml").write_text("extends: notakto\nsupplies: {colour by: square}", "utf-8")
    assert run("tune", "mine.yaml", "--colours", 5, "--out", "kit.yaml").status == 0
    boxes = run("boxes", "kit.yaml", "--json").json["boxes"]
    assert len({move["colour"] for box in boxes for move in box["moves"]}) <= 5


@pytest.mark.parametrize("game", built_in_files())
@pytest.mark.parametrize("own_file", [False, True])
def test_a_saved_recipe_inherits_nothing_from_the_one_it_replaces(game, own_file):
    Path("mine.yaml").write_text(f"extends: {game}", "utf-8")
    original = load_definition("mine.yaml" if own_file else game)
    changed = replace(
        original, recipe=Recipe(plays=1, number_by_heap=bool(original.rules.count_to))
    )
    assert parse_definition(changed_text(original, changed)) == changed


def test_a_saved_kit_gets_a_box_on_which_its_labels_can_be_read():
    wide = "X" + "." * 13
    rows = [
        f"{wide},X,{name},{wide[1:]}{name},{then}"
        for name, then in (("1", "X wins"), ("2", "O wins"))
    ]
    Path("wide.csv").write_text("\n".join(["board,turn,move,becomes,then", *rows]), "utf-8")
    Path("wide.yaml").write_text("table: wide.csv\nrules: [Choose.]", "utf-8")
    assert "supplies: {container: kitchen matchbox}" in run("build", "wide.yaml").err
    assert "kitchen matchbox" in run("tune", "wide.yaml", "--same-boxes", "--out", "fit.yaml").out
    assert run("build", "fit.yaml").status == 0


def test_a_counting_kit_is_measured_as_it_will_be_loaded():
    machine = machine_from("count to: 10\nmoves: {add: [1, 2]}\nend: {cannot move: lose}")
    box_sets = all_box_sets(machine.definition, machine, None)
    assert box_sets and all(each.recipe.number_by_heap for each in box_sets)
