"""Figures from exact calculation, and from a separate simulator over 50,000 kits or more.

Tolerances are four standard errors of this sample and that one together.
"""

from collections import defaultdict
from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

from simulator.errors import MatchboxError
from simulator.forecast.runs import Detail, run_kits
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.forecast.summary import quantile, run_forecast, simulate
from tests import plain
from tests.support import built_in, machine_from, variant

KITS = 10_000


def error(sd, kits=KITS):
    return 4 * sd * sqrt(1 / kits + 1 / 50_000)


def near_share(share, kits=KITS):
    return pytest.approx(share, abs=error(sqrt(share * (1 - share)), kits))


def until_unbeatable(game, opponent, games=2000):
    machine = built_in(game)
    return run_kits(machine, parse_scenario(opponent, machine), KITS, games, until_unbeatable=True)


@pytest.mark.parametrize(
    ("game", "opponent", "quantiles", "mean", "defeats"),
    [
        ("nim-8", "random", (20, 32, 52), 34.357787, (8, 8)),
        ("hexapawn", "random", (59, 114, 219), 129.3, 11.17),
        ("hexapawn", "coach", (15, 21, 33), 22.89, (9, 11)),
        ("hexapawn-reward", "random", (27, 52, 117), 64.0, 7.69),
        ("hexapawn-reward", "coach", (10, 12, 16), 12.43, 7.31),
        ("menace-pocket", "coach", (65, 99, 161), 107.4, (26, 26)),
    ],
)
def test_games_until_unbeatable(game, opponent, quantiles, mean, defeats):
    runs = until_unbeatable(game, opponent)
    games = runs.unbeatable_at
    assert games.min() > 0
    for share, known in zip((0.1, 0.5, 0.9), quantiles, strict=True):
        slack = error(sqrt(share * (1 - share)))
        assert quantile(games, share - slack) <= known <= quantile(games, share + slack)
    assert games.mean() == pytest.approx(mean, abs=error(games.std()) + 0.005)
    if isinstance(defeats, tuple):
        assert (runs.defeats.min(), runs.defeats.max()) == defeats
    else:
        assert runs.defeats.mean() == pytest.approx(defeats, abs=error(runs.defeats.std()) + 0.005)


def test_careful_play_beats_hexapawn_seven_times_and_never_makes_it_unbeatable():
    forecast = simulate(built_in("hexapawn"), "careful", kits=500, games=2000)
    assert (forecast.share, forecast.median) == (0, None)
    assert set(forecast.runs.results[:, 2]) == {7}


@pytest.mark.parametrize(
    ("games", "means", "worst"),
    [(220, (146.4, 26.3, 47.3), 0.888), (500, (351.6, 56.8, 91.5), None)],
)
def test_menace_against_random_play(games, means, worst):
    forecast = simulate(built_in("menace"), "random", kits=KITS, games=games)
    results = forecast.runs.results
    assert (abs(results.mean(axis=0) - means) < error(results.std(axis=0)) + 0.05).all()
    if worst:
        assert forecast.worst_case == pytest.approx(worst, abs=0.002)
    else:
        assert forecast.late_loss_rate == pytest.approx(0.15, abs=0.006)


def test_menace_against_perfect_play():
    runs = simulate(built_in("menace"), "perfect", kits=KITS, games=220).runs
    assert runs.ran_dry.mean() == near_share(0.141)
    assert np.median(runs.worst_case[~runs.ran_dry]) == pytest.approx(0.745, abs=0.005)
    michie = variant("menace", "beads: [4, 3, 2, 1]")
    assert simulate(michie, "perfect", kits=KITS, games=220).ran_dry == near_share(0.605)


@pytest.mark.parametrize("opponent", ["random", "careful", "perfect", "coach"])
def test_menace_does_not_become_unbeatable(opponent):
    machine = built_in("menace")
    forecast = run_forecast(machine, parse_scenario(opponent, machine), 200, 5000, 0, Detail(10))
    assert forecast.share <= 0.02  # none of 200 allows up to about 1.5%
    if opponent == "random":
        losses = forecast.runs.mean_results[:, 2]
        assert (losses[-1] - losses[-2]) / 500 == pytest.approx(0.06, abs=0.01)


