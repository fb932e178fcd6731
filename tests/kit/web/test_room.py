"""What a class does to its tables: mending, sharing, renaming, and moving their logs about."""

import re
from base64 import b64encode
from pathlib import Path

import pytest

from kit.logs.reading import read_kits
from kit.web import projector
from tests.kit.paper.pages import texts
from tests.kit.web.serving import Tab, client_for, rows_in, serving
from tests.support import built_in, machine_from, variant

LOST = "a1-a2 1Y a2xb3"


def play(tab, *games):
    for game in games:
        tab.play(game)
        tab.press("next")


def test_taking_back_a_gone_colour_agrees_with_the_wall(serve):
    room, client = serve()
    play(tab := Tab.start(client), LOST, LOST)
    tab.press("undo-game")
    tab.press("hint")
    assert "add" not in tab.text.lower().partition("Table name")[0].split()
    assert room.tables[1].kit.contents[:3] == [1, 1, 0]


def test_a_recount_blocks_nothing_and_a_game_is_undone_in_it_too(serve):
    room, client = serve()
    (tab := Tab.start(client)).play(LOST)
    tab.press("recount", "1", **{"1K": "3", "1W": "1", "1Y": "0"})
    assert "Take away" not in tab.text
    tab.press("next")
    tab.play("b1-b2 2K")
    tab.press("undo-game")
    assert "Game 1 is out of the log. The unfinished game is dropped." in tab.text
    assert "Box 1 must hold just these: black ×3 white ×1 yellow ×1 Box 2 must" in tab.text
    assert [row["event"] for row in rows_in(room.folder / "table-1.csv")] == ["set", "set"]


@pytest.mark.parametrize("kind", ["real", "virtual"])
def test_a_kit_that_is_rightly_dry_says_so_and_can_be_refilled(serve, kind):
    room, client = serve(machine_from("extends: nim-8\nheaps: [9]"))
    tab = Tab.start(client, kind)
    with room.tables[1].held():
        room.tables[1].session.correct({0: 0, 1: 0})
    tab.press("names")
    assert "The kit has run dry: box 1 is empty" in tab.text
    assert "Run dry" in client.get("/projector").text
    if kind == "virtual":
        tab.press("train", "10", opponent="coach")
        assert not room.tables[1].session.replay.games
    tab.press("refill")
    assert room.tables[1].kit.contents[:2] == [1, 1] and "run dry" not in tab.text
    assert ("Box 1 must hold" in tab.text) == (kind == "real")


def test_the_end_says_why_and_a_hint_stars_nothing_when_nothing_wins(serve):
    tab = Tab.start(serve()[1])
    tab.play(LOST)
    assert "A player who gets a piece to the far row wins." in tab.text
    tab = Tab.start(serve("nim-8")[1], "virtual")
    tab.press("train", "100", opponent="coach")
    tab.press("shake")
    tab.press("hint")
    assert "No move can beat" in tab.text and "hinted" not in tab.html


def test_a_call_reaches_the_other_tables_between_their_games(serve):
    room, client = serve(machine := variant("hexapawn", "learns from: class"))
    caller, idle, busy = (Tab.start(client) for _ in range(3))
    alone = Tab.start(client, "virtual")
    busy.play("b1-b2")
    play(caller, LOST)
    for tab in (idle, busy, alone):
        tab.reload()
    assert "The class has changed box 1." in idle.text and "black ×1 white ×1 Done" in idle.text
    assert [table.kit.contents[2] for table in room.tables.values()] == [0, 0, 1, 1]
    play(busy, "2K b2xc3")
    assert "Box 1 must hold" in busy.text and "Box 2 must" not in busy.text
    assert "The class's machine has" in client.get("/projector").text
    idle.reload()
    play(idle, "b1-b2 2W a1xb2 7W")
    [(_, _, log)] = read_kits(machine, sorted(room.folder.glob("table-*.csv")))
    assert len(log.groups) == 3 and log.kit.contents == room.class_kit(room.tables[1]).contents
    caller.reload()
    caller.press("undo-game")
    busy.reload()
    assert room.tables[3].kit.contents[2] == 1


def test_a_class_starts_afresh_once_all_its_tables_are_put_away(serve):
    room, client = serve(variant("hexapawn", "learns from: class"))
    play(first := Tab.start(client), LOST)
    second = Tab.start(client)
    for tab in (first, second):
        tab.press("close")
    Tab.start(client)
    assert [table.kit.contents[2] for table in room.tables.values()] == [0, 0, 1]


