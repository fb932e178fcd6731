"""Remakes the sample kit in out/sample and the pictures that the docs show."""

import shutil
from pathlib import Path

from kit.paper.bundle import kit_files
from kit.reports.forecast_files import forecast_files
from simulator.forecast.summary import simulate
from simulator.machine.machine import load_machine
from simulator.machine.opponents import STYLES

ROOT = Path(__file__).parents[1]


def main() -> None:
    machine, sample = load_machine("hexapawn"), ROOT / "out" / "sample"
    shutil.rmtree(sample, ignore_errors=True)
    sample.mkdir(parents=True)
    for name, data in kit_files(machine).items():
        (sample / name).write_bytes(data)
    pictures = forecast_files([simulate(machine, style) for style in STYLES], lesson_games=15)
    (ROOT / "docs/images/unbeatable.png").write_bytes(pictures["forecast-unbeatable.png"])


if __name__ == "__main__":
    main()
