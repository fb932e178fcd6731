"""The one table in a real browser, with both stores wherever the store can matter."""

import re

import pytest
from playwright.sync_api import expect

from kit.logs.reading import read_log
from kit.text.catalogue import speaking
from kit.text.languages import find_language
from kit.web.page import SCRIPT, WEB
from tests.kit.web.serving import rows_in
from tests.kit.web.touching import (
    download,
    file_for,
    layout_faults,
    other_tab,
    press,
    start,
    tap,
    visit,
)
from tests.support import built_in, machine_from, variant

LOST, LOST_2K = ("a1-a2", "1Y", "a2xb3"), ("b1-b2", "2K", "b2xc3")
NARROW = {"width": 360, "height": 640}


def games(page):
    return [(row["winner"], row["moves"], row["beads"]) for row in rows_in(download(page))]


def recount(page, box, **counts):
    press(page, f"#box-{box}")
    press(page, "#recount", **{f"{box}{letter}": str(count) for letter, count in counts.items()})


def test_a_stepping_game_takes_two_taps_a_turn_and_outlives_reloads(either_store, page):
    start(page, either_store())
    tap(page, "b1 to b2")
    page.reload()
    expect(page.locator(".drawer")).to_have_text("Box 2")
    expect(page.locator("#game").get_by_role("img", name="The label of box 2")).to_be_in_viewport()
    tap(page, re.compile("^Black"), "b2 takes c3")
    expect(page.locator(".checklist > li")).to_have_text(["Box 2 Take away the black you drew"])
    expect(page.locator("#game")).to_contain_text("A player who gets a piece to the far row wins.")
    expect(page.locator(".wall .changed .held")).to_have_text("black0was 1 white1")
    page.get_by_role("checkbox").tap()
    recount(page, 19, K=2)
    page.reload()
    expect(page.get_by_role("checkbox")).to_be_checked()
    assert games(page) == [("human", "b1-b2 a3-a2 b2xc3", "2K"), ("", "", "19K=2 19W=1")]


def test_two_pieces_that_can_reach_one_square_share_it_until_one_is_picked(page):
    press(start(page, file_for()), "b1-b2", "2W")
    left, right = (page.get_by_role("button", name=f"{at} takes b2") for at in ("a1", "c1"))
    half = left.bounding_box()
    assert half["x"] + half["width"] == pytest.approx(right.bounding_box()["x"], abs=1)
    page.locator(".piece").last.tap()
    expect(left).to_be_hidden()
    assert right.bounding_box()["width"] == pytest.approx(2 * half["width"], abs=1)
    tap(page, "c1 takes b2")
    expect(page.locator(".story")).to_have_text("The human plays: c1 takes b2.")


def touch(page, square, across=0.5, down=0.5):
    box = page.locator(f'[data-square="{square}"]').bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] * across, box["y"] + box["height"] * down)


def test_a_placing_game_by_the_places_on_the_screen(either_store, page):
    start(page, either_store("menace"))
    for square, then in [(0, "move"), (1, "box"), (3, "move"), (2, "box"), (6, "review")]:
        touch(page, square)
        expect(page.locator("#game")).to_have_class(f"phase-{then}")
    expect(page.locator(".checklist > li").nth(1)).to_have_text("Box 2 Put it back and add 3 white")
    [(winner, moves, beads)] = games(page)
    assert (winner, moves, beads.split()[:2]) == ("machine", "a3 b3 a2 c3 a1", ["1K", "2W"])


def test_a_heap_game_by_keyboard_alone(either_store, page):
    start(page, either_store("nim-8")).locator("#prompt").focus()
    taken = "The machine plays: take 1"
    turns = [(1, taken), (1, "box 2"), (1, taken), (2, "box 5"), (1, taken), (2, "human won")]
    for tabs, spoken in turns:
        for key in [*["Tab"] * tabs, "Enter"]:
            page.keyboard.press(key)
        expect(page.get_by_role("status")).to_contain_text(spoken)
        expect(page.locator("#prompt")).to_be_focused()
    assert games(page) == [("human", "a1 a1 a1 a2 a1 a2", "1K 2K 5K")]


