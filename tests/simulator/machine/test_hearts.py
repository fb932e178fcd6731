"""Kits survive slips, and the rules that see to it never act without one."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from simulator.definition.model import Result
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.pace import lesson_games
from simulator.forecast.runs import Detail, run_kits
from simulator.forecast.scenario import USUAL_SLIPS, parse_scenario
from simulator.forecast.summary import run_forecast
from simulator.machine.kit import Kit
from simulator.machine.machine import load_machine
from simulator.templates import built_in_files
from simulator.tuning.goal import Aim
from tests.random_kits import machines, owned
from tests.support import built_in, variant


def hearts(machine):
    return [box.number for box in machine.heart_boxes]


def without_hearts(machine):
    twin = machine.with_recipe(machine.definition.recipe)
    twin.has_heart = np.zeros(len(machine.boxes), bool)
    return twin


@pytest.mark.parametrize("game", ["hexapawn", "nim-8", "menace-steady", "pong-hau-ki"])
def test_a_sound_kit_has_hearts_where_the_game_is_not_lost(game):
    machine = built_in(game)
    assert hearts(machine) == [
        b.number for b in machine.boxes if machine.graph.value_for(machine.side)[b.position] >= 0
    ]


def test_known_hearts():
    assert hearts(built_in("nim-cups")) == [1, 2, 3, 5, 6, 7, 9]  # all but the multiples of 4
    assert hearts(built_in("menace")) == [1]
    assert hearts(built_in("morris")) == []  # its recipe refills every box
    either = variant("nim-cups", "after a loss: {every move: -1}", "empty box: resign")
    assert hearts(either) == [6, 7, 8, 9]  # its own first cup, and the three after a human's move


@settings(max_examples=120)
@given(machines | owned, st.sampled_from(["random", "coach:0.7"]))
def test_without_slips_a_sound_kit_plays_as_if_it_had_no_hearts(machine, opponent):
    assume(machine.learning.is_sound)
    detail = Detail(20, 10, 10, len(machine.start))
    ours, plain = (
        run_kits(each, parse_scenario(opponent, each), 10, 80, 0, detail)
        for each in (machine, without_hearts(machine))
    )
    assert not ours.repairs.any()
    assert all(np.array_equal(vars(ours)[name], vars(plain)[name]) for name in vars(ours))


def test_the_worst_case_takes_an_empty_box_with_a_heart_as_refilled():
    machine = built_in("hexapawn")
    for number, worst in ((1, 0.875), (2, 0.875)):
        kit = Kit(machine)
        for slot in machine.box_numbered[number].slots:
            kit.set(slot, 0)
        assert kit.worst_case() == worst
        assert Kit(without_hearts(machine), kit.contents).worst_case() == 1


def test_a_box_is_spared_after_one_defeat_and_refilled_after_two_running():
    machine = built_in("nim-cups")
    kit, cup = Kit(machine), machine.box_numbered[9]
    right, wrong, _ = cup.slots
    assert kit.slip_shown_by([wrong], Result.LOSS) is None
    kit.set(right, 0), kit.set(cup.slots[2], 0)
    drawn = [wrong, machine.box_numbered[4].slots[0]]
    assert [kit.slip_shown_by(drawn, result) for result in Result] == [None, None, wrong]
    assert kit.repair(cup) == [] and not kit.ran_dry
    kit.lost_last = True
    kit.repair(cup)
    assert (kit.inside(cup), kit.repairs, kit.ran_dry) == ([1, 1, 1], 1, True)


@pytest.mark.parametrize(
    "game",
    [
        *("hexapawn", "hexapawn-reward", "hexapawn-gardner", "hexapawn-pocket", "nim-8"),
        *("nim-333", "nim-cups", "kayles", "notakto"),
    ],
)
def test_kits_survive_the_usual_slips(game):
    machine = built_in(game)
    scenario = replace(parse_scenario("explorer", machine), slips=USUAL_SLIPS)
    forecast = run_forecast(machine, scenario, 1000, 300)
    assert forecast.share_at_end > 0.85 and forecast.late_loss_rate < 0.12
    assert forecast.repairs > 0.1 and forecast.share - forecast.relapsed == pytest.approx(
        forecast.share_at_end
    )


def test_unbeatable_by_then_means_at_that_time():
    machine = without_hearts(load_machine("hexapawn-pocket"))  # so that most kits die
    scenario = replace(parse_scenario("explorer", machine), slips=USUAL_SLIPS)
    whole = run_forecast(machine, scenario, 500, 300, detail=Detail(2))
    for game in (7, 33, 300):
        stopped = run_kits(machine, scenario, 500, game)
        assert whole.unbeatable_by(game) == stopped.ends_unbeatable.mean()
    assert whole.share > 0.7 and whole.share_at_end < 0.05


@pytest.mark.parametrize("game", built_in_files())
def test_no_lesson_or_fair_ends_worse_than_it_began(game):
    machine = built_in(game)
    for opponent, minutes, parts in ((None, 25, 0), (Aim.FAIR.usual_opponent, 360, 6)):
        sets = 7 if machine.recipe.shared and not parts else 1
        scenario, games = (
            LessonOptions(opponent, sets=sets).scenario(machine),
            lesson_games(machine, minutes),
        )
        kits = 300 if machine.graph.repeats else 2000
        forecast = run_forecast(machine, scenario, kits, games, detail=Detail(games))
        span = games // parts if parts else 1  # the plan's first hour and last, or game
        early = forecast.results_between(0, span)[Result.LOSS]
        late = forecast.results_between(games - span, games)[Result.LOSS]
        # A few games teach a large kit next to nothing, so allow three standard errors.
        assert late <= early + 3 * np.sqrt(2 * early * (1 - early) / (kits * span))
