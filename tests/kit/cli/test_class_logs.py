"""A whole lesson typed up: the workbook, the teacher's calls, and a sharing class's games."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from openpyxl import load_workbook

from kit import replay_log
from kit.logs.reading import read_log
from kit.logs.rows import game_row
from kit.paper.workbook import lesson_workbook
from kit.text.catalogue import t
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedClass, SimulatedKit
from simulator.history.shared import calls_test
from tests.kit.logs.playing import simulated_log
from tests.kit.paper.pages import has_colour, texts
from tests.support import built_in, run


@cache
def lesson(game="hexapawn-class", rounds=14, seed=0):
    """A simulated class: its calls that stood, its groups' rows, and when it became unbeatable."""
    machine = built_in(game)
    played = SimulatedClass(machine, replace(parse_scenario("explorer", machine), sets=7), seed)
    calls, rows, since = {}, [], None
    for number in range(1, rounds + 1):
        before = played.kit.contents[:]
        played.play()
        for group, one in enumerate(played.games_of_round, 1):
            rows.append([group, number, game_row(one).beads, game_row(one).winner])
        if since:
            played.kit.contents[:] = before
            continue
        for call in (call for call in played.calls if call.stands):
            calls.setdefault(machine.bead_name(call.slot), number)
        since = number if played.kit.is_unbeatable() else None
    return calls, rows, since, played.kit


def write(name, *rows, mark=","):
    Path(name).write_text("".join(mark.join(map(str, row)) + "\n" for row in rows), "utf-8")
    return name


def logs(*files, game="hexapawn-class"):
    return run("compare", game, *files, "--json").json["logs"]


def filled_in(game, calls):
    Path("lesson.xlsx").write_bytes(lesson_workbook(built_in(game), 7, 12))
    book = load_workbook("lesson.xlsx")
    assert book.active.data_validations.count == 2
    for call, _, number in book.active.iter_rows(min_row=8, max_col=3):
        number.value = calls.get(call.value)
    book.active["B5"] = 14
    book.save("lesson.xlsx")
    return "lesson.xlsx"


@pytest.mark.parametrize("game", ["hexapawn-class", "menace-class"])
def test_the_teachers_calls_are_enough(game):
    calls, _, since, kit = lesson(game)
    [log] = logs(filled_in(game, calls), game=game)
    assert (log["class"], log["games"], log["losses"]) == ({"groups": 7, "rounds": 14}, 98, None)
    assert (log["unbeatable_since"], log["worst_case"]) == (since, pytest.approx(kit.worst_case()))
    assert not log["alarm"] and not log["curve"]["alarm"] and not log["problems"]
    assert log["verdict"].startswith("The class's machine is learning as predicted")
    assert replay_log(built_in(game), "lesson.xlsx").contents == kit.contents
    wall = texts(Path(f"out/{game}/lesson-report.pdf").read_bytes())[0]
    assert "7 groups played 14 rounds" in wall and "Moves given up so far" in wall


def test_a_list_of_calls_as_people_type_it():
    calls, _, since, _ = lesson()
    by_round = {n: [call for call in calls if calls[call] == n] for n in range(1, since + 1)}
    one_a_row = [
        [n if call == some[0] else "", call.lower()]
        for n, some in by_round.items()
        for call in some
    ]
    columns = [f"call {n}" for n in range(1, 20)]
    for rows, mark in (
        ([["Round", "Call"], *one_a_row], ","),
        ([["round", "calls"], *([n, " ".join(c) or "pass"] for n, c in by_round.items())], ";"),
        ([["round", *columns], *([n, *c] for n, c in by_round.items())], "\t"),
    ):  # fmt: skip
        [log] = logs(write("calls.csv", ["Groups:", 7], *rows, mark=mark))
        assert (log["unbeatable_since"], log["problems"]) == (since, [])


def test_calls_that_the_check_list_refuses_are_named_and_left_out():
    rows = [[1, "1Y"], [1, "10Y"], [2, "10B"], ["soon", "2Y"], [2, "2Q"]]
    [log] = logs(write("calls.csv", ["groups", 7], ["round", "call"], *rows))
    assert [problem["row"] for problem in log["problems"]] == [3, 5, 6, 7]
    assert "last good move" in log["problems"][1]["cause"]
    assert (
        "how many groups" in run("compare", "hexapawn-class", write("x.csv", ["round", "call"])).err
    )
    other = run("compare", "menace-class", filled_in("hexapawn-class", {}))
    assert other.status and built_in("hexapawn-class").code in other.err


def test_a_class_that_learns_too_slowly_is_told_so():
    [log] = logs(write("calls.csv", ["groups", 7], ["round", "call"], [1, "2Y"], [12, "pass"]))
    assert log["alarm"] and "fewer moves than forecast" in log["verdict"]


@pytest.mark.parametrize(("game", "cut_short"), [("hexapawn-class", False), ("menace-class", True)])
def test_a_class_is_told_the_losing_moves_that_are_left(game, cut_short):
    calls = [*lesson(game)[0]][:2]
    rows = [[1, call] for call in calls]
    said = run("compare", game, write("calls.csv", ["groups", 7], ["round", "call"], *rows)).out
    count, listed = re.search(
        r"has (\d+) losing moves left(.+?)\.", " ".join(said.split())
    ).groups()
    left, kit = re.findall(r"\d+[A-Z]", listed), replay_log(built_in(game), "calls.csv")
    assert not set(left) & set(calls) and len(left) == (12 if cut_short else int(count))
    assert ("such as" in listed) == cut_short
    for slot in range(len(kit.contents)):
        if kit.machine.bead_name(slot) in left:
            kit.set(slot, 0)
    assert kit.is_unbeatable() != cut_short


