"""Tables, driven through a real server."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from kit.logs.reading import read_log
from kit.logs.session import Session
from kit.web import room as rooms
from kit.web.boards import move_board
from simulator.definition.model import Result
from simulator.history.worst_cases import unbeatable_since
from simulator.machine.actions import Action
from tests.kit.web.serving import Tab, buttons, client_for, rows_in, serving
from tests.support import built_in, machine_from

LOST = "b1-b2 2K b2xc3"


def logged(room, *columns):
    return [tuple(row[c] for c in columns) for row in rows_in(room.folder / "table-1.csv")]


def test_undo_takes_back_one_tap_even_the_one_that_ended_the_game(serve):
    room, client = serve()
    tab = Tab.start(client)
    tab.play("a1-a2")
    tab.press("undo")
    tab.play(LOST)
    tab.press("undo")
    assert logged(room, "moves") == []
    assert "Box 2 must hold just these: white ×1 Done" in tab.text
    tab.play("c1-c2")
    assert room.tables[1].session.round.move_names() == ["b1-b2", "a3-a2", "c1-c2"]


def test_a_hint_marks_the_moves_that_are_sure_to_win(serve):
    tab = Tab.start(serve()[1])
    tab.play("b1-b2 2K")
    tab.press("hint")
    assert re.findall(r'aria-label="([^"]*), hinted"', tab.html) == ["b2 takes c3", "c1 to c2"]
    assert "your chance to win is 100%" in tab.text


def test_a_recount_and_an_unexpected_bead_correct_the_record(serve):
    room, client = serve()
    tab = Tab.start(client)
    assert 'name="2K" value="1"' in client.get(f"{tab.path}?recount=2").text
    for bad in ("", "-1", "1.5", "9" * 400):
        tab.press("recount", "2", **{"2K": bad, "2W": "3"})
        assert "A recount needs" in tab.text
    tab.press("recount", "2", **{"2K": "0", "2W": "3"})
    assert "The recount of box 2 is saved." in tab.text
    tab.play("b1-b2 2K")
    assert "The record had no such bead" in tab.text
    tab.play("b2xc3")
    assert logged(room, "event", "beads") == [
        ("set", "2K=0 2W=3"),
        ("set", "2K=1 2W=3"),
        ("", "2K"),
    ]


def test_an_empty_box_resigns_or_is_refilled_as_the_rulebook_says(serve):
    resigns, refills = (Tab.start(serve()[1]) for _ in range(2))
    resigns.play("b1-b2 2K c1-c2 empty")
    refills.play("b1-b2 empty")
    assert "The machine resigns: box 5 is empty. The human won" in resigns.text
    assert "Box 2 ran empty. First make it hold" in refills.text


def test_moves_without_a_box_play_themselves(serve):
    tab = Tab.start(serve("menace-pocket")[1])
    assert "The machine plays: b2 (its opening move)." in tab.text
    assert len(buttons(tab.html, "move")) == 8 + 1  # and giving up


@pytest.mark.parametrize("game", ["hexapawn", "nim-333", "chomp", "notakto"])
def test_every_legal_move_has_one_button(game):
    machine = built_in(game)
    for position in (machine.action == Action.OPPONENT).nonzero()[0][:40].tolist():
        board = move_board(machine, position)
        offered = [c.name for _, choices in board.targets + board.heaps for c in choices]
        legal = [machine.graph.move_of(edge).name for edge in machine.graph.edges(position)]
        assert sorted(offered) == sorted(legal)


def test_a_dropped_piece_is_tapped_anywhere_in_its_column():
    machine = machine_from(
        "name: Drop\nboard: |\n  . . .\n  . . .\nmoves: {place: drop}\n"
        "end: {3 in a row: win, cannot move: draw}\nmachine: {plays: second}"
    )
    places = [place for place, _ in move_board(machine, 0).targets]
    assert len(places) == 3
    assert all(float(re.search(r"height:([\d.]+)", place)[1]) > 80 for place in places)


def test_of_many_taps_from_one_screen_only_one_counts(serve):
    room, client = serve()
    tab = Tab.start(client)
    tab.play("b1-b2 2K")
    press = {"action": "move", "value": "b2xc3", "version": tab.version}
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: client.post(tab.path, json=press).status_code, range(8))
    assert sorted(answers) == [200] + [409] * 7
    assert logged(room, "game") == [("1",)]


def test_real_and_virtual_kits_keep_apart(serve):
    room, client = serve()
    real, virtual = Tab.start(client), Tab.start(client, "virtual")
    real.play("b1-b2")
    for action in ("shake", "train"):
        real.press(action, "10", opponent="random")
        assert "Only a virtual kit can do that." in real.text
    virtual.play("b1-b2")
    virtual.press("bead", "2K")
    assert "Only a real kit can do that." in virtual.text
    for games, opponent in (("1000000", "random"), ("10", "kit:game.yaml"), ("10", "perfect:0.75")):
        virtual.press("train", games, opponent=opponent)
    assert [path.name for path in room.folder.glob("*.csv")] == ["virtual-2.csv"]
    assert len(rows_in(room.folder / "virtual-2.csv")) == 10


@pytest.mark.parametrize("game", ["hexapawn", "hexapawn-reward", "nim-8"])
def test_the_page_agrees_with_the_log_on_when_a_kit_became_unbeatable(serve, game):
    room, client = serve(game)
    tab = Tab.start(client, "virtual")
    tab.press("train", "100", opponent="coach")
    replay = read_log(room.machine, room.folder / "virtual-1.csv")
    assert not replay.problems
    assert f"Unbeatable after {unbeatable_since(replay.record)} games" in tab.text
    assert f"Human {replay.score[Result.LOSS]} " in tab.text


def test_a_restart_keeps_names_checklists_and_unfinished_games():
    with serving(built_in("hexapawn")) as (room, url), client_for(url) as client:
        done, halfway = Tab.start(client, name="Zoë’s"), Tab.start(client)
        done.press("names", player="Red table")
        done.play(LOST)
        halfway.play("b1-b2")
    with serving(built_in("hexapawn")) as (room, url), client_for(url) as client:
        done.client = halfway.client = client
        assert halfway.press("bead", "2K") == 409
        assert "Shake box 2" in halfway.text
        done.reload()
        assert "Zoë’s" in done.text and "Take away the black" in done.text
    assert logged(room, "game", "player") == [("1", "Red table")]


def test_a_damaged_file_costs_only_its_own_table():
    with serving(built_in("hexapawn")) as (room, url), client_for(url) as client:
        Tab.start(client, name="Reds").play(LOST)
    (room.folder / "table-1.json").write_bytes(b"\0")
    (room.folder / "table-2.csv").write_bytes(b"winner,source\nhuman,simulated\n")
    with serving(built_in("hexapawn")) as (room, url), client_for(url) as client:
        assert "This log holds simulated games" in client.get("/").text
        assert "Table 1 Machine 0 Human 1" in Tab(client, "/tables/1").text
        assert Tab.start(client).path == "/tables/3"


def test_a_game_that_cannot_be_saved_waits_and_is_saved_once(serve):
    room, client = serve()
    tab = Tab.start(client)
    tab.play("b1-b2 2K")
    (room.folder / "table-1.csv").mkdir()
    tab.reload()
    tab.play("b2xc3")
    assert "This game is not saved yet" in tab.text
    (room.folder / "table-1.csv").rmdir()
    for _ in range(2):
        tab.reload()
        tab.press("save")
    assert logged(room, "moves") == [("b1-b2 a3-a2 b2xc3",)]


def test_the_page_follows_what_the_terminal_adds_to_its_log(serve):
    room, client = serve()
    tab = Tab.start(client)
    assert client.get(tab.path, headers={"x-version": tab.version}).status_code == 204
    Session(room.machine, room.folder / "table-1.csv").record_result(Result.LOSS)
    assert client.get(tab.path, headers={"x-version": tab.version}).status_code == 200
    tab.reload()
    assert "Human 1 Worst case not known" in tab.text


def test_names_cannot_choose_a_path_or_repeat(serve, tmp_path, monkeypatch):
    room, client = serve()
    tab = Tab.start(client, name="../../x\r\n/CON")
    tab.play(LOST)
    files = {path for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".lock"}
    assert files == {room.folder / "table-1.csv", room.folder / "table-1.json"}
    log = client.get(f"{tab.path}/log.csv")
    assert log.content == (room.folder / "table-1.csv").read_bytes()
    assert log.headers["content-disposition"] == "attachment; filename*=UTF-8''x-con.csv"
    again = client.post("/", json={"action": "real", "fields": {"name": "../../X /con"}})
    assert "already a table" in again.json()["error"]
    monkeypatch.setattr(rooms, "MOST_TABLES", 1)
    assert "at the limit" in client.post("/", json={"action": "real"}).json()["error"]


def test_a_table_that_is_put_away_leaves_the_list_but_keeps_its_log(serve):
    room, client = serve()
    tab = Tab.start(client)
    tab.play(LOST)
    tab.press("close")
    assert room.open_tables == [] and "Put away:" in client.get("/").text
    tab.press("open")
    assert len(room.open_tables) == len(logged(room, "game")) == 1


def test_a_large_wall_comes_in_pages(serve):
    client = serve("menace")[1]
    tab = Tab.start(client, "virtual")
    pages = [client.get(f"{tab.path}?boxes={page}").text for page in range(1, 11)]
    assert re.findall(r'alt="Box (\d+)"', "".join(pages)) == [str(n) for n in range(1, 305)]
    label = client.get(re.findall(r'src="(/labels/[^"]*)"', pages[-1])[-1])
    assert "The label of box 304" in label.text


def test_the_report_and_the_kit_download(serve):
    pdfium = pytest.importorskip("pypdfium2")
    room, client = serve("nim-8")
    tab = Tab.start(client, name="Reds <b> 赤")
    assert "nothing to report" in client.get(f"{tab.path}/report.pdf").text
    tab.play("1K a1 2K a2 5K a2")
    files = re.findall(r'href="(/paper/[^"]*\.pdf)"', client.get("/paper").text)
    assert files
    for path in (*files, "/report.pdf"):
        pages = pdfium.PdfDocument(client.get(path).content)
        text = "".join(page.get_textpage().get_text_range() for page in pages)
        assert room.machine.code in text, path
    assert "Reds <b>" in text
