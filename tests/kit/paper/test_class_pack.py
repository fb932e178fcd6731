import json
import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from kit import replay_log
from kit.drawing.pdf import PAPERS
from kit.drawing.scene import WHITE, Outline, Placed, Text, Typeset
from kit.drawing.style import Style
from kit.paper.box_sheet import sheet_pages
from kit.paper.check_list import check_lines
from kit.paper.class_pack import LARGE, PACK, SLIDES, WORKBOOK, class_files, plan_class
from kit.paper.options import PrintOptions
from kit.text.catalogue import t
from kit.text.rules import Sentences
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.scenario import Slips
from simulator.forecast.simulated_kit import SimulatedClass
from simulator.machine.lookup import lookup_of
from tests.kit.paper.pages import has_colour, inked, layout_faults, letter_sizes, render, texts
from tests.kit.paper.test_bundle import ODD
from tests.random_kits import random_class
from tests.support import built_in, case, machine_from, run


@cache
def pack(game, paper="a4", mono=False):
    machine = machine_from(ODD) if game == "odd" else built_in(game)
    options = PrintOptions(PAPERS[paper], Style(mono), sets=7, lesson=LessonOptions(sets=7))
    return machine, *class_files(machine, options, plan_class(machine, options))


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


def test_the_slide_of_a_turn_says_what_to_do_at_a_box_with_nothing_left():
    machine, files, _ = pack("hexapawn-class")
    [turn] = (page for page in texts(files[SLIDES]) if page.startswith(t("group.turn-heading")))
    rules = Sentences(machine).empty_box()
    assert rules and all(rule in turn for rule in rules)


def test_mono_has_no_colour():
    files = pack("hexapawn-class", mono=True)[1]
    assert not has_colour(files[PACK]) and not has_colour(files[SLIDES])


def drawn(scene):
    """Its shapes, without its running text."""
    for part in scene.parts:
        if isinstance(part, Placed):
            yield from drawn(part.scene)
        elif not isinstance(part, Typeset):
            yield part


def sheet_shapes(machine, start=None):
    [page] = sheet_pages(machine, PrintOptions(lesson=LessonOptions(start=start)))
    return [shape for row in page.blocks[1:] for shape in drawn(row)]


def squares_and_crosses(shapes):
    """Each white square's box, from its left top to its right foot, and whether it is crossed."""
    outlines = [shape for shape in shapes if isinstance(shape, Outline)]
    for place, shape in enumerate(outlines):
        if shape.ink.fill == WHITE and len(shape.points) == 16:
            corners = np.array([np.min(shape.points, 0), np.max(shape.points, 0)])
            after = outlines[place + 1]
            inside = (corners[0] < after.points).all() and (after.points < corners[1]).all()
            yield corners, inside and not after.closed


@pytest.mark.parametrize("game", ["hexapawn-class", "menace-class"])
def test_one_sheet_has_every_picture_and_a_white_square_for_each_colour(game):
    machine = built_in(game)
    shapes, boards = sheet_shapes(machine), lookup_of(machine).boards
    letters = [s for s in shapes if isinstance(s, Text) and s.text in set("YBRSG")]
    assert len(letters) == sum(len(box.slots) * (1 + len(each)) for box, each in boards.items())
    squares = list(squares_and_crosses(shapes))
    assert len(squares) == len(machine.start) and not any(crossed for _, crossed in squares)
    assert all((corners[1] - corners[0] >= (6.5, 5)).all() for corners, _ in squares)


def test_noughts_and_crosses_takes_four_pages_a_group_and_no_codes():
    _, files, effort = pack("menace-class")
    group = texts(files[PACK])[3:7]
    assert effort.pages == 3 + 7 * 4 and "finder" not in " ".join(group)
    assert group[1].split("The machine's")[0].split() == ["Our", "board", *"abc321"]
    assert "Next: Y → 6; B → 4; R → 8; S → 3, 4, 5" in group[3] and "Y → resign?" in group[3]


@pytest.mark.parametrize(
    ("game", "language"), [("menace-class", "de"), ("hexapawn-class", "en"), ("nim-8", "fr")]
)
def test_large_print_has_no_letter_under_16_points(game, language):
    flags = ("--for", "class", "--large-print", "--sets", 1, "--lang", language, "--out", "here")
    assert run("build", game, *flags).status == 0
    pdf = Path("here", LARGE).read_bytes()
    assert min(letter_sizes(pdf)) > 15.95 and not list(layout_faults(pdf))


def test_the_next_lesson_shows_what_is_crossed_out_and_forecasts_from_there():
    machine, log = built_in("menace-class"), case("menace-class-lesson.xlsx")
    ran = run("build", "menace-class", "--for", "class", "--from-log", log, "--out", "next")
    assert ran.status == 0 and not Path("next", WORKBOOK).exists()
    contents = replay_log(machine, log).contents
    crosses = squares_and_crosses(sheet_shapes(machine, tuple(contents)))
    assert [crossed for _, crossed in crosses] == [not beads for beads in contents]
    new, (again, slides) = (
        pack("menace-class")[1],
        (Path("next", f).read_bytes() for f in (PACK, SLIDES)),
    )
    [board] = (n for n, page in enumerate(texts(slides)) if page.startswith("The class's boxes"))
    for before, after, page in (
        (new[PACK], again, 1),
        (new[PACK], again, 6),
        (new[SLIDES], slides, board),
    ):
        assert inked(render(after, 3, page)).sum() > inked(render(before, 3, page)).sum() + 1000
    first, was = texts(again)[0], texts(new[PACK])[0]
    assert "For 8 groups" in first and "For 7 groups" in was
    assert "In 9 rounds the class has taken away 18 moves" in first
    chances = [int(re.search(r"(\d+)% of classes", page)[1]) for page in (was, first)]
    assert chances[1] > chances[0] + 25
    assert re.search(r"Winner 10 M", texts(again)[5])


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
        (["nim-8", "--large-print"], "--large-print goes with --for class"),
        (["nim-8", "--for", "class", "--days", "2"], "--days goes with --for fair"),
    ],
)
def test_what_cannot_be_a_class_pack_gets_a_message(arguments, message):
    ran = run("build", *arguments)
    assert ran.status == 2 and message in " ".join(ran.err.split())
    assert not Path("out").exists()
