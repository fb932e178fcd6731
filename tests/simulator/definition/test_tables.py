"""Games that are given as a table of their moves."""

import csv
import random
from pathlib import Path

import openpyxl
import pytest

from simulator import load_machine, write_table
from simulator.definition import table_file
from simulator.definition.load import parse_definition
from simulator.errors import MatchboxError
from simulator.machine.opponents import explorer_card
from tests.players_support import turn_after
from tests.support import example, example_file, machine_from, table_machine

SMALL = ["..,X,a,X.,O", "..,X,b,.X,X", "X.,O,b,XO,O wins", ".X,X,a,XX,X wins", ".X,X,c,.O,draw"]


def rows_of(name):
    with example_file(name).with_suffix(".csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def as_printed(machine):
    return machine.code, [*machine.rows()]


@pytest.mark.parametrize(
    ("name", "positions", "moves", "value", "code"),
    [  # from tables that a separate program wrote
        ("kalah", 2835, 3931, "win", "CFS-QWD"),
        ("chopsticks", 306, 590, "draw", "WKC-PZF"),
        ("dots-and-boxes", 1257, 5740, "loss", "RCQ-SVH"),
        ("othello", 289, 395, "win", "HTF-NPX"),
    ],
)
def test_the_examples_write_the_known_games(name, positions, moves, value, code):
    graph, machine = example(name).graph, example(name)
    assert (len(graph), len(graph.child), graph.first_player_gets.word) == (positions, moves, value)
    assert (machine.code, machine.definition.source.warnings) == (code, ())


def test_dots_and_boxes_is_openspiels_move_for_move():
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("dots_and_boxes(num_rows=1,num_cols=3)")
    waiting, met = [(game.new_initial_state(), turn_after(example("dots-and-boxes")))], set()

    def named(line):
        way, row, column = line[3:-1].split(",")
        return "abcdefg"[2 * int(column) + (way == "h")] + str(3 - 2 * int(row) - (way == "v"))

    while waiting:
        state, turn = waiting.pop()
        actions = {named(state.action_to_string(each)): each for each in state.legal_actions()}
        assert sorted(actions) == sorted(turn.moves)
        if state.is_terminal():
            assert state.returns()[turn.winner] == 1
        else:
            assert state.current_player() == turn.side
        if turn.position not in met:
            waiting += [(state.child(each), turn.after(name)) for name, each in actions.items()]
        met.add(turn.position)
    assert len(met) == 1257


def test_the_order_of_the_rows_and_the_rules_change_nothing_that_is_printed():
    _, first, *rest = map(",".join, rows_of("dots-and-boxes"))
    random.Random(0).shuffle(rest)
    typed = [row.replace("'", "").upper() for row in rest]
    assert as_printed(table_machine(first, *typed)) == as_printed(example("dots-and-boxes"))
    other = table_machine(first.replace("b3", "top"), *rest)
    assert other.code != example("dots-and-boxes").code


def test_a_workbook_or_a_hand_typed_table_gives_the_same_kit():
    clean = as_printed(table_machine(*SMALL))
    book = openpyxl.Workbook()
    for row in [["My game"], ["Then", "Board", "Turn", "Move", "Becomes"]]:
        book.active.append(row)
    for *cells, then in (row.split(",") for row in SMALL):
        book.active.append([then, *cells])
    book.save("book.xlsx")
    assert as_printed(machine_from("table: book")) == clean
    merged = ["_ _,x,A,x .,o", ",,B,. x,x", "", *SMALL[2:4], ",,c,.o,Tie"]
    assert as_printed(table_machine(*merged)) == clean


def test_a_quarter_turn_swaps_the_lines():
    def turnings(lines):
        rows = [f"+.+/.../+.+,X,m{n},{picture},draw" for n, picture in enumerate(lines)]
        return len(table_machine(*rows).graph.symmetry.turnings)

    across, upright = ["+-+/.../+.+", "+.+/.../+-+"], ["+.+/|../+.+", "+.+/..|/+.+"]
    assert turnings(across + upright) == 8
    assert turnings(across + [each.replace("|", "-") for each in upright]) == 4


def test_a_move_is_marked_on_the_board_only_where_that_tells_it():
    def marks(*afters):
        rows = [f"X../...,X,m{n},{after},draw" for n, after in enumerate(afters)]
        moves = table_machine(*rows).graph.referee.moves
        return [(move.origin, move.target) for move in moves]

    assert marks("XX./...", ".../X..", "O.X/...") == [(-1, 1), (0, 3), (-1, 2)]
    assert marks("XX./...", "XO./...", "X../...", "XXX/...", "X3./...") == [(-1, -1)] * 5


def test_at_once_means_in_one_move_and_an_extra_turn_is_no_reply():
    graph = table_machine(*SMALL).graph
    assert graph.blunders[graph.edges(0)].tolist() == [True, False]
    assert not graph.wins_at_once[graph.edges(0)].any()
    card = explorer_card(graph, ("winning moves",))
    assert card["block"][graph.edges(0)].tolist() == [False, True]


def test_either_side_may_begin_unless_a_board_has_other_moves_for_each():
    rows = ["2,X,one,1,O", "2,X,two,0,X wins", "1,O,one,0,O wins"]
    machine = table_machine(*rows, keys="machine: {plays: either}")
    assert sorted(board for _, board, *_ in machine.rows()) == ["1", "2", "2"]
    with pytest.raises(MatchboxError, match="only if both sides have the same moves"):
        table_machine(*map(",".join, rows_of("kalah")[1:]), keys="machine: {plays: either}")


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (SMALL[:3], "Row 3: It leads to .X with X to move, which has no row. Add its moves"),
        ([*SMALL, "..,X,A,XX,draw"], "Row 7: .. with X to move already has a move 'a', in row 2"),
        ([*SMALL, "..,X,d,X../...,O"], "Row 7: The picture 'X../...' is not 1 by 2"),
        ([*SMALL, "..,X,d,XZ,O"], "Row 7: The picture 'XZ' holds 'Z'"),
        ([*SMALL, "..,X,d,X 251,O"], "a whole number up to 250"),
        ([*SMALL, "..,X,a b,XX,draw"], "Row 7: 'a b' cannot be a move's name"),
        ([*SMALL, "..,X,Resign,XX,draw"], "already means something in a log"),
        ([*SMALL, "..,X,d,XX,won"], "Write X, O, X wins, O wins or draw"),
        ([*SMALL, "..,X,d,#NAME?,O"], "Row 7: A spreadsheet seems to have changed '#NAME?'"),
        ([*SMALL, "..,X,d,02-Jan,O"], "Row 7: A spreadsheet seems to have changed"),
        ([*SMALL, "..,X,01-Mar,XX,draw"], "Row 7: A spreadsheet seems to have changed"),
        (["2026-01-02,X,a,2026-01-01,draw"], "Row 2: A spreadsheet seems to have changed"),
        (["..,O,a,X.,draw"], "its turn must be X"),
        (["..,X,a,..,O", "..,O,b,..,X"], "the moves a b repeat a position. Add 'repeat: draw'"),
        ([], "The table has no moves"),
    ],
)
def test_a_fault_gets_its_row_and_a_remedy(rows, said):
    with pytest.raises(MatchboxError) as refusal:
        table_machine(*rows)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("board: X.O", "line 3: 'board' cannot go with 'table'"),
        ("end: {cannot move: lose}", "Only 'repeat: draw' can go here"),
        ("machine: {own boxes: own.csv}", "Row 2: The game's table has no such board"),
        ("supplies: {colour by: square}", "only if every move fills one square"),
    ],
)
def test_keys_that_do_not_suit_a_table(keys, said):
    Path("own.csv").write_text("box,board,move,colour\n1,OO,a,red", "utf-8")
    with pytest.raises(MatchboxError) as refusal:
        table_machine(*SMALL, keys=keys)
    assert said in str(refusal.value)


