"""What `compare` says first, and when it raises its one alarm."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook

from kit import replay_log
from kit.logs.reading import read_log
from kit.logs.rows import game_row
from kit.logs.simulated import log_bytes
from kit.reports.comparison_group import study
from kit.reports.comparison_words import headline
from simulator import MatchboxError
from simulator.definition.model import Result
from simulator.forecast.lesson import LessonOptions, plan_lesson
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.comparison import overall_chances
from simulator.history.draws import Fairness, Updates
from tests.kit.paper.pages import texts
from tests.support import built_in, case, run

MENACE = built_in("menace")


def verdict(game, log):
    return json.loads(run("compare", game, log, "--json").out)["logs"][0]


def logged(refilled):
    """The first simulated kit that runs dry against perfect play: until then, or for 220 games."""
    for stream in range(100):
        table = partial(SimulatedKit, MENACE, parse_scenario("perfect", MENACE), 0, stream)
        if dry := [n for n, game in enumerate(table().rounds(150), 1) if game.kit.dry_boxes()]:
            Path("log.csv").write_bytes(log_bytes(table(), 220 if refilled else dry[0]))
            return Path("log.csv")
    raise AssertionError


def test_a_kit_that_loses_every_game_has_most_likely_run_dry():
    found = verdict("menace", case("hundred-defeats.csv"))
    assert found["ran_dry"] and found["verdict"].startswith("The kit has most likely run dry")
    assert "box 1" in found["verdict"] and "as predicted" not in found["verdict"]
    # This kit never resigns, however its log looks.
    assert not verdict("nim-cups", "hundred-defeats.csv")["ran_dry"]


def test_a_dry_kit_is_told_how_to_refill_and_not_how_long_to_play_on():
    said = " ".join(run("compare", "menace", logged(refilled=False)).out.split())
    assert said.startswith("The kit has run dry: box 1 is empty") and "as its label says" in said
    assert "more games" not in said and "is learning as predicted" not in said


def test_a_kit_that_was_refilled_and_played_on_is_not_dry():
    found = verdict("menace", logged(refilled=True))
    assert not found["ran_dry"] and not found["problems"]


def test_independent_tests_raise_one_alarm_in_twenty():
    class Curve:
        chance = 0.0

    alarms, curve = 0, Curve()
    for curve.chance, shaking, beads in np.random.default_rng(0).random((8000, 3)):
        chances = overall_chances(curve, Fairness(None, None, shaking, 0), Updates(0, beads))
        alarms += min(chances.values()) <= 0.05
    assert alarms / 8000 == pytest.approx(0.05, abs=0.007)


@pytest.mark.parametrize(
    ("chance", "said"),
    [
        (0.045, "The kit is learning as predicted."),
        (0.015, "its beads may not match the log."),
        (0.001, "its beads do not seem to match the log."),
    ],
)
def test_the_words_are_as_strong_as_the_evidence(chance, said):
    group = study("log", read_log(MENACE, logged(refilled=True)))
    assert not group.found.alarms
    found = replace(group.found, updates=Updates(0, chance, (7, 2), 150))
    words = headline(replace(group, found=found))
    assert said in words
    assert ("boxes 7 and 2 first" in words) == (chance < 0.02)
    assert ("about 1 time in 27" in words) == (chance == 0.015)


def test_a_box_that_keeps_its_lost_bead_is_named_first():
    machine = built_in("hexapawn")
    table = SimulatedKit(machine, parse_scenario("coach", machine))
    box, learn = machine.boxes[1], table.kit.learn

    def careless(*facts):
        changes = learn(*facts)
        for slot in box.slots:
            table.kit.set(slot, 1)
        return changes

    table.kit.learn = careless
    Path("log.csv").write_bytes(log_bytes(table, 60))
    found = verdict("hexapawn", "log.csv")
    assert found["alarm"] and found["updates"]["boxes"][0] == box.number
    assert found["updates"]["since"] <= found["problems"][0]["row"]


def class_rows(run_on=False, merged=False):
    """Three simulated kits' logs of 12 games, or one kit's of 36 with `run_on`."""
    machine, rows = built_in("hexapawn-reward"), [["Team", "game", "beads", "winner"]]
    tables = [SimulatedKit(machine, parse_scenario("random", machine), 0, n) for n in range(3)]
    for team, name in enumerate(("Owls", "Bats", "Moles")):
        for number, game in enumerate(tables[0 if run_on else team].rounds(12), 1):
            row = game_row(game)
            shown = "" if merged and number > 1 else name.lower() if number == 5 else name
            rows.append([shown, str(number + 12 * team * run_on), row.beads, row.winner])
    return rows, [table.kit.worst_case() for table in tables]


def entries(rows):
    Path("class.csv").write_text("".join(",".join(row) + "\n" for row in rows), "utf-8")
    return json.loads(run("compare", "hexapawn-reward", "class.csv", "--json").out)["logs"]


@pytest.mark.parametrize("layout", ["by team", "merged cells", "by round"])
def test_teams_whose_numbers_start_again_have_their_own_kits(layout):
    rows, worst = class_rows(merged=layout == "merged cells")
    if layout == "by round":
        rows[1:] = sorted(rows[1:], key=lambda row: int(row[1]))
    logs = entries(rows)
    assert [(log["group"], log["games"], log["problems"]) for log in logs] == [
        (name, 12, []) for name in ("Owls", "Bats", "Moles")
    ]
    assert [log["worst_case"] for log in logs] == worst
    assert "a kit of its own" in logs[0]["notes"][0] and logs[1]["notes"] == []
    with pytest.raises(MatchboxError, match=r"3 kits.*Owls, Bats, Moles"):
        replay_log(built_in("hexapawn-reward"), "class.csv")


def test_teams_that_take_turns_stay_one_kit():
    rows, worst = class_rows(run_on=True)
    [log] = entries(rows)
    assert (log["group"], log["games"], log["worst_case"]) == (None, 36, worst[0])
    assert any("taking turns at one kit" in note for note in log["notes"])


def test_a_tab_for_each_group():
    rows, worst = class_rows()
    book = Workbook()
    book.active.append(["Our results"])
    for first in (1, 13, 25):
        tab = book.create_sheet(rows[first][0])
        for row in [rows[0], *rows[first : first + 12]]:
            tab.append(row[1:])
    book.save("class.xlsx")
    logs = json.loads(run("compare", "hexapawn-reward", "class.xlsx", "--json").out)["logs"]
    assert [log["group"] for log in logs] == ["Owls", "Bats", "Moles"]
    assert [log["worst_case"] for log in logs] == worst


def test_the_report_opens_with_a_page_for_the_wall():
    wins = "".join(f"{number},2W 7K,M\n" for number in range(3, 10))
    Path("log.csv").write_text(f"game,beads,winner\n1,1Y,H\n2,2K,H\n{wins}", "utf-8")
    assert run("compare", "hexapawn", "log.csv").status == 0
    first, second = texts(Path("out/hexapawn/log-report.pdf").read_bytes())[:2]
    assert first.startswith("Hexapawn") and second.startswith("The checks")
    for said in (
        "lost 2 of its first 3 games, and 0 of its last 3",
        "What box 2 has learned",
        "has gone from 50% to 100%",
        "After game 2 it gave up a move in box 2",
        "In game 3 the machine won for the first time",
        "From game 3 to game 9",
    ):
        assert said in first


def test_an_empty_beads_cell_is_named_and_raises_no_alarm():
    found = verdict(case("sweets-class.yaml"), case("one-blank-cell.csv"))
    assert [problem["row"] for problem in found["problems"]] == [5]
    assert not found["alarm"] and found["guessed_rows"] == 1
    assert "1 row of the log had to be partly guessed" in found["verdict"]
    assert found["worst_case"] > 0 and "may be a bead or so out" in found["notes"][0]


@pytest.mark.parametrize("game", ["hexapawn", "nim-8", "nim-333"])
def test_what_is_said_to_be_settled_after_gaps_is_what_the_kit_holds(game):
    machine, right, wrong = built_in(game), 0, 0
    for seed in range(12):
        table = SimulatedKit(machine, parse_scenario("careful:0.5", machine), seed)
        rows = [game_row(played) for played in table.rounds(60)]
        lines = [f"{n},{row.beads * (n % 10 != 3)},{row.winner}" for n, row in enumerate(rows, 1)]
        Path("log.csv").write_text("\n".join(["game,beads,winner", *lines, ""]), "utf-8")
        replay = read_log(machine, Path("log.csv"))
        assert replay.known and replay.unbeatable <= table.kit.is_unbeatable()
        for box in machine.boxes:
            if replay.doubts.slots.isdisjoint(box.slots):
                same = replay.kit.inside(box) == table.kit.inside(box)
                right, wrong = right + same, wrong + (not same)
    assert right > 6 * len(machine.boxes) and wrong <= 0.03 * right


def typed_up(spoil):
    """40 simulated games as a sheet has them, and the kit. `spoil` may change each row."""
    machine = built_in("hexapawn")
    table = SimulatedKit(machine, parse_scenario("careful:0.5", machine), 3)
    rows = [spoil(n, row) for n, row in enumerate(map(game_row, table.rounds(40)), 1)]
    lines = [f"{n},{row.beads},{row.winner}" for n, row in enumerate(rows, 1)]
    Path("log.csv").write_text("\n".join(["game,beads,winner", *lines, ""]), "utf-8")
    return table.kit


@pytest.mark.parametrize(
    "slip",
    [
        lambda row: row._replace(winner=""),
        lambda row: row._replace(winner="human" if row.winner == "machine" else "machine"),
        lambda row: row._replace(beads=row.beads + "?"),
        lambda row: row._replace(beads="9" + row.beads[1:]),
    ],
)
def test_a_wrong_cell_is_named_and_changes_no_verdict(slip):
    typed_up(lambda number, row: row)
    clean = verdict("hexapawn", "log.csv")
    typed_up(lambda number, row: slip(row) if number in (4, 22, 37) else row)
    found = verdict("hexapawn", "log.csv")
    assert [problem["row"] for problem in found["problems"]] == [5, 23, 38]
    written = Path("log.csv").read_text("utf-8")
    lost = clean["losses"] if ",\n" in written or ",," in written else written.count("human")
    assert (found["losses"], found["alarm"], found["guessed_rows"]) == (lost, False, 3)


def test_rows_of_no_team_are_not_counted_for_every_team():
    rows, _ = class_rows()
    rows[1:1] = [["", "", "", "human"]]
    assert [log["games"] for log in entries(rows)] == [13, 12, 12]


def test_graph_paper_goes_flat_as_it_says():
    [*_, graph] = plan_lesson(built_in("hexapawn-reward"), LessonOptions(games=200)).graphs
    defeats = graph.runs.counts[:, :, Result.LOSS]
    assert np.quantile(defeats[:, -1], 0.9) <= len(graph.machine.start) / 2
