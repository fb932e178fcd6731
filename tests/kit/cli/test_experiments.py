"""`simulate` with several kits, its answer at a glance, and charts for posters."""

import re
import statistics
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest

from tests.kit.paper.pages import layout_faults, texts
from tests.kit.web.serving import rows_in
from tests.support import run

FEW = ("--kits", 200, "--no-pictures")


def said(*arguments):
    ran = run("simulate", *arguments)
    assert ran.status == 0, ran.err
    return " ".join(ran.out.split())


def test_several_kits_give_a_list_of_what_each_gives_alone():
    games, same = ("hexapawn", "hexapawn-reward"), ("--opponent", "coach", "--games", 80, *FEW)
    listed = run("simulate", *games, *same, "--json").json
    standings = [each["forecasts"][0].pop("comparison") for each in listed]
    assert listed == [run("simulate", game, *same, "--json").json for game in games]
    assert [each["rank"] for each in standings] == [2, 1] and standings[0]["p"] < 1e-9
    slow, quick = (each["forecasts"][0]["unbeatable"]["median"] for each in listed)
    answer = said(*games, *same)
    assert f"learns fastest against the coach: it is unbeatable after about {quick} games" in answer
    assert f"needs {slow} games, which is {slow - quick} more. Chance alone" in answer


def test_two_copies_of_a_kit_are_too_close_to_tell_apart():
    Path("copy.yaml").write_text("extends: nim-8", "utf-8")
    answer = said("nim-8", "copy.yaml", *FEW)
    assert "too close to tell apart" in answer and "could be chance" in answer


