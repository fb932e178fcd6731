"""Rings, pieces that leave, counting and tables, as they are tapped."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.kit.web.touching import layout_faults, press, start, tap
from tests.support import example, machine_from, table_machine

LEAVING = "board: [..X, O..]\nmoves: {step: east, leave: east}\nend: {cannot move: lose}\n"
SECOND = "machine: {plays: second}"


def second_in(name):
    return machine_from(f"{chr(10).join(example(name).definition.source.rows)}\n{SECOND}")


@pytest.mark.parametrize(
    ("machine", "button", "said"),
    [
        (lambda: second_in("mu-torere"), "r4 to r0", "r4 to r0"),
        (lambda: machine_from(LEAVING + SECOND), "c2 leaves the board", "c2 leaves the board"),
        (lambda: example("count-to-21"), "say 3", "Box 3"),
        (lambda: example("dots-and-boxes"), re.compile("^d3$"), "d3"),
    ],
)
def test_the_human_taps_a_move(serve, page, machine, button, said):
    start(page, serve(machine())[1].base_url)
    assert layout_faults(page) == []
    tap(page, button)
    expect(page.locator("#game")).to_contain_text(said, ignore_case=True)


def test_each_side_may_move_again_and_the_game_is_kept(either_store, page):
    rows = ["0 0,X,go,0 1,X", "0 0,X,end1,1 1,draw", "0 1,X,on,0 2,O", "0 2,O,a,1 2,O",
            "0 2,O,b,2 2,X wins", "1 2,O,c,3 3,O wins", "1 2,O,d,4 4,draw"]  # fmt: skip
    start(page, either_store(table_machine(*rows, keys=SECOND)))
    expect(page.locator(".afters button")).to_have_count(2)
    press(page, "go", "on", "1K", "2K")
    expect(page.locator("#game")).to_contain_text("The machine won")
    page.reload()
    expect(page.locator("#game")).to_contain_text("The machine won")


def test_luck_moves_where_a_guided_kit_has_no_box(either_store, page):
    Path("boxes.csv").write_text("box,board,move,colour\n1,0 0,go,red\n", "utf-8")
    rows = ["0 0,X,go,0 1,X", "0 0,X,halt,1 1,draw", "0 1,X,a,0 2,O wins", "0 1,X,b,0 3,O wins"]
    keys = "machine: {own boxes: boxes.csv, other boards: any move}"
    start(page, either_store(table_machine(*rows, keys=keys)))
    press(page, "1R")
    assert layout_faults(page) == []
    tap(page, "Let luck choose")
    expect(page.locator("#game")).to_contain_text("The human won")
    page.reload()
    expect(page.locator("#game")).to_contain_text("without a bead")
