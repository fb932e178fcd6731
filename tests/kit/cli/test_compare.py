import shutil
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from tests.kit.logs.playing import keep_columns, simulated_log
from tests.kit.paper.pages import texts
from tests.support import FIXTURES, built_in, run

FROZEN = FIXTURES / "logs" / "simulated-hexapawn.csv"


@pytest.fixture
def log():
    return Path(shutil.copy(FROZEN, "log.csv"))


def pdf_text(path):
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    return " ".join(" ".join(pages).split())


@pytest.mark.parametrize("columns", [(), ("moves",), ("beads", "winner")])
def test_the_frozen_log_keeps_its_meaning(log, columns):
    if columns:
        keep_columns(log, *columns)
    [found] = run("compare", "hexapawn", log, "--json").json["logs"]
    fixed = ("games", "wins", "draws", "losses", "unbeatable_since", "worst_case", "problems")
    assert [found[key] for key in fixed] == [40, 30, 0, 10, 25, 0, []]
    assert not found["curve"]["alarm"]


def test_the_verdict_the_plot_and_the_report(log):
    ran = run("compare", "hexapawn", log)
    answer = "The kit is learning as predicted. It has been unbeatable since game 25."
    assert ran.out.startswith(answer)
    text = pdf_text("out/hexapawn/log-report.pdf")
    for words in (answer, "40 simulated games", "What each box should hold now", "XSX-TGJ"):
        assert words in text
    assert Image.open("out/hexapawn/log-curve.png").width > 1000


def test_a_beatable_kit_gets_a_line_that_beats_it_and_an_outlook(log):
    header, *rows = log.read_text("utf-8").splitlines(keepends=True)
    log.write_text("".join([header, *rows[:20]]), "utf-8")
    [found] = run("compare", "hexapawn", log, "--json", "--opponent", "coach").json["logs"]
    assert (found["worst_case"], found["unbeatable_since"]) == (pytest.approx(1 / 9), None)
    assert found["curve"]["opponent"] == "coach"
    # One defeat will do, and it comes in 1 game of 9: half the time within 6 games.
    assert 4 <= found["more_games"]["median"] <= 8
    with log.open("a", encoding="utf-8") as file:
        file.write(f"21,human,{' '.join(found['beating_line'])}\n")
    [found] = run("compare", "hexapawn", log, "--json").json["logs"]
    assert (found["problems"], found["unbeatable_since"]) == ([], 21)


def test_a_class_with_every_kind_of_log(log):
    names = ["winners.csv", "&amp; 班.csv", "empty.csv"]
    keep_columns(simulated_log(built_in("hexapawn"), 15, name=names[0])[0], "winner")
    Path(names[1]).write_text("winner,moves\nH,a1-a3 <b>\nM,<b>\n", "utf-8")
    Path(names[2]).write_text("winner\n", "utf-8")
    found = run("compare", "hexapawn", log, *names, "--json", "--out", "here").json["logs"]
    assert [(one["games"], len(one["problems"])) for one in found] == [
        (40, 0), (15, 0), (2, 2), (0, 0)
    ]  # fmt: skip
    assert (found[1]["worst_case"], found[1]["fairness"]) == (None, None)
    text = pdf_text("here/class-report.pdf")
    for words in ("every group's kit", "&amp;", "Row 3: Move 1, '<b>'", "The log cannot tell"):
        assert words in text
    assert Path("here/class-curve.png").exists()


def test_a_defeat_after_unbeatable_is_not_passed_over(log):
    with log.open("a", encoding="utf-8") as file:
        file.write("41,human,,2K\n42,human,,2K\n")
    out = run("compare", "hexapawn", log).out
    assert "has been unbeatable" not in out and "no way of playing" not in out
    assert "Count the beads in box 2" in out.splitlines()[0]
    assert "It seems not. 2 beads came out" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hexapawn-reward", "log.csv"], "from kit XSX-TGJ"),
        (["hexapawn", "log.csv", "none.csv"], "no such log"),
        (["hexapawn", "log.csv", "--opponent", "prefect"], "Did you mean 'perfect'"),
    ],
)
def test_mistakes_write_nothing(log, arguments, cause):
    ran = run("compare", *arguments)
    assert (ran.status, ran.out, cause in ran.err, Path("out").exists()) == (2, "", True, False)


def test_another_games_log_gets_no_verdict():
    Path("log.csv").write_text("beads,winner\n" + "25K 31W,H\n" * 8, encoding="utf-8")
    ran = run("compare", "hexapawn", "log.csv")
    assert ran.out.startswith("Most rows of this log do not fit Hexapawn")
    assert "as predicted" not in ran.out and "There is no box 25" in ran.out


def test_a_typing_slip_is_guessed_at_and_the_check_sheet_warns_of_it():
    Path("log.csv").write_text("beads,winner\n2K,H\n1W 1OK,H\n", encoding="utf-8")
    assert "Was 10K meant?" in run("compare", "hexapawn", "log.csv").out
    report = " ".join(texts(Path("out/hexapawn/log-report.pdf").read_bytes()))
    assert "First check the log's row 3" in report


def test_a_short_log_with_no_sound_row_gets_no_verdict():
    Path("other.csv").write_text("beads,winner\n2K,H\n1K 9B,M\n1Y,H\n", "utf-8")
    assert "as predicted" in run("compare", "hexapawn", "other.csv").out
    assert "as predicted" not in run("compare", "menace-steady", "other.csv").out
