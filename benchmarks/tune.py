"""Times `matchbox tune`, and sets what it saves beside a built-in: python benchmarks/tune.py

The saved file is simulated again with another seed. The last table shows what each rule is worth.
"""

import contextlib
import io
import tempfile
import time
from math import sqrt
from pathlib import Path

from kit.cli import main as matchbox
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
RULES = (
    ("nim-333", "after a loss: {last move: -1}"),
    ("nim-333", "after a loss: {last choice: -1}"),
    ("menace-mini", "after a win: nothing"),
    ("menace-mini", "after a win: {last choice: keep}"),
    ("menace-mini", "after a win: {last choice: keep}, after a draw: {last choice: keep}"),
    ("menace-quick", "after a win: nothing"),
)


def figures(machine: Machine, fair: bool) -> str:
    scenario = parse_scenario("perfect" if fair else "coach", machine)
    runs = run_kits(machine, scenario, KITS, 220 if fair else 5000, SEED, until_unbeatable=not fair)
    values = runs.results[:, Result.LOSS] if fair else runs.unbeatable_at
    assert values.min() >= 0
    return (
        f"{len(machine.boxes)} boxes, {'losses' if fair else 'games'}: mean {values.mean():.2f} "
        f"± {1.96 * values.std() / sqrt(KITS):.2f}, median {sorted(values)[KITS // 2]}, "
        f"{runs.ran_dry.mean():.2%} run dry"
    )


def searches() -> None:
    for arguments, rival in SEARCHES:
        Path("kit.yaml").unlink(missing_ok=True)
        wall, cpu = time.perf_counter(), time.process_time()
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
            matchbox(["tune", *arguments.split(), "--out", "kit.yaml"])
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"tune {arguments}: {wall:.1f} s, {cpu:.1f} CPU s")
        for game in ("kit.yaml", rival):
            print(f"  {game}: {figures(load_machine(game), 'fair' in arguments)}")


def rules() -> None:
    for game, keys in RULES:
        machine = Machine(parse_definition(f"extends: {game}\nmachine: {{{keys}}}"))
        print(f"{game}, {keys}")
        for opponent in ("coach", "careful", "random"):
            scenario = parse_scenario(opponent, machine)
            forecast = until_unbeatable(machine, scenario, SEED, 10_000_000, keep_beads=True)
            share = spoiled(machine, forecast.runs.contents[:, -1]).mean()
            print(
                f"  {opponent}: median {forecast.median}, {forecast.unbeatable_by(30):.0%} by "
                f"game 30, {share:.1%} spoiled ({forecast.kits} kits)"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        searches()
    rules()
