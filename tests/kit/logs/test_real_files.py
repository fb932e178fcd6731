"""Logs as people really keep them: every row and column is used, or named."""

import shutil
import subprocess
import zipfile
from io import BytesIO
from os import environ
from pathlib import Path

import pytest

from kit.logs.reading import read_log
from kit.logs.session import Session
from simulator.definition.model import Result
from simulator.machine.machine import load_machine
from tests.kit.logs.playing import LOST_1Y, LOST_2K, enter, replay_of
from tests.kit.logs.test_reading import ROWS, assert_is_the_sample, results, saved, text_of, xlsx
from tests.support import built_in, case, run

WIN, DRAW, LOSS = Result
HEXAPAWN = built_in("hexapawn")
PAPER = "game,player,beads,winner,score\n1,Red,2K,H,-1\n2,Red,1K 9B,M,2\n3,Red,1Y,H,1\n"


def said(replay):
    return " ".join([*replay.notes, *replay.remarks])


def gone(replay):
    return [replay.machine.bead_name(s) for s, beads in enumerate(replay.kit.contents) if not beads]


@pytest.mark.parametrize("name", ["unknown-title.csv", "dashes.csv", "player-called-m.csv"])
def test_six_games_with_their_beads(name):
    replay = read_log(HEXAPAWN, case(name))
    assert (results(replay), replay.problems) == ([LOSS] * 4 + [WIN] * 2, [])
    assert gone(replay) == ["1W", "1Y", "2K", "18K"]


def test_rows_that_a_spreadsheet_packed_into_one_cell():
    replay = read_log(HEXAPAWN, log := case("rows-in-one-cell.csv"))
    assert (results(replay), replay.problems) == ([LOSS] * 3, [])
    assert replay.last_row.player == "Red, table 2"
    before = log.read_bytes()
    assert enter(Session(HEXAPAWN, log), LOST_2K).number == 4
    assert log.read_bytes().startswith(before)


FORMS = {
    "all in one cell": text_of([[line] for line in PAPER.splitlines()]),
    "a note beside the one cell": PAPER.replace("\n", ";fun\n"),
    "one row with semicolons": PAPER.replace("3,Red,1Y,H,1", "3;Red;1Y;H;1"),
    "ditto marks": PAPER.replace("2,Red", '2,"').replace("3,Red", '3,"'),
    "misspelt beads": PAPER.replace("beads", "beeds"),
    "foreign beads": PAPER.replace("beads", "Perlen"),
    "untitled beads": PAPER.replace("beads", ""),
    "misspelt winner": PAPER.replace("winner", "winer"),
    "unknown winner": PAPER.replace("winner", "who?"),
    "winner M/H": PAPER.replace("winner", "winner M/H"),
    "a column a bead": "game,1st,2nd,3rd,winner\n1,2K,,,H\n2,1K,9B,-,M\n3,1Y,,,H\n",
    "one title over them": "game,beads,,winner\n1,2K,,H\n2,1K,9B,M\n3,1Y,,H\n",
    "the same title": "game,bead,bead,winner\n1,2K,,H\n2,1K,9B,M\n3,1Y,,H\n",
    "box and colour": "game,box,colour,box,colour,winner\n1,2,K,,,H\n2,1,K,9,blue,M\n3,1,Y,,,H\n",
    "a class like a bead": "class,drew,winner\n2W,2K,H\n2W,1K 9B,M\n2W,1Y,H\n",
    "untitled moves": text_of([[r[2], r[4]] for r in ROWS]).replace("moves", "what happened"),
    **{f"beads with {joint}": PAPER.replace("1K 9B", f"1K{joint}9B")
       for joint in ("-", " – ", "+", " and ", " & ", " > ", ". ", " then ")},
    "moves with dashes": text_of(ROWS).replace("b1-b2 a3-a2 b2xc3", "b1-b2-a3-a2-b2xc3"),
    "moves with and": text_of(ROWS).replace("b1-b2 a3-a2 b2xc3", "b1b2 - a3a2 and b2c3"),
    "a player called H": PAPER.replace("Red", "H"),
    "a player called machine": PAPER.replace("Red", "Machine").replace(",M,", ",machine,"),
}  # fmt: skip


@pytest.mark.parametrize("form", FORMS)
def test_forms_give_the_clean_logs_games(form):
    assert_is_the_sample(replay_of(FORMS[form]))


def test_a_column_that_only_looks_like_beads_is_named_and_not_used():
    replay = replay_of("class,winner\n6K,H\n6K,M\n6K,H\n")
    assert not replay.known and "Column A ('class')" in said(replay)


def test_a_name_that_may_be_the_machines_letter_is_not_guessed():
    replay = replay_of("player,winner\nM,M\nM,machine\n")
    assert results(replay) == [WIN] and "could mean either side" in replay.problems[0].cause


