import json
from pathlib import Path

import numpy as np
import pytest

from simulator import MatchboxError, train
from simulator.players.saved import load_player, player_bytes
from simulator.players.settings import USUAL_SETTINGS, DQNSettings, QSettings, Ramp
from tests.players_support import EVERY_LEARNER
from tests.support import built_in

OTHER = {"discount": 0.5, "learning_rate": 0.05, "exploration": 0.05, "width": 16, "batch": 8}
OTHER |= {"capacity": 100, "replays": 9, "catch_up": 1, "dueling": True, "noisy": True}
OTHER |= {"past_selves": True}


def test_a_ramp_runs_by_equal_factors_or_down_to_nothing():
    assert [Ramp(1, 0.25).at(done) for done in (0, 0.5, 1)] == [1, 0.5, 0.25]
    assert [Ramp(1, 0).at(done) for done in (0, 0.5, 1)] == [1, 0.5, 0]


def test_settings_are_read_as_people_type_them():
    typed = {"Learning rate": "0,5", "exploration": "1 : 0", "past-selves": "Yes", "width": "64.0"}
    assert DQNSettings().changed(typed) == DQNSettings(
        learning_rate=Ramp(0.5, 0.5), exploration=Ramp(1, 0), past_selves=True, width=64
    )


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"learning-rat": 1}, "Did you mean 'learning-rate'"),
        ({"discount": "nan"}, "number from 0 to 1"),
        ({"exploration": "1:2"}, "cannot be '2'"),
        ({"width": 10.5}, "whole number from 4 to 2,048"),
        ({"noisy": "very"}, "yes or no"),
    ],
)
def test_a_wrong_setting_is_named(given, message):
    with pytest.raises(MatchboxError, match=message):
        DQNSettings().changed(given)


@pytest.mark.parametrize("kind", ["q", "approx-q"])
def test_every_setting_changes_what_is_learned(kind):
    def learned(**settings):
        return train(built_in("nim-8"), kind, games=60, settings=settings).learner.memory()

    usual = learned()
    assert all(learned(**{name: OTHER[name]}) != usual for name in USUAL_SETTINGS[kind].names())


@pytest.mark.parametrize("kind", EVERY_LEARNER[1:])
def test_settings_are_saved_with_the_player(kind):
    machine, names = built_in("nim-8"), USUAL_SETTINGS[kind].names()
    settings = {name: OTHER[name] for name in names}
    learner = train(machine, kind, games=20, settings=settings).learner
    Path("saved.json").write_bytes(player_bytes(learner, machine))
    again = load_player(Path("saved.json"), machine)
    assert again.settings == learner.settings != USUAL_SETTINGS[kind]
    assert np.array_equal(again.policy(machine.graph, 0), learner.policy(machine.graph, 0))


def test_a_player_from_before_settings_has_the_usual_ones_and_a_bad_one_is_damage():
    machine = built_in("nim-8")
    stored = json.loads(player_bytes(train(machine, games=20).learner, machine))
    del stored["settings"]
    Path("old.json").write_text(json.dumps(stored), "utf-8")
    assert load_player(Path("old.json"), machine).settings == QSettings()
    for bad in ({"discount": 7}, {"exploration": []}, {"colour": 1}, 5):
        Path("bad.json").write_text(json.dumps({**stored, "settings": bad}), "utf-8")
        with pytest.raises(MatchboxError, match=r"bad\.json: This saved player is damaged"):
            load_player(Path("bad.json"), machine)
