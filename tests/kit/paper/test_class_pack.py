import json
import re
from functools import cache
from pathlib import Path

import pytest

from kit.drawing.pdf import PAPERS
from kit.drawing.style import Style
from kit.paper.box_sheet import real_boards, sheet_pages
from kit.paper.check_list import check_lines
from kit.paper.class_pack import PACK, SLIDES, class_files
from kit.paper.options import PrintOptions
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.scenario import Slips
from simulator.forecast.simulated_kit import SimulatedClass
from tests.kit.paper.pages import has_colour, inked, render, texts
from tests.kit.paper.test_bundle import ODD
from tests.random_kits import random_class
from tests.support import built_in, machine_from, run


@cache
def pack(game, paper="a4", mono=False):
    machine = machine_from(ODD) if game == "odd" else built_in(game)
    options = PrintOptions(PAPERS[paper], Style(mono), sets=7, lesson=LessonOptions(sets=7))
    return machine, *class_files(machine, options)


@pytest.mark.parametrize("paper", PAPERS)
def test_seven_groups_take_24_pages_no_cutting_and_15_minutes(paper):
    _, files, effort = pack("hexapawn-class", paper)
    pages = texts(files[PACK])
    assert len(pages) == effort.pages == 24
    assert effort.cut_outs == 0 and effort.minutes <= 15
    assert pages[3:] == pages[3:6] * 7
    assert "machine learning" in pages[0] and "24 pages, no cut-outs" in pages[0]
    for page in range(6):  # none is half empty
        assert inked(render(files[PACK], 1, page))[-45:-20].any()


def test_the_promise_is_what_simulate_gives_for_the_same_plan():
    first = texts(pack("hexapawn-class")[1][PACK])[0]
    rounds, promised = map(int, re.search(r"about (\d+) rounds, (\d+)% of classes", first).groups())
    machine = built_in("hexapawn-class")
    plan = LessonOptions(sets=7).scenario(machine)
    assert (plan.name, plan.slips) == ("explorer", Slips(0.02, 0.02, 0.02))
    done = 0
    for stream in range(150):
        played = SimulatedClass(machine, plan, 5, stream)
        done += any(played.kit.is_unbeatable() for _ in played.rounds(rounds))
    assert done / 1.5 == pytest.approx(promised, abs=6)


def test_a_pupils_sentences_are_short():
    for page in texts(pack("hexapawn-class")[1][PACK])[3:6]:
        sentences = re.findall(r"[A-Z][a-z]+,? [a-z][^.?!\d]*[.?!]", page)
        assert sentences and max(len(sentence.split()) for sentence in sentences) <= 22


@pytest.mark.parametrize(
    ("game", "paper"),
    [("hexapawn-class", "letter"), ("menace-class", "a4"), ("nim-333", "letter"), ("odd", "a4")],
)
def test_every_page_has_the_code_and_keeps_its_margins(game, paper):
    machine, files, effort = pack(game, paper)
    assert len(texts(files[PACK])) == effort.pages
    for pdf in (files[PACK], files[SLIDES]):
        for page, text in enumerate(texts(pdf)[:14]):
            assert machine.code in text
            ink = inked(render(pdf, 2, page))
            assert ink.sum() == ink[25:-25, 15:-15].sum(), page


def test_mono_has_no_colour():
    files = pack("hexapawn-class", mono=True)[1]
    assert not has_colour(files[PACK]) and not has_colour(files[SLIDES])


def test_the_sheet_shows_every_board_that_comes_up():
    machine = built_in("hexapawn-class")
    boards = real_boards(machine)
    assert sum(map(len, boards.values())) == (machine.reached & (machine.box_of >= 0)).sum()
    [page] = sheet_pages(machine, PrintOptions())
    shapes = [shape for row in page.blocks[1:] for shape in row.shapes()]
    letters = [s.text for s in shapes if getattr(s, "text", "") in ("Y", "B", "R", "S")]
    assert len(letters) == sum(len(box.slots) * (1 + len(each)) for box, each in boards.items())


def is_done(lines, crossed, machine):
    """By the printed list's own words."""
    skipped = set()
    for line in [line for line in lines if line.skip_after] * int(machine.turn.max()):
        out = (s in crossed or machine.box_holding(s) in skipped for s in line.skip_after)
        if all(out):
            skipped.add(line.box)
    return all(line.box in skipped or crossed >= set(line.must_go) for line in lines)


@pytest.mark.parametrize("game", ["hexapawn-class", "menace-class", *range(40)])
def test_a_teacher_with_the_printed_list_is_the_simulated_one(game):
    machine = built_in(game) if isinstance(game, str) else random_class(game)
    lines = check_lines(machine)
    plan = LessonOptions(sets=4).scenario(machine)
    for stream in range(4):
        played, crossed = SimulatedClass(machine, plan, 0, stream), set()
        for _ in played.rounds(12):
            for _, slot, stands in played.calls:
                line = lines[machine.box_holding(slot).index]
                assert stands == (slot in line.listed and set(line.starred) - crossed != {slot})
                crossed |= {slot} if stands else set()
            if any(line.must_go for line in lines):
                done, unbeatable = is_done(lines, crossed, machine), played.kit.is_unbeatable()
                # The list cannot tell that a circle of boxes is cut off, so it may say so late.
                assert done == unbeatable or (unbeatable and machine.graph.repeats)


def test_the_command_says_the_totals_first_and_keeps_the_same_kits_labels():
    assert run("build", "nim-8").status == 0
    ran = run("build", "nim-8", "--for", "class", "--sets", 2)
    pages = len(texts(Path("out/nim-8", PACK).read_bytes()))
    assert ran.out.startswith(f"For 2 groups it takes {pages} pages, 28 cut-outs")
    assert run("build", "nim-8").status == 0
    assert Path("out/nim-8", SLIDES).exists() and Path("out/nim-8/2-labels.pdf").exists()
    other = run("build", "hexapawn-class", "--for", "class", "--out", "out/nim-8", "--json")
    assert json.loads(other.out)["pages"] == 3 + 7 * 3
    assert {path.name for path in Path("out/nim-8").glob("*.p*")} == {PACK, SLIDES}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["menace", "--for", "class"], "304 boxes, and a class pack has at most 120"),
        (["nim-8", "--for", "clas"], "Did you mean 'class'"),
        (["nim-8", "--for", "class", "--sheet", "L7654"], "--sheet does not apply"),
    ],
)
def test_what_cannot_be_a_class_pack_gets_a_message(arguments, message):
    ran = run("build", *arguments)
    assert ran.status == 2 and message in " ".join(ran.err.split())
    assert not Path("out").exists()
