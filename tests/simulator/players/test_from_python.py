"""`train`, `match` and `race`, a student's own learner, and the example notebook."""

import random
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from PIL import Image

from simulator import Kit, MatchboxError, environment, match, race, simulate, train
from tests.players_support import needs_jax
from tests.support import built_in, machine_from, run

NOTEBOOK = Path(__file__).parents[3] / "examples/from-beads-to-networks.ipynb"


class Table:
    def __init__(self, learning_rate=0.5):
        self.rate, self.numbers = learning_rate, {}

    def number(self, turn, move):
        return self.numbers.get((turn.board, turn.side, move), 0)

    def choose(self, turn):
        return max(turn.moves, key=lambda move: self.number(turn, move))

    def learn(self, turn, move, reward, next_turn):
        ahead = max(self.number(next_turn, each) for each in next_turn.moves) if next_turn else 0
        old = self.number(turn, move)
        self.numbers[turn.board, turn.side, move] = old + self.rate * (reward + ahead - old)


@pytest.mark.parametrize("opponent", ["self", "careful:0.5"])
def test_a_students_q_learning_is_ours_update_for_update_and_is_judged_alike(opponent):
    """One heap has no symmetry, which ours alone would use."""
    machine, same = machine_from("extends: nim-8\nheaps: [14]"), {"games": 40, "seed": 3}
    theirs = train(machine, Table, opponent, settings={"exploration": 0}, **same)
    ours = {"exploration": 0, "learning_rate": 0.5, "discount": 1}
    ours = train(machine, "q", opponent, settings=ours, **same)
    if opponent == "self":  # with no luck at all, the games are the same
        stored = ours.learner.memory()
        assert theirs.player.numbers == {
            ((int(title.split()[0]),), int("second" in title), move): number
            for title, row in stored.items()
            for move, (number, _) in row.items()
        }
        assert theirs.entrant.curves("losses").tolist() == ours.entrant.curves("losses").tolist()
    assert (
        theirs.chances
        == match(machine, theirs.player, "random")
        == match(machine, theirs, "random")
    )


def test_python_gives_what_the_commands_give():
    machine = built_in("hexapawn")
    trained = train(
        machine, "q", games=300, seed=2, settings={"learning-rate": 0.2}, rewards={"loss": -2}
    )
    flags = "--games", 300, "--seed", 2, "--setting", "learning-rate=0.2", "--rewards", "loss=-2"
    typed = run("train", "hexapawn", "q", *flags, "--out", "q.json", "--json").json
    assert (trained.unbeatable_since, trained.chances.wins) == (
        typed["unbeatable_since"],
        typed["wins"],
    )
    assert match(machine, "coach", trained) == match(machine, "coach", "q.json")
    assert match(machine, "coach", Kit(machine)).wins == 0.875
    raced = race(machine, ["matchbox", "q"], games=200, seeds=4)
    typed = run(
        "race", "hexapawn", "--learners", "matchbox,q", "--games", 200, "--seeds", 4, "--json"
    ).json
    assert [*raced.unbeatable_since.values()] == [
        e["each_unbeatable_since"] for e in typed["learners"]
    ]
    assert raced.winners == typed["winners"]


def test_a_learner_that_throws_its_own_dice_is_not_called_unbeatable_by_luck():
    class Guesser(Table):
        def choose(self, turn):
            return random.choice(turn.moves)

    trained = train(built_in("hexapawn-pocket"), Guesser, "random", games=3)
    assert not any(check.standing.unbeatable for check in trained.entrant.runs[0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: train(m, Table, settings={"rate": 1}), "Table has no setting 'rate'"),
        (lambda m: train(m, type("Still", (), {"choose": None})), "Still cannot learn"),
        (lambda m: train(m, "matchbox", rewards={"win": 2}), "no rewards but beads"),
        (lambda m: train(m, games=0), "cannot be 0 games"),
        (lambda m: train(m, plays="frist"), "Did you mean 'first'"),
        (lambda m: race(m, [Table()]), "without brackets"),
        (lambda m: match(m, "q", "random"), "has to be trained"),
        (lambda m: match(m, 7, "random"), "7 is not a player"),
        (lambda m: match(m, "random", Kit(m)), "only for playing first"),
        (lambda m: match(m, Kit(built_in("menace")), "random"), "another machine"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(MatchboxError, match=message):
        call(built_in("nim-8"))


@needs_jax
def test_the_notebook_runs_and_each_cell_ends_in_a_short_line_and_a_picture():
    notebook, names = nbformat.read(NOTEBOOK, 4), {}
    nbformat.validate(notebook)
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    pictures = set()
    for source in cells:
        *statements, last = source.splitlines()
        exec("\n".join(statements), names)
        shown = eval(last, names)
        assert len(repr(shown)) < 80
        pictures.add(picture := shown._repr_png_())
        assert Image.open(BytesIO(picture)).convert("L").getextrema() == (0, 255)
    assert len(pictures) == len(cells) == 6
    assert names["mine"].chances.unbeatable and names["network"].chances.unbeatable


def test_namesakes_are_told_apart():
    other = type("Table", (Table,), {"learn": lambda *given: None})
    raced = race(built_in("nim-8"), [other, Table], games=150, seeds=2)
    assert raced.winners == ["Table 2"] and raced.unbeatable_since["Table 1"] == [None, None]


def test_a_table_that_outlives_its_run_is_refused():
    class Shared(Table):
        numbers = dict()  # noqa: C408, RUF012 (the student's mistake)

        def __init__(self):
            self.rate = 0.5

    with pytest.raises(MatchboxError, match="Shared keeps what it has learned"):
        race(built_in("nim-8"), [Shared], games=150, seeds=2)


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda self, turn: None, "Is a 'return' missing"),
        (lambda self, turn: dict.fromkeys(turn.moves, 0), "not its score"),
    ],
)
def test_a_students_slip_in_choose_is_named(choose, message):
    with pytest.raises(MatchboxError, match=message):
        train(built_in("nim-8"), type("Slip", (Table,), {"choose": choose}), games=5)


@pytest.mark.parametrize("function", [train, race, simulate, environment])
def test_a_name_is_no_machine(function):
    with pytest.raises(MatchboxError, match="load_machine"):
        function("nim-8")
