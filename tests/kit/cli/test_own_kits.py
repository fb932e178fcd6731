"""Kits that someone already owns: their boxes, their starts and their house rules."""

import csv
import random
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from kit.logs.reading import read_log
from kit.logs.simulated import log_bytes
from kit.paper.bundle import kit_files
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.comparison import compare
from simulator.machine.kit import Kit
from simulator.machine.machine import load_machine
from simulator.machine.obstacles import Obstacle, first_obstacle
from tests.kit.logs.playing import keep_columns
from tests.kit.paper.pages import texts
from tests.random_kits import owned
from tests.support import built_in, case, machine_from, run, variant

TITLES = ["box", "board", "move", "colour", "beads"]


def rows_of(game):
    return [list(map(str, row)) for row in built_in(game).rows()]


def own(rows, game="hexapawn", more=""):
    Path("mine").mkdir(exist_ok=True)
    with Path("mine/boxes.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([TITLES, *rows])
    Path("mine/kit.yaml").write_text(
        f"extends: {game}\nmachine: {{own boxes: boxes.csv}}\n{more}", encoding="utf-8"
    )
    return load_machine("mine/kit.yaml")


def mirrored(row):
    box, board, move, colour, beads = row
    board = "/".join(rank[::-1] for rank in board.split("/"))
    return [box, board, move.translate(str.maketrans("ac", "ca")), colour, beads]


def their_hexapawn():
    """Numbered backwards from 120, with every board mirrored and other colours."""
    colours = {"black": "green", "white": "Pink", "yellow": "R", "blue": "gray"}
    rows = map(mirrored, rows_of("hexapawn"))
    return [[str(121 - int(n)), board, move, colours[c], "2"] for n, board, move, c, _ in rows]


@pytest.mark.parametrize("game", ["hexapawn", "menace-1963", "nim-333", "kayles", "pong-hau-ki"])
def test_the_written_table_gives_the_same_kit_back(game):
    assert run("boxes", game, "--csv", "boxes.csv").status == 0
    Path("kit.yaml").write_text(
        f"extends: {game}\nmachine:\n  own boxes: boxes.csv\n", encoding="utf-8"
    )
    ours, theirs = built_in(game), load_machine("kit.yaml")
    assert [*ours.rows()] == [*theirs.rows()] and ours.boxes == theirs.boxes
    assert (Kit(ours).policy() == Kit(theirs).policy()).all()


def test_an_edited_table_is_never_written_over():
    Path("boxes.csv").write_text("mine", "utf-8")
    assert run("boxes", "hexapawn", "--csv", "boxes.csv").status == 2
    assert Path("boxes.csv").read_text("utf-8") == "mine"


def test_their_numbers_boards_and_colours_are_on_the_paper_and_in_the_log():
    machine = own(their_hexapawn())
    assert [box.number for box in machine.first_boxes] == [119, 120]
    assert machine.graph.board_text(machine.box_numbered[120].position) == "OOO/..X/XX."
    files = kit_files(machine)
    for name in ("2-labels.pdf", "2-labels-ends.pdf", "4-box-finder.pdf"):
        assert {str(n) for n in range(102, 121)} <= set(" ".join(texts(files[name])).split())
    # The human opens on the left, which is box 120 mirrored: pink steps, and then loses.
    Path("log.csv").write_text("moves\na1a2 b3b2 c1c2\n", "utf-8")
    Path("beads.csv").write_text("beads,winner\n120P,human\n", "utf-8")
    by_moves, by_beads = (read_log(machine, Path(name)) for name in ("log.csv", "beads.csv"))
    assert by_moves.problems == by_beads.problems == []
    [lost] = [s for s, beads in enumerate(by_moves.kit.contents) if beads == 1]
    assert machine.bead_name(lost) == "120P" and by_beads.kit.contents == by_moves.kit.contents


def test_the_code_covers_the_list_but_not_its_order_or_spelling():
    rows = their_hexapawn()
    code = own(rows).code
    assert (
        own([[n, b.lower(), m.replace("-", ""), c.upper(), k] for n, b, m, c, k in rows[::-1]]).code
        == code
    )
    for column, value in ((3, "lime"), (4, "3")):
        assert own([[*rows[0][:column], value, *rows[0][column + 1 :]], *rows[1:]]).code != code
    assert own([["7" if n == "120" else n, *rest] for n, *rest in rows]).code != code


def test_a_mirror_image_has_its_own_box_and_a_box_need_not_be_reached():
    first = [mirrored(["20", *row[1:]]) for row in rows_of("hexapawn") if row[0] == "1"]
    machine = own([*rows_of("hexapawn"), *first, ["21", "OOO/.../XXX", "a3-a2", "red", "1"]])
    Path("log.csv").write_text("moves\nc1c2 b3b2 a1a2\n", "utf-8")
    left = read_log(machine, Path("log.csv")).kit
    assert [left.total(machine.box_numbered[n]) for n in (1, 20)] == [3, 2]
    assert (
        machine.box_numbered[21].turn == 0
        and "21" in " ".join(texts(kit_files(machine)["2-labels.pdf"])).split()
    )


def test_a_box_may_be_for_a_board_from_before_the_start():
    text = "heaps: [2, 3]\nmoves: {take: any}\nend: {cannot move: lose}\n"
    Path("game.yaml").write_text(text + "machine: {plays: second}", "utf-8")
    rows = [TITLES, *(plain := load_machine("game.yaml")).rows(), [99, "3 3", "a1", "red", 1]]
    Path("b.csv").write_text("\n".join(",".join(map(str, row)) for row in rows), "utf-8")
    listed = machine_from(text + "machine: {plays: second, own boxes: b.csv}")
    assert listed.graph.board_text(0) == "2 3" and listed.box_numbered[99].turn == 0
    assert Kit(listed).worst_case() == Kit(plain).worst_case()


def test_a_cup_that_is_never_reached_leaves_the_game_as_it_was():
    Path("boxes.csv").write_text(
        "box,board,move,colour\n"
        + "".join(f"{n},{n},{t},#{t}\n" for n in range(1, 6) for t in (1, 2) if t <= n),
        encoding="utf-8",
    )
    text = "heaps: [5]\nmoves: {take: [1, 2]}\nend: {cannot move: lose}\nmachine: {plays: second%s}"
    plain, listed = machine_from(text % ""), machine_from(text % ", own boxes: boxes.csv")
    assert Kit(listed).worst_case() == Kit(plain).worst_case() and len(listed.boxes) == 5
    Path("boxes.csv").write_text(
        Path("boxes.csv").read_text("utf-8") + "6,6,1,#1\n", encoding="utf-8"
    )
    with pytest.raises(MatchboxError, match="at most 5"):
        machine_from(text % ", own boxes: boxes.csv")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda rows: rows[3:], r"No box has the board OOO/(X\.\./\.XX|\.\.X/XX\.), .* b3-b2"),
        (
            lambda rows: [[*rows[0][:2], "a3-a2", *rows[0][3:]], *rows[1:]],
            "Row 2: .*'a3-a2'.* b3xa2, b3-b2",
        ),
        (
            lambda rows: [rows[0], [*rows[1][:3], *rows[0][3:]], *rows[2:]],
            "Row 3: Box 1 already has black, in row 2",
        ),
        (
            lambda rows: [[*rows[0][:3], "teal", "1"], *rows[1:]],
            "Row 2: 'teal' .* under 'supplies'",
        ),
        (lambda rows: [*rows, ["20", *rows[0][1:]]], "Row 47: Box 20 has the board of box 1"),
        (lambda rows: [*rows, ["1", *rows[3][1:]]], "Row 47: Box 1 has another board in row 2"),
        (lambda rows: [[*rows[0][:4], "-1"], *rows[1:]], "Row 2: '-1' is not a count"),
        (lambda rows: [["1", "OO/XX", *rows[0][2:]], *rows[1:]], "Row 2: 'OO/XX' is not a board"),
        (
            lambda rows: [["1", "OOO/X../XXX", *r[2:]] if r[0] == "1" else r for r in rows],
            "Row 2: No box has .* is box 1",
        ),
    ],
)
def test_a_mistake_gets_its_row_and_a_remedy(change, said):
    with pytest.raises(MatchboxError, match=f"boxes.csv: {said}"):
        own(change(rows_of("hexapawn")))


