"""play.html, opened from a folder in a real browser."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kit.logs.reading import read_log
from kit.text.catalogue import speaking
from kit.text.languages import find_language
from kit.web.one_file import PLAY, play_files
from kit.web.rendering import WEB
from tests.kit.web.serving import rows_in
from tests.kit.web.touching import layout_faults, start, tap, wait_for_table
from tests.support import built_in, machine_from, run

LOST = "a1 to a2", "Yellow", "a2 takes b3"
VIRTUAL = "Play a virtual kit"


@cache
def page_of(machine):
    return play_files(machine)[PLAY]


def address(game="hexapawn"):
    machine = built_in(game) if isinstance(game, str) else game
    (path := Path(f"{machine.code}.html")).write_bytes(page_of(machine))
    return path.absolute().as_uri()


def download(page, name="log.csv"):
    with page.expect_download() as coming:
        page.locator("#download").press("Enter")
    coming.value.save_as(name)
    return Path(name)


def load(page, data):
    page.locator("#load").set_input_files(
        {"name": "old.csv", "mimeType": "text/csv", "buffer": data}
    )


def test_a_real_kit_by_touch_survives_a_reload_and_its_log_is_compared(page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    start(page, address(), name="=Reds")
    page.get_by_label("Who is playing").fill('=Zoë, "Z"')
    tap(page, "Save names", *LOST)
    page.reload()
    expect(page.locator(".checklist li")).to_have_text(["Box 1 Take away the yellow you drew"])
    tap(page, "Done. Next game", "b1 to b2")
    page.reload()
    expect(page.locator(".drawer")).to_have_text("Box 2")
    [row] = rows_in(log := download(page))
    assert (row["moves"], row["beads"], row["player"]) == ("a1-a2 c3-c2 a2xb3", "1Y", '\'=Zoë, "Z"')
    assert run("compare", "hexapawn", log, "--json").json["logs"][0]["problems"] == []
    assert {url.partition(":")[0] for url in requests} <= {"file", "data", "blob"}


def test_a_virtual_kit_by_keyboard_is_trained_until_it_is_unbeatable(page):
    page.goto(address())
    expect(page.locator("#rules")).to_contain_text("gets a piece to the far row wins")
    page.locator("#virtual").press("Enter")
    page.locator("#prompt").focus()
    for spoken in ("Shake box 1", "The machine plays"):
        for key in ("Tab", "Enter"):
            page.keyboard.press(key)
        expect(page.get_by_role("status")).to_contain_text(spoken)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Opponent").select_option("coach")
    page.locator("#train-1000").press("Enter")
    expect(page.locator("#training")).to_contain_text("The machine is unbeatable!")
    expect(page.get_by_role("img", name="the running score against the coach")).to_be_visible()
    replay = read_log(built_in("hexapawn"), download(page))
    assert (len(replay.games), replay.problems, replay.source) == (1000, [], "virtual")
    last_change = max(number for number, game in enumerate(replay.games, 1) if game.changes)
    expect(page.locator("#standing .when")).to_have_text(f"after {last_change} games")
    for width, height in ((360, 640), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        assert layout_faults(page) == []


def test_the_curve_ends_at_the_tables_score(page):
    start(page, address())
    tap(page, *LOST)
    line = page.locator("#curve polyline").last.get_attribute("points").split()
    marks = {text.text_content(): text for text in page.locator("#curve text").all()}
    (_, zero), (_, now) = ([*map(float, point.split(","))] for point in line)
    twenty = float(marks["40"].get_attribute("y")) - float(marks["60"].get_attribute("y"))
    assert now - zero == pytest.approx(twenty / 20, abs=0.02)  # down by one


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_log_is_loaded_as_a_spreadsheet_saves_it(page, separator, encoding):
    text = "Game,Winner,Moves,Beads,Event,Player\n"
    text += "1,Human,a1-a2 c3-c2 a2xb3,1y,,Zoë\n,,,2K=3,set,\n,,\n"
    page.goto(address())
    load(page, text.replace(",", separator).encode(encoding))
    expect(page.locator("#box-2 p")).to_have_text("black3 white0")
    expect(page.locator("#standing")).to_contain_text("Human 1")
    assert rows_in(download(page))[0]["player"] == "Zoë"


def test_a_file_that_is_no_log_of_this_kit_is_refused_with_its_row(page):
    page.goto(address())
    for text, said in (
        ("name,mark\nAl,3", "old.csv is not a log"),
        ("winner,beads\nhuman,1Y", "Row 2 of old.csv"),
        ("winner,moves\nhuman,a1-a2 c3-c2 a2xb3\nhuman,a1-a2 c3-c2 a2xb3", "Row 3 of old.csv"),
        ("winner,moves,kit\nhuman,a1,BZZ-VRH", "another kit, BZZ-VRH"),
    ):
        load(page, text.encode())
        expect(page.get_by_role("alert")).to_contain_text(said)
    assert page.evaluate("localStorage.length") == 0


def test_two_tabs_and_two_kits_keep_their_games_apart(page):
    start(page, address())
    (other := page.context.new_page()).goto(page.url)
    tap(page, *LOST)
    tap(other, "b1 to b2")
    expect(other.locator("#notices")).to_contain_text("carries on as table 2")
    tap(other, "Black", "b2 takes c3")
    for tab, beads in ((page, "1Y"), (other, "2K")):
        tab.reload()
        assert [row["beads"] for row in rows_in(download(tab))] == [beads]
    other.goto(address("hexapawn-reward"))
    expect(other.locator("#tables")).to_contain_text("No table has started")


def test_a_table_that_version_1_kept_in_the_browser_carries_on(page):
    kept = Path(__file__).parents[2] / "fixtures" / "browser" / "hexapawn.json"
    page.goto(url := address())
    page.evaluate("kept => Object.assign(localStorage, kept)", json.loads(kept.read_bytes()))
    page.goto(f"{url}#1")
    expect(page.locator("#standing")).to_contain_text("Reds")
    expect(page.locator(".drawer")).to_have_text("Box 2")
    assert [row["beads"] for row in rows_in(download(page))] == ["1Y"]


def test_it_says_so_when_the_browser_keeps_nothing(page):
    start(page, address())
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    tap(page, *LOST)
    expect(page.locator("#notices")).to_contain_text("not keeping your games")
    assert len(rows_in(download(page))) == 1
    blocked = page.context.new_page()
    blocked.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1; }})")
    blocked.goto(address())
    expect(blocked.locator("#tables")).to_contain_text("not keeping your games")


def test_names_stay_text(page):
    name = "</script><img src=x onerror=alert(1)> *{a}*"
    start(
        page,
        address(machine_from(f"extends: nim-8\nname: '{name}'\nabout: '<!-- {name}'")),
        name=name,
    )
    expect(page.locator("#standing bdi")).to_have_text(name)
    page.locator(".brand").tap()
    expect(page.locator("#welcome h1")).to_have_text(name)
    assert not page.locator("main img").count()


def test_its_size_and_a_kit_that_is_too_large(monkeypatch):
    assert len(page_of(built_in("hexapawn"))) < 300_000
    assert len(page_of(built_in("menace"))) < 1_500_000
    monkeypatch.setattr("kit.web.one_file.MOST_POSITIONS", 5)
    built = run("build", "nim-8")
    assert "There is no play.html" in built.err and Path("out/nim-8/2-labels.pdf").exists()


def test_the_scripts_use_nothing_that_ipados_15_lacks():
    """The type check holds them to ES2021. It does not know these."""
    newer = r"\(\?<[=!]|structuredClone|CompressionStream|\.at\(|static \{|showModal|requestSubmit"
    for path in WEB.rglob("*.js"):
        assert not re.search(newer, path.read_text("utf-8")), path


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_in_each_language_it_says_what_the_server_says_and_fits_a_phone(page, serve, language):
    def said():
        return page.locator("#game").inner_text(), page.locator("#wall").inner_text()

    with speaking(find_language(language)):
        Path(PLAY).write_bytes(play_files(built_in("hexapawn"))[PLAY])
        served, seen = str(serve()[1].base_url), []
        page.set_viewport_size({"width": 360, "height": 640})
        for url in (Path(PLAY).absolute().as_uri(), served):
            page.goto(url)
            expect(page.locator("html")).to_have_attribute("lang", language)
            page.locator("#real").wait_for()
            assert layout_faults(page) == []
            page.locator("#real").press("Enter")
            wait_for_table(page)
            for value in ("a1-a2", "1Y", "a2xb3"):
                version = page.locator("main").get_attribute("data-version")
                page.locator(f'button[value="{value}"]').first.press("Enter")
                expect(page.locator("main")).not_to_have_attribute("data-version", version)
                assert layout_faults(page) == []
                seen.append(said())
        assert seen[:3] == seen[3:]
        page.set_viewport_size({"width": 1024, "height": 768})
        for path in ("/projector", "/display"):
            page.goto(served + path)
            assert layout_faults(page) == [], path
