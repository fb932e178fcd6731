"""The one reader of tables: whatever a cell holds is either used or named."""

import csv
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from kit.logs.reading import read_log
from simulator.definition.load import load_definition
from simulator.errors import MatchboxError
from simulator.machine.machine import load_machine
from tests.support import built_in, case, run

LOG = ["game,beads,winner,player", "1,1Y,human,Al", "2,2K,human,Bo", "3,2W 4B,machine,Cy"]
TALLY = ["games,machine,human", "1-10,3,7", "11-20,7,3"]
CALLS = ["groups,7", "round,call", "1,1B 2Y", ",4Y", "2,7B"]
FORM = ["groups,7", "call,colour,round", "1B,blue,1", "2Y,yellow,", "7B,blue,2"]
BOXES = ["box,board,move,colour,beads", "1,2,1,red,2", "1,2,2,blue,3"]


def from_log(game):
    def read(path):
        log = read_log(built_in(game), path)
        said = [*log.notes, *log.remarks, *map(str, log.problems)]
        return (log.score, log.kit.contents, log.rows, len(log.games)), said

    return read


def from_boxes(path):
    game = "heaps: 2\nmoves:\n  take: [1, 2]\nend:\n  cannot move: lose\n"
    Path("own.yaml").write_text(f"{game}machine:\n  own boxes: {path}\n", "utf-8")
    definition = load_definition("own.yaml")
    return definition.recipe.own_boxes, list(map(str, definition.source.warnings))


TABLES = {
    "log": (LOG, from_log("hexapawn")),
    "tally": (TALLY, from_log("hexapawn")),
    "calls": (CALLS, from_log("hexapawn-class")),
    "form": (FORM, from_log("hexapawn-class")),
    "boxes": (BOXES, from_boxes),
}


def save(rows, ending, other_sheet=None):
    path = Path(f"table.{ending}")
    if ending == "csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return path
    book = Workbook()
    for row in rows:
        book.active.append([cell or None for cell in row] or [None])
    if other_sheet:
        book.create_sheet("extra").append([other_sheet])
    book.save(path)
    return path


def named_rows(said):
    listed = re.findall(r"\b(?:rows?|line) ((?:\d+(?:-\d+)?(?:, )?)+)", said, re.I)
    runs = (run.split("-") for some in listed for run in some.split(", ") if run)
    return {number for run in runs for number in range(int(run[0]), int(run[-1]) + 1)}


@pytest.mark.parametrize("kind", TABLES)
@settings(max_examples=120)
@given(
    ending=st.sampled_from(["csv", "xlsx"]),
    above=st.integers(0, 2),
    place=st.tuples(st.integers(0, 8), st.integers(0, 7)),
    text=st.sampled_from(["note", "7", "9R", "human", "x y"]),
)
def test_a_cell_that_is_filled_in_changes_the_reading_or_is_named(kind, ending, above, place, text):
    lines, read = TABLES[kind]
    rows = [line.split(",") if line else [] for line in [*[""] * above, *lines, *[""] * 6]]
    rows = [[*cells, *[""] * (8 - len(cells))] for cells in rows]
    (row, column), titles = place, above + (kind in ("calls", "form"))
    if rows[row][column] or row == titles:  # a title over an empty column says nothing
        return
    if (kind, column, text) == ("form", 0, "9R"):  # one more call that was never made
        return
    before, nothing = read(save(rows, ending))
    rows[row][column] = text
    try:
        after, said = read(save(rows, ending))
    except MatchboxError as error:
        after, said = before, [str(error)]
    said = " ".join(words for words in said if words not in nothing)
    is_named = row + 1 in named_rows(said) or re.search(f"olumns? {'ABCDEFGH'[column]}", said)
    assert after != before or is_named


@pytest.mark.parametrize("kind", TABLES)
def test_a_clean_table_has_nothing_left_over_but_another_sheet(kind):
    lines, read = TABLES[kind]
    rows = [line.split(",") for line in lines]
    clean, said = read(save(rows, "xlsx"))
    assert not re.search("not used|skipped", " ".join(said), re.I)
    found, said = read(save(rows, "xlsx", "a thought"))
    assert found == clean and "'extra'" in " ".join(said)


def own_kit(title):
    table = case("own-title-number-of-beads.csv")
    table.write_text(table.read_text("utf-8").replace("number of beads", title), "utf-8")
    return load_machine(case("own-title-number-of-beads.yaml"))


@pytest.mark.parametrize("title", ["number of beads", "Quantity", "Perlen", "No. of sweets"])
def test_the_beads_may_have_any_title_that_counts(title):
    machine = own_kit(title)
    assert {*machine.start.tolist()} == {4} and not machine.definition.source.warnings


def test_numbers_under_an_unknown_title_are_pointed_out():
    [warning] = own_kit("Stk").definition.source.warnings
    assert "column E ('Stk')" in str(warning) and "give it the title 'beads'" in str(warning)


@pytest.mark.parametrize(
    ("name", "table"), [("own-two-tabs", "xlsx"), ("own-title-number-of-beads", "csv")]
)
def test_a_kit_that_was_misread_opens_its_logs_with_a_note(name, table):
    case(f"{name}.{table}")
    game, printed = case(f"{name}.yaml"), "KWM-JPC"  # the code with one bead of each colour
    assert {*load_machine(game).start.tolist()} == {4}
    Path("log.csv").write_text(f"winner,beads,kit\nhuman,1Y,{printed}\n", "utf-8")
    [found] = run("compare", game, "log.csv", "--json").json["logs"]
    assert (found["losses"], found["problems"]) == (1, []) and printed in found["notes"][0]
    assert run("log", game, "log.csv", "--quick", typed="m\nq").status == 0
    assert read_log(load_machine(game), Path("log.csv")).score == [1, 0, 1]
    Path("log.csv").write_text("winner,beads,kit\nhuman,1Y,BCD-FGH\n", "utf-8")
    assert run("compare", game, "log.csv").status == 2


@pytest.mark.parametrize("file", ["new.csv", "new.xlsx"])
@pytest.mark.parametrize("game", ["nim-cups", "hexapawn", "nim-333"])
def test_the_table_that_boxes_writes_can_be_used_as_it_says(game, file):
    *_, first, second = run("boxes", game, "--csv", file).out.splitlines()
    Path("mine.yaml").write_text(f"extends: {game}\n{first[2:]}\n{second[2:]}\n", "utf-8")
    assert list(load_machine("mine.yaml").rows()) == list(built_in(game).rows())
    assert Path(file).read_bytes().startswith(b"PK") == file.endswith("xlsx")
    assert run("boxes", game, "--csv", file).status == 0


def test_no_table_is_written_under_another_formats_name():
    assert run("boxes", "hexapawn", "--csv", "new.ods").status == 2 and not Path("new.ods").exists()


@pytest.mark.parametrize(
    ("name", "colour", "code"),
    [("x", "crème", "SSK-DHS"), ("Éloïse", "écru", "WFK-GPM"), ("Niño", "blå", "ZJP-LND")],
)
def test_a_definition_in_windows_1252_keeps_its_printed_code(name, colour, code):
    colours = f'[{{{colour}: "#aa5500"}}, red, blue, green]'
    text = f"extends: hexapawn\nname: {name}\nsupplies:\n  colours: {colours}\n"
    Path("game.yaml").write_bytes(text.encode("cp1252"))
    assert load_machine("game.yaml").code == code
