"""Rebuilds the table in docs/choosing-a-kit.md: python benchmarks/built_ins.py"""

import re
from pathlib import Path

from kit.files import write_file
from kit.reports.forecast_table import games_words
from kit.text.catalogue import duration, percent
from simulator.forecast.scenario import parse_scenario
from simulator.machine.machine import load_machine
from simulator.templates import built_in_files
from simulator.tuning.goal import Goal
from simulator.tuning.measure import measure

PAGE = Path(__file__).parent.parent / "docs" / "choosing-a-kit.md"
EFFORT = 6_000_000
HEADER = (
    "Game",
    "Boxes",
    "Beads",
    "Colours",
    "New, it loses",
    "Games to unbeatable",
    "Time",
    "Done in 25 minutes",
    "Games, random play",
)


def row(game: str) -> tuple[float, list[str]]:
    machine = load_machine(game)
    kit = measure(machine, Goal(parse_scenario("coach", machine)), effort=EFFORT)
    return kit.minutes or 1e9 + kit.box_set.boxes, [
        f"`{game}`",
        f"{kit.box_set.boxes:,}",
        f"{kit.beads:,}",
        str(kit.box_set.colours),
        percent(kit.box_set.new_loses),
        games_words(kit.forecast, kit.forecast.median),
        "-" if kit.minutes is None else duration(kit.minutes),
        percent(kit.in_lesson),
        games_words(kit.careless, kit.careless.median),
    ]


def main() -> None:
    rows = [cells for _, cells in sorted(map(row, built_in_files()))]
    lines = [HEADER, ["---", *["--:"] * (len(HEADER) - 1)], *rows]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    page = re.sub(r"(?m)^\| Game \|.*\n(\|.*\n)*", table, PAGE.read_text("utf-8"), count=1)
    write_file(PAGE, page.encode("utf-8"))
    print(table)


if __name__ == "__main__":
    main()
