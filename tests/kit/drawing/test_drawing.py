from xml.etree import ElementTree

import numpy as np
import pytest

from kit.drawing.chart import COLOURS, Axis, Chart
from kit.drawing.contents import contents_scenes
from kit.drawing.label import draw_label
from kit.drawing.pdf import to_pdf
from kit.drawing.pixels import to_image
from kit.drawing.scene import Outline, Scene, Text
from kit.drawing.style import Style
from kit.drawing.svg import to_svg
from kit.files import slug
from kit.text.catalogue import percent, ranges
from tests.kit.paper.pages import render
from tests.support import built_in


@pytest.mark.parametrize("game", ["hexapawn", "menace", "nim-333"])
def test_paper_and_pixels_show_the_same_picture(game):
    machine, scene = built_in(game), Scene(60, 40)
    scene.place(draw_label(machine, machine.boxes[1]).scene, 2, 1, 1.2)
    paper, pixels = render(to_pdf([scene], ""), 10)[:400, :600], np.asarray(to_image(scene, 10))
    differ = abs(paper - pixels).max(axis=2) > 128
    assert differ.sum() < 0.15 * (paper.min(axis=2) < 200).sum()


def test_text_stays_text_in_a_page():
    scene = Scene(10, 10)
    scene.text(1, 1, "<script>&")
    root = ElementTree.fromstring(to_svg(scene, 'a "b" <c>'))
    assert (root[0].text, root.get("aria-label")) == ("<script>&", 'a "b" <c>')


def test_a_point_lies_where_the_axes_say():
    chart = Chart("", Axis("", 0, 100), Axis("", 0, 1, percent=True))
    chart.line([20, 60], [0.4, 0.8])
    shapes = list(chart.scene().shapes())
    marks = {shape.text: shape for shape in shapes if isinstance(shape, Text)}
    [line] = [s for s in shapes if isinstance(s, Outline) and s.ink.stroke == COLOURS[0]]
    assert line.points == ((marks["20"].x, marks["40%"].y), (marks["60"].x, marks["80%"].y))


def test_axes_end_on_round_numbers():
    assert Axis("").ticks([-7, 93], 5) == (-20, 100, [-20, 0, 20, 40, 60, 80, 100])
    assert Axis("", log=True).ticks([3, 70], 5) == (1, 100, [1, 2, 5, 10, 20, 50, 100])


def test_a_filling_list_gives_every_box_its_own_beads():
    machine = built_in("menace")
    contents = [slot % 11 for slot in range(len(machine.start))]
    pages = contents_scenes(machine, contents, 178, 200)
    words = [s.text for page in pages for s in page.shapes() if isinstance(s, Text)]
    expected = []
    for box in machine.boxes:
        held = [(machine.colour_of(s).letter, str(contents[s])) for s in box.slots if contents[s]]
        expected += [str(box.number), *([word for pair in held for word in pair] or ["empty"])]
    assert words == expected


def test_a_share_is_never_rounded_to_certainty():
    shares = (0, 0.0004, 0.05, 0.996, 0.9999, 1)
    assert [*map(percent, shares)] == ["0%", "under 0.1%", "5.0%", "99.6%", "over 99.9%", "100%"]


def test_names_and_numbers_for_people():
    assert ranges([7, 1, 3, 2]) == "1-3, 7"
    assert [*map(slug, ("../My Kit", "CON", "..."))] == ["my-kit", "con-kit", "kit"]


def test_sixteen_lines_all_differ_in_grey():
    def drawn(style):
        chart = Chart("", Axis("x"), Axis("y"))
        chart.line([0, 1], [0, 1], style=style)
        return to_image(Style(mono=True).applied(chart.scene(60, 60)), 5).tobytes()

    assert len({drawn(style) for style in range(16)}) == 16