def test_a_machine_that_would_move_for_ever_without_a_box_is_refused():
    rows = ["0,X,a,1,X", "0,X,b,2,draw", "1,X,a,3,X", "3,X,a,1,X"]
    with pytest.raises(MatchboxError, match="again and again for ever"):
        table_machine(*rows, keys="end: {repeat: draw}\nmachine: {no box for: forced moves}")


def test_rows_that_no_game_reaches_get_a_warning_and_change_nothing():
    machine = table_machine(*SMALL, "OO,X,a,O.,O", "a note")
    notes, unreached = map(str, machine.definition.source.warnings)
    assert "Not used: row 8" in notes and "No game can get to row 7" in unreached
    assert as_printed(machine) == as_printed(table_machine(*SMALL))


def test_each_rule_is_plain_text():
    table_machine(*SMALL)
    told = ["Note: X goes first: always.", '"Pit 1" is #1, [on] the left', "It's two\n   lines"]
    typed = "".join(f"- {rule}\n" for rule in told) + "# a comment\n- 'In: quotes'\nname: Mine"
    found = parse_definition(f"table: moves.csv\nrules:  # of play\n{typed}")
    assert found.told_rules == (*told[:2], "It's two lines", "In: quotes") and found.name == "Mine"
    assert parse_definition("table: moves\nrules: Aim: to win").told_rules == ("Aim: to win",)


def counting(board, turn):
    number = int(board.replace("/", "")) + 1
    yield "mar1", "/".join(f"{number:02}"), "draw" if number > 20 else "XO".strip(turn)


def test_what_a_spreadsheet_would_change_is_written_as_text():
    assert write_table("count.csv", "1/2", counting) == 9
    assert Path("count.csv").read_text("utf-8-sig").splitlines()[1] == "'1/2,X,'mar1,'1/3,O"
    Path("count.yaml").write_text("table: count.csv", "utf-8")
    assert turn_after(load_machine("count.yaml"), "MAR1").board == ("1", "3")


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        (lambda *_: [], "moves('1/2', 'X') gave no move"),
        (lambda *_: [("a", "1/1")], "not three things"),
        (lambda *_: [("a", "1/1/1", "O")], "gave ('a', '1/1/1', 'O'). The picture"),
        (lambda *_: [("a", "1/1", "draw")] * 2, "Another move from there has that name"),
        (counting, "past the limit of 5 moves"),
    ],
)
def test_a_program_that_goes_wrong_is_told_where_and_writes_nothing(moves, said, monkeypatch):
    monkeypatch.setattr(table_file, "MOST_MOVES", 5)
    with pytest.raises(MatchboxError) as refusal:
        write_table("new.csv", "1/2", moves)
    assert said in str(refusal.value) and not Path("new.csv").exists()


def test_a_file_that_is_no_table_is_never_replaced():
    Path("log.csv").write_text("winner,beads\nhuman,1K", "utf-8")
    with pytest.raises(MatchboxError, match="left as it is"):
        write_table("log.csv", "1/2", counting)
    assert Path("log.csv").read_text("utf-8") == "winner,beads\nhuman,1K"


def test_pictures_that_are_each_one_number_may_grow_shorter():
    machine = table_machine("12,X,less,9,O", "12,X,least,10,O", "9,O,a,0,O wins", "10,O,b,0,X wins")
    assert [machine.graph.board_text(position) for position in (0, 1)] == ["12", "9"]


def test_a_refusal_counts_the_faults_that_it_leaves_out():
    with pytest.raises(MatchboxError, match="And 30 more"):
        table_machine(*(f"99,X,m{n},{n},O" for n in range(40)))
