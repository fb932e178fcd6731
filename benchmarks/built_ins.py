"""Every built-in kit, side by side: at best, and in real hands."""

from kit.reports.forecast_table import games_words
from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import percent
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.runs import Detail
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.summary import run_forecast
from simulator.machine.machine import load_machine
from simulator.templates import built_in_files
from simulator.tuning.goal import Goal
from simulator.tuning.measure import measure

EFFORT, KITS, GAMES = 6_000_000, 2000, 300
HEADER = ("Kit", "Boxes", "Beads", "Colours", "Games: coach", "Random play", "Real hands")
HEADER += (f"Unbeatable after {GAMES}", "Lost, of the last 60")


def row(game: str) -> list[str]:
    machine = load_machine(game)
    kit = measure(machine, Goal(parse_scenario("coach", machine)), effort=EFFORT)
    real = run_forecast(machine, LessonOptions().scenario(machine), KITS, GAMES, detail=Detail(5))
    return [
        f"`{game}`",
        *(f"{count:,}" for count in (kit.box_set.boxes, kit.beads, kit.box_set.colours)),
        *(games_words(each, each.median) for each in (kit.forecast, kit.careless, real)),
        *map(percent, (real.share_at_end, real.late_loss_rate)),
    ]


def section() -> Blocks:
    yield Heading("The built-in kits")
    yield ReportTable(HEADER, [*map(row, built_in_files())])
    yield (
        "Games are what half of kits need to become unbeatable. Against the coach and random play "
        "nobody slips, and there are up to 10,000 kits a figure. The last three columns are "
        f"{KITS:,} kits in real hands: `--opponent explorer --slips 0.02 --games {GAMES}`. The "
        "class kits are one group alone. Half of `nim-cups`' games begin from a start that is lost."
    )