@pytest.mark.parametrize(
    ("tally", "rows"),
    [
        ("\n,,,M,1\n,,,H,2\n", "6-7"),
        (",,,M,1\n,,,H,2\n", "5-6"),
        ("\n,,,machine,7\n,,,human,9\n,,,draw,0\n", "6-8"),
        ("Total,,,M,1\n", "5"),
        ("Total,,3,,2\n", "5"),
        ("\nTotals:,,,,\n,,,M,33%\n,,,H,67%\n", "6-8"),
        ("\n1,,,M,\n2,,,H,\n", "6-7"),
    ],
)
@pytest.mark.parametrize("workbook", [False, True])
def test_a_tally_is_named_and_is_no_game(tally, rows, workbook):
    text = PAPER + tally
    replay = replay_of(
        saved(xlsx(log=[r.split(",") for r in text.splitlines()])) if workbook else text
    )
    assert_is_the_sample(replay)
    assert f"{rows}." in replay.notes[0] and "tally" in replay.notes[0]


def test_games_go_on_below_a_tally():
    log = case("tally-below.csv")
    assert enter(Session(HEXAPAWN, log), LOST_1Y).number == 3
    replay = read_log(HEXAPAWN, log)
    assert (results(replay), replay.problems) == ([LOSS, WIN, LOSS], [])


def test_a_tally_below_winners_alone():
    assert results(replay_of("winner\nM\nH\nH\nM,1\nH,2\n")) == [WIN, LOSS, LOSS]


@pytest.mark.parametrize(
    "text",
    [
        "game,winner,score\n1,M,3\n2,H,2\n,H,1\n,M,4\n",
        "winner,score\nM,3\nH,2\n\nH,1\nM,4\n",
        "player,winner\nAl,M\nAl,H\nTotal,H\nCount,M\n",
    ],
)
def test_games_without_numbers_are_no_tally(text):
    assert results(replay_of(text)) == [WIN, LOSS, LOSS, WIN]


def test_every_unused_row_and_column_is_named_by_every_command():
    Path("log.csv").write_text(
        "Class 6b\n" + PAPER[:-1] + ",,x\n,a good day,,,\n4,,,,,,y\n", "utf-8"
    )
    named = ["Rows 1, 6-7", "E ('score') and G"]
    for ran in (
        run("compare", "hexapawn", "log.csv"),
        run("compare", "hexapawn", "log.csv", "--json"),
        run("log", "hexapawn", "log.csv", "--quick", typed="q"),
        run("simulate", "hexapawn", "--from-log", "log.csv", "--kits", 5, "--no-pictures"),
        run("match", "hexapawn", "random", "log.csv"),
    ):
        assert ran.status == 0 and all(words in ran.out + ran.err for words in named)


@pytest.mark.parametrize(
    ("title", "times"),
    [
        ("time", ["2026-12-03T10:00", "2026-12-02T10:00+01:00", "2026-12-01 10:00"]),
        ("date", ["14/12/2026", "13/12/2026", "30/11/2026"]),
        ("when", ["12/14/26 1:05 PM", "12/14/26 11:50 AM", "12/13/26 2:00 PM"]),
        ("day", ["2 Jan 2027", '"Dec 30, 2026"', "1 December 2026"]),
        ("time", ["10:20", "10:10", "9:55"]),
        ("date,time", ["2.12.2026,9:00", "1.12.2026,11:00", "1.12.2026,10:00"]),
        ("game", ["3", "2", "1"]),
        ("#", ["3", "2", "1"]),
    ],
)
def test_newest_first(title, times):
    rows = "".join(f"{time},{winner}\n" for time, winner in zip(times, "MDH", strict=True))
    replay = replay_of(f"{title},winner\n{rows}")
    assert results(replay) == [LOSS, DRAW, WIN] and "not in the order" in said(replay)


def test_a_game_added_to_a_newest_first_log_comes_last(monkeypatch):
    monkeypatch.setattr("kit.logs.session.now", lambda: "2026-12-07T10:00:00+00:00")
    log = case("newest-first.csv")
    Session(HEXAPAWN, log).record_result(LOSS)
    assert results(read_log(HEXAPAWN, log)) == [LOSS] * 4 + [WIN] * 2 + [LOSS]


def test_falling_numbers_with_a_gap_and_a_recount():
    replay = replay_of("game,winner,beads,event\n4,H,1Y,\n4,,1Y=1,set\n2,H,1Y,\n1,H,2K,\n")
    assert [p.row for p in replay.problems] == [2] and "missing" in replay.problems[0].cause


def test_times_that_settle_nothing_are_reported():
    replay = replay_of("time,winner\n10:00,M\n9:00,H\n9:30,H\n")
    assert results(replay) == [WIN, LOSS, LOSS] and "do not rise" in said(replay)


def test_an_empty_cell_where_no_box_was_opened():
    machine = load_machine(case("no-box-opened.yaml"))
    replay = read_log(machine, case("no-box-opened.csv"))
    assert (len(replay.games), replay.problems, replay.known) == (25, [], True)
    Session(machine, Path("no-box-opened.csv")).record_result(LOSS)
    assert not read_log(machine, Path("no-box-opened.csv")).known


