"""Remakes the sample kit in out/sample and the pictures that the docs show."""

import shutil
from pathlib import Path

from kit.drawing.layout import beside, panel
from kit.drawing.pixels import to_png
from kit.paper.bundle import ENDS, PREVIEW, RULEBOOK, TOPS, kit_files
from kit.paper.class_pack import class_files
from kit.paper.group_pages import GroupPages
from kit.paper.options import PrintOptions
from kit.reports.forecast_files import forecast_files
from simulator.forecast.lesson import LessonOptions, plan_lesson
from simulator.forecast.summary import simulate
from simulator.machine.machine import load_machine
from simulator.machine.opponents import STYLES

ROOT = Path(__file__).parents[1]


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
    machine = load_machine("hexapawn")
    pictures = forecast_files([simulate(machine, style) for style in STYLES], lesson_games=15)
    (ROOT / "docs/images/unbeatable.png").write_bytes(pictures["forecast-unbeatable.png"])


if __name__ == "__main__":
    main()
