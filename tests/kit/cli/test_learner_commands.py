import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from kit.terminal.named_players import kit_from_player
from simulator.errors import MatchboxError
from simulator.machine.kit import Kit
from simulator.players.settings import USUAL_SETTINGS
from tests.players_support import needs_jax
from tests.support import built_in, run


def test_match_gives_exact_chances_worst_cases_and_visits():
    result = run("match", "menace", "expectimax", "random", "--games", 500, "--json").json
    assert [result[key] for key in ("first", "draw", "second")] == pytest.approx(
        [191 / 192, 1 / 192, 0]
    )
    assert result["worst_case"] == {"first": 0, "second": pytest.approx(191 / 192)}
    assert result["positions_visited"] == {"first": 5478, "second": None}
    played = result["played"]
    assert (played["games"], played["second"]) == (500, 0)
    assert played["mean_reward"]["first"] == played["first"] / 500


def test_match_in_words():
    out = run("match", "hexapawn", "Alpha_Beta", "matchbox", "--games", 10).out
    assert "positions" in out
    assert "10 games played" in out


def test_a_matchbox_from_a_log_has_that_logs_beads():
    Path("log.csv").write_text("moves\nb1-b2 a3-a2 b2xc3\n", "utf-8")
    machine = built_in("hexapawn")
    kit = kit_from_player(machine, "log.csv")
    assert sum(kit.contents) == sum(Kit(machine).contents) - 1
    worst = run("match", "hexapawn", "coach", "log.csv", "--json").json["first"]
    assert worst == pytest.approx(kit.worst_case())


def test_train_saves_a_player_that_can_play_go_on_and_fill_a_kit():
    trained = run("train", "hexapawn", "q", "--games", 1500, "--json").json
    file = trained["file"]
    assert Path(file) == Path("out/hexapawn/q.json")
    assert Image.open(trained["picture"]).width > 1000
    assert trained["curve"]["worst_case"][0] == 1
    assert run("match", "hexapawn", "coach", file, "--json").json["second"] == pytest.approx(1)
    assert kit_from_player(built_in("hexapawn"), file).is_unbeatable()
    assert "unbeatable all along" in run("train", "hexapawn", file, "--games", 10).out
    assert '"games": 1510' in Path(file).read_text("ascii")


@pytest.mark.parametrize("opponent", ["matchbox", "minimax", "coach", "perfect:0.5"])
def test_any_player_can_be_the_opponent(opponent):
    run("train", "nim-8", "q", "--opponent", opponent, "--games", 400, "--out", "q.json")
    assert run("match", "nim-8", "q.json", opponent, "--json").json["first"] == pytest.approx(1)
    assert "never practised playing second" in run("match", "nim-8", "random", "q.json").err


@needs_jax
def test_the_options_of_dqn_reach_the_saved_file():
    flags = "--dueling", "--noisy", "--past-selves", "--rewards", "loss=-3", "--opponent", "random"
    assert run("train", "nim-8", "dqn", "--games", 4, "--out", "d.json", *flags).status == 0
    saved = Path("d.json").read_text("ascii")
    for words in ('"position noise"', '"loss": -3.0', '["first", "second"]'):
        assert words in saved


def test_race_puts_the_learners_on_one_table_and_one_picture():
    command = "race", "nim-8", "--learners", "matchbox,q", "--games", 200
    result = run(*command, "--json").json
    assert [learner["learner"] for learner in result["learners"]] == ["matchbox", "q"]
    for learner in result["learners"]:
        curve = learner["curve"]
        assert (learner["unbeatable_runs"], learner["losses"]) == (8, 0)
        assert 0 < learner["unbeatable_since"] < 200 == curve["games"][-1]
        assert curve["losses"][0] > 0.2
    assert Image.open(result["picture"]).height > 1000
    assert "First to become unbeatable" in run(*command).out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("match nim-8 minmax random", "Did you mean 'minimax'"),
        ("match nim-8 q random", "has to be trained"),
        ("match nim-8 gone.json random", "gone.json: There is no such file"),
        ("match nim-8 human random", "matchbox play"),
        ("train nim-8 qq", "Did you mean 'q'"),
        ("train nim-8 minimax", "not a learner"),
        ("train nim-8 q --dueling", "no setting 'dueling'"),
        ("train nim-8 q --setting 0.1", "Write it as --setting"),
        ("train nim-8 q --setting discount=1 --setting Discount=0", "given twice"),
        ("train nim-8 matchbox --setting discount=1", "A matchbox has no settings"),
        ("train nim-8 matchbox --trace", "simulate --trace"),
        ("race nim-8 --learners matchbox,q --setting width=8", "None of these learners"),
        ("race nim-8 --vary discount=0.5,2", "cannot be '2'"),
        ("train nim-8 q --plays last", "first, second, both"),
        ("train nim-8 q --out q.png", ".png"),
        ("train nim-8 q --opponent matchbox --plays both", "one side only"),
        ("train nim-8 matchbox --opponent self", "only for playing first"),
        ("train nim-8 matchbox --rewards win=2", "no rewards but beads"),
        ("race nim-8 --learners matchbox --opponent self", "cannot play itself"),
        ("race nim-8 --opponent human", "too many games"),
        ("play nim-8 --opponent minimax --save m.json", "nothing to save"),
    ],
)
def test_mistakes_get_a_remedy_and_leave_no_file(command, message):
    ran = run(*command.split())
    assert (ran.status, list(Path().iterdir())) == (2, [])
    assert message in ran.err


