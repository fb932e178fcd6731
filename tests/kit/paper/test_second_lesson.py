"""The second lesson, done from its printed pages."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import ceil, floor
from pathlib import Path

import numpy as np
import pytest

from kit.paper.options import PrintOptions
from kit.paper.second_pack import SECOND_LARGE, SECOND_PACK, SECOND_SLIDES, second_files
from simulator import Kit, train
from simulator.definition.model import Result
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.machine.round import Round
from simulator.players.by_hand import SimulatedPupils, forecast_by_hand, halfway
from simulator.players.games import Rewards
from simulator.players.learner import OVER, Steps
from simulator.players.q import Q
from simulator.players.settings import QSettings
from tests.kit.paper.pages import layout_faults, letter_sizes, texts
from tests.support import built_in, run

PLAN = LessonOptions(sets=7, minutes=20)


@cache
def pages(game="hexapawn-class"):
    files, _ = second_files(built_in(game), PrintOptions(sets=7, lesson=PLAN))
    return [page.replace("−", "-") for page in texts(files[SECOND_PACK])]


def test_the_ready_lesson_is_todays():
    ready = Path(__file__).parents[3] / "out/sample/hexapawn/en" / SECOND_PACK
    printed = [page.replace("−", "-") for page in texts(ready.read_bytes())]
    assert printed == pages(), "run python -m benchmarks.gallery"


def by_the_page(old, target):
    middle = Fraction(old + target, 2)
    return ceil(middle) if target > old else floor(middle)


def test_halfway_is_rounded_towards_the_target():
    pairs = [(old, target) for old in range(-8, 9) for target in range(-8, 9)]
    assert [halfway(*pair) for pair in pairs] == [by_the_page(*pair) for pair in pairs]


def test_the_hand_method_is_our_q_learner_until_it_has_to_round():
    machine = built_in("hexapawn")
    settings = QSettings().changed({"learning_rate": 0.5, "discount": 1})
    for stream in range(20):
        pupils = SimulatedPupils(machine, parse_scenario("random", machine), 0, stream)
        q = Q(machine.graph, Rewards(), 0, settings)
        game = pupils.play()
        edges = np.array([step.edge for step in game.steps if step.slot is not None][::-1])
        rewards = np.zeros(len(edges))
        rewards[0] = 8 if game.result == Result.WIN else -8
        q.learn(
            Steps(edges, rewards, np.append(OVER, machine.graph.source[edges[:-1]]), rewards), 0
        )
        assert q.scores(machine.slot_edge).tolist() == pupils.numbers.tolist()


def test_pupils_who_follow_the_page_get_what_the_teacher_is_promised():
    """They have a plain table and dice of their own. The promise adds slips."""
    found = re.search(
        r"about (\d+) games. Its machine loses (\d+)% of the first (\d+), and (\d+)%", pages()[0]
    )
    games, early, half, late = map(int, found.groups())
    machine, rng = built_in("hexapawn-class"), np.random.default_rng(0)
    graph, lost = machine.graph, np.zeros((500, games))
    for group in lost:
        numbers = {}
        for number in range(games):
            game = Round(Kit(machine))
            while game.result is None:
                if game.box:
                    best = max(numbers.get(slot, 0) for slot in game.box.slots)
                    game.play_bead(
                        rng.choice([s for s in game.box.slots if numbers.get(s, 0) == best])
                    )
                else:
                    edges = graph.edges(game.position)
                    game.play(rng.choice([e for e in edges if graph.wins_at_once[e]] or edges))
            group[number] = game.result == Result.LOSS
            target = -8 if group[number] else 8
            for slot in reversed(game.drawn):
                numbers[slot] = by_the_page(numbers.get(slot, 0), target)
                target = max(numbers.get(each, 0) for each in machine.box_holding(slot).slots)
    rates = 100 * lost[:, :half].mean(), 100 * lost[:, -half:].mean()
    faultless = forecast_by_hand(machine, replace(PLAN.scenario(machine), slips=Slips()), games, 0)
    assert rates == pytest.approx([100 * rate for rate in faultless.loss_rates()], abs=4)
    assert early == pytest.approx(rates[0], abs=6) and rates[1] + 3 < late < early - 20


@pytest.mark.parametrize("game", ["hexapawn-class", "menace-class"])
def test_the_teachers_answers_are_what_the_pupils_page_gives(game):
    teacher, work, *rest = pages(game)
    assert len(rest) == 2 * 7 - 1
    exercise = work.partition("Fill in the gaps")[2].partition("Train your own")[0]
    rows = re.findall(r"(\d+[A-Z]) (-?\d) (none|-?\d(?:; -?\d)*)", exercise)
    assert len(rows) == 2 and "the machine lost" in work
    for move, old, ahead in rows:
        target = -8 if ahead == "none" else max(map(int, ahead.split(";")))
        new = by_the_page(int(old), target)
        assert f"{move} has the target {target}, so its new number is {new}." in teacher
    neuron = work.partition("Always add")[2]
    *weights, start = map(float, re.findall(r"-?\d+\.\d", neuron)[:4])
    moves = re.findall(r"([A-Z]) ([01]) ([01]) (\d)", neuron)
    scores = {m: start + np.dot(weights, [*map(int, clues)]) for m, *clues in moves}
    assert len(scores) > 1 and all(f"{m} = {score:.1f}" in teacher for m, score in scores.items())
    assert f"so it plays {max(scores, key=scores.get)}." in teacher
    assert "4.5 × 10¹²" in work and f"About {4.5e12 / 30e6:,.0f} years" in teacher


def test_the_bad_reward_is_what_train_gives():
    said = re.search(r"Paid for each move, it wins (\d+)%", pages("menace-class")[0])
    paid = train(
        built_in("menace-class"),
        "q",
        "random",
        games=5000,
        rewards={"win": 0, "loss": 0, "step": 1},
    )
    assert 100 * paid.chances.wins == pytest.approx(int(said[1]), abs=12) and int(said[1]) < 75


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_it_fits_two_pages_a_group_in_each_language_and_leaves_lesson_one_alone(language):
    flags = "--for", "class", "--sets", 1, "--paper", "letter", "--lang", language, "--out", "here"
    if language == "de":
        assert run("build", "hexapawn-class", *flags).status == 0
    ran = run("build", "hexapawn-class", *flags, "--lesson", 2, "--large-print", "--json")
    assert ran.json["pages"] == 3 and Path("here/class-pack.pdf").exists() == (language == "de")
    pack, large, slides = (
        Path("here", name).read_bytes() for name in (SECOND_PACK, SECOND_LARGE, SECOND_SLIDES)
    )
    assert len(texts(slides)) == 9  # which the plan counts on
    assert not [*layout_faults(pack), *layout_faults(slides), *layout_faults(large)]
    assert min(letter_sizes(large)) > 15.95


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nim-8 --lesson 2", "--lesson goes with --for class"),
        ("morris --for class --lesson 2", "pictured on a page or two"),
        ("nim-8 --for class --lesson 2 --from-player minimax", "table of zeros"),
    ],
)
def test_what_cannot_be_a_second_lesson_gets_a_message(arguments, message):
    ran = run("build", *arguments.split())
    assert ran.status == 2 and message in " ".join(ran.err.split())


def test_a_neuron_that_is_no_better_than_luck_is_explained():
    run("build", "hex", "--for", "class", "--lesson", 2)
    teacher = " ".join(texts(Path("out/hex/lesson-2-pack.pdf").read_bytes())[0].split())
    assert "cannot tell B, Y and R apart" in teacher and "clues are too poor" in teacher
