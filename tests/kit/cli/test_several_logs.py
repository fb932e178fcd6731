"""Which files, tabs, groups and rows belong together: a class's, one kit's days, and a tally."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from kit.logs.reading import read_kits, read_log
from simulator.errors import MatchboxError
from simulator.history.curve import curve_test
from tests.support import built_in, case, run

CLASS, HEXAPAWN, MENACE = map(built_in, ("hexapawn-class", "hexapawn", "menace"))


def typed(text, name="log.csv"):
    Path(name).write_text(text, "utf-8")
    return Path(name)


def calls(log, machine=CLASS):
    """Each round's."""
    rounds = read_log(machine, log).games
    return [sorted(machine.bead_name(slot) for slot, _ in each.changes) for each in rounds]


@pytest.mark.parametrize("edit", ["last-row-deleted", "one-cell-cleared"])
def test_an_edited_form_is_still_the_form(edit):
    clean = calls(case("lesson-4-calls-ok.xlsx"))
    assert sum(map(len, clean)) == 4
    assert calls(case(f"lesson-4-calls-{edit}.xlsx")) == clean


def test_a_list_that_names_every_call_is_still_a_list():
    machine = built_in(case("calls-ditto-small-kit.yaml").resolve())
    assert calls(case("calls-ditto-small-kit.csv"), machine) == [["1W", "1Y"], ["2K", "3W"]]


def test_a_typed_list_that_begins_with_the_call_has_no_round_filled_in():
    log = typed("groups,7\ncall,round\n1B,1\n2Y,\n")
    assert calls(log) == [["1B"]]
    assert "no round" in str(*read_log(CLASS, log).problems)


def test_calls_may_have_a_column_each_and_a_bad_one_costs_no_other():
    log = case("calls-one-column-each.csv")
    assert calls(log) == [["1B", "2Y", "4Y"], ["7B", "8B"], ["1R", "9R"]]
    typed(log.read_text("utf-8").replace("2Y", "2Q"))
    assert calls(Path("log.csv"))[0] == ["1B", "4Y"]


def test_the_number_of_groups():
    with pytest.raises(MatchboxError, match=r"line 1.*70 groups.*limit of 40"):
        read_log(CLASS, case("calls-70-groups.csv"))
    log = read_log(CLASS, case("calls-group-numbers-with-point.csv"))
    assert len(log.groups) == 7 and "there were 7" in log.notes[0]


@pytest.mark.parametrize("name", ["running-numbers", "no-numbers"])
def test_a_class_is_one_however_its_games_are_numbered(name):
    full = calls(case("class-games-full.csv"))
    log = case(f"class-games-{name}.csv")
    assert len(full) == 3 and calls(log) == full and not read_log(CLASS, log).problems


def test_running_numbers_need_no_column_of_rounds():
    rows = [line.split(",") for line in case("class-games-running-numbers.csv").open()]
    log = typed("".join(",".join(cells[:2] + cells[3:]) for cells in rows))
    assert calls(log) == calls(case("class-games-full.csv"))


@pytest.mark.parametrize("name", ["winners-only", "one-group-no-beads"])
def test_a_class_without_beads_cannot_be_told(name):
    log = case(f"class-games-{name}.csv")
    [found] = run("compare", "hexapawn-class", log, "--json").json["logs"]
    assert found["verdict"].startswith("The log cannot tell") and found["losses"] == 7
    assert (found["alarm"], found["worst_case"], found["curve"]) == (False, None, None)
    refused = run("simulate", "hexapawn-class", "--from-log", log)
    assert refused.status == 2 and "does not tell what the boxes hold" in refused.err


def test_one_gap_in_a_classs_games_is_only_a_gap():
    text = case("class-games-full.csv").read_text("utf-8").replace("3,2,1R,", "3,2,,")
    log = read_log(CLASS, typed(text))
    assert log.known and log.guessed_rows == 1 and not log.unbeatable


def test_a_group_may_be_written_in_several_ways():
    kits = read_kits(HEXAPAWN, [case("groups-1-and-group-1.csv")])
    assert [(kit.team, len(kit.replay.games)) for kit in kits] == [("Group 1", 5), ("Group 2", 5)]


