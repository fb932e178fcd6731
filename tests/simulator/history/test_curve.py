from dataclasses import replace
from pathlib import Path

import numpy as np

from kit.logs.reading import read_log
from kit.logs.simulated import log_bytes
from simulator.definition.model import Result
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history import curve
from simulator.history.band import band_of
from simulator.history.curve import curve_test, forecast_band
from simulator.history.record import Game, Record
from tests.kit.logs.playing import replay_of, simulated_log
from tests.support import built_in

HEXAPAWN = built_in("hexapawn")


def test_the_band_holds_95_in_100_whole_curves():
    walks = (np.random.default_rng(0).random((6000, 100)) < 0.3).cumsum(axis=1)
    band, fresh = band_of(np.arange(1, 101), walks[:2000]), walks[2000:]
    inside = ((band.low <= fresh) & (fresh <= band.high)).all(axis=1)
    assert 0.935 < inside.mean() < 0.97
    assert [band.chance(walk) > 0.05 for walk in fresh[:300]] == inside[:300].tolist()
    low, high = np.quantile(walks[:2000], [0.025, 0.975], axis=0)
    assert ((low <= fresh) & (fresh <= high)).all(axis=1).mean() < 0.87  # point by point


def test_a_fitted_opponent_gets_a_narrower_band_than_the_same_one_named():
    machine = built_in("nim-8")
    found = curve_test(read_log(machine, simulated_log(machine, 40, "perfect:0.5")[0]).record)
    plain = forecast_band(machine, found.scenario, 40)
    assert (found.basis, found.strays) == ("moves", 0)
    assert (found.band.above + found.band.below).sum() < 0.93 * (plain.above + plain.below).sum()


def test_honest_kits_pass_and_forgetful_ones_are_caught():
    scenario, strays = parse_scenario("careful:0.8", HEXAPAWN), {}
    for forget in (0, 0.9):
        for seed in range(10):
            table = SimulatedKit(HEXAPAWN, replace(scenario, slips=Slips(forget=forget)), seed)
            Path("log.csv").write_bytes(log_bytes(table, 100))
            found = curve_test(read_log(HEXAPAWN, Path("log.csv")).record)
            strays.setdefault(forget, []).append(found.strays)
    assert strays[0].count(0) >= 9
    assert strays[0.9].count(1) >= 8


def test_winners_alone_can_still_be_too_bad_or_too_good():
    for result, strays in ((Result.LOSS, 1), (Result.WIN, -1)):
        found = curve_test(Record(HEXAPAWN, [Game(result, known=False)] * 40, known=False))
        assert (found.basis, found.strays) == ("results", strays)


def test_the_forecast_starts_from_the_beads_after_the_last_reset():
    rows = "H,,\nH,,\n,,reset\n,1W=1 3W=1 4K=1 6W=1,set\n" + "M,1W 3W 6W,\n" * 30
    found = curve_test(replay_of("winner,beads,event\n" + rows, "nim-8").record)
    assert (found.skipped, found.games, found.strays, found.band.high.max()) == (2, 30, 0, 0)


def test_a_long_log_is_compared_in_its_first_games(monkeypatch):
    monkeypatch.setattr(curve, "MOST_COMPARED", 25)
    assert curve_test(read_log(HEXAPAWN, simulated_log(HEXAPAWN, 40)[0]).record).games == 25
