"""Tables and a teacher that share their learning, on a real server."""

import pytest

from kit.logs.reading import read_kits
from tests.kit.paper.pages import texts
from tests.support import variant

LOST = "a1-a2 1Y a2xb3"


@pytest.fixture
def sharing(serve):
    return serve(variant("hexapawn", "learns from: class"))


def shown(client):
    return client.get("/api/class").json()


def tap_calls(client, *beads):
    state = shown(client)
    calls = [*state["memo"]["calls"], *({"bead": bead, "round": 1} for bead in beads)]
    return client.post("/api/class", json={**state, "memo": {**state["memo"], "calls": calls}})


def test_a_call_reaches_the_other_tables_between_their_games(sharing):
    room, client = sharing
    caller, idle, busy = (client.start() for _ in range(3))
    alone = client.start(virtual=True)
    busy.play("b1-b2")
    caller.play(LOST)
    assert [tab.reload().contents[2] for tab in (caller, idle, busy, alone)] == [0, 0, 1, 1]
    assert idle.notices == "The class has changed box 1." and idle.state["memo"]["mending"]
    busy.play("2K b2xc3")
    assert busy.state["memo"]["mending"] == {"2": -1}
    idle.reload().play("b1-b2 2W a1xb2 7W")
    [(_, _, log)] = read_kits(room.machine, sorted(room.folder.glob("table-*.csv")))
    assert len(log.groups) == 3 and log.kit.contents == idle.contents
    assert [call["bead"] for call in shown(client)["calls"]] == ["1Y", "2K"]
    caller.reload().commit({"kind": "take-back"})
    assert busy.reload().contents[2] == 1


def test_the_teachers_calls_reach_the_tables_and_the_report(sharing):
    _, client = sharing
    tab = client.start()
    assert tap_calls(client, "2K").json()["toFind"] == shown(client)["toFind"]
    assert tab.reload().contents[3] == 0 and tap_calls(client, "99K").status_code == 400
    tab.play(LOST)
    assert "1 group played 1 round" in " ".join(texts(client.get("/report.pdf").content))


def test_a_refused_call_is_put_down_to_the_check_list(serve):
    """Two tables each keep another of a box's winning moves, and cross out the other's."""
    client = serve("hexapawn-class")[1]
    first, second = [client.start().play("b1-b2 2B c1-c2") for _ in range(2)]
    first.play("3B")
    second.play("3R")
    assert second.state["notices"] == [
        "The check list says no to blue in box 3, so rub out that cross. "
        "It is the last good move in box 3, and we keep one.",
        "The class has changed box 3.",
    ]
    assert first.reload().contents == second.contents


def test_a_class_starts_afresh_once_its_tables_are_put_away_and_an_old_one_stays_away(sharing):
    _, client = sharing
    first, second = client.start().play(LOST), client.start()
    for tab in (first, second):
        tab.reload().commit(closed=True)
    new = client.start()
    first.commit(closed=False)
    assert [tab.contents[2] for tab in (first, new)] == [0, 1]
    assert "an earlier class" in first.notices
    state = shown(client)
    assert (state["number"], state["calls"], len(state["tables"])) == (2, [], 1)
    assert client.get("/api/class?number=1").json()["calls"] == [{"bead": "1Y", "round": 1}]


def test_a_virtual_class_is_shown_only_while_no_real_one_plays(sharing):
    _, client = sharing
    client.start(virtual=True).train(100, "coach")
    assert (shown(client)["virtual"], shown(client)["toFind"]) == (True, 0)
    client.start()
    state = shown(client)
    assert not state["virtual"] and state["toFind"] > 0 and state["unbeatableAfter"] is None
