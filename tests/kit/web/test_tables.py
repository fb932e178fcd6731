"""Tables, as a real server keeps them."""

from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from openpyxl import Workbook

from kit.logs.reading import read_log
from kit.logs.session import Session
from kit.web import room as rooms
from simulator.definition.model import Result
from simulator.history.worst_cases import unbeatable_since
from tests.kit.paper.pages import texts
from tests.kit.web.serving import Tab, client_for, rows_in, serving
from tests.support import built_in, case, variant

HEXAPAWN = built_in("hexapawn")
LOST, LOST_1Y = "b1-b2 2K b2xc3", "a1-a2 1Y a2xb3"
TAPS = [["move", "b1-b2"], ["bead", "2K"], ["move", "b2xc3"]]
GAME = {"kind": "game", "taps": TAPS, "starter": 0, "rows": [{"winner": "human", "beads": "2K"}]}


def logged(room, column, file="table-1.csv"):
    return [row[column] for row in rows_in(room.folder / file)]


def load(client, data, name="old.csv", table=None):
    file = b64encode(data).decode()
    return client.post("/api/logs", json={"name": name, "file": file, "table": table})


@pytest.mark.parametrize(
    "wrong",
    [
        {"rows": [{"winner": "machine"}]},
        {"rows": [{"beads": "2W"}]},
        {"taps": TAPS[:2]},
        {"taps": [*TAPS, TAPS[2]]},
        {"taps": [["move", "b1-b3"]]},
        {"starter": 1},
    ],
)
def test_a_game_is_saved_only_if_the_python_machine_agrees(serve, wrong):
    room, client = serve()
    tab = client.start()
    assert tab.commit(GAME | wrong, player="Zoë").status_code == 400
    assert tab.reload().state["memo"]["player"] == "" and not room.tables[1].session.path.exists()
    assert tab.commit(GAME).status_code == 200 and logged(room, "moves") == ["b1-b2 a3-a2 b2xc3"]


def test_of_many_taps_from_one_screen_only_one_counts(serve):
    room, client = serve()
    tab = client.start()
    press = {"version": tab.state["version"], "memo": tab.state["memo"], "edit": GAME}
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: client.post("/api/tables/1", json=press).status_code, range(8))
    assert sorted(answers) == [200] + [409] * 7 and logged(room, "game") == ["1"]


def test_only_a_virtual_kit_is_trained_and_only_as_offered(serve):
    room, client = serve()
    real, virtual = client.start(), client.start(virtual=True)
    assert "Only a virtual kit" in real.train(10, "random").json()["error"]
    asked = (1_000_000, "random"), (10, "kit:game.yaml"), (10, "perfect:0.75")
    assert [virtual.train(*each).status_code for each in asked] == [400, 400, 200]
    assert [path.name for path in room.folder.glob("*.csv")] == ["virtual-2.csv"]
    assert logged(room, "source", "virtual-2.csv") == ["virtual"] * 10


@pytest.mark.parametrize("game", ["hexapawn", "hexapawn-reward", "nim-8"])
def test_the_page_is_told_what_the_log_says_of_when_a_kit_became_unbeatable(serve, game):
    room, client = serve(game)
    standing = client.start(virtual=True).train(100, "coach").json()["standing"]
    replay = read_log(room.machine, room.folder / "virtual-1.csv")
    assert not replay.problems and standing["score"] == replay.score
    assert standing["unbeatableAfter"] == unbeatable_since(replay.record) > 0


def test_a_restart_keeps_names_and_unfinished_games():
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        done, halfway = (Tab.start(client, HEXAPAWN, name=name) for name in ("Zoë’s", ""))
        done.commit(player="Red table")
        done.play(LOST)
        halfway.play("b1-b2")
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        done.client = halfway.client = client
        assert halfway.tap("2K").status_code == 409
        assert halfway.reload().state["memo"]["taps"] == TAPS[:1]
        assert done.reload().state["name"] == "Zoë’s"
    assert logged(room, "player") == ["Red table"]


def test_a_game_that_was_saved_as_the_server_died_is_not_played_twice_nor_left_undone():
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        tab = Tab.start(client, HEXAPAWN).play("b1-b2 2K")
        before = (room.folder / "table-1.json").read_bytes()
        tab.play("b2xc3")
    (room.folder / "table-1.json").write_bytes(before)
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        memo = Tab(client, HEXAPAWN, 1).state["memo"]
    assert (memo["taps"], [*memo["mending"]]) == ([], ["3"])


