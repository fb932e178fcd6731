"""The commands' defaults allow for slips, agree with each other, and say how to repair a kit."""

import re
from pathlib import Path

import pytest

from kit import replay_log
from kit.logs.simulated import log_bytes
from kit.text.catalogue import percent
from simulator.forecast.scenario import Scenario, Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from tests.kit.logs.playing import replay_of
from tests.kit.paper.pages import texts
from tests.support import built_in, case, run

USUAL = {"wrong_box": 0.02, "misread": 0.02, "forget": 0.02}
NONE = dict.fromkeys(USUAL, 0)


def flat(text):
    return " ".join(text.split())


def test_simulate_leads_with_the_guides_case_and_lists_it_last():
    *others, last = run("simulate", "hexapawn", "--no-pictures", "--json").json["forecasts"]
    assert [(f["opponent"], f["slips"], f["repairs"]) for f in others] == [
        (name, NONE, 0) for name in ("random", "careful", "perfect", "coach")
    ]
    assert (last["opponent"], last["slips"]) == ("explorer", USUAL) and last["repairs"] > 0
    said = flat(run("simulate", "hexapawn", "--no-pictures").out)
    median = last["unbeatable"]["median"]
    assert said.startswith(f"Hexapawn becomes unbeatable after about {median} games against the ex")
    assert "The best that can be hoped for is about 21 games" in said


def test_a_run_without_slips_says_so():
    for command in ("simulate nim-8 --opponent coach --no-pictures", "tune nim-8 --slips 0"):
        assert "an operator who never slips" in flat(run(*command.split()).out)


def test_tune_allows_for_slips():
    assert run("tune", "nim-8", "--json").json["slips"] == USUAL


def test_the_readme_the_pack_and_the_forecast_promise_a_class_of_seven_the_same():
    last = run("simulate", "hexapawn-class", "--no-pictures", "--json").json["forecasts"][-1]
    share = percent(last["unbeatable_in_lesson"])
    assert run("build", "hexapawn-class", "--for", "class").out.startswith("For 7 groups")
    first_page = texts(Path("out/hexapawn-class/class-pack.pdf").read_bytes())[0]
    assert last["sets"] == 7 and f"{share} of classes" in first_page
    readme = (Path(__file__).parents[3] / "README.md").read_text("utf-8")
    assert re.findall(r"(\d+%) of classes", readme) == [share]


def test_no_shakes_are_refused_with_the_reason():
    ran = run("simulate", "hexapawn", "--shakes", "0")
    assert ran.status == 2 and "never shaken" in flat(ran.err) and not Path("out").exists()


def test_a_game_that_the_first_move_wins_is_named():
    ran = run("boxes", case("won-at-once.yaml"))
    assert ran.status == 0 and "The first move wins at once: b3-b2 or c3-b2" in flat(ran.err)


@pytest.mark.parametrize(
    ("game", "typed", "said", "row"),
    [
        ("hexapawn", "set 2K=0\nb1-b2\nK\nb2xc3", "Box 2 ran empty. First make it hold 1", "2K*"),
        ("nim-cups", "empty\nY\nresign", "Cup 9 ran empty. First make it hold 1 yellow", "9Y*"),
        ("hexapawn", "set 2K=1\nb1-b2\nK\nb2xc3", "so somebody slipped. No bead leaves", "2K*"),
        ("hexapawn-class", "b1-b2\nempty\nY\nb2xc3", "fill it like the class's box", "2Y,"),
    ],
)
def test_log_says_how_to_repair_and_records_it(game, typed, said, row):
    assert said in flat(run("log", game, "games.csv", typed=f"{typed}\nquit\n").out)
    assert row in Path("games.csv").read_text("utf-8")
    assert not replay_of(Path("games.csv").read_bytes(), game).problems


def box(replay, number):
    return replay.kit.inside(replay.machine.box_numbered[number])


EMPTIED = "game,event,beads,winner\n,set,2K=0,\n"


def test_a_bead_from_an_empty_box_with_a_heart_is_a_repair():
    unmarked, marked = (replay_of(f"{EMPTIED}1,,{bead},H\n") for bead in ("2K", "2K*"))
    assert box(unmarked, 2) == box(marked, 2) == [0, 1]
    assert not (unmarked.problems or marked.problems or marked.notes)
    assert "box 2 was empty when a bead came out, in game 1" in unmarked.notes[0]


def test_a_logged_resignation_stays_one():
    replay = replay_of("event,moves,beads,winner\nset,,2K=0,\n,b1-b2 resign,,human\n")
    assert (box(replay, 2), replay.score, replay.problems) == ([0, 0], [0, 0, 1], [])


def test_a_star_tells_which_card_the_operator_followed():
    stuck = "game,event,beads,winner\n,set,2K=1,\n"
    assert box(replay_of(f"{stuck}1,,2K,H\n"), 2) == [0, 0]
    assert box(replay_of(f"{stuck}1,,2K*,H\n"), 2) == [1, 0]
    assert box(replay_of(f"{stuck}1,,2K*,H\n2,,2k *,H\n"), 2) == [1, 1]
    # Here the table is believed: the box was empty, whatever the log had in it.
    assert box(replay_of(f"{stuck}1,,2W* 7K,M\n"), 2) == [1, 1]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("game", ["hexapawn", "nim-333", "nim-cups"])
def test_a_simulated_log_with_repairs_leaves_the_simulated_kits_beads(game):
    machine = built_in(game)
    scenario = Scenario("", parse_scenario("explorer", machine).phases, slips=Slips(misread=0.1))
    table = SimulatedKit(machine, scenario)
    Path("log.csv").write_bytes(log_bytes(table, 200))
    assert table.kit.repairs and replay_log(machine, "log.csv").contents == table.kit.contents
