"""Remakes the sample kit in out/sample and the pictures and the schema in docs."""

import shutil
from pathlib import Path

from kit.cli.new import SCHEMA
from kit.drawing.board import draw_board
from kit.drawing.label import draw_label
from kit.drawing.layout import Column, beside, centred_in, flow, panel, stack
from kit.drawing.pixels import to_png
from kit.drawing.scene import Scene
from kit.paper.bundle import ENDS, PREVIEW, RULEBOOK, TOPS, kit_files
from kit.paper.class_pack import class_files
from kit.paper.group_pages import GroupPages
from kit.paper.options import PrintOptions
from kit.reports.forecast_files import forecast_files
from simulator.definition.json_schema import schema_text
from simulator.forecast.lesson import LessonOptions, plan_lesson
from simulator.forecast.summary import simulate
from simulator.game.graph import START
from simulator.machine.machine import load_machine
from simulator.machine.opponents import STYLES
from simulator.templates import built_in_files

ROOT = Path(__file__).parents[1]


def gallery() -> Scene:
    """Each game's starting board, and the label of a busy box."""
    machines = {
        name: load_machine(name) for name in sorted(built_in_files(), key=len, reverse=True)
    }
    games = {machine.graph.rules: (name, machine) for name, machine in machines.items()}
    cards = []
    for name, machine in sorted(games.values(), key=lambda pair: len(pair[1].boxes)):
        start = centred_in(draw_board(machine, START, 34, 28).scene, 36, 32)
        box = max(machine.boxes[:12], key=lambda box: min(len(box.slots), 5))
        label = panel(draw_label(machine, box).scene, tinted=False, pad=0)
        title = Column(86, 11).words(f"{name}: {len(machine.boxes):,} boxes", bold=True)
        cards.append(stack([title, beside([start, label], 2)], 1))
    return panel(stack(flow(cards, 275, 6), 5), tinted=False)


def main() -> None:
    machine, sample = load_machine("hexapawn-class"), ROOT / "out" / "sample"
    shutil.rmtree(sample, ignore_errors=True)
    sample.mkdir(parents=True)
    seven = PrintOptions(sets=7, lesson=LessonOptions(sets=7))
    kit, lesson = kit_files(machine), class_files(machine, seven)[0]
    for name in (TOPS, ENDS, RULEBOOK, PREVIEW):
        (sample / name).write_bytes(kit[name])
    for name, data in lesson.items():
        (sample / name).write_bytes(data)
    group = GroupPages(machine, plan_lesson(machine, seven.lesson), seven).pages()
    pages = beside((panel(page, tinted=False, pad=0) for page in group), 4)
    (ROOT / "docs/images/class-pack.png").write_bytes(to_png(pages, 2.6))
    (ROOT / "docs/images/games.png").write_bytes(to_png(gallery(), 4.5))
    (ROOT / "docs" / SCHEMA).write_text(schema_text(), "utf-8")
    machine = load_machine("hexapawn")
    pictures = forecast_files([simulate(machine, style) for style in STYLES], lesson_games=15)
    (ROOT / "docs/images/unbeatable.png").write_bytes(pictures["forecast-unbeatable.png"])


if __name__ == "__main__":
    main()