def test_a_damaged_file_costs_only_its_own_table():
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        Tab.start(client, HEXAPAWN, name="Reds").play(LOST)
    (room.folder / "table-1.json").write_bytes(b"\0")
    (room.folder / "table-2.csv").write_bytes(b"winner,source\nhuman,simulated\n")
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        assert "This log holds simulated games" in client.get("/api/room").json()["notices"][0]
        state = Tab(client, HEXAPAWN, 1).state
        assert (state["name"], state["standing"]["score"]) == ("Table 1", [0, 0, 1])
        assert Tab.start(client, HEXAPAWN).number == 3


def test_a_table_follows_what_the_terminal_adds_to_its_log(serve):
    room, client = serve()
    asking = f"/api/tables/1?seen={client.start().state['version']}"
    assert client.get(asking).status_code == 204
    Session(room.machine, room.folder / "table-1.csv").record_result(Result.LOSS)
    standing = client.get(asking).json()["standing"]
    assert (standing["score"], standing["worst"]) == ([0, 0, 1], None)


def test_names_cannot_choose_a_path_or_repeat(serve, tmp_path, monkeypatch):
    room, client = serve()
    tab = client.start(name="../../x\r\n/CON").play(LOST)
    assert {path.parent for path in tmp_path.rglob("*") if path.is_file()} == {room.folder}
    log = client.get(f"{tab.path}/log.csv")
    assert log.content == (room.folder / "table-1.csv").read_bytes()
    assert log.headers["content-disposition"] == "attachment; filename*=UTF-8''x-con.csv"
    again = client.post("/api/tables", json={"name": "../../X /con"})
    assert "already a table" in again.json()["error"]
    monkeypatch.setattr(rooms, "MOST_TABLES", 1)
    assert "at the limit" in client.post("/api/tables", json={}).json()["error"]


def test_a_table_that_is_brought_back_gets_a_name_of_its_own_and_can_be_switched(serve):
    room, client = serve()
    (old := client.start(name="Reds")).commit(closed=True)
    new = client.start(name="reds")
    old.commit(closed=False)
    assert [table.name for table in room.open_tables] == ["Reds (1)", "reds"]
    assert old.post("/switch").json()["virtual"] and new.post("/switch").json()["name"] == "reds"
    assert sorted(path.name for path in room.folder.glob("[tv]*")) == [
        "virtual-1.json",
        "virtual-2.json",
    ]


def test_only_a_table_without_games_can_be_removed(serve):
    room, client = serve()
    used, unused = client.start().play(LOST), client.start()
    assert [tab.post("/remove").status_code for tab in (used, unused)] == [400, 204]
    assert [*room.tables] == [1] and client.get("/tables/2").status_code == 404


def test_a_copied_log_is_opened_by_what_it_holds_and_pushes_nothing_out():
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        Tab.start(client, HEXAPAWN, True, "Mine").train(10, "random")
        Tab.start(client, HEXAPAWN).play(LOST)
    for source, copy in (("table-2", "table-1"), ("virtual-1", "table-7")):
        (room.folder / f"{copy}.csv").write_bytes((room.folder / f"{source}.csv").read_bytes())
    with serving(HEXAPAWN) as (room, _):
        found = {n: (t.name, t.virtual, len(t.standing.results)) for n, t in room.tables.items()}
    assert found == {
        1: ("Mine", True, 10),
        2: ("Table 2", False, 1),
        7: ("Table 7", True, 10),
        8: ("Table 8", False, 1),
    }


def test_a_copied_log_takes_its_waiting_games_to_its_new_name():
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        Tab.start(client, HEXAPAWN, True).train(10, "random")
    session = Session(HEXAPAWN, room.folder / "table-1.csv")
    session.record_result(Result.WIN)
    (lock := room.folder / "~$table-1.csv").touch()
    session.record_result(Result.WIN)
    lock.unlink()
    with serving(HEXAPAWN) as (room, _):
        assert len(room.tables[2].standing.results) == 2


def test_a_loaded_log_that_is_moved_before_the_next_game_is_missed():
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        load(client, case("one-gap.csv").read_bytes())
    moved = (room.folder / "table-1.csv").rename("moved.csv")
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        tab = Tab(client, HEXAPAWN, 1)
        assert tab.state["lost"] == 7 and "has gone" in tab.commit(GAME).json()["error"]
        assert load(client, moved.read_bytes(), table=1).json() == [1]
        assert (tab.reload().state["lost"], tab.state["record"]["games"]) == (0, 7)


