"""What a lazy shake does to learning."""

from dataclasses import replace

import numpy as np

from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.definition.load import parse_definition
from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.summary import run_forecast
from simulator.machine.machine import Machine

KITS = 10_000
SHAKES = (None, 3, 1)


def mean_games(machine, scenario) -> str:
    games = run_kits(machine, scenario, KITS, 3000, until_unbeatable=True).unbeatable_at
    if (games < 0).any():
        return f"{(games < 0).mean():.1%} not within 3,000"
    return f"{games.mean():.1f} ± {1.96 * games.std() / np.sqrt(KITS):.1f}"


def losses(machine, scenario) -> str:
    lost = run_kits(machine, scenario, KITS, 220).results[:, 2]
    return f"{lost.mean():.1f} ± {1.96 * lost.std() / np.sqrt(KITS):.1f}"


def ran_dry(machine, scenario) -> str:
    share = run_kits(machine, scenario, KITS, 220).ran_dry.mean()
    return f"{100 * share:.1f} ± {196 * np.sqrt(share * (1 - share) / KITS):.1f}%"


def games_to_rarely_lose(machine, scenario) -> str:
    game = run_forecast(machine, scenario, KITS // 2, 3000).losses_under(0.1)
    return "not within 3,000" if game is None else f"{game:,}"


ROWS = [
    ("hexapawn", "hama", "random", "mean games until unbeatable", mean_games),
    ("hexapawn", "hama", "coach", "mean games until unbeatable", mean_games),
    ("hexapawn", "m&m", "random", "mean games until unbeatable", mean_games),
    ("hexapawn", "m&m", "coach", "mean games until unbeatable", mean_games),
    ("menace", "hama", "random", "games until under 10% are lost", games_to_rarely_lose),
    ("menace", "hama", "random", "losses in 220 games", losses),
    ("menace", "hama", "perfect", "losses in 220 games", losses),
    ("menace", "hama", "perfect", "kits run dry in 220 games", ran_dry),
]


def row(game, bead, opponent, title, figure) -> list[str]:
    machine = Machine(parse_definition(f"extends: {game}\nsupplies: {{bead: {bead}}}", game))
    scenario = parse_scenario(opponent, machine)
    cells = [figure(machine, replace(scenario, shakes=shakes)) for shakes in SHAKES]
    return [f"`{game}`, {bead}", opponent, title, *cells]


def section() -> Blocks:
    yield Heading("What a lazy shake costs")
    header = ["Kit", "Opponent", "Figure", "Fair draw", "3 shakes", "1 shake"]
    yield ReportTable(header, [row(*each) for each in ROWS], left=3)
    yield (
        f"Each cell is {KITS:,} kits. MENACE does not become unbeatable, so its games are counted "
        f"to a loss rate, over {KITS // 2:,} kits and in steps of 30."
    )
