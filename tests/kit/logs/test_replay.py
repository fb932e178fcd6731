from pathlib import Path

import pytest

from kit.logs.reading import kit_from_log, read_log
from kit.logs.simulated import log_bytes
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.forecast.scenario import Scenario, Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from tests.kit.logs.playing import keep_columns, replay_of, simulated_log
from tests.support import built_in, variant

MACHINES = {
    **dict.fromkeys(["hexapawn", "hexapawn-reward", "menace-1963", "menace-pocket"], ()),
    **dict.fromkeys(["nim-333", "chomp"], ()),
    "nim-8": ("empty box: refill",),
    "menace": ("twin moves: separate", "beads: 1", "most beads: 12"),
}
HEADER = "winner,moves,beads,event\n"
GOOD = "human,a1-a2 c3-c2 a2xb3,1Y,\n"


def beads_gone(replay):
    return [replay.machine.bead_name(s) for s, n in enumerate(replay.kit.contents) if not n]


@pytest.mark.parametrize("game", MACHINES)
@pytest.mark.parametrize("columns", [("winner", "moves", "beads"), ("moves",), ("beads", "winner")])
def test_a_replay_ends_with_the_beads_of_the_kit_that_played(game, columns):
    machine = variant(game, *MACHINES[game]) if MACHINES[game] else built_in(game)
    path, kit = simulated_log(machine, 120, "perfect:0.7")
    keep_columns(path, *columns)
    replay = read_log(machine, path)
    assert (replay.problems, replay.known, len(replay.games)) == ([], True, 120)
    assert replay.kit.contents == kit.contents


def test_a_dry_kit_loses_without_beads_and_is_still_followed():
    replay = replay_of(HEADER + ",,1K=0,set\nH,,,\n", "nim-8")
    assert (replay.known, replay.problems, replay.score[Result.LOSS]) == (True, [], 1)


def test_beads_from_wrong_boxes_are_reported_and_followed():
    machine = built_in("menace")
    phases = parse_scenario("random", machine).phases
    table = SimulatedKit(machine, Scenario("", phases, slips=Slips(wrong_box=0.1, misread=0.1)))
    Path("log.csv").write_bytes(log_bytes(table, 100))
    replay = read_log(machine, Path("log.csv"))
    assert replay.kit.contents == table.kit.contents
    assert 25 < len(replay.problems) < 65
    assert replay.source == "simulated"


def test_a_log_of_a_trained_kit_starts_with_its_beads():
    machine = built_in("hexapawn")
    table = SimulatedKit(machine, parse_scenario("random", machine))
    list(table.rounds(20))
    start = table.kit.contents
    Path("new.csv").write_bytes(log_bytes(table, 0))
    assert kit_from_log(machine, Path("new.csv")).contents == start != list(machine.start)


@pytest.mark.parametrize(
    ("row", "cause", "games", "gone"),
    [
        ("human,b1-b3,,", "Move 1, 'b1-b3', is not a legal move for the human", 2, []),
        ("human,b1-b2 a3-a1,2K,", "The beads 2K and the winner are used", 2, ["2K"]),
        (",b1-b2 a3-a1,,", "is not a legal move for the machine. The row is left out", 1, []),
        ("machine,b1-b2 a3-a2 b2xc3,2K,", "by the moves the human wins", 2, ["2K"]),
        ("human,b1-b2 a3-a2 b2xc3,2W,", "which need 2K. The beads are used", 2, ["2W"]),
        ("human,b1-b2 a3-a2 b2xc3,2K 9K,", "which need 2K. The moves are used", 2, ["2K"]),
        ("human,b1-b2 a3-a2 b2xc3 a2-a1,,", "comes after the end", 2, []),
        ("human,b1-b2 a3-a2,,", "stop before the game is over", 2, []),
        ("human,b1-b2 resign,,", "box 2 should have held beads", 2, []),
        ("human,,2Y,", "Box 2 has no yellow on its label", 2, []),
        ("human,,20K,", "There is no box 20", 2, []),
        ("machine,,2K,", "No game draws just the beads '2K'", 2, []),
        ("maybe,,2K,", "The winner 'maybe' is not one I know", 2, ["2K"]),
        (",,2K,", "no winner and no moves. By its beads the human won", 2, ["2K"]),
        (",,2K 1Y,", "no winner and no moves. The row is left out", 1, []),
        (",,2K=x,set", "Cannot read the beads", 1, []),
        (",,2K=1 2K=2,set", "one count for each colour", 1, []),
        (",,,spill", "is not set or reset", 1, []),
    ],
)
def test_a_faulty_row_is_reported_and_the_rest_is_replayed(row, cause, games, gone):
    replay = replay_of(f"{HEADER}{row}\n{GOOD}")
    [problem] = replay.problems
    assert problem.row == 2
    assert cause in problem.cause
    assert (len(replay.games), beads_gone(replay), replay.known) == (games, ["1Y", *gone], True)


def test_a_bead_that_was_not_there():
    replay = replay_of(HEADER + GOOD + GOOD)
    [problem] = replay.problems
    assert str(problem).startswith("Row 3: Bead 1Y was drawn, but")
    assert (len(replay.games), replay.kit.contents[:3]) == (2, [1, 1, 0])


def test_a_mirrored_twin_is_the_same_bead():
    replay = replay_of(HEADER + "human,b1-b2 c3-c2 b2xa3,2K,\n")
    assert (replay.problems, beads_gone(replay)) == ([], ["2K"])


def test_set_gives_a_whole_box_and_reset_a_whole_kit():
    assert replay_of(HEADER + ",,1W=4,set\n").kit.contents[:4] == [0, 4, 0, 1]
    replay = replay_of(HEADER + GOOD + "H,,,\n,,,RESET\n")
    assert (beads_gone(replay), replay.known, len(replay.games)) == ([], True, 2)


def test_a_winner_alone_hides_the_beads_only_if_it_changes_them():
    assert replay_of(HEADER + GOOD + "machine,,,\n" * 3).known
    assert not replay_of(HEADER + GOOD + "human,,,\n" * 3).known
    with pytest.raises(MatchboxError, match="only a winner"):
        kit_from_log(built_in("hexapawn"), Path("typed.csv"))


def test_callers_hear_of_problem_rows():
    replay_of(HEADER + GOOD + GOOD)
    warnings = []
    kit_from_log(built_in("hexapawn"), Path("typed.csv"), warnings.append)
    assert ["Row 3" in warning for warning in warnings] == [True]


def test_a_bead_that_was_taken_by_a_guess_is_forgotten_at_a_reset():
    machine = built_in("nim-8")
    path, _ = simulated_log(machine, 12, "perfect")
    keep_columns(path, "winner", "beads", "event")
    header, *rows = path.read_text("utf-8").splitlines()
    lost, rows[0] = rows[0], "human,,"
    path.write_text("\n".join([header, *rows, ",,reset", lost, lost, ""]), "utf-8")
    assert [problem.row for problem in read_log(machine, path).problems] == [2, len(rows) + 4]


def test_rows_of_another_kit_and_gaps_in_the_numbers():
    code = built_in("hexapawn").code
    replay = replay_of(f"game,winner,kit\n1,M,{code}\n2,M,BCD-FGH\n3,,\n5,M,{code.lower()}\n")
    assert len(replay.games) == 2
    causes = ["from kit BCD-FGH", "Game 3 has no winner", "Game 5 follows game 3"]
    assert all(c in p.cause for c, p in zip(causes, replay.problems, strict=True))
