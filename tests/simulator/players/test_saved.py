import json
from pathlib import Path

import numpy as np
import pytest

from simulator.errors import MatchboxError
from simulator.players.catalogue import NETWORKS, new_learner
from simulator.players.games import Rewards
from simulator.players.saved import load_player, player_bytes
from simulator.players.settings import Ramp
from simulator.players.training import train
from tests.players_support import EVERY_LEARNER, needs_jax, stock, turn_after
from tests.support import FIXTURES, built_in, variant

FROZEN = FIXTURES / "players"
PLAYED = json.loads((FROZEN / "how-they-played.json").read_text("utf-8"))


@pytest.mark.parametrize("kind", EVERY_LEARNER)
def test_a_player_comes_back_as_it_was(kind):
    machine, path = built_in("nim-8"), Path("player.json")
    learner = new_learner(kind, machine, 1, Rewards(loss=-2))
    train(learner, stock("random"), (1,), 20)
    path.write_bytes(player_bytes(learner, machine))
    again = load_player(path, machine)
    assert np.array_equal(again.policy(machine.graph, 1), learner.policy(machine.graph, 1))
    assert player_bytes(again, machine) == path.read_bytes()


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[needs_jax] * n.startswith(NETWORKS)) for n in PLAYED]
)
def test_files_of_version_1_play_as_they_did(name):
    """Never rebuild these fixtures: people keep such files."""
    game = PLAYED[name]["game"]
    player = load_player(FROZEN / name, built_in(game))
    for moves, marks in PLAYED[name]["marks"].items():
        turn = turn_after(game, *moves.split())
        shown = player.thoughts(turn).marks
        assert {turn.graph.move_of(edge).name: mark for edge, mark in shown.items()} == marks


def test_stored_settings_come_back():
    settings = load_player(FROZEN / "q-settings.json", built_in("hexapawn")).settings
    assert (settings.discount, settings.learning_rate) == (0.5, Ramp(0.8, 0.2))


def test_a_learner_needs_the_same_rules_and_a_matchbox_the_same_kit():
    assert load_player(FROZEN / "q.json", built_in("hexapawn-reward")).games == 300
    with pytest.raises(MatchboxError, match="learned 'Hexapawn'"):
        load_player(FROZEN / "q.json", built_in("octapawn"))
    with pytest.raises(MatchboxError, match="beads of kit"):
        load_player(FROZEN / "matchbox.json", variant("hexapawn", "beads: 2"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_notepad_saved_again(encoding):
    text = (FROZEN / "q.json").read_text("ascii")
    Path("q.json").write_text(text, encoding, newline="\r\n")
    machine = built_in("hexapawn")
    again = json.loads(player_bytes(load_player(Path("q.json"), machine), machine))
    assert again == json.loads(text) | {"settings": again["settings"]}


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("q", "format", "other"),
        ("q", "version", 2),
        ("q", "learner", ["q"]),
        ("q", "sides", ["third"]),
        ("q", "games", "many"),
        ("q", "rewards", {"win": "1"}),
        ("q", "memory", 7),
        ("q", "memory", {"nonsense": {}}),
        ("q", "memory", {"OOO/.../XXX first": {"a1-a2": [float("nan"), 1]}}),
        ("approx-q", "memory", {}),
        ("matchbox", "memory", {"1": []}),
        pytest.param("dqn", "memory", {"hidden bias": [0] * 100_000}, marks=needs_jax),
        pytest.param("policy-gradient", "memory", {"hidden 1 bias": [0] * 8}, marks=needs_jax),
    ],
)
def test_a_damaged_file_is_refused_by_name(name, key, value):
    stored = json.loads((FROZEN / f"{name}.json").read_text("ascii"))
    Path("bad.json").write_text(json.dumps({**stored, key: value}), "ascii")
    with pytest.raises(MatchboxError, match=r"^bad\.json"):
        load_player(Path("bad.json"), built_in("hexapawn"))


def test_half_a_file_is_refused():
    Path("half.json").write_bytes((FROZEN / "q.json").read_bytes()[:900])
    with pytest.raises(MatchboxError, match=r"half\.json, line \d+: .* damaged"):
        load_player(Path("half.json"), built_in("hexapawn"))
