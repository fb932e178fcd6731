"""Remakes out/sample, and the pictures and the schema in docs: python -m benchmarks.gallery"""

import shutil
from contextlib import chdir
from dataclasses import replace
from io import BytesIO
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from kit.cli.new import SCHEMA
from kit.drawing.board import draw_board
from kit.drawing.booklet import Booklet
from kit.drawing.label import draw_label
from kit.drawing.layout import beside, centred_in, flow, panel, stack
from kit.drawing.pdf import PAPERS
from kit.drawing.pixels import to_png
from kit.drawing.scene import Scene
from kit.paper.bundle import ENDS, PREVIEW, RULEBOOK, TOPS, kit_files
from kit.paper.class_pack import class_files, plan_class
from kit.paper.group_pages import GroupPages
from kit.paper.options import PrintOptions
from kit.paper.pages import booklet
from kit.paper.second_pack import SECOND_MINUTES, second_files
from kit.reports.forecast_files import forecast_files
from kit.text.catalogue import speaking, t
from kit.text.languages import find_language
from kit.text.message_files import bundled_files
from kit.web.page import play_files
from simulator.definition.json_schema import schema_text
from simulator.forecast.lesson import LessonOptions, plan_lesson
from simulator.forecast.summary import simulate
from simulator.game.graph import START
from simulator.machine.machine import load_machine
from simulator.machine.opponents import STYLES
from simulator.templates import built_in_files
from tests.kit.paper.pages import render
from tests.kit.web.serving import CHROMIUM_FLAGS, chromium_path, serving
from tests.kit.web.touching import press, start, visit

ROOT = Path(__file__).parents[1]
LESSONS = {"hexapawn": "hexapawn-class", "noughts-and-crosses": "menace-class"}
EDITIONS = {"en": ("en", "a4"), "en-letter": ("en", "letter")}  # each folder's language and paper
EDITIONS |= {code: (code, "a4") for code in bundled_files()}
SEVEN = PrintOptions(sets=7, lesson=LessonOptions(sets=7))


def gallery() -> Scene:
    """Each game's starting board, and the label of a busy box."""
    machines = {
        name: load_machine(name) for name in sorted(built_in_files(), key=len, reverse=True)
    }
    games = {replace(m.graph.rules, mirror_openings=True): (n, m) for n, m in machines.items()}
    cards = []
    for name, machine in sorted(games.values(), key=lambda pair: len(pair[1].boxes)):
        start = centred_in(draw_board(machine, START, 34, 28).scene, 36, 32)
        box = max(machine.boxes[:12], key=lambda box: min(len(box.slots), 5))
        label = panel(draw_label(machine, box).scene, tinted=False, pad=0)
        title = Scene(86, 5)
        title.text(0, 2.5, f"{name}: {len(machine.boxes):,} boxes", 11, bold=True)
        cards.append(stack([title, beside([start, label], 2)], 1))
    return panel(stack(flow(cards, 275, 6), 5), tinted=False)


def browser_picture() -> bytes:
    """A tablet in the middle of a game, and a phone at its end."""
    picture, left = Image.new("RGB", (1024 + 390 + 24, 700), "white"), 0
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        serving(load_machine("hexapawn")) as (_, url),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)
        for name, width, taps in (("Reds", 1024, 1), ("Blues", 390, 3)):
            size = {"width": width, "height": picture.height}
            page = browser.new_page(viewport=size, has_touch=True, reduced_motion="reduce")
            start(page, url, name=name)
            press(page, *("a1-a2", "1Y", "a2xb3")[:taps])
            picture.paste(Image.open(BytesIO(page.screenshot())), (left, 0))
            left += width + 24
    picture.save(file := BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def teachers_picture(address: str) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)
        page = visit(browser.new_page(viewport={"width": 1280, "height": 720}), f"{address}#class")
        press(page, "1R", "2Y", "13Y", "11Y", "#won-5", "#round-more")
        press(page, "7B", "14B", "5Y", "1B", "#won-3", "4Y")
        return page.screenshot()


def write_lesson(folder: Path, game: str, language: str, paper: str) -> None:
    folder.mkdir(parents=True)
    machine, options = load_machine(game), replace(SEVEN, paper=PAPERS[paper])
    with speaking(find_language(language)):
        second = replace(options, lesson=replace(options.lesson, minutes=SECOND_MINUTES))
        files = class_files(machine, options, plan_class(machine, options))[0]
        files |= second_files(machine, second)[0]
        for name, data in (files | play_files(machine)).items():
            (folder / name).write_bytes(data)


def side_by_side(book: Booklet) -> bytes:
    pdf = book.to_pdf()
    edge = (1, 1), (1, 1), (0, 0)
    framed = [
        np.pad(render(pdf, 2.6, page), edge, constant_values=102) for page in range(book.pages)
    ]
    apart = [np.pad(page, ((0, 0), (5, 5), (0, 0)), constant_values=255) for page in framed]
    Image.fromarray(np.hstack(apart).astype(np.uint8)).save(file := BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def main() -> None:
    machine, sample = load_machine("hexapawn-class"), ROOT / "out" / "sample"
    shutil.rmtree(sample, ignore_errors=True)
    sample.mkdir(parents=True)
    kit = kit_files(machine)
    for name in (TOPS, ENDS, RULEBOOK, PREVIEW):
        (sample / name).write_bytes(kit[name])
    for (lesson, game), (edition, how) in product(LESSONS.items(), EDITIONS.items()):
        write_lesson(sample / lesson / edition, game, *how)
    address = (sample / "hexapawn/en/play.html").as_uri()
    (ROOT / "docs/images/teachers-page.png").write_bytes(teachers_picture(address))
    group = GroupPages(machine, plan_lesson(machine, SEVEN.lesson), SEVEN).pages()
    pages = booklet(machine, t("group.pages"), SEVEN, group)
    (ROOT / "docs/images/class-pack.png").write_bytes(side_by_side(pages))
    (ROOT / "docs/images/games.png").write_bytes(to_png(gallery(), 4.5))
    (ROOT / "docs/images/browser.png").write_bytes(browser_picture())
    (ROOT / "docs" / SCHEMA).write_text(schema_text(), "utf-8")
    machine = load_machine("hexapawn")
    pictures = forecast_files([simulate(machine, style) for style in STYLES], lesson_games=15)
    (ROOT / "docs/images/unbeatable.png").write_bytes(pictures["forecast-unbeatable.png"])


if __name__ == "__main__":
    main()
