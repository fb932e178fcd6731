import pytest

from kit.logs.reading import read_log
from simulator.history.worst_cases import unbeatable_since, worst_cases
from simulator.machine.kit import Kit
from tests.kit.logs.playing import play, replay_of, simulated_log
from tests.support import built_in, variant

SAFE_NIM = ",1W=1 3W=1 4K=1 6W=1,set\n"  # always leaves a multiple of 3


@pytest.mark.parametrize(
    "machine",
    [built_in("hexapawn"), built_in("hexapawn-reward"), variant("nim-8", "empty box: refill")],
    ids=lambda machine: machine.code,
)
@pytest.mark.parametrize("seed", range(3))
def test_agrees_with_asking_the_kit_after_every_game(machine, seed):
    record = read_log(machine, simulated_log(machine, 60, "coach", seed)[0]).record
    kit = Kit(machine)
    exact = [kit.worst_case()]
    for played in play(Kit(machine), 60, "coach", seed):
        for slot, beads in [*(c for step in played.steps for c in step.refill), *played.changes]:
            kit.set(slot, kit.contents[slot] + beads)
        exact.append(kit.worst_case())
    assert worst_cases(record) == pytest.approx(dict(enumerate(exact)))
    assert worst_cases(record, most=6) == pytest.approx({g: exact[g] for g in range(0, 61, 10)})
    last_beatable = max(game for game, worst in enumerate(exact) if worst)
    assert unbeatable_since(record) == (last_beatable + 1 if last_beatable < 60 else None)


@pytest.mark.parametrize(
    ("rows", "since"),
    [
        (SAFE_NIM, 0),
        (SAFE_NIM + "M,1W 3W 6W,\n", 0),
        ("M,1W 3W 6W,\n" + SAFE_NIM + "M,1W 3W 6W,\n", 1),
        (SAFE_NIM + "M,1W 3W 6W,\n,6K=1 6W=1,set\nH,1W 3W 6K,\nM,1W 3W 6W,\n", 2),
        (SAFE_NIM + "M,1W 3W 6W,\n,,reset\n", None),
        (SAFE_NIM + "H,,\n", None),
        ("H,,\nH,,\n" + SAFE_NIM + ",2K=1 5K=1 7K=1,set\n", 2),
    ],
)
def test_recounts_and_unknown_beads(rows, since):
    replay = replay_of("winner,beads,event\n" + rows, "nim-8")
    assert (replay.problems, unbeatable_since(replay.record)) == ([], since)
    assert replay.record.contents() == replay.kit.contents
