"""What the user docs show is there: names, arguments, JSON fields and addresses."""

import inspect
import re
from pathlib import Path

import pytest

import kit
import simulator
from kit import build_kit, replay_log
from simulator import Forecast, Kit, Machine, MatchboxError, load_machine, simulate
from tests.kit.web.serving import Tab, client_for, serving
from tests.support import case, run

ROOT = Path(__file__).parents[1]
PYTHON = (ROOT / "docs/reference/python.md").read_text("utf-8")


def test_the_public_names_are_the_documented_ones():
    tables = re.split(r"\| From `\w+` \|", PYTHON)[1:]
    listed = [sorted(re.findall(r"^\| `(\w+)", table, re.M)) for table in tables]
    assert listed == [sorted(simulator.__all__), sorted(kit.__all__)]


def test_arguments_have_the_documented_names_order_and_defaults():
    shown = re.findall(r"^\| `(\w+)(\(.*?\))`", PYTHON, re.M)
    assert len(shown) >= 5
    for name, arguments in shown:
        given = inspect.signature(getattr(simulator, name, None) or getattr(kit, name)).parameters
        bare = inspect.Signature([each.replace(annotation=each.empty) for each in given.values()])
        written = re.sub(r"(?<=\d)_", "", arguments).replace('"', "'")
        assert re.fullmatch(rf"{re.escape(written[:-1])}(, [^=]+=[^,]+)*\)", str(bare)), name


def test_every_public_attribute_gives_its_known_answer():
    machine = load_machine(game="nim-8", most_positions=100)
    assert isinstance(machine, Machine) and re.fullmatch(r"[A-Z]{3}-[A-Z]{3}", machine.code)
    assert "Nim" in machine.name and [box.number for box in machine.boxes] == [*range(1, 8)]
    assert machine.boxes[0].turn == 1 and Kit(machine).contents == [1] * 13
    forecast = simulate(machine, opponent="random", kits=4000, games=300, seed=1)
    assert isinstance(forecast, Forecast)
    assert (forecast.opponent, forecast.kits, forecast.games) == ("random", 4000, 300)
    assert (forecast.share, forecast.ran_dry, forecast.worst_case) == (1, 0, 0)
    # Exact, by a Markov chain: a median of 32, 52 for nine kits in ten, and 44.6% by game 30.
    assert forecast.median == pytest.approx(32, abs=1) == forecast.to_json()["unbeatable"]["median"]
    assert forecast.games_until_unbeatable(0.9) == pytest.approx(52, abs=2)
    assert forecast.unbeatable_by(30) == pytest.approx(0.446, abs=0.03)
    trained = Kit(machine, contents=forecast.typical_kit().contents)
    assert trained.is_unbeatable() and trained.worst_case() == 0
    assert repr(Kit(machine)) == f"<Kit of {machine.name}: 13 beads>" and "7 boxes" in repr(machine)
    assert repr(forecast).endswith("against random: 4,000 kits of 300 games>")
    assert all(path.is_file() for path in build_kit(machine, folder="kit"))


def test_a_log_and_a_mistake():
    Path("log.csv").write_text("game,beads,winner,score\n1,2K,H,-1\n2,,?,\n", "utf-8")
    with pytest.warns(UserWarning, match="Row 3") as warned:
        assert replay_log(load_machine("hexapawn"), "log.csv").contents[:5] == [1, 1, 1, 0, 1]
    assert len(warned) == 1
    Path("game.yaml").write_text("extends: hexapawn\nnmae: x\n", "utf-8")
    with pytest.raises(MatchboxError) as raised:
        load_machine("game.yaml")
    error = raised.value
    assert (error.file, error.line, error.remedy) == ("game.yaml", 2, "Did you mean 'name'?")
    assert error.cause == "'nmae' is not a key here."


def words_in(value):
    """Every key, and every value that is text."""
    if isinstance(value, dict):
        return {*value}.union(*map(words_in, value.values()))
    return set().union(*map(words_in, value)) if isinstance(value, list) else {value}


def documented_fields(text):
    """Those in braces, in the first column of a table of fields, or listed after "JSON holds"."""
    tables = re.findall(r"^\| Field \|.*\n(?:\|.*\n)+", text, re.M)
    shown = [cell for table in tables for cell in re.findall(r"^\| (.*?) \|", table, re.M)]
    shown += re.findall(r"JSON holds ((?:`\w+`(?:,| and)?\s)+)", text)
    names = {name for some in shown for name in re.findall(r"`(\w+)`", some)}
    braces = re.findall(r"`\[?\{([\w\s,:{}[\]]+)\}\]?`", text)
    braces = [each for each in braces if ": keep" not in each]  # a bead rule, in YAML
    return names | set(re.findall(r"\w+", " ".join(braces)))


def test_every_documented_json_field_is_given():
    lines = [
        "games",
        "boxes nim-8",
        "simulate nim-8 --opponent random --kits 20 --games 30 --log log.csv --trace --no-pictures",
        "simulate nim-8 --vary beads=1,2 --kits 20 --no-pictures",
        "compare nim-8 log.csv",
        f"compare hexapawn-class {case('class-games-full.csv')}",
        f"compare hexapawn {case('one-gap.csv')}",
        "build nim-8 --games 20 --from-log log.csv",
        "build hexapawn-class --for class --games 20",
        "tune nim-8 --same-boxes",
        "match nim-8 coach random --games 5",
        "train nim-8 q --games 50",
        "race nim-8 --learners matchbox,q --games 50 --seeds 1",
        "shake nim-8",
    ]
    given = words_in([run(*line.split(), "--json").json for line in lines])
    pages = ("commands", "compare", "choosing-a-kit", "players")
    texts = ((ROOT / f"docs/reference/{page}.md").read_text("utf-8") for page in pages)
    shown = set().union(*map(documented_fields, texts))
    assert len(shown) > 80 and shown - given == set()


def test_every_documented_address_answers():
    [row] = re.findall(r"^\| Addresses of `serve` \|(.*)", PYTHON, re.M)
    paths = [path.replace("/N", "/1") for path in re.findall("`(.*?)`", row)]
    paths = [path.replace("FILE", "2-labels.pdf") for path in paths]
    assert len(paths) >= 10
    with serving(machine := load_machine("hexapawn")) as (_, url), client_for(url) as client:
        Tab.start(client, machine).play("a1-a2 1Y a2xb3")
        assert [path for path in paths if client.get(path).status_code != 200] == []