def test_an_older_copy_is_noticed_even_without_a_journal():
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        tab, log = Tab.start(client, HEXAPAWN).play(LOST), room.folder / "table-1.csv"
        older = log.read_bytes()
        tab.play(LOST_1Y)
    log.write_bytes(older)
    (room.folder / ".table-1.csv.journal").unlink()
    with serving(HEXAPAWN) as (room, url), client_for(url) as client:
        assert "held 2 games, and now holds fewer" in Tab(client, HEXAPAWN, 1).notices


def test_a_table_carries_on_from_a_typed_log_but_not_from_any_file(serve):
    room, client = serve()
    typed = "Our games\nWho won?;Beads;Notes\nhuman;1Y;Zoë’s idea\n" + "machine;\n" * 3000
    assert load(client, typed.encode("utf-16")).json() == [1]
    tab = Tab(client, HEXAPAWN, 1).play(LOST)
    assert (tab.state["name"], tab.contents[:4]) == ("old", [1, 1, 0, 0])
    assert "Zoë’s idea" in client.get("/tables/1/log.csv").content.decode("utf-16")
    refused = load(client, b"name,mark\nAl,3\n", name="marks.csv")
    assert refused.json()["error"].startswith("marks.csv: ") and len(room.tables) == 1


def test_teams_with_boxes_of_their_own_get_a_table_each(serve):
    client = serve()[1]
    assert load(client, case("two-teams.csv").read_bytes()).json() == [1, 2]
    tabs = [Tab(client, HEXAPAWN, number) for number in (1, 2)]
    walls = {tab.state["name"]: tab.contents[:5] for tab in tabs}
    assert walls == {"Red": [1, 0, 0, 1, 1], "Blue": [1, 1, 1, 0, 1]}


def test_a_workbook_keeps_its_other_columns_as_text(serve):
    room, client = serve()
    book = Workbook()
    for row in (["game", "beads", "winner", "Notes"], [1, "1Y", "human", "@home"]):
        book.active.append(row)
    book.save(data := BytesIO())
    load(client, data.getvalue(), "old.xlsx")
    assert logged(room, "Notes") == ["'@home"] and room.tables[1].session.kit.contents[2] == 0


def test_games_under_another_code_are_listed_and_download(serve):
    room, client = serve()
    client.start(name="Reds").play(LOST)
    client = serve(variant("hexapawn", "beads: 2"))[1]
    [other] = client.get("/api/room").json()["others"]
    assert (other["code"], other["name"]) == (HEXAPAWN.code, "Reds")
    log = client.get(f"/others/{other['key']}")
    assert log.content == (room.folder / "table-1.csv").read_bytes()
    assert client.get(f"/others/{HEXAPAWN.code}/table-1.json").status_code == 404


def test_one_long_run_does_not_squeeze_the_chart(serve):
    client = serve("nim-8")[1]
    for games in (10, 10, 100):
        client.start(virtual=True).train(games, "random")
    while not (band := client.get("/api/standings?against=random").json()["band"]):
        pass
    assert band["marks"][-1] == 20


def test_the_display_follows_the_same_table_after_a_restart():
    with serving(HEXAPAWN) as (_, url), client_for(url) as client:
        tabs = [Tab.start(client, HEXAPAWN) for _ in range(3)]
        for index in (0, 2, 1):
            tabs[index].play("b1-b2")
    with serving(HEXAPAWN) as (_, url), client_for(url) as client:
        assert client.get("/api/display").json()["table"]["number"] == 2


def test_the_report_and_the_kit_download(serve):
    room, client = serve("nim-8")
    tab = client.start(name="Reds <b> 赤")
    assert "nothing to report" in client.get(f"{tab.path}/report.pdf").text
    tab.play("1K a1 2K a2 5K a2")
    assert 'href="/paper/2-labels.pdf"' in client.get("/paper").text
    for path in ("/paper/2-labels.pdf", "/report.pdf"):
        assert room.machine.code in (text := " ".join(texts(client.get(path).content))), path
    assert "Reds <b>" in text and "赤" not in text


def test_a_table_that_starts_afresh_is_told_to_refill_its_boxes(serve):
    room, client = serve()
    tab = client.start().play("a1-a2 1Y a2xb3")
    for name in ("table-1.csv", ".table-1.csv.journal"):
        (room.folder / name).unlink()
    tab.reload().commit(GAME)
    assert tab.reload().commit({"kind": "afresh"}).status_code == 200
    assert "Make every box hold what its label says" in tab.notices
