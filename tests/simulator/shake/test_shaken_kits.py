"""`Scenario.shakes` in the readable loop and the compiled one."""

from dataclasses import replace

import numpy as np
import pytest

from simulator.errors import MatchboxError
from simulator.forecast.runs import Detail, run_kits
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from tests.support import built_in, machine_from

GAMES, KITS = 120, 3
CASES = {
    "hexapawn": ("extends: hexapawn", "random", {}),
    "keep": ("extends: hexapawn-reward\nmachine: {beads: 3}", "coach", {}),
    "overflowing": ("extends: menace", "random", {}),
    "slips": (
        "extends: menace-pocket\nmachine: {beads: 4}",
        "random",
        {"slips": Slips(0.3, 0.1, 0.1)},
    ),
    "refill": ("extends: nim-8\nmachine: {empty box: refill, beads: 3}", "perfect", {}),
    "picking out": (
        "extends: nim-8\nmachine: {beads: 9, after a loss: {every move: -3}}",
        "random",
        {},
    ),
    "rival": ("extends: hexapawn\nmachine: {after a win: {every move: 2}}", "kit", {"spares": 30}),
    "sweets": ("extends: hexapawn\nsupplies: {bead: m&m}", "random", {}),
    "scaled": ("extends: menace\nsupplies: {container: kitchen matchbox}", "random", {}),
}


@pytest.mark.parametrize("shakes", [1, 2])
@pytest.mark.parametrize("case", CASES)
def test_both_loops_agree_bead_for_bead(case, shakes):
    text, opponent, changes = CASES[case]
    machine = machine_from(text)
    scenario = replace(parse_scenario(opponent, machine), shakes=shakes, **changes)
    detail = Detail(marks=GAMES, watched=KITS, slots=len(machine.start))
    runs = run_kits(machine, scenario, KITS, GAMES, 7, detail, workers=1)
    for kit in range(KITS):
        table = SimulatedKit(machine, scenario, 7, kit)
        history = [table.kit.contents[:] for _ in table.rounds(GAMES)]
        assert runs.contents[kit, 1:].tolist() == history
    fair = run_kits(machine, replace(scenario, shakes=None), KITS, GAMES, 7, detail)
    assert not np.array_equal(fair.contents, runs.contents)


def test_many_shakes_give_the_exact_answer_for_a_fair_draw():
    machine = built_in("nim-8")
    scenario = replace(parse_scenario("random", machine), shakes=40)
    games = run_kits(machine, scenario, 40_000, 400, until_unbeatable=True).unbeatable_at
    assert games.mean() == pytest.approx(34.357787, abs=4 * games.std() / 200)


@pytest.mark.parametrize(
    ("supplies", "shakes", "words"),
    [("mat", 3, "never shaken"), ("matchbox", -1, "1 to"), ("matchbox", 10**400, "1 to")],
    ids=["mat", "negative", "huge"],
)
def test_what_cannot_be_shaken_is_refused(supplies, shakes, words):
    machine = machine_from(f"extends: hexapawn\nsupplies: {{container: {supplies}}}")
    with pytest.raises(MatchboxError, match=words):
        run_kits(machine, replace(parse_scenario("random", machine), shakes=shakes), 1, 1)
