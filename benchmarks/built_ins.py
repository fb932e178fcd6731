"""Every built-in kit, side by side."""

from kit.reports.forecast_table import games_words
from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import duration, percent
from simulator.forecast.scenario import parse_scenario
from simulator.machine.machine import load_machine
from simulator.templates import built_in_files
from simulator.tuning.goal import Goal
from simulator.tuning.measure import measure

EFFORT = 6_000_000
HEADER = (
    "Kit",
    "Boxes",
    "Beads",
    "Colours",
    "Games that a new kit loses to the coach",
    "Games until unbeatable: the coach",
    "Time for those",
    "Kits done in 25 minutes",
    "Games until unbeatable: random play",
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


def section() -> Blocks:
    yield Heading("The built-in kits")
    yield ReportTable(HEADER, [cells for _, cells in sorted(map(row, built_in_files()))])
    yield (
        "The quickest kit is first. Games are what half of kits need, from up to 10,000 kits a "
        "figure (fewer for the slow ones), so another run may differ by a game or two in a "
        "hundred. The coach looks in the boxes and aims at the weakest spot, which is the "
        "quickest way to teach. Nobody slips here, so this is the best to hope for. The class kits "
        "are shown for one group alone. What a new kit loses is exact. Times use the [estimated "
        "pace](how-it-works/model.md#pace)."
    )
