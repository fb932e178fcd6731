"""play.html's own store, opened from a folder in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit.web.serving import rows_in
from tests.kit.web.touching import (
    download,
    file_for,
    load,
    other_tab,
    page_of,
    press,
    restore,
    start,
    visit,
)
from tests.support import built_in, run, variant

LOST, LOST_2K = ("a1-a2", "1Y", "a2xb3"), ("b1-b2", "2K", "b2xc3")
GAME_1Y, GAME_2K = "human,a1-a2 c3-c2 a2xb3,1Y", "human,b1-b2 a3-a2 b2xc3,2K"
REFUSE = """(key) => {
  const keep = Storage.prototype.setItem;
  Storage.prototype.setItem = function (name, text) {
    if (window.full !== false && new RegExp(key).test(name)) throw new Error("full");
    keep.call(this, name, text);
  };
}"""


def beads(page, button="#download"):
    return [row["beads"] for row in rows_in(download(page, button))]


def test_it_makes_no_request_and_its_log_is_compared(page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    press(start(page, file_for(), name="=Reds"), "#names", player='=Zoë, "Z"')
    press(page, *LOST)
    [row] = rows_in(log := download(page))
    assert (row["moves"], row["beads"], row["player"]) == ("a1-a2 c3-c2 a2xb3", "1Y", '\'=Zoë, "Z"')
    assert run("compare", "hexapawn", log, "--json").json["logs"][0]["problems"] == []
    assert {url.partition(":")[0] for url in requests} <= {"file", "data", "blob"}


def test_it_counts_the_games_that_are_not_downloaded_and_asks_before_closing(page):
    press(start(page, file_for()), *LOST, "#next", *LOST_2K)
    expect(page.locator("#pending")).to_contain_text("2 games are not downloaded yet.")
    assert "saved" not in page.inner_text("main").lower()
    page.reload()
    assert page.asked == ["beforeunload"] and beads(page, "#keep") == ["1Y", "2K"]
    page.locator("#standing h1").tap()
    page.reload()
    expect(page.locator("#pending")).to_have_count(0)
    assert page.asked == ["beforeunload"]
    page.locator("#undo").wait_for()
    press(page, "#undo", "#mended", "b2xc3")
    expect(page.locator("#pending")).to_contain_text("1 game is not downloaded yet.")


def test_the_curve_ends_at_the_tables_score_over_its_trainers_band(page):
    press(start(page, file_for()), *LOST)
    line = page.locator("#curve .line").last.get_attribute("points").split()
    marks = {text.text_content(): text for text in page.locator("#curve text").all()}
    (_, zero), (_, now) = ([*map(float, point.split(","))] for point in line)
    twenty = float(marks["20"].get_attribute("y")) - float(marks["40"].get_attribute("y"))
    assert now - zero == pytest.approx(twenty / 20, abs=0.02)  # down by one
    start(page, file_for(), "virtual", "Blues").get_by_label("Coach").check()
    press(page, "#train-1000")
    expect(page.get_by_text("the running score against the coach")).to_be_visible()


@pytest.mark.parametrize(
    ("separator", "encoding", "name"),
    [
        (",", "utf-8-sig", "Zoë"),
        (",", "utf-8", "Дмитрий"),
        ("\t", "utf-16", "Zoë"),
        (";", "cp1252", "Zoë"),
        (";", "cp1250", "Jiří"),
        (";", "cp1251", "Дмитрий"),
        (",", "big5", "陳小明"),
        (",", "mac-roman", "Zoë"),
    ],
)
def test_a_log_is_loaded_as_a_spreadsheet_saves_it(page, separator, encoding, name):
    text = "Our games\nGame,Winner,Moves,Beads,Event,Player,Notes\n"
    text += (
        f'1,Human,a1-a2 c3-c2 a2xb3,1y,,{name},"said ""wow""\nand left",=1+1\n,,,2K=3,set,\n,,\n'
    )
    load(visit(page, file_for()), text.replace(",", separator).encode(encoding))
    if not encoding.startswith("utf"):
        page.locator("#readings").get_by_role("button", name=name, exact=True).tap()
    expect(page.locator("#box-2 .held")).to_have_text("black3 white0")
    row = rows_in(download(page))[0]
    assert (row["player"], row["Notes"], row["(8)"]) == (name, 'said "wow"\nand left', "'=1+1")


def test_teams_with_boxes_of_their_own_get_a_table_each(page):
    text = f"Team,game,winner,moves,beads\nRed,1,{GAME_1Y}\n,2,{GAME_2K}\nBlue,1,{GAME_2K}\n"
    load(visit(page, file_for()), text.encode())
    expect(page.locator("#tables .notice")).to_contain_text("2 teams")
    expect(page.locator("#open-tables a")).to_contain_text(
        ["Red Machine 0 Human 2", "Blue Machine 0 Human 1"]
    )


def test_a_file_that_is_no_log_of_this_kit_is_refused_with_its_row(page):
    visit(page, file_for())
    for text, said in (
        ("name,mark\nAl,3", "old.csv is not a log"),
        ("winner,beads\nhuman,1Y", "Row 2 of old.csv"),
        (f"winner,moves,beads\n{GAME_1Y}\n{GAME_1Y}", "Row 3 of old.csv"),
        ("winner,moves,kit\nhuman,a1,BZZ-VRH", "another kit, BZZ-VRH"),
        ("winner,moves\n" + "human,a1\n" * 20_001, "up to 20,000 rows"),
        (" " * 10_000_001, "up to 10 MB"),
    ):
        load(page, text.encode())
        expect(page.get_by_role("alert")).to_contain_text(said)
    assert page.evaluate("localStorage.length") == 0


def test_an_older_tab_downloads_every_game_and_can_remove_the_table(page):
    press(start(page, file_for()), *LOST, "#next")
    older, oldest = other_tab(page), other_tab(page)
    press(page, *LOST_2K)
    assert beads(older) == ["1Y", "2K"]
    press(oldest, "#remove")
    expect(oldest.get_by_role("alert")).to_contain_text("out of date")
    expect(oldest.locator("#standing")).to_contain_text("Human 2")
    oldest.locator("#remove").tap()
    expect(page.locator("#tables")).to_contain_text("No table has started")
    assert page.evaluate("localStorage.length") == 0


def test_games_under_another_code_are_listed_and_download(page):
    press(start(page, file_for()), *LOST)
    visit(page, file_for(variant("hexapawn", "beads: 2")))
    expect(page.locator("#open-tables")).to_contain_text("No table has started")
    expect(page.locator("#others button")).to_have_text("Reds · kit XSX-TGJ")
    assert beads(page, "#others button") == ["1Y"]


def test_a_damaged_table_is_left_as_it_is_and_its_rows_download(page):
    press(start(page, address := file_for()), *LOST)
    page.evaluate("localStorage.setItem('matchbox-1/XSX-TGJ/1', 'x {')")
    start(page, address, name="Blues")
    visit(page, address)
    expect(page.locator("#tables")).to_contain_text("table 1 cannot be read")
    assert beads(page, "#others button") == ["1Y"]


def opened_with(page, fixture, number):
    restore(visit(page, address := file_for()), fixture)
    page.goto(f"{address}#{number}")
    page.locator("#game").wait_for()
    return page


def test_a_released_game_in_progress_carries_on(page):
    press(opened_with(page, "hexapawn.json", 1), "2K", "b2xc3")
    expect(page.locator("#standing")).to_contain_text("Reds")
    assert beads(page) == ["1Y", "2K"]


@pytest.mark.parametrize(
    ("number", "standing", "checklist"),
    [
        (1, "Checklist Machine 0 Human 2 Worst case 75%", ["Box 2 Take away the black you drew"]),
        (
            2,
            "Mending Machine 0 Human 1 Worst case 88%",
            ["Box 2 must hold just these: black ×1 white ×1"],
        ),
        (3, "Zoë virtual Machine 92 Human 8 Worst case 11%", []),
        (4, "Recounted Machine 0 Human 1 Worst case 88%", []),
    ],
)
def test_released_tables_show_what_the_release_showed(page, number, standing, checklist):
    opened_with(page, "hexapawn-4-tables.json", number)
    expect(page.locator("#standing")).to_contain_text(standing)
    expect(page.locator(".checklist > li")).to_have_text(checklist)


@pytest.mark.parametrize(("refused", "kept"), [("/1$", ["1Y"]), ("/rows$", []), (".", [])])
def test_nearly_full_storage_says_so_and_never_keeps_half_a_game(page, refused, kept):
    press(start(page, file_for()), *LOST[:2])
    page.evaluate(REFUSE, refused)
    press(page, LOST[2])
    expect(page.locator("#notices")).to_contain_text("not keeping your games")
    later = other_tab(page)
    assert beads(later) == kept and beads(page) == ["1Y"]
    expect(later.locator(".eyebrow")).to_have_text(f"Game {len(kept) + 1}")
    if kept:
        expect(later.locator(".checklist")).to_have_text(
            "Box 1 must hold just these: black ×1 white ×1"
        )


def test_what_could_not_be_kept_is_tried_again_but_overwrites_no_other_tabs_game(page):
    start(page, file_for()).evaluate(REFUSE, ".")
    press(page, *LOST)
    press(other := other_tab(page), *LOST_2K)
    page.evaluate("window.full = false")
    press(page, "#next")
    assert (beads(page), beads(other)) == (["1Y"], ["2K"])
    expect(page.locator("#notices")).to_contain_text("not keeping your games")


def test_it_works_and_says_so_when_the_browser_keeps_nothing(page):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1; }})")
    expect(visit(page, file_for()).locator("#tables")).to_contain_text("not keeping your games")
    press(start(page, file_for()), *LOST)
    assert beads(page) == ["1Y"]


def test_its_size_and_a_kit_that_is_too_large(monkeypatch):
    assert len(page_of(built_in("hexapawn"))) < 300_000
    assert len(page_of(built_in("menace"))) < 800_000
    monkeypatch.setattr("kit.web.page.MOST_POSITIONS", 5)
    built = run("build", "nim-8")
    assert "There is no play.html" in built.err and Path("out/nim-8/2-labels.pdf").exists()
