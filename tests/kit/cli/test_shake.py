import sys
from pathlib import Path

import pytest
from PIL import Image

from simulator.shake.advice import capacity, shakes_needed
from simulator.supplies import listed_beads, listed_containers
from tests.support import run

BOX, HAMA = listed_containers()["matchbox"], listed_beads()["hama"]


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setitem(sys.modules, "mujoco", None)


def game_with(supplies, game="hexapawn"):
    Path("mine.yaml").write_text(f"extends: {game}\nsupplies: {supplies}\n", encoding="utf-8")
    return "mine.yaml"


def test_listed_supplies_need_no_engine_and_agree_with_the_rulebook(no_engine):
    ran = run("shake", "menace", "--json")
    assert ran.json["source"] == "shipped"
    assert ran.json["capacity"]["value"] == capacity(BOX, HAMA)
    assert ran.json["fullest_box"] == {"beads": 28, "shakes_needed": shakes_needed(BOX, HAMA, 28)}
    assert [Path(file).name for file in ran.json["files"]] == ["shake.png"]
    assert Image.open(ran.json["files"][0]).format == "PNG"
    assert "matchbox-kit[physics]" in ran.err


def test_a_kit_that_starts_too_full_is_told_so(no_engine):
    ran = run("shake", game_with("{bead: pony}", "menace"))
    assert "starts with 28 beads: that is too many" in ran.out
    assert "not been checked against a real box" in ran.out


@pytest.mark.parametrize(
    ("supplies", "words"),
    [
        ("{container: mat}", "line 2: This kit's beads lie on a mat"),
        ("{bead: {size: 14}}", "line 2: Beads of 14 mm have no room"),
        ("{bead: {shape: lentil, size: 3}}", "under 2 mm"),
        ("{container: cup}", "matchbox-kit[physics]"),
    ],
)
def test_what_cannot_be_measured_gets_a_message(no_engine, supplies, words):
    ran = run("shake", game_with(supplies))
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err
    assert not Path("out").exists()


def test_own_supplies_are_measured_and_filmed():
    pytest.importorskip("mujoco")
    answer = run("shake", game_with("{bead: {size: 7}}"), "--seconds", 1, "--json").json
    assert answer["source"] == "measured"
    assert answer["capacity"]["at_least"]
    assert answer["fills"][0]["beads"] == 2
    with Image.open("out/mine/shake.gif") as film:
        assert film.n_frames > 20
