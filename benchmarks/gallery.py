"""Remakes out/sample, and the pictures and the schema in docs: python -m benchmarks.gallery"""

import shutil
from contextlib import chdir
from dataclasses import replace
from io import BytesIO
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
from kit.drawing.pixels import to_png
from kit.drawing.scene import Scene
from kit.paper.bundle import ENDS, PREVIEW, RULEBOOK, TOPS, kit_files
from kit.paper.class_pack import PACK, SLIDES, class_files
from kit.paper.group_pages import GroupPages
from kit.paper.options import PrintOptions
from kit.paper.pages import booklet
from kit.reports.forecast_files import forecast_files
from kit.text.catalogue import speaking, t
from kit.text.languages import find_language
from kit.text.message_files import bundled_files
from kit.web.one_file import PLAY, play_files
from simulator.definition.json_schema import schema_text
from simulator.forecast.lesson import LessonOptions, plan_lesson
from simulator.forecast.summary import simulate
from simulator.game.graph import START
from simulator.machine.machine import load_machine
from simulator.machine.opponents import STYLES
from simulator.templates import built_in_files
from tests.kit.paper.pages import render
from tests.kit.web.serving import CHROMIUM_FLAGS, chromium_path, serving
from tests.kit.web.touching import start, tap

ROOT = Path(__file__).parents[1]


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
            tap(page, *("a1 to a2", "Yellow", "a2 takes b3")[:taps])
            picture.paste(Image.open(BytesIO(page.screenshot())), (left, 0))
            left += width + 24
    picture.save(file := BytesIO(), "PNG", optimize=True)
    return file.getvalue()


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
    seven = PrintOptions(sets=7, lesson=LessonOptions(sets=7))
    kit, lesson = kit_files(machine), class_files(machine, seven)[0]
    for name in (TOPS, ENDS, RULEBOOK, PREVIEW):
        (sample / name).write_bytes(kit[name])
    for name, data in (lesson | play_files(machine)).items():
        (sample / name).write_bytes(data)
    for code in bundled_files():
        with speaking(find_language(code)):
            files = class_files(machine, seven)[0] | play_files(machine)
        (sample / code).mkdir()
        for name in (PACK, SLIDES, PLAY):
            (sample / code / name).write_bytes(files[name])
    group = GroupPages(machine, plan_lesson(machine, seven.lesson), seven).pages()
    pages = booklet(machine, t("group.pages"), seven, group)
    (ROOT / "docs/images/class-pack.png").write_bytes(side_by_side(pages))
    (ROOT / "docs/images/games.png").write_bytes(to_png(gallery(), 4.5))
    (ROOT / "docs/images/browser.png").write_bytes(browser_picture())
    (ROOT / "docs" / SCHEMA).write_text(schema_text(), "utf-8")
    machine = load_machine("hexapawn")
    pictures = forecast_files([simulate(machine, style) for style in STYLES], lesson_games=15)
    (ROOT / "docs/images/unbeatable.png").write_bytes(pictures["forecast-unbeatable.png"])


if __name__ == "__main__":
    main()
