"""How every built-in kit stands up to slips."""

from kit.reports.forecast_table import games_words
from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import percent
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.runs import Detail
from simulator.forecast.summary import run_forecast
from simulator.machine.machine import load_machine
from simulator.templates import built_in_files

KITS, GAMES = 2000, 300
HEADER = (
    "Kit",
    "Games until unbeatable",
    "Unbeatable at the end",
    "Lost, of the last 60",
    "Repairs",
)


def row(game: str) -> list[str]:
    machine = load_machine(game)
    scenario = LessonOptions().scenario(machine)
    forecast = run_forecast(machine, scenario, KITS, GAMES, detail=Detail(5))
    shares = map(percent, (forecast.share_at_end, forecast.late_loss_rate))
    return [f"`{game}`", games_words(forecast, forecast.median), *shares, f"{forecast.repairs:.1f}"]


def section() -> Blocks:
    yield Heading("In real hands")
    yield ReportTable(HEADER, [row(game) for game in built_in_files()])
    yield (
        f"Each row is `matchbox simulate GAME --opponent explorer --slips 0.02 --games {GAMES}` "
        f"with {KITS:,} kits, so a share is good to two points. Games are what half of kits need, "
        "and repairs the mean for one kit. The class kits are one group alone. Half of "
        "`nim-cups`' games begin from a start that good play wins for the human."
    )