def test_reports_for_a_black_and_white_printer():
    machine = built_in("menace-pocket")  # it draws, and its boxes fill up
    files = [simulated_log(machine, 12, seed=seed, name=f"{seed}.csv")[0] for seed in (1, 2)]
    for given, flags in ((files[:1], []), (files[:1], ["--mono"]), (files, ["--mono"])):
        made = run("compare", "menace-pocket", *given, *flags, "--charts", "pdf", "--json").json
        assert [has_colour(Path(file).read_bytes()) for file in made["files"]] == [not flags] * 2


def test_a_sharing_classs_games_are_one_machine_in_one_file_or_many():
    _, rows, since, kit = lesson()
    header = ["group", "round", "beads", "winner"]
    [log] = logs(write("class.csv", header, *rows))
    assert (log["games"], log["losses"]) == (98, sum(row[3] == "human" for row in rows))
    assert (log["unbeatable_since"], log["problems"], log["alarm"]) == (since, [], False)
    with pytest.warns(UserWarning, match="read as one machine"):
        assert replay_log(built_in("hexapawn-class"), "class.csv").contents == kit.contents
    files = [
        write(f"{n}.csv", header[1:], *(r[1:] for r in rows if r[0] == n)) for n in range(1, 8)
    ]
    [apart] = logs(*files)
    assert all(apart[key] == log[key] for key in ("class", "losses", "unbeatable_since", "p"))


def test_a_group_that_missed_a_call_is_named():
    rows = [[1, 1, "2Y", "H"], [2, 1, "1B", "H"], [1, 2, "1R", "H"], [2, 2, "2Y", "H"]]
    [log] = logs(write("class.csv", ["group", "game", "beads", "winner"], *rows))
    assert log["problems"][-1]["cause"].startswith("group 2: Bead 2Y was drawn")


def test_the_workbook_of_groups_with_their_own_kits():
    machine, worst = built_in("hexapawn"), []
    Path("lesson.xlsx").write_bytes(lesson_workbook(machine, 3, 12))
    assert logs("lesson.xlsx", game="hexapawn")[0]["games"] == 0
    book = load_workbook("lesson.xlsx")
    for stream, tab in enumerate(book.worksheets[:2]):
        table = SimulatedKit(machine, parse_scenario("careful", machine), 0, stream)
        for line, row in enumerate(map(game_row, table.rounds(10)), 8):
            for column, text in enumerate([row.winner, *row.beads.split()], 2):
                tab.cell(line, column, text)
        worst.append(table.kit.worst_case())
    book.save("lesson.xlsx")
    found = logs("lesson.xlsx", game="hexapawn")
    assert [(log["group"], log["worst_case"], log["problems"]) for log in found] == [
        ("Group 1", worst[0], []),
        ("Group 2", worst[1], []),
    ]


def test_a_workbook_that_was_filled_in_outlives_the_next_build():
    build = ("build", "hexapawn-class", "--for", "class", "--out", ".")
    assert run(*build).status == 0 and Path("lesson.xlsx").exists()
    typed = Path(filled_in("hexapawn-class", {"2Y": 1})).read_bytes()
    again = run(*build)
    assert again.status == 0 and "stays as it is" in again.err
    assert Path("lesson.xlsx").read_bytes() == typed


def test_served_tables_are_one_class_in_any_letter_case_and_their_problems_name_the_file():
    for minute, name in enumerate(("a.CSV", "b.csv")):
        stamp = f"2026-01-05T10:0{minute}:00,{built_in('hexapawn-class').code}"
        rows = [f",,set,1Y=1 1R=1,{stamp}", f"1,zebra,,,{stamp}"]
        Path(name).write_text("\n".join(["game,winner,event,beads,time,kit", *rows, ""]), "utf-8")
    [log] = logs("a.CSV", "b.csv", game="hexapawn-class")
    assert {problem["cause"].partition(":")[0] for problem in log["problems"]} == {"a.CSV", "b.csv"}


def test_a_list_of_calls_is_held_to_its_kit_its_rounds_and_its_check_list():
    Path("calls.csv").write_text("groups,7\nrounds played,5\nround,call\n20,1Y\n", "utf-8")
    assert "This is a class's list of calls" in run("compare", "hexapawn", "calls.csv").err
    assert "calls up to round 20" in run("compare", "hex", "calls.csv").out
    record = read_log(built_in("hex"), Path("calls.csv")).record
    assert calls_test(record, None, None, 0).band.high.max() == 16


def test_a_class_whose_every_file_is_another_kits_gets_no_verdict():
    rows = "".join(f"{game},H,18K 3K\n" for game in range(1, 5))
    for group in "abc":
        Path(f"{group}.csv").write_text(f"game,winner,beads\n{rows}", "utf-8")
    said = run("compare", "hexapawn-class", "a.csv", "b.csv", "c.csv").out
    assert t("verdict.misfit", name="Hexapawn for a class") in " ".join(said.split())


def test_what_was_read_into_one_tables_log_is_said_under_its_name():
    stamp = f"2026-01-05T10:00:00,{built_in('hexapawn-class').code}"
    header = ["game", "winner", "event", "beads", "time,kit"]
    for name, winner in (("a.csv", "human"), ("b.csv", "L")):
        write(name, header, ["", "", "set", "1Y=1 1R=1", stamp], [1, winner, "", "", stamp])
    [log] = logs("a.csv", "b.csv")
    assert t("note.in-part", part="b.csv", note=t("note.w-and-l")) in log["notes"]