def test_a_domino_is_laid_by_tapping_its_two_squares(page):
    start(page, file_for("domineering"))
    touch(page, 1, 0.12, 0.12)  # near its corner, as the middle may be a move's own button
    expect(page.locator(".square button")).to_have_count(1)
    touch(page, 5, 0.12, 0.12)
    expect(page.locator(".story")).to_have_text("The human plays: b2+b3.")


def test_a_dropped_piece_is_tapped_anywhere_in_its_column(page):
    text = "name: Drop\nboard: |\n  . . .\n  . . .\nmoves: {place: drop}\n"
    text += "end: {3 in a row: win, cannot move: draw}\nmachine: {plays: second}"
    start(page, file_for(machine_from(text)))
    touch(page, 2)
    expect(page.locator("#game [role=img]").first).to_have_attribute(
        "aria-label", re.compile("on c1")
    )


def test_a_bite_shows_what_it_takes_and_the_poison(page):
    start(page, file_for("chomp")).get_by_role("button", name="a2", exact=True).focus()
    expect(page.locator(".taken")).to_have_count(4)
    expect(page.locator(".poison i")).to_be_visible()


@pytest.mark.parametrize("game", ["nim-333", "notakto", "kayles", "toads-and-frogs"])
def test_every_legal_move_has_one_button(page, game):
    graph, position = built_in(game).graph, built_in(game).starts[0]
    start(page, file_for(game))
    if (edge := built_in(game).fixed_edge[position]) < 0 and (
        box := built_in(game).box_at(position)
    ):
        press(page, built_in(game).bead_name(box.slots[0]))
        edge = built_in(game).moves_at(position)[box.slots[0]]
    position = position if edge < 0 else graph.child[edge]
    offered = page.locator("#stage button").evaluate_all("all => all.map((each) => each.value)")
    assert sorted(offered) == sorted(graph.move_of(edge).name for edge in graph.edges(position))


def test_a_game_that_comes_round_again_is_a_draw(either_store, page):
    start(page, either_store("pong-hau-ki"))
    for move in ("a1-a3", "a3-b2", "b2-a1"):
        press(page, ".beads button", move)
    expect(page.locator("#game")).to_contain_text("Box 1 is already out")
    assert games(page)[0][0] == "draw"


def test_a_hint_marks_the_moves_that_are_sure_to_win(either_store, page):
    press(start(page, either_store()), "b1-b2", "2K", "#hint")
    assert {each.get_attribute("value") for each in page.locator(".hinted").all()} == {
        "b2xc3",
        "c1-c2",
    }
    expect(page.locator(".advice")).to_contain_text("your chance to win is 100%")


def test_undo_takes_back_one_tap_even_the_one_that_ended_the_game(either_store, page):
    press(start(page, either_store()), "a1-a2", "#undo", *LOST_2K, "#undo")
    expect(page.locator(".checklist")).to_have_text("Box 2 must hold just these: white ×1")
    assert games(page) == []
    press(page, "#mended", "c1-c2")
    expect(page.locator(".drawer")).to_have_text("Box 5")


def test_a_wall_of_drawers_shows_where_the_box_stands(serve, page):
    press(start(page, str(serve("menace")[1].base_url)), "1K", "b3", "2K", "a2")
    number = int(page.locator(".drawer b").inner_text())
    row, place = divmod(number - 1, 19)
    words = f"Row {row + 1} from the top, place {place + 1} from the left"
    expect(page.locator("#shelf-place")).to_have_text(words)
    wall, spot = (page.locator(f"#shelf-place {part}").bounding_box() for part in ("span", "i"))
    assert round((spot["x"] - wall["x"] - 2) / spot["width"]) == place and number > 13


def test_a_gone_colour_is_asked_about_and_corrects_the_log(either_store, page):
    press(start(page, either_store()), *LOST, "#next", "a1-a2")
    page.locator("[data-presses='draw-1Y']").tap()
    expect(page.locator(".advice")).to_contain_text("The record had no such bead")
    press(page, "a2xb3")
    assert "has no yellow" in page.asked[0]
    assert [beads for *_, beads in games(page)] == ["1Y", "1K=1 1W=1 1Y=1", "1Y"]


def test_an_empty_box_resigns_or_is_refilled_as_the_rulebook_says(either_store, page):
    press(start(page, either_store()), "b1-b2", "2K", "c1-c2", "empty")
    expect(page.locator(".story")).to_have_text("The machine resigns: box 5 is empty.")
    press(page, "#next", "b1-b2", "empty")
    expect(page.locator(".advice")).to_contain_text("Box 2 ran empty. First make it hold")


