"""A log gives the same games however a spreadsheet saved it, or says what is wrong."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kit.logs import log_grid as grid
from kit.logs.reading import read_log
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from tests.kit.logs.playing import replay_of
from tests.support import built_in, machine_from

WIN, DRAW, LOSS = Result
ROWS = [
    ["game", "player", "moves", "beads", "winner"],
    [1, "Zoë", "b1-b2 a3-a2 b2xc3", "2K", "human"],
    [2, "Zoë", "a1-a2 b3xa2 b1-b2 a2-a1", "1K 9B", "machine"],
    [3, "Zoë", "a1-a2 c3-c2 a2xb3", "1Y", "human"],
]


def text_of(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def results(replay):
    return [game.result for game in replay.games]


def assert_is_the_sample(replay):
    assert replay.problems == []
    assert results(replay) == [LOSS, WIN, LOSS]
    gone = [slot for slot, beads in enumerate(replay.kit.contents) if not beads]
    assert list(map(replay.machine.bead_name, gone)) == ["1Y", "2K"]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_delimiters_and_encodings(delimiter, encoding):
    replay = replay_of(text_of(ROWS, delimiter).encode(encoding))
    assert_is_the_sample(replay)
    assert replay.last_row.player == "Zoë"


CLEAN = text_of(ROWS)
FORMS = {
    "title": "Class 4b; winner takes all\n\n" + CLEAN,
    "sep line": "sep=;\n" + text_of(ROWS, ";"),
    "empty rows": CLEAN.replace("\r\n", "\r\n,,,,\r\n\r\n"),
    "columns": text_of([["", "note", *row[::-1]] for row in ROWS]),
    "capitals": CLEAN.upper(),
    "quoted": text_of(ROWS, quoting=csv.QUOTE_ALL),
    "spaces": CLEAN.replace(",", " , "),
    "old Mac": CLEAN.replace("\r\n", "\r"),
    "no last newline": CLEAN.strip(),
    "bare moves": CLEAN.replace("-", "").replace("x", ""),
    "spaced moves": CLEAN.replace("-", " – "),
    "numbered moves": CLEAN.replace("b1-b2 a3-a2 b2xc3", "1. b1-b2 a3-a2 2. b2xc3#"),
    "letters": CLEAN.replace("human", "H").replace("machine", "m"),
    "sides": CLEAN.replace("human", "White").replace("machine", "O"),
    "initials": CLEAN.replace("human", "W").replace("machine", "B"),
    "the player's name": CLEAN.replace("human", "zoë"),
    "sentences": CLEAN.replace("human", "Human wins").replace("machine", "the machine won!"),
    "colour names": CLEAN.replace("1K 9B", "1 black 9 Blue"),
    "other titles": CLEAN.replace("winner", "Who won? (M/H/D)").replace("game", "Game no."),
    "header twice": text_of([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "numbered ahead": CLEAN + "4,,,,\n5,,,,\n",
    "sorted otherwise": text_of([ROWS[0], *ROWS[:0:-1]]),
    "stray quote": CLEAN.replace("Zoë", '"Zoë', 1),
    "paper sheet": "game,beads,winner\n1,2K,H\n2,1k9b,M\n3,1Y,H\n",
    "beads with commas": "winner,beads\nH,2K\nM,1K, 9B\nH,1Y\n",
    "moves alone": text_of([[row[2]] for row in ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_that_people_type(form):
    assert_is_the_sample(replay_of(FORMS[form]))


def xlsx(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_xlsx_finds_the_sheet_and_keeps_row_numbers():
    rows = [[], ["Our games"], *ROWS]
    assert_is_the_sample(replay_of(saved(xlsx(notes=[["hello"]], log=rows))))
    [problem] = replay_of(saved(xlsx(log=[*rows, [4, "", "", "", "?"]]))).problems
    assert problem.row == 7


def test_ods():
    pytest.importorskip("odf")
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from odf.text import P

    book, sheet = OpenDocumentSpreadsheet(), Table(name="log")
    for cells in ROWS:
        sheet.addElement(row := TableRow())
        for cell in cells:
            number = {"valuetype": "float", "value": cell} if isinstance(cell, int) else None
            row.addElement(element := TableCell(**number or {"valuetype": "string"}))
            element.addElement(P(text=str(cell)))
    book.spreadsheet.addElement(sheet)
    sheet.addElement(row := TableRow(numberrowsrepeated=900_000))  # as LibreOffice pads a sheet
    row.addElement(element := TableCell(numbercolumnsrepeated=90))
    assert_is_the_sample(replay_of(saved(book)))
    element.setAttribute("valuetype", "string")
    with pytest.raises(MatchboxError, match="limit of 10,000,000 cells"):
        replay_of(saved(book))


def test_workbooks_that_are_refused():
    far = xlsx(log=ROWS)
    far["log"]["XFD1000000"] = "x"
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("letter.txt", "hello")
    for data, cause in [
        (saved(xlsx(a=ROWS, b=ROWS)), "games of 2 kits, each numbered from its start: a, b"),
        (saved(xlsx(log=ROWS))[:900], "cannot be read"),
        (other.getvalue(), "cannot be read"),
        (saved(far), "limit of 10,000,000 cells"),
    ]:
        with pytest.raises(MatchboxError, match=cause):
            replay_of(data)


def test_w_and_l_are_the_machines_and_it_says_so():
    replay = replay_of("result\nW\nl\ntie\nwon\n")
    assert results(replay) == [WIN, LOSS, DRAW, WIN]
    assert "machine's view" in replay.notes[0]


def test_w_beside_both_b_and_l_is_not_guessed():
    replay = replay_of("winner\nB\nW\nL\n")
    assert results(replay) == [WIN, LOSS]
    assert str(replay.problems[0]).startswith("Row 3: The winner 'W' could mean either side")


def test_numbered_tokens():
    machine = machine_from("extends: hexapawn\nsupplies: {colours: numbers}")
    replay = replay_of("beads,winner\n2#1,H\n1#1 9#4,M\n1#3,H\n", machine)
    assert not replay.problems
    assert replay.kit.contents[:5] == [1, 1, 0, 0, 1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("a,b\n1,2\n", "does not look like a log"),
        ("game,winner,game,winner\n1,M,2,H\n", "line 1: Two columns are 'winner'"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        ("winner,kit\nM,BCD-FGH\n", "from kit BCD-FGH, but Hexapawn is kit"),
    ],
)
def test_files_that_are_refused(data, cause):
    with pytest.raises(MatchboxError, match=cause):
        replay_of(data)


def test_absurd_rows_are_problems():
    rows = ["H," + "1K " * 20_000, "H,2K," + "11 " * 500 + "!", "H," + "9" * 200_000]
    replay = replay_of("winner,beads\n" + "\n".join(rows))
    assert [problem.row for problem in replay.problems] == [2, 4]
    assert all(len(problem.cause) < 200 for problem in replay.problems)


def test_a_missing_log_is_not_an_empty_one():
    with pytest.raises(MatchboxError, match="no such log"):
        read_log(built_in("hexapawn"), Path("nothing.csv"))


def test_the_row_limit(monkeypatch):
    monkeypatch.setattr(grid, "MOST_ROWS", 5)
    assert len(replay_of("winner\n" + "M\n" * 5).games) == 5
    with pytest.raises(MatchboxError, match="limit of 5 rows"):
        replay_of("winner\n" + "M\n" * 6)


PIECES = [
    "a1-a2",
    "b3xa2",
    "resign",
    "1K",
    "9#2",
    "=",
    "0",
    "set",
    "reset",
    "M",
    "H",
    '"',
    "²",
    "İ",
]


@given(st.lists(st.sampled_from([*PIECES, " ", ",", ",", "\n"]), max_size=40))
def test_any_row_is_a_game_or_a_problem_and_never_a_crash(pieces):
    replay = replay_of("winner,moves,beads,event,game\n" + "".join(pieces))
    assert min(replay.kit.contents) >= 0
    assert all(problem.row > 1 for problem in replay.problems)