def test_an_unused_table_can_change_its_kind_or_go_and_names_stay_distinct(serve):
    room, client = serve()
    used, tab = Tab.start(client, name="Reds"), Tab.start(client, name="Blues")
    tab.press("names", name=" reds")
    assert "already a table called 'reds'" in tab.text and room.tables[2].name == "Blues"
    client.post(tab.path, json={"action": "switch"})
    assert (room.tables[2].name, room.tables[2].virtual) == ("Blues", True)
    client.post(tab.path, json={"action": "remove"})
    used.play(LOST)
    assert client.post(used.path, json={"action": "remove"}).status_code == 400
    assert sorted(path.name for path in room.folder.glob("[tv]*")) == [
        "table-1.csv",
        "table-1.json",
    ]


def test_a_copied_log_is_opened_by_what_it_holds_and_pushes_nothing_out():
    with serving(built_in("hexapawn")) as (room, url), client_for(url) as client:
        Tab.start(client, "virtual", "Mine").press("train", "10", opponent="random")
        Tab.start(client).play(LOST)
    for source, copy in (("table-2", "table-1"), ("virtual-1", "table-7")):
        (room.folder / f"{copy}.csv").write_bytes((room.folder / f"{source}.csv").read_bytes())
    with serving(built_in("hexapawn")) as (room, _):
        found = {n: (t.name, t.virtual, len(t.standing.results)) for n, t in room.tables.items()}
    assert found == {
        1: ("Mine", True, 10),
        2: ("Table 2", False, 1),
        7: ("Table 7", True, 10),
        8: ("Table 8", False, 1),
    }


def load(client, data, table="", name="old.csv"):
    sent = {
        "action": "load",
        "value": table,
        "fields": {"name": name},
        "file": b64encode(data).decode(),
    }
    return client.post("/logs", json=sent)


def test_a_log_that_has_gone_is_noticed_and_can_be_loaded_again(serve):
    room, client = serve()
    play(tab := Tab.start(client), LOST)
    moved = (room.folder / "table-1.csv").rename("moved.csv")
    tab.reload()
    assert "table-1.csv has gone, with 1 game." in tab.text and tab.press("move", "a1-a2") == 200
    assert not room.tables[1].memo.taps
    assert load(client, moved.read_bytes(), "1").headers["location"] == "/tables/1"
    tab.reload()
    assert "Human 1" in tab.text and "has gone" not in tab.text


def test_a_table_carries_on_from_a_typed_log_but_not_from_any_file(serve):
    room, client = serve()
    typed = "Our games\nWho won?;Beads\nhuman;1Y\n" + "machine;\n" * 3000
    assert load(client, typed.encode("utf-16")).status_code == 201
    assert (room.tables[1].name, room.tables[1].kit.contents[:3]) == ("old", [1, 1, 0])
    refused = load(client, b"name,mark\nAl,3\n", name="marks.csv")
    assert refused.json()["error"].startswith("marks.csv: ") and len(room.tables) == 1


def test_one_long_run_does_not_squeeze_the_chart(serve):
    room, client = serve("nim-8")
    for games in ("10", "10", "100"):
        Tab.start(client, "virtual").press("train", games, opponent="random")
    assert projector.games_shown(room.open_tables) == 20


def test_the_display_follows_the_game(serve):
    client = serve()[1]
    assert "The next game starts soon" in client.get("/display").text
    play(tab := Tab.start(client), *[LOST] * 6)
    tab.play("b1-b2 2W")
    shown = Tab(client, "/display").text
    for part in (
        "Out of box 2 came white.",
        "Today Machine 0 Human 6",
        "Its first 2 games",
        "Box 1 now",
    ):
        assert part in shown


def test_a_name_that_the_font_lacks_is_replaced_in_the_report(serve):
    client = serve()[1]
    Tab.start(client, name="红队 A").play(LOST)
    report = " ".join(texts(client.get("/tables/1/report.pdf").content))
    assert "Group 1 (A)" in report and not re.search("[红\0]", report)


def test_a_released_tables_files_open_whole():
    folder = Path("out/tables-XSX-TGJ")
    folder.mkdir(parents=True)
    for file in (Path(__file__).parents[2] / "fixtures" / "tables").iterdir():
        (folder / file.name).write_bytes(file.read_bytes())
    with serving(built_in("hexapawn")) as (room, url), client_for(url) as client:
        assert not room.faults and [t.name for t in room.tables.values()] == [
            "Reds",
            "Blues",
            "Table 3",
        ]
        assert "Take away the yellow you drew" in Tab(client, "/tables/1").text
        assert room.tables[2].session.round.move_names() == ["b1-b2", "a3-a2"]
        assert room.tables[3].memo.closed and len(room.tables[3].standing.results) == 10
