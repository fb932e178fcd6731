from dataclasses import replace

import pytest

from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.machine.kit import Kit
from simulator.tuning import climb, measure
from simulator.tuning.finalists import Role, tune
from simulator.tuning.goal import Aim, Goal
from simulator.tuning.recipes import MOST_RULES, rule_count
from tests.support import built_in, machine_from


def tuned(machine, opponent="coach", slips=0, seed=0, **limits):
    machine = built_in(machine) if isinstance(machine, str) else machine
    scenario = replace(parse_scenario(opponent, machine), slips=Slips(slips, slips, slips))
    return tune(machine, Goal(scenario, **limits), seed, effort=0.1)


def replayed(kit, opponent, games):
    return run_kits(kit.machine, parse_scenario(opponent, kit.machine), 2000, games, seed=77)


def test_hexapawn_beats_the_reward_recipe_even_in_the_same_boxes():
    tuning = tuned("hexapawn")
    assert tuning.best.box_set.mistakes >= 3
    same = tuning.finalists[Role.SAME_BOXES]
    assert len(same.machine.boxes) == 19
    for kit, most in ((tuning.best, 8), (same, 12.2)):  # hexapawn-reward takes 12.43
        at = replayed(kit, "coach", 100).unbeatable_at
        assert at.min() > 0 and at.mean() < most


def test_twenty_boxes_beat_the_pocket_kit_and_the_shortcuts_are_set_apart():
    tuning = tuned("menace", boxes=20, colours=5, games=30)
    best, risky = tuning.best, tuning.finalists[Role.RISKY]
    assert best.forecast.median < 90  # menace-pocket takes 99
    assert Kit(best.machine).worst_case() >= 0.5
    assert (best.sound, best.spoiled, best.relapsed) == (True, 0, 0)
    assert [miss.limit for miss in best.misses] == ["games"]
    assert risky.forecast.median <= 30 and risky.spoiled > 0.02
    assert tuning.finalists[Role.HEAD_START].forecast.median <= 30
    for kit in tuning.finalists.values():
        assert len(kit.machine.boxes) <= 20 and len(kit.machine.colours) <= 5
        assert rule_count(kit.machine.recipe) <= MOST_RULES


def test_all_304_boxes_can_lose_less_and_not_run_dry():
    best = tuned("menace", "perfect", aim=Aim.FAIR, games=220, same_boxes=True).best
    runs = replayed(best, "perfect", 220)
    assert len(best.machine.boxes) == 304
    assert runs.ran_dry.mean() < 0.01
    assert runs.results[:, Result.LOSS].mean() < 45  # menace loses 67


def test_spares_count_against_the_beads():
    limits = {"aim": Aim.FAIR, "games": 50, "same_boxes": True}
    free = tuned("menace-mini", "careful", **limits).best
    tight = tuned("menace-mini", "careful", beads=60, **limits).best
    assert free.beads + free.spares > 60 >= tight.beads + tight.spares


def test_with_slips_the_present_kit_recovers_and_a_quicker_one_is_still_found():
    tuning = tuned("hexapawn", slips=0.03, same_boxes=True)
    assert min(tuning.present.forecast.share, tuning.best.forecast.share) > 0.95
    assert tuning.best.forecast.median < 0.7 * tuning.present.forecast.median


def test_a_kit_with_one_choice_to_learn_comes_only_when_asked_for():
    assert tuned("hexapawn", new_loses=0).best.box_set.boxes == 1


def test_the_colours_that_a_definition_owns_are_a_limit():
    machine = machine_from("extends: chomp\nmachine: {opening: }\nsupplies: {bead: m&m}")
    tuning = tuned(machine, new_loses=0)
    assert tuning.goal.colours == 6
    assert [miss.limit for miss in tuning.present.misses] == ["colours"]


def test_finalists_are_measured_on_kits_that_the_search_never_played(monkeypatch):
    played = {climb: [], measure: []}
    for module, spans in played.items():

        def spy(machine, scenario, kits, *rest, spans=spans, first_kit=0, **options):
            spans.append(range(first_kit, first_kit + kits))
            return run_kits(machine, scenario, kits, *rest, first_kit=first_kit, **options)

        monkeypatch.setattr(module, "run_kits", spy)
    tuned("nim-8")
    assert max(span.stop for span in played[measure]) <= min(s.start for s in played[climb])
    assert max(map(len, played[climb])) > 10 * min(map(len, played[climb]))


def test_a_game_with_nothing_to_learn_is_refused():
    machine = machine_from("heaps: [3]\nmoves: {take: 1}\nend: {cannot move: lose}")
    with pytest.raises(MatchboxError, match="no losing move"):
        tuned(machine)