def test_a_kit_that_is_rightly_dry_says_so_and_can_be_refilled(either_store, page):
    start(page, either_store(machine_from("extends: nim-8\nheaps: [9]")))
    recount(page, 1, K=0, W=0)
    expect(page.locator("#notices")).to_contain_text("The kit has run dry: box 1 is empty")
    press(page, "#refill")
    expect(page.locator(".checklist")).to_have_text("Box 1 must hold just these: black ×1 white ×1")


@pytest.mark.parametrize("counted", [0, 1])
def test_take_back_after_a_recount_gives_the_box_only_what_it_had(either_store, page, counted):
    press(start(page, either_store()), *LOST, "#next")
    recount(page, 1, K=3, Y=counted)
    press(page, "b1-b2", "2K", "#undo-game")
    expect(page.locator("#notices")).to_contain_text("The unfinished game is dropped.")
    expect(page.locator("#box-1 .held b")).to_have_text(["3", "1", "1"])
    assert read_log(built_in("hexapawn"), download(page)).kit.contents[:3] == [3, 1, 1]


def test_a_sheet_is_told_what_to_cross_out_and_never_to_shake(either_store, page):
    visit(page, address := either_store("hexapawn-class"))
    assert not re.search("(?i)cross out|writ|wrote", page.locator("#rules").inner_text())
    said = [start(page, address).locator("main").inner_text()]
    for button in ("a1-a2", "1R", "a2xb3", "#undo", "#mended", "#box-1"):
        press(page, button)
        said.append(page.locator("main").inner_text())
    assert "Cross out red" in said[3] and "Leave yellow, blue and red open" in said[4]
    assert not re.findall("(?i)shake|put .* back|take away|leave these", " ".join(said))


def test_a_virtual_kit_shakes_plays_and_trains(either_store, page):
    start(page, either_store("nim-8"), "virtual").emulate_media(reduced_motion="no-preference")
    page.evaluate(
        "addEventListener('animationstart', e => (window.seen ??= []).push(e.animationName))"
    )
    tap(page, "Shake it!")
    page.locator(".falling").evaluate("async bead => { await bead.getAnimations()[0]?.finished; }")
    assert page.evaluate("seen") == ["shake", "fall"]
    page.emulate_media(reduced_motion="reduce")
    while not page.locator("#next").count():
        press(page, "#shake, #move-a1")
    page.get_by_label("Coach").check()
    tap(page, "100 games")
    expect(page.locator("#training")).to_contain_text("The machine is unbeatable!")
    expect(page.locator(".wall .changed").first).to_contain_text("was 1")
    replay = read_log(built_in("nim-8"), download(page))
    assert (len(replay.games), replay.problems, replay.source) == (101, [], "virtual")
    last_change = max(number for number, game in enumerate(replay.games, 1) if game.changes)
    expect(page.locator("#standing .when")).to_have_text(f"after {last_change} games")


def test_a_kit_that_has_stopped_learning_is_sent_to_the_coach(either_store, page):
    start(page, either_store(), "virtual").get_by_label("Careful").check()
    press(page, *["#train-100"] * 4)
    expect(page.locator("#training")).to_contain_text("Try the coach")
    page.locator("#standing summary").tap()
    expect(page.locator("#standing").get_by_text("knows every box")).to_be_visible()


def test_leaving_during_a_shake_starts_no_table(page):
    start(page, file_for("nim-8"), "virtual").emulate_media(reduced_motion="no-preference")
    page.locator("#shake").tap()
    page.locator(".brand").tap()
    page.wait_for_timeout(900)
    expect(page.locator("#open-tables h3")).to_have_text(["1 Reds virtual"])


def test_a_double_tap_and_an_older_tab_record_one_game(either_store, page):
    press(start(page, either_store("nim-8")), "1K", "a1", "2K", "a2", "5K")
    other = other_tab(page)
    page.get_by_role("button", name="take 2").dblclick(delay=40)
    expect(page.locator("#prompt")).to_have_text("The human won")
    press(other, "a2")
    expect(other.get_by_role("alert")).to_contain_text("That tap did not count")
    expect(other.locator("#prompt")).to_have_text("The human won")
    assert len(games(page)) == 1


