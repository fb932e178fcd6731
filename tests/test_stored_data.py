"""Files that people have saved open whole. The fixtures are frozen: add to them, never remake them.

Saved players and the browser's tables have their own tests, beside those of their rooms.
"""

import pytest

from kit import replay_log
from tests.kit.logs.playing import replay_of
from tests.support import FIXTURES, built_in, run

LOGS, DEFINITIONS = FIXTURES / "logs", FIXTURES / "definitions"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "game", "gone"),
    [
        ("made-up-lesson.xlsx", "hexapawn-class", "1B 2Y 7B"),
        ("made-up-calls.csv", "hexapawn-class", "1B 2Y 7B"),
        ("teachers-page-calls.csv", "hexapawn-class", "1B 1R 2Y 4Y 7B 8B 9R"),
        ("made-up-repair.csv", "hexapawn", "1Y 2K"),
        ("simulated-guided.csv", DEFINITIONS / "guided.yaml", "4K 4W"),
        ("simulated-table.csv", DEFINITIONS / "table.yaml", "1Y 5K 6Y 7W"),
    ],
)
def test_a_log_leaves_the_same_beads(name, game, gone):
    machine = built_in(game)
    contents = replay_log(machine, LOGS / name).contents
    missing = {machine.bead_name(slot) for slot, beads in enumerate(contents) if not beads}
    assert missing == set(gone.split())


def test_a_tally_keeps_its_score():
    replay = replay_of((LOGS / "made-up-tally.csv").read_bytes())
    assert (replay.score, replay.problems) == ([10, 0, 10], [])


def test_a_users_translation_still_opens():
    assert "nero" in run("boxes", "nim-8", "--lang", FIXTURES / "it.po").out