NAMES = [
    ("cp1250", "Šťastná skupina"), ("cp1250", "Jiří Dvořák"), ("cp1250", "Łukasz Żółć"),
    ("cp1251", "Оля"), ("cp1251", "Красные"), ("cp1253", "Μαρία Γιώργος"), ("cp932", "さくら 田中"),
    ("mac_roman", "Zoë"), ("mac_roman", "Jürgen Müller"), ("mac_roman", "François Hélène"),
    ("cp1252", "Éloïse"), ("cp1252", "Niño"), ("cp1252", "Søren Åse"), ("cp1252", "Zoë’s team"),
]  # fmt: skip


@pytest.mark.parametrize(("page", "name"), NAMES)
def test_a_code_page_is_guessed_and_its_bytes_are_kept(page, name):
    before = PAPER.replace("Red", name).encode(page)
    replay = replay_of(before)
    assert_is_the_sample(replay)
    assert "which is a guess" in replay.remarks[-1]
    session = Session(HEXAPAWN, log := Path("typed.csv"))
    session.player = "Ёж 小"
    session.record_result(WIN)
    assert results(read_log(HEXAPAWN, log)) == [*results(replay), WIN]
    assert before.partition(b"\n")[2] in log.read_bytes()


def test_names_are_read_in_the_code_pages_of_other_scripts():
    assert [row.player for row in read_log(HEXAPAWN, case("big5.csv")).rows] == [
        "紅隊", "藍色小組", "第三組同學"
    ]  # fmt: skip
    assert replay_of(PAPER.replace("Red", "Мария").encode("cp1251")).last_row.player == "Мария"


@pytest.mark.parametrize("page", ["cp1252", "mac_roman"])
@pytest.mark.parametrize("name", ["Ann", "Éloïse", "Zoë", "Jürgen", "Niño", "Hélène", "Åsa"])
@pytest.mark.parametrize(
    ("titles", "winner", "beads"),
    [
        ("game,player,winner,beads", "élève", "2K"),
        ("Spiel,Name,Sieger,Perlen", "Schüler", "1 weiß"),
        ("partida,nombre,ganador,cuentas", "niño", "2 negro"),
        ("game,player,winner,moves", "human", "b1–b2 a3–a2 b2×c3"),
    ],
)
def test_a_wrong_guess_at_the_code_page_costs_no_game(page, name, titles, winner, beads):
    beads = beads.replace("×", "x") if page == "mac_roman" else beads
    text = f"{titles}\n1,{name},{winner},{beads}\n"
    clean, found = replay_of(text), replay_of(text.encode(page))
    assert (results(found), found.problems) == ([Result.LOSS], [])
    assert found.kit.contents == clean.kit.contents != HEXAPAWN.start.tolist()


def test_a_log_that_is_utf8_in_part():
    data = PAPER.replace("Red", "Zoë").encode("utf-8-sig").replace(b"1,Zo\xc3\xab", b"1,Zo\xeb")
    assert_is_the_sample(replay_of(data))


def test_summary_and_hidden_sheets_are_named_and_passed_over():
    summary, values = [["winner", "games"], ["M", 1], ["H", 2]], [["winner"], ["M"], ["H"], ["D"]]
    book = xlsx(summary=summary, lists=values, log=ROWS)
    book["lists"].sheet_state = "hidden"
    replay = replay_of(saved(book))
    assert_is_the_sample(replay)
    assert "'summary' and 'lists'" in said(replay)
    book = xlsx(lists=values, log=ROWS[:1])
    book["lists"].sheet_state = "hidden"
    assert replay_of(saved(book)).games == []


def test_a_spill_error_does_not_spoil_a_workbook():
    book, spilled = xlsx(log=ROWS), BytesIO()
    book["log"]["G2"] = "#N/A"
    with zipfile.ZipFile(BytesIO(saved(book))) as old, zipfile.ZipFile(spilled, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"#N/A", b"#SPILL!"))
    assert_is_the_sample(replay_of(spilled.getvalue()))


@pytest.mark.skipif(not shutil.which("soffice") and not environ.get("CI"), reason="no LibreOffice")
@pytest.mark.parametrize(("opened", "kept"), [",,", ";;", ",;"])
def test_a_round_trip_through_libreoffice(opened, kept, tmp_path):
    session = Session(HEXAPAWN, log := Path("log.csv"))
    for session.player, game in (("Zoë, table 2", LOST_2K), ("=1+1", LOST_1Y), ("Оля; B", LOST_1Y)):
        enter(session, game)
    before = read_log(HEXAPAWN, log)
    subprocess.run(
        ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless",
         f"--infilter=CSV:{ord(opened)},34,76", "--convert-to",
         f"csv:Text - txt - csv (StarCalc):{ord(kept)},34,76,1,,0,false", "--outdir", "saved", log],
        check=True, capture_output=True, timeout=180,
    )  # fmt: skip
    after = read_log(HEXAPAWN, resaved := Path("saved/log.csv"))
    assert (after.games, after.problems) == (before.games, before.problems)
    assert after.rows == before.rows
    data = resaved.read_bytes()
    assert Session(HEXAPAWN, resaved).record_result(WIN).number == 4
    assert resaved.read_bytes().startswith(data) and len(read_log(HEXAPAWN, resaved).games) == 4
