"""What `matchbox tune` finds, and what single bead rules are worth."""

import contextlib
import io
import tempfile
import time
from math import sqrt

from kit.cli import main as matchbox
from kit.reports.forecast_table import games_words
from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import percent
from simulator.definition.load import parse_definition
from simulator.definition.model import Result
from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import parse_scenario
from simulator.machine.machine import Machine, load_machine
from simulator.tuning.measure import spoiled, until_unbeatable

KITS, SEED = 20_000, 99
SEARCHES = (
    ("hexapawn", "hexapawn-reward"),
    ("hexapawn --same-boxes", "hexapawn-reward"),
    ("menace --boxes 20", "menace-pocket"),
    ("menace --new-loses 0.1", "menace-pocket"),
    ("menace --same-boxes --aim fair --opponent perfect --games 220", "menace"),
)
KEEP = "{last choice: keep}"
RULES = (
    ("nim-333", "after a loss: {last move: -1}"),
    ("nim-333", "after a loss: {last choice: -1}"),
    ("menace-mini", "after a win: nothing"),
    ("menace-mini", f"after a win: {KEEP}"),
    ("menace-mini", f"after a win: {KEEP}, after a draw: {KEEP}"),
)


def figures(machine: Machine, fair: bool) -> str:
    scenario = parse_scenario("perfect" if fair else "coach", machine)
    runs = run_kits(machine, scenario, KITS, 220 if fair else 5000, SEED, until_unbeatable=not fair)
    values = runs.results[:, Result.LOSS] if fair else runs.unbeatable_at
    assert values.min() >= 0
    mean = f"{values.mean():.1f} ± {1.96 * values.std() / sqrt(KITS):.2f}"
    found = f"{mean} losses, {runs.ran_dry.mean():.0%} run dry" if fair else f"{mean} games"
    return f"{len(machine.boxes)} boxes, {found}"


def search(arguments: str, rival: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        began = time.process_time()
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
            matchbox(["tune", *arguments.split(), "--out", "kit.yaml"])
        seconds = time.process_time() - began
        found, known = (figures(load_machine(g), "fair" in arguments) for g in ("kit.yaml", rival))
    return [f"`{arguments}`", found, f"`{rival}`: {known}", f"{seconds:.0f}"]


def rule(game: str, keys: str) -> list[str]:
    machine = Machine(parse_definition(f"extends: {game}\nmachine: {{{keys}}}"))
    forecasts = [
        until_unbeatable(machine, parse_scenario(name, machine), SEED, 10_000_000, keep_beads=True)
        for name in ("coach", "careful", "random")
    ]
    shares = (spoiled(machine, each.runs.contents[:, -1]).mean() for each in forecasts[1:])
    games = (games_words(each, each.median) for each in forecasts)
    return [f"`{game}` with `{keys}`", *games, *map(percent, shares)]


def section() -> Blocks:
    yield Heading("Recipes")
    header = ["`matchbox tune`", "Its kit", "A built-in to beat", "Processor seconds"]
    yield ReportTable(header, [search(*each) for each in SEARCHES], left=3)
    yield (
        f"Each kit is simulated again, {KITS:,} times with a new seed. Games are the mean until it "
        "is unbeatable against the coach; losses are in the fair's 220 games."
    )
    header = ["Kit and rule", "Games: coach", "Careful play", "Random play"]
    yield ReportTable(
        [*header, "Spoiled by careful play", "By random play"], [rule(*r) for r in RULES]
    )
    yield "Games are what half of 1,000 to 10,000 kits need until they are unbeatable."
