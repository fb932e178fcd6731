"""The teacher's page, in play.html and on the served projector."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kit import replay_log
from kit.paper.workbook import CALLS
from kit.text.catalogue import percent, speaking
from kit.text.languages import find_language
from kit.web.machine_data import machine_data
from simulator.forecast.lesson import LessonOptions, plan_lesson
from simulator.machine.kit import Kit
from simulator.machine.lookup import lookup_of
from tests.kit.paper.pages import texts
from tests.kit.web.touching import download, file_for, layout_faults, load, press, restore, visit
from tests.support import FIXTURES, built_in, run

MACHINE = built_in("hexapawn-class")
ROUNDS = [("1B", "1R", "2Y"), ("4Y", "7B", "8B"), (), ("9R", "16Y", "18Y")]  # all that must go
LESSON = FIXTURES / "logs" / "made-up-lesson.xlsx"
WIDE = {"width": 1280, "height": 720}


def teach(page, address):
    page.set_viewport_size(WIDE)
    visit(page, address).locator("#teach").press("Enter")
    page.locator("main[data-shown]:not([aria-busy]) #desk").wait_for()
    return page


def play(page, rounds):
    for number, calls in enumerate(rounds):
        press(page, *calls, f"#won-{4 - number}", "#round-more")


def crossed(page):
    out = page.locator(".calls button", has=page.locator(".out"))
    return {each.get_attribute("value") for each in out.all()}


def test_each_call_gets_its_answer_and_its_reason(either_store, page):
    teach(page, either_store(MACHINE))
    expect(page.locator("#progress h2")).to_contain_text("has 9 losing moves left")
    for bead, answer in [
        ("2Y", "Yes. Everyone crosses out yellow in box 2. After that move, a careful human can"),
        ("2Y", "Yes, we have that one"),
        ("2B", "No. Rub out your cross on blue in box 2. That is a good move."),
        ("13Y", "Yes. Everyone crosses out yellow in box 13. That move does not lose"),
        ("13B", "No. Rub out your cross on blue in box 13. It is the last good move in box 13"),
    ]:
        press(page, bead)
        expect(page.locator("#verdict")).to_contain_text(re.compile(answer.replace(" ", r"\s*")))
    expect(page.locator("#progress h2")).to_contain_text("has 8 losing moves left")
    assert crossed(page) == {"2Y", "13Y"}
    assert page.locator("#verdict .crossable").bounding_box()["height"] > WIDE["height"] / 10
    expect(page.locator("#uncall")).to_have_text("Take back yellow in box 13")
    press(page, "#uncall")
    expect(page.locator("#verdict")).to_contain_text("Rub out your cross on yellow in box 13")
    assert crossed(page) == {"2Y"}
    page.locator("#box-1 svg [data-presses=call-1R]").tap()
    expect(page.locator("#verdict")).to_contain_text("crosses out red in box 1")
    page.locator("#round-more").dblclick()
    expect(page.locator(".stepper b")).to_have_text(["7 groups", "Round 2"])
    press(page, "#won-7")
    expect(page.locator("#groups-less")).to_be_disabled()


def test_a_lesson_is_cheered_once_and_compare_reads_its_list(either_store, page):
    press(teach(page, either_store(MACHINE)), "#groups-less")
    play(page, ROUNDS)
    expect(page.locator("#progress h2")).to_contain_text("unbeatable since round 4")
    cheer = page.locator(".triumph").element_handle()
    press(page, "13Y", "#won-1")
    expect(page.locator("#progress")).to_contain_text("a group that won has slipped")
    assert cheer.evaluate("cheer => cheer.isConnected")
    [log] = run("compare", "hexapawn-class", calls := download(page), "--json").json["logs"]
    assert (log["problems"], log["notes"], log["unbeatable_since"]) == ([], [], 4)
    said = " ".join(run("compare", "hexapawn-class", calls).out.split())
    assert "6 groups played 5 rounds" in said and "a group beat it in round 5" in said
    page.reload()
    expect(page.locator("#progress h2")).to_contain_text("unbeatable since round 4")
    assert not page.locator(".triumph").count()


def test_the_forecast_is_the_class_packs_own(either_store, page):
    teach(page, either_store(MACHINE))
    for groups in (7, 6):
        chance = percent(plan_lesson(MACHINE, LessonOptions(sets=groups)).chance)
        said = f"With {groups} groups, {chance} of simulated classes have an unbeatable machine"
        expect(page.locator("#forecast")).to_contain_text(said, timeout=180_000)
        press(page, "#groups-less")


def test_next_week_carries_on_from_the_list_and_the_earlier_class_stays(either_store, page):
    play(teach(page, address := either_store(MACHINE)), ROUNDS[:3])
    page.get_by_label("This class's name").fill("Year 5")
    kept = download(page).read_bytes()
    page.locator("#new-class").press("Enter")
    expect(page.locator("#progress h2")).to_contain_text("has 9 losing moves left")
    load(visit(page, address), kept.replace(b",", b";"), "Year-5-calls.csv")
    expect(page.locator("#progress h2")).to_contain_text("has 3 losing moves left")
    expect(page.locator(".stepper b")).to_have_text(["7 groups", "Round 4"])
    assert download(page).read_bytes() == kept
    visit(page, address).get_by_role("link", name="Year 5", exact=True).tap()
    expect(page.locator(".calls .out")).to_have_count(6)


def test_a_typed_list_may_name_its_colours_as_compare_allows(page):
    typed = b'groups,7\nround,call\n1,"2 Yellow, 1 b"\n2,4Y 7blue'
    load(teach(page, file_for(MACHINE)), typed)
    expect(page.locator(".calls .out")).to_have_count(4)
    Path("typed.csv").write_bytes(typed)
    kept = replay_log(MACHINE, "typed.csv").contents
    gone = {MACHINE.bead_name(slot) for slot, beads in enumerate(kept) if not beads}
    assert crossed(page) == gone == {"2Y", "1B", "4Y", "7B"}


def test_a_released_lesson_opens_whole(serve, page):
    shutil.copytree(FIXTURES / "served-lesson", f"out/tables-{MACHINE.code}")
    restore(visit(page, file := file_for(MACHINE)), "teachers-page.json")
    for address in (file, serve(MACHINE)[1].base_url):
        expect(teach(page, address).get_by_label("This class's name")).to_have_value("Year 5")
        expect(page.locator(".stepper b")).to_have_text(["6 groups", "Round 3"])
        assert crossed(page) == {*ROUNDS[0], *ROUNDS[1], "9R"}
        listed = FIXTURES / "logs" / "teachers-page-calls.csv"
        assert download(page).read_bytes() == listed.read_bytes()


def test_a_file_that_is_no_list_of_this_kit_is_refused_with_its_row(page):
    teach(page, file_for(MACHINE))
    for text, said in (
        ("winner,beads\nhuman,1Y", "old.csv is not a list of calls"),
        ("BZZ-VRH\nround,call\n1,2Y", "another kit, BZZ-VRH"),
        ("round,call\n1,2Y\n1,2B", "Row 3 of old.csv"),
        ("round,call\nsoon,2Y", "Row 2 of old.csv"),
    ):
        load(page, text.encode())
        expect(page.get_by_role("alert")).to_contain_text(said)
    assert page.evaluate("localStorage.length") == 0


def test_calls_that_are_not_downloaded_are_asked_about_and_found_after_a_rebuild(page):
    press(teach(page, file_for(MACHINE)), "2Y")
    expect(page.locator("#files")).to_contain_text("not downloaded yet")
    visit(page, file_for("hexapawn"))
    assert page.asked == ["beforeunload"]
    calls = download(page, "#others button")
    assert "1,2Y" in calls.read_text("utf-8") and MACHINE.code in calls.read_text("utf-8")


def test_a_tables_call_is_announced_and_a_virtual_table_cheers_nobody(serve, page):
    client = serve(MACHINE)[1]
    real = client.start()
    teach(page, str(client.base_url))
    client.start(virtual=True).train(100, "coach")
    real.play("a1-a2 1R a2xb3")
    expect(page.locator("#verdict")).to_contain_text("crosses out red in box 1")
    expect(page.locator("#progress h2")).to_contain_text("has 8 losing moves left")
    assert not page.locator(".triumph").count() and not Kit(MACHINE, real.contents).is_unbeatable()


def test_a_tablet_that_comes_and_goes_leaves_the_lesson_as_it_was(serve, page):
    client = serve(MACHINE)[1]
    play(teach(page, str(client.base_url)), ROUNDS[:1])
    client.start().commit(closed=True)
    client.start()
    expect(page.locator("#class-tables li")).to_have_count(1)
    expect(page.locator(".stepper b")).to_have_text(["7 groups", "Round 2"])
    assert crossed(page) == {*ROUNDS[0]}
    load(page, b"round,call\n1,2Y")
    expect(page.locator(".calls .out")).to_have_count(1)
    assert "They will be put away" in page.asked[0]


@pytest.mark.parametrize(
    ("game", "language"),
    [
        ("hexapawn-class", "de"),
        ("hexapawn-class", "fr"),
        ("menace-class", "es"),
        ("menace-class", "en"),
    ],
)
def test_it_fits_a_projector_a_phone_and_one_page_for_the_wall(page, game, language):
    with speaking(find_language(language)):
        teach(page, file_for(game))
    press(page, "#box-2 button", "#won-3", "#round-more", "#won-1", "#box-1 button")
    for size in (WIDE, {"width": 1024, "height": 768}, {"width": 360, "height": 640}):
        page.set_viewport_size(size)
        assert layout_faults(page) == [], size
        if size["width"] > 1000:
            expect(page.locator(".calls").last).to_be_in_viewport(ratio=1)
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "left", "right", "bottom"), "12mm")
        [text] = texts(page.pdf(format=paper, margin=margin))
        assert " ".join(page.inner_text("#forecast").split()[:4]) in " ".join(text.split())


def test_it_says_why_the_count_stays(page):
    press(teach(page, file_for(MACHINE)), "5Y")
    expect(page.locator("#verdict")).to_contain_text("The count stays the same")
    expect(page.locator("#progress h2")).to_contain_text("has 9 losing moves left")
    assert "count stays" not in press(page, "2Y")


def test_next_weeks_pack_has_a_list_to_carry_on_from(page):
    run("build", "hexapawn-class", "--for", "class", "--from-log", LESSON, "--out", "next")
    load(teach(page, Path("next/play.html").absolute().as_uri()), Path("next", CALLS).read_bytes())
    expect(page.locator(".calls .out")).to_have_count(3)
    assert crossed(page) == {"1B", "2Y", "7B"}


@pytest.mark.parametrize("game", ["hexapawn-class", "menace-class"])
def test_its_boxes_are_pictured_as_on_the_sheet(game):
    machine = built_in(game)
    shown = machine_data(machine, for_passes=False)
    on_sheet = [boards[0] for boards in lookup_of(machine).boards.values()]
    assert shown["boxes"]["label"] == on_sheet != machine.label.tolist()
    edges = [edge for board in on_sheet for edge in machine.moves_at(board).values()]
    assert shown["slots"]["child"] == machine.graph.child[edges].tolist()