def test_a_second_tap_does_not_land_on_the_next_screen(page):
    press(start(page, file_for()), "b1-b2", "2W")
    page.evaluate(
        """async () => {
          const taps = [0, 1].map(() => new MouseEvent("click", {bubbles: true, detail: 1}));
          for (const each of taps) {
            document.querySelector("#undo").dispatchEvent(each);
            while (document.querySelector("[aria-busy]")) await new Promise((go) => setTimeout(go));
          }
        }"""
    )
    expect(page.locator(".drawer")).to_have_text("Box 2")


def test_the_recount_keeps_the_focus_and_gives_it_back(page):
    start(page, file_for()).locator("#box-2").press("Enter")
    expect(page.locator("[name='2K']")).to_be_focused()
    for key in [*["Tab"] * 5, *["Shift+Tab"] * 7]:
        page.keyboard.press(key)
        expect(page.locator("[role=dialog] :focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("#box-2")).to_be_focused()


def test_enter_in_the_name_starts_nothing(page):
    visit(page, file_for()).get_by_label("Its name").press("Enter")
    expect(page.locator("#real")).to_be_focused()
    expect(page.locator("#tables")).to_contain_text("No table has started")


def test_names_stay_text_and_distinct_and_an_unused_table_can_change_or_go(either_store, page):
    name = "</script><img src=x onerror=alert(1)> *{a}* $body"
    address = either_store(machine_from(f"extends: nim-8\nname: '{name}'\nabout: '<!-- {name}'"))
    start(page, address, name=name)
    start(page, address, name="Blues")
    press(page, "#names", name=f" {name.upper()}")
    expect(page.get_by_role("alert")).to_contain_text("There is already a table called")
    press(page, "#switch")
    expect(page.locator("#standing h1")).to_have_text("2 Blues virtual")
    page.locator("#remove").tap()
    expect(page.locator("#welcome h1")).to_have_text(name)
    expect(page.locator("#open-tables bdi")).to_have_text([name])
    assert not page.locator("main img").count()


def test_a_large_wall_comes_in_pages(page):
    start(page, file_for("menace"), "virtual")
    numbers = []
    for number in range(1, 11):
        numbers += re.findall(r'id="box-(\d+)"', press(page, f"#page-{number}"))
    assert numbers == [str(number) for number in range(1, 305)]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_nothing_overlaps_or_is_cut_off_on_phones_and_tablets(either_store, page, language):
    def check(what):
        for width, height in ((1024, 768), (768, 1024), (360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            assert layout_faults(page) == [], (what, width)

    with speaking(find_language(language)):
        address = either_store("hexapawn-class")
        start(page, address, "virtual", "The Unbeatable Bead Team 7")
        press(page, "#train-10")
        check("trained")
        start(page, address)
        for button in ("a1-a2", "1R", "a2xb3", "#box-1"):
            press(page, button)
            check(button)
        assert page.locator("#undo").inner_text() not in ("Zurück", page.inner_text("#cancel"))
        expect(visit(page, address).locator("html")).to_have_attribute("lang", re.compile(language))
        check("home")


def test_play_again_is_in_view_and_covers_no_change(page):
    page.set_viewport_size(NARROW)
    start(page, file_for(variant("hexapawn", "after a win: {every move: 1}")), "virtual")
    while not page.locator("#next").count():
        press(page, "#shake, #stage button")
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)
    expect(page.locator(".checklist > li").last).to_be_in_viewport(ratio=1)
    assert layout_faults(page) == []
    press(page, "#train-10")
    expect(page.locator("#training > *")).to_be_in_viewport(ratio=1)


def test_the_page_uses_nothing_that_ipados_15_lacks():
    """The type check holds the scripts to ES2021. It does not know these."""
    newer = r"\(\?<[=!]|structuredClone|CompressionStream|static \{|showModal|requestSubmit"
    for path in SCRIPT.rglob("*.js"):
        assert not re.search(newer, path.read_text("utf-8")), path
    styles = (WEB / "style.css").read_text("utf-8")
    assert not re.search(
        r"\dcq[whib]|container-type|@container|:has\(|\d[dsl]vh|@layer|color-mix", styles
    )