def test_a_move_without_a_row_is_never_played_and_is_warned_of():
    machine = own(rows_of("hexapawn")[1:])  # the only reply that saves it
    assert first_obstacle(machine) is Obstacle.LACKS_MOVES
    assert "No colour stands for b3xa2 in box 1" in run("boxes", "mine/kit.yaml").err


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(",", ";").replace("...", "…").encode("cp1252"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: (
            "My kit\n\n" + text.replace("box,board,move,colour", "Box no.,Position,Move,Color")
        ).encode(),
        lambda text: "".join(f'"{line}";;\n' for line in text.splitlines()).encode(),
        lambda text: text.replace("\n120,OOO/..X/XX.,b3-b2", "\n,,b3-b2").encode(),
    ],
)
def test_the_table_is_read_as_people_save_it(saved):
    code = own(their_hexapawn()).code
    Path("mine/boxes.csv").write_bytes(saved(Path("mine/boxes.csv").read_text("utf-8")))
    assert load_machine("mine/kit.yaml").code == code


def test_the_table_may_be_a_workbook_and_follows_a_copy_of_its_definition():
    code = own(rows := their_hexapawn()).code
    Path("mine/boxes.csv").unlink()
    with xlsxwriter.Workbook("mine/boxes.xlsx", {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([TITLES, *rows]):
            sheet.write_row(number, 0, row)
    Path("mine/kit.yaml").write_text(
        "extends: hexapawn\nmachine: {own boxes: boxes.xlsx}", encoding="utf-8"
    )
    assert run("new", "copy.yaml", "--from", "mine/kit.yaml").status == 0
    assert load_machine("copy.yaml").code == code


@settings(max_examples=40)
@given(owned, st.integers(0, 99), st.sampled_from([("moves", "began"), ("beads", "winner")]))
def test_a_simulated_log_of_any_such_kit_replays_to_its_beads(machine, seed, columns):
    played = SimulatedKit(machine, parse_scenario("random", machine), seed)
    Path("log.csv").write_bytes(log_bytes(played, 12))
    if columns[0] == "moves" or (
        machine.learning.only_loses_moves and not machine.learning.minds_replies
    ):
        keep_columns(
            Path("log.csv"),
            *columns[: 1 + (machine.recipe.either or columns[0] == "beads")],
            "winner",
        )
    replay = read_log(machine, Path("log.csv"))
    assert not replay.known or replay.kit.contents == played.kit.contents
    assert replay.known or columns[0] == "beads"


def test_gardners_machine():
    machine = built_in("hexapawn-gardner")
    assert Counter(machine.turn.tolist()) == {1: 2, 2: 11, 3: 11} and machine.start.sum() == 55
    [log] = run("compare", "hexapawn-gardner", case("gardner-24.csv"), "--json").json["logs"]
    assert (log["problems"], log["alarm"], log["updates"]["missing"]) == ([], False, 0)


@pytest.mark.parametrize("section", ["machine", "supplies"])
def test_cups_are_numbered_by_the_sticks_left(section):
    def numbered(name):
        text = case(name).read_text()
        key = "number by: heap size"
        return machine_from(
            text.replace(f"{section}: {{", f"{section}: {{{key}, ").replace(
                f"{section}:\n", f"{section}:\n  {key}\n"
            )
        )

    nine = numbered("nine-cups.yaml")
    assert [(b.number, nine.graph.board_text(b.position)) for b in nine.boxes] == [
        (n, str(n)) for n in range(1, 10)
    ]
    assert nine.start.sum() == 24
    replay = read_log(numbered("cups-by-heap.yaml"), case("cups-by-heap.csv"))
    assert (replay.problems, replay.score) == ([], [2, 0, 3])


def test_the_same_cups_play_either_side():
    machine = load_machine(case("either-side.yaml"))
    assert (len(machine.boxes), machine.start.sum()) == (9, 26)
    replay = read_log(machine, case("either-side.csv"))
    assert replay.score == [0, 0, 4] and replay.record.starters == (0, 1, 0, 1)
    played = SimulatedKit(machine, parse_scenario("random", machine))
    assert [game.steps[0].slot is not None for game in played.rounds(4)] == [True, False] * 2


@pytest.mark.parametrize(
    ("row", "result", "problem"),
    [("a3 a3 a3,,human", Result.LOSS, ""), ("a3 a3 a3,,Machine", Result.WIN, ""),
     ("a3 a3 a3,human,", Result.LOSS, ""), ("a3 a3 a3,,", None, "Either side could have begun"),
     ("a3 a3 a3,human,machine", Result.WIN, "by the moves the machine wins")],
)  # fmt: skip
def test_a_log_says_who_began_or_its_winner_settles_it(row, result, problem):
    Path("log.csv").write_text(f"moves,winner,Who started?\n{row}\n", "utf-8")
    replay = read_log(built_in("nim-cups"), Path("log.csv"))
    assert [game.result for game in replay.games] == [result] * (result is not None)
    assert [problem in found.cause for found in replay.problems] == [True] * bool(problem)


@pytest.mark.parametrize("sticks", [8, 9])
def test_the_worst_case_is_that_of_the_start_that_can_be_saved(sticks):
    machine = machine_from(f"extends: nim-cups\nheaps: [{sticks}]")
    beads = [random.Random(slot).randint(1, 4) for slot in range(len(machine.start))]

    @cache
    def loses(left, to_move):
        if left == 0:
            return float(to_move)
        if not to_move:
            return max(loses(left - take, True) for take in (1, 2, 3) if take <= left)
        held = beads[machine.box_numbered[left].slots.start :][: min(left, 3)]
        return sum(n * loses(left - take, False) for take, n in enumerate(held, 1)) / sum(held)

    assert Kit(machine, beads).worst_case() == pytest.approx(loses(sticks, sticks % 4 != 0))


def test_defeats_from_a_lost_start_do_not_count_against_an_unbeatable_kit():
    machine = built_in("nim-cups")
    Path("log.csv").write_bytes(
        log_bytes(SimulatedKit(machine, parse_scenario("coach", machine)), 80)
    )
    found = compare(read_log(machine, Path("log.csv")).record)
    assert found.unbeatable_since < found.defeats[-1] and not found.impossible_defeats


def test_the_terminal_takes_turns_to_begin_unless_told():
    typed = "Y\n3\nY\n3\nY\nmachine begins\nR\n3\nR\n"
    assert run("log", "nim-cups", "log.csv", typed=typed).status == 0
    assert [
        row["began"] for row in csv.DictReader(Path("log.csv").read_text("utf-8").splitlines())
    ] == ["machine"] * 2


def test_sides_with_different_moves_cannot_share_boxes():
    with pytest.raises(MatchboxError, match=r"line 3: .*same moves"):
        variant("hexapawn", "plays: either")


@pytest.mark.parametrize(
    ("rule", "first", "later"),
    [("resign", 0, 0), ("never the first", 1, 0), ("never any colour", 3, 7)],
)
def test_what_stays_when_every_game_is_lost(rule, first, later):
    kit = Kit(machine := variant("menace", f"empty box: {rule}", "beads: 2", "twin moves: merge"))
    boxes = machine.boxes[0], next(box for box in machine.boxes if len(box.slots) == 7)
    for slot in [*boxes[0].slots, *boxes[1].slots] * 3:
        kit.learn([slot], Result.LOSS)
    assert [kit.total(box) for box in boxes] == [first, later]


def test_a_cap_for_each_colour():
    kit = Kit(variant("menace", "most beads: 10 of each colour", "beads: 8"))
    for slot in (0, 1, 0):
        kit.learn([slot], Result.WIN)
    assert kit.contents[:3] == [10, 10, 8]