def exact_chain(rules, games):
    """The chance of being unbeatable after each game, from the plain rules alone.

    The machine plays first with one bead a move, and loses its last bead after a loss. The
    opponent plays at random. A state is the set of beads that are gone.
    """

    def beads(position, gone):
        return [
            after
            for after in plain.moves(rules, position).values()
            if (position, after) not in gone
        ]

    def endings(position, gone, last):
        """Each way for a game to go: its chance, and the bead that it loses, if any."""
        own = position[1] == 0
        outcome = plain.result(rules, position)
        options = beads(position, gone) if own else list(plain.moves(rules, position).values())
        if outcome is not None or not options:
            lost = outcome is None or outcome == (plain.LOSS if own else plain.WIN)
            yield 1, last if lost else None
            return
        for after in options:
            for chance, bead in endings(after, gone, (position, after) if own else last):
                yield chance / len(options), bead

    states, shares, known = {frozenset(): 1.0}, [], {}
    for _ in range(games + 1):
        following, safe = defaultdict(float), 0
        for gone, weight in states.items():
            if gone not in known:
                known[gone] = list(endings(plain.start(rules), gone, None))
            safe += weight * (not any(bead for _, bead in known[gone]))
            for chance, bead in known[gone]:
                following[gone | {bead} if bead else gone] += weight * chance
        states = following
        shares.append(safe)
    return shares


def test_the_exact_chain_gives_the_known_figures():
    shares = exact_chain(plain.by_key(built_in("nim-8").definition), 50)
    known = [0.029533, 0.124333, 0.446174, 0.884563]
    assert [shares[game] for game in (15, 20, 30, 50)] == pytest.approx(known, abs=1e-6)


@pytest.mark.parametrize("game", ["heaps: [8]", "heaps: [2, 3]\nmoves: {take: any}"])
def test_small_kits_match_their_exact_chain(game):
    machine = machine_from(f"extends: nim-8\n{game}\nmachine: {{symmetry: none}}")
    shares = np.array(exact_chain(plain.by_key(machine.definition), 50))
    runs = run_kits(machine, parse_scenario("random", machine), 40_000, 50, 0, Detail(50))
    assert abs(runs.unbeatable_share - shares).max() < 1.95 / sqrt(40_000)  # Kolmogorov, 99.9%


def test_kits_that_never_get_there_stay_in_the_quantiles():
    games = np.array([3, -1, 9, -1, 5, -1, -1, -1, -1, 7])
    assert [quantile(games, share) for share in (0.1, 0.4, 0.5)] == [3, 9, None]


def test_the_spares_are_enough_for_95_kits_in_100_in_every_colour_at_once():
    forecast = simulate(built_in("menace"), "careful", kits=2000, games=100)
    enough = (forecast.runs.spares <= forecast.spares_needed()).all(axis=1).mean()
    assert 0.95 <= enough < 0.97


def test_slips_happen_at_their_rates():
    machine = variant("menace", "empty box: never", "beads: 50")
    scenario = replace(parse_scenario("random", machine), slips=Slips(misread=0.2, forget=0.4))
    games = list(SimulatedKit(machine, scenario).rounds(1000))
    steps = [s for game in games for s in game.steps if len(s.held) > 1]
    misread = np.mean([machine.edge_slot[step.edge] != step.slot for step in steps])
    remembered = sum(len(g.changes) for g in games) / sum(len(g.drawn) for g in games)
    assert (misread, remembered) == pytest.approx((0.2, 0.6), abs=0.03)


def test_a_schedule_changes_opponent():
    machine = built_in("menace")
    scenario = parse_scenario("perfect for 30 games then random", machine)
    wins = run_kits(machine, scenario, 200, 40, 0, Detail(40)).mean_results[:, 0]
    assert wins[30] == 0 < wins[31]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("prefect", "Did you mean 'perfect'"),
        ("perfect:2", "share from 0 to 1"),
        ("perfect:0,5", "Write 0.75"),
        ("perfect, random", "how long 'perfect' plays"),
        ("kit:hexapawn", "must play the same game"),
        ("kit:menace-simple", "must play the other side"),
        ("", "not an opponent"),
    ],
)
def test_bad_opponents(typed, message):
    with pytest.raises(MatchboxError, match=message):
        parse_scenario(typed, built_in("menace"))