@pytest.mark.parametrize(
    ("vary", "written", "flags"),
    [
        ("beads=1,3", "beads: 3", []),
        ("After_A_Win = nothing; last choice: keep", "after a win: {last choice: keep}", []),
        ("beads=[1],[3,2,1]", "beads: [3, 2, 1]", []),
        ("slips=0,10%", "", ["--slips", "10%"]),
    ],
)
def test_a_varied_key_is_the_same_as_writing_it(vary, written, flags):
    Path("by-hand.yaml").write_text(f"extends: hexapawn\nmachine: {{{written}}}", "utf-8")
    same = ("--opponent", "coach", "--games", 40, *FEW, "--json")
    varied = run("simulate", "hexapawn", "--vary", vary, *same).json[1]
    by_hand = run("simulate", "by-hand.yaml", *flags, *same).json
    del varied["forecasts"][0]["comparison"]
    assert (varied["code"], varied["forecasts"]) == (by_hand["code"], by_hand["forecasts"])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--vary opponent=coach,random --opponent perfect", "both given and varied"),
        ("--vary opponent=coach,clever", "'clever'"),
        ("--vary heap=3,lots", "With 'heaps: lots'"),
        ("--vary beads", "a key and two or more values"),
        ("--vary beads=2,2", "a key and two or more values"),
        ("--vary beeds=1,2", "Choose from: plays, beads"),
        ("--vary beads=1,2 --vary slips=0,1%", "one key"),
        ("--vary beads=1,lots", "With 'beads: lots'"),
        ("--vary slips=0,often", "'often' is not a rate"),
        ("--vary slips=0,5", "from 0 to 1"),
        ("--vary beads=1,2,3,4,5,6,7,8,9,10,11,12,13", "up to 12"),
        ("nim-333 --trace", "follow one kit"),
        ("--charts jpg", "png"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(flags, cause):
    ran = run("simulate", "nim-8", *flags.split())
    assert ran.status == 2 and cause in " ".join(ran.err.split()), ran.err
    assert not Path("out").exists()


def test_the_table_has_a_row_for_each_kit_and_agrees_with_the_answer():
    listed = run(
        "simulate", "nim-8", "--vary", "beads=1,2", "--opponent", "coach", "--kits", 51, "--json"
    ).json
    rows = rows_in(Path("out/nim-8-beads/forecast-kits.csv"))
    assert len(rows) == 2 * 51
    for each, own in zip(listed, (rows[:51], rows[51:]), strict=True):
        [forecast] = each["forecasts"]
        middle = statistics.median(float(row["games until unbeatable"] or "inf") for row in own)
        assert middle == forecast["unbeatable"]["median"]
        losses = statistics.mean(int(row["losses"]) for row in own)
        assert losses == pytest.approx(forecast["mean"]["losses"], abs=0.01)


@pytest.mark.parametrize("kind", ["pdf", "svg"])
def test_a_chart_for_a_poster_is_lines_names_its_kit_and_spares_an_edited_copy(kind):
    command = ("simulate", "nim-8", "--opponent", "coach", "--kits", 20, "--charts", kind)
    charts = [Path(f) for f in run(*command, "--json").json["files"] if f.endswith(kind)]
    assert len(charts) == 5 and not [*Path("out").rglob("*.png")]
    for data in map(Path.read_bytes, charts):
        if kind == "svg":
            assert "Nim" in " ".join(ElementTree.fromstring(data).itertext())
        else:
            assert "Nim" in texts(data)[0] and b"/Subtype /Image" not in data
            assert [fault for fault in layout_faults(data) if fault[1] != "margin"] == []
    assert run(*command).status == 0
    if kind == "svg":
        charts[0].write_bytes(charts[0].read_bytes().replace(b"Nim", b"Mine"))
    else:
        (other := pypdfium2.PdfDocument.new()).new_page(100, 100)
        other.save(charts[0])
    edited = charts[0].read_bytes()
    assert run(*command).status == 2 and charts[0].read_bytes() == edited


def test_the_answer_comes_at_a_glance_and_the_rest_on_request():
    brief, whole = (run("simulate", "menace", *FEW, *more).out for more in ([], ["--details"]))
    assert len(brief.splitlines()) <= 26 and "spare" not in brief
    assert "spare" in whole and "mean worst case" in whole


def test_the_answer_hides_neither_the_kits_that_get_there_nor_those_that_run_dry():
    short = ("hexapawn", "--opponent", "coach", "--games", 19, *FEW)
    share = run("simulate", *short, "--json").json["forecasts"][0]["unbeatable"]["share"]
    assert 0.2 < share < 0.5
    assert f"{share:.0%} are unbeatable against the coach" in said(
        *short
    ) and "does not become" not in said(*short)
    dry = ("menace", "--opponent", "coach", *FEW)
    [forecast] = run("simulate", *dry, "--json").json["forecasts"]
    assert forecast["repairs"] >= forecast["ran_dry"] > 0.2
    shown = re.search(r"mean worst case at the end ([\d.]+)%", said(*dry, "--details"))[1]
    assert float(shown) == pytest.approx(100 * forecast["worst_case_mean"], abs=0.5)


def test_several_kits_meet_the_guides_case_first_and_the_coach_beside_it():
    command = ("hexapawn", "hexapawn-reward", *FEW)
    answer = said(*command)
    assert answer.index("against the explorer") < answer.index("against the coach")
    coach, guides = run("simulate", *command, "--json").json[0]["forecasts"]
    assert (coach["slips"]["forget"], guides["slips"]["forget"]) == (0, 0.02)


def test_race_takes_several_definitions():
    flags = ("--learners", "matchbox,q", "--games", 60, "--seeds", 1, "--charts", "svg", "--json")
    raced = run("race", "hexapawn", "hexapawn-reward", *flags).json
    assert [each["learner"] for each in raced["learners"]] == ["matchbox", "matchbox", "q"]
    assert len({each["kit"] for each in raced["learners"][:2]}) == 2
    assert Path(raced["picture"]).read_bytes().startswith(b"<svg")
    assert run("race", "hexapawn", "nim-8").status == 2


def test_the_opponent_and_a_heap_can_be_varied():
    same = "--kits", 300, "--games", 200, "--no-pictures", "--json"
    Path("eleven.yaml").write_text("extends: nim-8\nheaps: [11]", "utf-8")
    varied = run("simulate", "nim-8", "--vary", "heap=8,11", "--opponent", "coach", *same).json
    written = run("simulate", "eleven.yaml", "--opponent", "coach", *same).json
    assert varied[1]["code"] == written["code"] != varied[0]["code"]
    by_opponent = run("simulate", "eleven.yaml", "--vary", "opponent=random,coach", *same).json
    [[random], [coach]] = (kit["forecasts"] for kit in by_opponent)
    assert coach["unbeatable"] == written["forecasts"][0]["unbeatable"] != random["unbeatable"]
    assert (random["comparison"]["rank"], coach["comparison"]["rank"]) == (2, 1)


def test_the_chart_ends_soon_after_the_answer():
    flags = "--vary", "beads=1,2", "--opponent", "coach", "--kits", 200, "--games", 2000
    assert run("simulate", "nim-8", *flags, "--charts", "svg", "--out", "here").status == 0
    chart = Path("here/experiment-unbeatable.svg").read_text("utf-8")
    ticks = [int(number.replace(",", "")) for number in re.findall(r">([\d,]+)<", chart)]
    assert 20 <= max(ticks) <= 60
