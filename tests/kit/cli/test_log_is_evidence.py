"""What was written down is never replaced by a guess, and the verdict says what it rests on."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from kit.logs.reading import read_log
from kit.logs.rows import WINNERS, game_row
from simulator.forecast.scenario import USUAL_SLIPS, Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.comparison import compare
from tests.kit.paper.pages import texts
from tests.support import built_in, case, run

HEXAPAWN, MENACE = built_in("hexapawn"), built_in("menace")


def verdict(*arguments):
    return run("compare", *arguments, "--json").json["logs"][0]


def sheet(rows):
    lines = (f"{number},{row.beads},{row.winner}" for number, row in enumerate(rows, 1))
    Path("log.csv").write_text("\n".join(["game,beads,winner", *lines, ""]), "utf-8")
    return Path("log.csv")


def played(seed, games=40, slips=USUAL_SLIPS, machine=HEXAPAWN):
    table = SimulatedKit(
        machine, replace(parse_scenario("careful:0.8", machine), slips=slips), seed
    )
    return [game_row(game) for game in table.rounds(games)], table.kit


@pytest.mark.parametrize("name", ["forgetful-a", "forgetful-b"])
def test_one_wrong_cell_changes_one_game_and_keeps_the_alarm(name):
    clean, wrong = case(f"{name}-clean.csv"), case(f"{name}-one-wrong-cell.csv")
    games = [[game.result for game in read_log(HEXAPAWN, log).games] for log in (clean, wrong)]
    assert sum(one != other for one, other in zip(*games, strict=True)) == 1
    before, after = verdict("hexapawn", clean), verdict("hexapawn", wrong)
    assert (before["alarm"], before["guessed_rows"]) == (True, 0)
    assert (after["alarm"], after["guessed_rows"]) == (True, 1)
    assert "1 row of the log had to be partly guessed" in after["verdict"]
    assert "unbeatable since" not in after["verdict"] and "as predicted" not in after["verdict"]


@pytest.mark.parametrize("seed", range(8))
def test_sound_rows_count_as_written_whatever_the_others_say(seed):
    rows, pick = played(seed, slips=Slips(forget=0.3))[0], random.Random(seed)
    spoiled = pick.sample(range(len(rows)), 6)
    for place in spoiled:
        row = rows[place]
        other = "human" if row.winner == "machine" else "machine"
        rows[place] = pick.choice(
            [row._replace(beads=""), row._replace(winner=other), row._replace(beads="1K 99Z")]
        )
    games = read_log(HEXAPAWN, sheet(rows)).games
    assert [WINNERS[game.result] for game in games] == [row.winner for row in rows]
    for place, (game, row) in enumerate(zip(games, rows, strict=True)):
        if place not in spoiled:
            drawn = {HEXAPAWN.bead_name(draw.slot) for draw in game.draws}
            assert drawn <= {*row.beads.replace("*", "").split()} and not game.guessed


def test_unbeatable_never_rests_on_a_guess():
    truly, sure, maybe = 0, 0, 0
    for seed in range(16):
        rows, kit = played(seed, 200, Slips())
        rows = [row._replace(beads="") if n % 10 == 2 else row for n, row in enumerate(rows)]
        found = compare(read_log(HEXAPAWN, sheet(rows)).record)
        assert kit.is_unbeatable() or found.unbeatable_since is None
        truly += kit.is_unbeatable()
        sure += found.unbeatable_since is not None
        maybe += found.may_be_unbeatable
    assert sure >= 3 and sure + maybe >= truly - 1 >= 5


def test_readable_beads_are_used_and_no_others_are_invented():
    replay = read_log(MENACE, case("menace-one-bad-bead.csv"))
    changed = [[MENACE.bead_name(slot) for slot, _ in game.changes] for game in replay.games]
    assert changed == [["1K", "4K", "15R"], ["1K", "5Y", "18R", "206W"]]


@pytest.mark.parametrize("winner", ["", "abandoned", "not finished"])
def test_an_abandoned_game_is_no_result(winner):
    log = case("menace-abandoned.csv")
    log.write_text(log.read_text("utf-8").replace("13K,", f"13K,{winner}"), "utf-8")
    replay = read_log(MENACE, log)
    assert replay.score == [1, 0, 1] and [problem.row for problem in replay.problems] == [3]


def test_one_empty_moves_cell_is_a_gap_like_any_other():
    rows = played(1, 60, Slips())[0]
    gap = next(place for place, row in enumerate(rows) if row.winner == "human")
    lines = [f"{'' if n == gap else row.moves},{row.winner}" for n, row in enumerate(rows)]
    Path("log.csv").write_text("\n".join(["moves,winner", *lines, ""]), "utf-8")
    found = verdict("hexapawn", "log.csv")
    assert [problem["row"] for problem in found["problems"]] == [gap + 2]
    assert found["worst_case"] is not None and found["fairness"] and not found["alarm"]


def test_a_defeat_after_unbeatable_is_in_the_first_line():
    rows = played(0, 150, Slips())[0]
    since = verdict("hexapawn", sheet(rows))["unbeatable_since"]
    found = verdict("hexapawn", sheet([*rows, rows[-1]._replace(beads="", winner="human")]))
    assert (found["unbeatable_since"], found["later_defeats"]) == (since, [151])
    assert "the log has it losing game 151" in found["verdict"]
    table = run("compare", "hexapawn", "log.csv", case("one-gap.csv")).out
    assert "Unbeatable: 0 of 2. 1 more should be, but has lost since." in table


def test_one_forgotten_change_raises_no_alarm_but_its_box_is_named():
    rows = played(1, 60, Slips())[0]
    first = next(place for place, row in enumerate(rows) if row.winner == "human")
    box = int(rows[first].beads.split()[-1][:-1])
    found = verdict("hexapawn", sheet([*rows[: first + 1], *rows[first:]]))
    assert not found["alarm"] and found["updates"]["boxes"] == [box]
    assert f"Check box {box} against" in run("compare", "hexapawn", "log.csv").out


def test_the_usual_slips_pass_and_half_forgotten_changes_do_not():
    def alarms(slips):
        logs = (read_log(HEXAPAWN, sheet(played(seed, 50, slips)[0])) for seed in range(12))
        return sum(bool(compare(log.record).alarms) for log in logs)

    assert alarms(USUAL_SLIPS) <= 2 and alarms(Slips(forget=0.5)) >= 10


def test_the_report_says_that_no_gain_shows_yet():
    found = verdict("menace", case("menace-two-days.csv"))
    wall, checks, *_ = texts(Path("out/menace/menace-two-days-report.pdf").read_bytes())
    assert (found["games"], found["alarm"]) == (60, False)
    assert "lost 11 of its first 20 games, and 11 of its last 20" in wall
    assert "No gain shows yet" in wall and "learning as predicted" not in wall
    assert int(re.search(r"show one by game (\d+)", wall)[1]) > 60
    assert "count the beads" not in (wall + checks).lower()


def test_no_worst_case_is_plotted_where_there_is_none():
    rows = played(0, 30, Slips())[0]
    title = "The worst case after each game"
    for bare, plotted in ((0, True), (24, False)):
        log = sheet(
            [row._replace(beads="") if n >= 30 - bare else row for n, row in enumerate(rows)]
        )
        assert (verdict("hexapawn", log)["worst_case"] is not None) == plotted
        assert (
            title in "".join(texts(Path("out/hexapawn/log-report.pdf").read_bytes()))
        ) == plotted


def test_the_wall_page_shows_a_box_that_changed():
    machine, log = built_in("menace-class"), case("menace-class-lesson.xlsx")
    run("compare", "menace-class", log)
    wall = texts(Path("out/menace-class/menace-class-lesson-report.pdf").read_bytes())[0]
    box = machine.box_numbered[int(re.search(r"What box (\d+) has learned", wall)[1])]
    assert 0 in read_log(machine, log).kit.inside(box)