@pytest.mark.parametrize(("game", "limit"), [("hexapawn", 100), ("hexapawn-class", 40)])
def test_too_many_groups_are_refused(game, limit):
    log = typed("group,game,winner\n" + "".join(f"{n},1,human\n" for n in range(700)))
    ran = run("compare", game, log)
    assert ran.status == 2 and f"limit of {limit}" in ran.err and not Path("out").exists()


def days():
    """Saturday's and Sunday's logs, and the beads after both as one file."""
    saturday, sunday = case("menace-saturday.csv"), case("menace-sunday.csv")
    whole = saturday.read_text("utf-8") + sunday.read_text("utf-8").partition("\n")[2]
    return saturday, sunday, read_log(MENACE, typed(whole)).kit.contents


@pytest.mark.parametrize("order", [1, -1])
def test_files_whose_numbers_run_on_are_one_kit(order):
    *logs, beads = days()
    [kit] = read_kits(MENACE, logs[::order])
    assert kit.replay.kit.contents == beads and not kit.replay.problems
    second_line = run("compare", "menace", *logs[::order]).out.splitlines()[1]
    assert "In 60 games" in second_line and "are read as one kit, because" in second_line


def test_tabs_whose_numbers_run_on_are_one_kit():
    *logs, beads = days()
    book = Workbook()
    for log in logs[::-1]:
        tab = book.create_sheet(log.stem)
        for line in log.read_text("utf-8").splitlines():
            tab.append(line.split(","))
    book.save("days.xlsx")
    assert read_log(MENACE, Path("days.xlsx")).kit.contents == beads


def test_numbers_that_start_again_are_two_kits_unless_it_is_said():
    saturday, sunday, _ = days()
    titles, *rows = sunday.read_text("utf-8").replace("1W 11W 94B", "1W 11W 94B 1K").splitlines()
    again = [f"{n},{row.partition(',')[2]}" for n, row in enumerate(rows, 1)]
    typed("\n".join([titles, *again, ""]), sunday.name)
    assert "read as separate kits" in run("compare", "menace", saturday, sunday).out
    out = run("compare", "menace", saturday, sunday, "--one-kit").out
    assert "In 60 games" in out and "As you asked" in out
    assert "menace-sunday.csv, row 29: No game draws" in out


def test_a_later_day_alone_is_not_taken_for_a_new_kit_in_silence():
    assert "begins with game 33" in read_log(MENACE, days()[1]).notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "games,machine,human\n1-10,3,7\n11-20,7,3\n21-30,9,1\nTotal,19,11\n",
        "games;wins;losses\n10;3;7\n20;10;10\n30;19;11\n",
        "games,machine,human\n10,3,7\n20,7,3\n30,9,1\n",
        "Human,Machine\n||||| ||,|||\n3,7\n1,9\n",
        "Spiele;Maschine;Mensch\n1 bis 10;3;7\n11 bis 20;7;3\n21 bis 30;9;1\n",
    ],
)
def test_a_tally_is_judged_only_at_its_totals(text):
    log = read_log(HEXAPAWN, typed(text))
    assert (log.score, log.problems, log.known) == ([19, 0, 11], [], False)
    curve = curve_test(log.record)
    assert curve.band.marks.tolist()[-3:] == [10, 20, 30] and len(curve.band.marks) <= 4
    assert curve.judged.tolist()[-3:] == [7, 10, 11] and not curve.strays


def test_a_tally_that_does_not_learn_or_does_not_add_up():
    assert run("compare", "hexapawn", case("tally-by-tens.csv")).out.startswith(
        "The kit is learning"
    )
    rows = "".join(f"{n + 1}-{n + 10},3,7\n" for n in range(0, 100, 10))
    [found] = run("compare", "hexapawn", typed(f"games,machine,human\n{rows}"), "--json").json[
        "logs"
    ]
    assert found["alarm"]
    [problem] = read_log(HEXAPAWN, typed("games,machine,human\n1-10,3,6\n")).problems
    assert "add up to 9" in problem.cause
    assert read_log(MENACE, Path("log.csv")).score == [3, 1, 6]


def test_a_tally_of_groups_is_a_kit_each():
    log = typed("group,games,machine,human\nA,1-10,3,7\nB,1-10,4,6\nA,11-20,8,2\n")
    kits = read_kits(HEXAPAWN, [log])
    assert [(kit.team, kit.replay.score) for kit in kits] == [("A", [11, 0, 9]), ("B", [4, 0, 6])]
