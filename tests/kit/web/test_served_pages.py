"""What only a server's pages do: outlive it, relay a game, and show the room."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from kit.logs.reading import read_log
from kit.text.catalogue import Catalogue, speaking
from kit.text.message_files import english_messages
from tests.kit.web.serving import rows_in, serving
from tests.kit.web.touching import layout_faults, other_tab, press, start, visit
from tests.support import FIXTURES, built_in, disguised

LOST, WIDE = ("a1-a2", "1Y", "a2xb3"), {"width": 1280, "height": 720}


def test_the_page_says_when_it_is_cut_off_and_carries_on_after_a_restart(page):
    with serving(built_in("hexapawn")) as (room, url):
        press(start(page, url), "b1-b2", "2K")
    expect(page.get_by_role("alert")).to_contain_text("Cut off")
    press(page, "b2xc3")
    expect(page.locator("#prompt")).to_have_text("Tap the human’s move")
    with serving(built_in("hexapawn"), int(url.split(":")[2])) as (room, url):
        expect(page.locator("#alarm")).to_be_empty()
        page.locator("#move-b2xc3").tap()
        expect(page.locator(".eyebrow")).to_have_text("Game 1 is saved")
    assert [row["beads"] for row in rows_in(room.folder / "table-1.csv")] == ["2K"]


def test_a_slow_page_says_so(serve, page):
    held, address = [], serve()[1].base_url
    page.route("**/api/room", lambda route: held.append(route), times=1)
    page.goto(str(address))
    expect(page.get_by_text("still loading")).to_be_visible()
    held[0].continue_()
    expect(page.get_by_text("still loading")).to_have_count(0)
    expect(page.locator("#real")).to_be_visible()


def test_another_tablet_takes_over_in_the_middle_of_a_game(serve, page):
    room, client = serve()
    press(start(page, client.base_url), "b1-b2", "2K")
    press(other_tab(page), "b2xc3")
    expect(page.locator(".checklist")).to_have_text("Box 2 Take away the black you drew")
    assert len(rows_in(room.folder / "table-1.csv")) == 1


def test_a_game_that_cannot_be_saved_waits_and_is_saved_once(serve, page):
    room, client = serve()
    press(start(page, client.base_url), "b1-b2", "2K")
    (log := room.folder / "table-1.csv").mkdir()
    expect(page.locator("#notices")).to_contain_text("table-1.csv")
    press(page, "b2xc3")
    expect(page.locator("#prompt")).to_have_text("This game is not saved yet")
    log.rmdir()
    expect(page.locator("#notices")).not_to_contain_text("table-1.csv")
    press(page, "#save")
    assert [row["moves"] for row in rows_in(log)] == ["b1-b2 a3-a2 b2xc3"]


@pytest.mark.parametrize(("answer", "games"), [("#restore", 2), ("#leave-out", 1)])
def test_games_that_vanished_while_nothing_ran_are_offered(page, answer, games):
    with serving(built_in("hexapawn")) as (room, url):
        press(start(page, url), *LOST, "#next")
        older = (log := room.folder / "table-1.csv").read_bytes()
        press(page, "b1-b2", "2K", "b2xc3", "#next")
    log.write_bytes(older)
    with serving(built_in("hexapawn")) as (room, url):
        visit(page, f"{url}/tables/1")
        expect(page.locator("#prompt")).to_contain_text(
            "Game 2 was saved in this log, and has vanished"
        )
        press(page, answer)
        expect(page.locator("#standing")).to_contain_text(f"Human {games}")
        expect(page.locator(".checklist > li")).to_have_count(2 - games)
    assert len(rows_in(log)) == games


def test_a_kit_too_large_for_one_file_is_sent_as_it_is_played(serve, page):
    room, client = serve("octapawn")
    assert len(client.get("/").content) < 600_000
    html, rng = press(start(page, client.base_url), ".beads button", "#hint"), random.Random(0)
    for _ in range(3):
        while 'id="next"' not in html:
            offered = re.findall(r'id="(?:move|draw)-([^"]*)"', html)
            html = press(page, rng.choice(offered))
        page.reload()
        page.locator("#next").wait_for()
        html = press(page, "#next", "#page-92")
    expect(page.get_by_role("img", name="The label of box 2943")).to_have_count(1)
    replay = read_log(room.machine, room.folder / "table-1.csv")
    assert (len(replay.games), replay.problems) == (3, [])


def test_a_seed_makes_a_virtual_kits_draws_repeatable(page):
    def shaken():
        with serving(built_in("menace")) as (_, url):
            start(page, url, "virtual")
            said = [
                press(page, "#shake, #stage button, #next") and page.inner_text(".story")
                for _ in range(12)
            ]
        shutil.rmtree("out")
        return said

    assert shaken() == shaken()


def test_the_projector_follows_the_tables_and_names_stay_text(serve, page):
    client, name = serve("nim-8")[1], "<img src=x onerror=alert(1)> {{7*7}}"
    table = client.start(True, name)
    page.set_viewport_size(WIDE)
    visit(page, f"{client.base_url}/projector")
    expect(page.locator("#standings bdi")).to_have_text(name)
    expect(page.locator("#chart .band").last).to_be_visible(timeout=180_000)
    assert not page.locator("#chart .line, .triumph").count()
    table.train(100, "coach")
    expect(page.locator(".triumph")).to_contain_text(f"{name} The machine is unbeatable after")
    expect(page.locator("#standings")).to_contain_text("Unbeatable")
    expect(page.locator("#chart .line")).to_have_count(1)
    assert not page.locator("main img").count() and layout_faults(page) == []


def test_eight_tables_can_be_read_from_the_back(serve, page):
    client = serve()[1]
    tabs = [client.start(True, f"Year 5 Wednesday afternoon group {n}") for n in range(8)]
    for tab in tabs[:5]:
        tab.train(100, "coach")
    page.set_viewport_size({"width": 1920, "height": 1080})
    parts = visit(page, f"{client.base_url}/projector").locator("#standings :is(.score, .worst)")
    sizes = parts.evaluate_all(
        "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 40 and layout_faults(page) == [] and not page.locator(".triumph").count()


def test_the_display_names_its_table_follows_the_game_and_says_why_it_ended(serve, page):
    client = serve()[1]
    page.set_viewport_size(WIDE)
    expect(visit(page, f"{client.base_url}/display").locator("h1")).to_contain_text("starts soon")
    client.start(name="Reds").play(*[" ".join(LOST)] * 6, "b1-b2 2W")
    for part in (
        "Reds",
        "Out of box 2 came white.",
        "Today Machine 0 Human 6",
        "Its first 2 games",
        "Box 1 now",
    ):
        expect(page.locator("main")).to_contain_text(part)
    assert layout_faults(page) == []
    press(start(other_tab(page), client.base_url, name="Blues"), "b1-b2", "2K", "c1-c2", "empty")
    expect(page.locator("#live")).to_contain_text(
        "Blues The human won The machine resigns: box 5 is empty."
    )


@pytest.mark.parametrize("game", ["hexapawn", "hexapawn-class"])
def test_no_english_is_left_in_a_pseudo_language(serve, page, game):
    pseudo = Catalogue("ru", {key: disguised(text) for key, text in english_messages().items()})
    with speaking(pseudo):
        address = serve(game)[1].base_url
        shown = [press(start(page, address, "virtual", ""), "#train-10")]
        start(page, address, name="")
        shown += [press(page, each) for each in ("a1-a2", "1Y", "#hint", "#resign", "#box-1")]
        for path in ("/", "/projector", "/display"):
            shown.append(visit(page, f"{address}{path}").inner_html("main"))
    labels = re.findall('(?:aria-label|placeholder|data-confirm)="([^"]*)"', " ".join(shown))
    text = " ".join([re.sub(r"<[^>]*>", " ", " ".join(shown)), *labels])
    assert re.findall("[A-Za-z][a-z]{2,}", re.sub(r"&\w+;|\S+\.csv", "", text)) == []


def stored(name, code):
    shutil.copytree(FIXTURES / name, f"out/tables-{code}")


def test_released_tables_open_whole(serve, page):
    stored("tables", "XSX-TGJ")
    room, client = serve()
    expect(visit(page, client.base_url).locator("#tables bdi")).to_have_text(
        ["Reds", "Blues", "Table 3"]
    )
    expect(visit(page, f"{client.base_url}/tables/1").locator(".checklist")).to_contain_text(
        "Take away the yellow"
    )
    press(visit(page, f"{client.base_url}/tables/2"), "b2xc3")
    assert [row["moves"] for row in rows_in(room.folder / "table-2.csv")] == ["b1-b2 a3-a2 b2xc3"]
    assert not room.faults and len(room.tables[3].standing.results) == 10


def test_a_released_class_opens_whole(serve, page):
    stored("class-tables", "TTW-KSS")
    address = serve("hexapawn-class")[1].base_url
    for number in (2, 3):  # one has its checklist, and the other a call to carry out
        visit(page, f"{address}/tables/{number}")
        expect(page.locator(".checklist")).to_contain_text("Box 1 Cross out red")
    for query, bead in (("", "1R"), ("?class=1", "2Y")):
        visit(page, f"{address}/projector{query}")
        crossed = page.locator(".calls button", has=page.locator(".out"))
        expect(crossed).to_have_attribute("value", bead)