def test_a_person_cannot_fill_a_kit():
    with pytest.raises(MatchboxError, match="--save"):
        kit_from_player(built_in("nim-8"), "human")


def test_without_jax_the_networks_say_how_to_install_it_and_the_rest_works():
    code = (
        "import sys; sys.modules['jax'] = sys.modules['optax'] = None\n"
        "from tests.support import run\n"
        "print(run('race', 'nim-8', '--games', 5).err, run('train', 'nim-8', 'dqn').err)"
    )
    start = f"import sys; sys.path.insert(0, {str(Path(__file__).parents[3])!r})\n"
    ran = subprocess.run([sys.executable, "-c", start + code], capture_output=True, check=True)
    assert ran.stdout.count(b"matchbox-kit[neural]") == 2
    assert Path("out/nim-8/race.png").exists()


LEARNER = """
class Mine:
    def __init__(self, step=0.5):
        self.step, self.numbers = step, {}

    def choose(self, turn):
        return max(turn.moves, key=lambda move: self.numbers.get((turn, move), 0))

    def learn(self, turn, move, reward, next_turn):
        moves = next_turn.moves if next_turn else []
        ahead = max((self.numbers.get((next_turn, each), 0) for each in moves), default=0)
        old = self.numbers.get((turn, move), 0)
        self.numbers[turn, move] = old + self.step * (reward + ahead - old)
"""


def test_a_students_learner_trains_and_races_with_its_own_settings():
    Path("my learner.py").write_text(LEARNER, "utf-8")
    trained = run("train", "nim-8", "my learner.py", "--games", 300, "--trace", "--json").json
    assert (
        trained["unbeatable_since"] and trained["file"] is None and "chance" in trained["trace"][2]
    )
    flags = "--learners", "q, my learner.py", "--vary", "step=0,0.3", "--games", 200, "--json"
    raced = run("race", "nim-8", *flags).json
    runs = {
        (each["learner"], each["varied"]): each["unbeatable_runs"] for each in raced["learners"]
    }
    assert runs == {("q", None): 8, ("Mine", "step = 0"): 0, ("Mine", "step = 0.3"): 8}
    assert sorted(raced["winners"]) == ["Mine (step = 0.3)", "q"]
    Path("my learner.py").write_text(LEARNER.replace("reward + ahead", "reward / 0"), "utf-8")
    assert "my learner.py, line 13: ZeroDivisionError" in run("train", "nim-8", "my learner.py").err


def test_a_race_shows_the_spread_and_names_no_winner_by_chance():
    flags = "--vary", "learning-rate=0.1,0.2", "--games", 300, "--seeds", 3
    first = run("race", "hexapawn", *flags, "--json").json["learners"][0]
    since, said = first["each_unbeatable_since"], run("race", "hexapawn", *flags).out
    assert f"{min(since)} to {max(since)}" in said
    assert said.startswith("Too close to tell apart") and "could be chance" in said
    shares = zip(first["curve"]["games"], first["curve"]["unbeatable"], strict=True)
    assert all(share == sum(each <= games for each in since) / 3 for games, share in shares)


def test_the_trace_adds_up_and_changes_nothing():
    flags = "nim-8", "q", "--games", 100, "--setting", "learning-rate=0.5, discount=0.9", "--json"
    plain, traced = run("train", *flags).json, run("train", *flags, "--trace").json
    assert plain["curve"] == traced["curve"] and plain["settings"]["discount"] == 0.9
    sums = r"target is (\S+) \+ (\S+) × (\S+) = (\S+)\. .* goes 50% .* from (\S+) to (\S+)\."
    found = re.findall(sums, "\n".join(traced["trace"]).replace("−", "-"))
    assert len(found) >= 3
    for reward, discount, ahead, target, before, after in (map(float, each) for each in found):
        assert (discount, target) == (0.9, pytest.approx(reward + discount * ahead, abs=0.002))
        assert after == pytest.approx((before + target) / 2, abs=0.002)


def test_the_help_lists_every_setting():
    said = "".join(run("train", "--help").out.split())
    names = {name for usual in USUAL_SETTINGS.values() for name in usual.names()}
    assert all(name.replace("_", "-") in said for name in names) and "width=128" in said


def test_rewards_in_a_match_are_measured_without_being_asked_twice():
    played = run("match", "nim-8", "perfect", "random", "--rewards", "win=5", "--json").json[
        "played"
    ]
    assert played["mean_reward"]["first"] == 5


def test_a_learner_that_swings_is_not_called_slow():
    said = run("race", "hexapawn", "--vary", "learning-rate=0.1,1", "--games", 500).out
    assert "q (learning-rate = 1) did not settle" in said and "= 0.1) did not" not in said
    assert "matchbox is judged" not in said


def test_a_race_that_nobody_can_win_says_why_and_one_setting_varies():
    race = "race", "hexapawn", "--learners", "q", "--games", 20, "--seeds", 2
    assert "anyone who plays this side can be beaten" in run(*race, "--plays", "first").out
    assert "once" in run(*race, "--vary", "discount=0,1", "--vary", "exploration=0,1").err
