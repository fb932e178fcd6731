"""play.html's bead rules and tables, held to the Python ones with the same draws."""

import json
import random
import re
from html import unescape
from pathlib import Path

import pytest

from kit.logs.reading import read_log
from kit.web import exported
from kit.web.rendering import WEB, templates_for
from kit.web.room import Room
from kit.web.screen import box_view, screen_of, wall_of
from kit.web.transpile import bundled, templates_script
from kit.web.views import TRAINERS, table_view
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from tests.kit.web.child import KITS
from tests.kit.web.serving import buttons
from tests.random_kits import owned_machine, random_machine
from tests.support import built_in

GAMES, TAPS = 30, 120
PARTS = ("pieces", "game", "wall", "recount", "table")


@pytest.fixture(scope="module")
def script(browser):
    """Runs a function in a page that has the modules, and `below`, which hands out given draws."""
    page = browser.new_page()
    pages = templates_script(templates_for(built_in("nim-8")), (f"{n}.html" for n in PARTS))
    page.add_script_tag(
        content=bundled(WEB / "offline/screen.js")
        + f"const pages = {pages};"
        + """const drawing = (draws) => (count) => {
          const [wanted, value] = draws.shift();
          if (count !== wanted) throw new Error(`a draw among ${count}, not ${wanted}`);
          return value;
        };"""
    )
    return lambda code, given: json.loads(
        page.evaluate(f"text => JSON.stringify(({code})(JSON.parse(text)))", json.dumps(given))
    )


def recorded(chance):
    draws, below = [], chance.below
    chance.below = lambda count: draws.append((count, value := below(count))) or value
    return draws


def test_training_agrees_bead_for_bead_on_random_definitions(script):
    machines = [*map(random_machine, range(120)), *map(owned_machine, range(60))]
    for seed, machine in enumerate([built_in("menace"), built_in("morris"), *machines]):
        # Where a game repeats, Python's coach goes by the compiled loop's rougher figures.
        names = [name for name, _ in TRAINERS if name != "coach" or not machine.graph.repeats]
        name = random.Random(seed).choice(names)
        table = SimulatedKit(machine, parse_scenario(name, machine), seed)
        draws = recorded(table.chance)
        games = [[game.move_names(), game.drawn, game.result] for game in table.rounds(GAMES)]
        theirs, contents, worst = script(
            """([machine, name, count, draws]) => {
              const contents = [...machine.start];
              const games = training_js.train(machine, contents, name, count, 0, drawing(draws));
              const told = games.map((game) => [game.moveNames, game.drawn, game.result]);
              return [told, contents, exact_js.worstCase(machine, contents)];
            }""",
            [exported.machine_data(machine), name, GAMES, draws],
        )
        assert (theirs, contents) == (games, table.kit.contents), seed
        close = 1e-4 if machine.graph.repeats else 1e-12
        assert worst == pytest.approx(table.kit.worst_case(), abs=close)
        assert (worst == 0) == table.kit.is_unbeatable()


def alike(html):
    """Without what the two may do differently: spacing, tokens, links and the cards of files."""
    html = re.sub(r'<form id="train".*?</form>|<section id="(files|curve)".*?</section>', "", html,
                  flags=re.S)  # fmt: skip
    html = re.sub(r'id="done-[^"]*-| src="[^"]*"', "", html)
    return re.findall(r"<[^>]*>|[^<]+", re.sub(r"\s+", "", unescape(html)))


def any_press(table, html, rng):
    offered = re.findall(r'data-action="(undo|undo-game|refill|begin|hint)"(?![^>]*disabled)', html)
    if offered and rng.random() < 0.25:
        return rng.choice(offered), "", {}
    if not table.virtual and rng.random() < 0.08:
        box = rng.choice(table.machine.boxes[:4])
        counts = {table.machine.bead_name(slot): str(rng.choice([0, 1, 2])) for slot in box.slots}
        return "recount", str(box.number), counts
    onward = [(a, value) for a in ("move", "bead") for value in buttons(html, a)]
    onward += [(a, "") for a in re.findall(r'data-action="(shake|next|mended)"', html)]
    return *rng.choice(onward), {}


@pytest.mark.parametrize(
    ("name", "virtual"),
    [*((name, False) for name in KITS), ("either", True), ("pong-hau-ki", False), ("chomp", True)],
)
def test_a_table_shows_the_same_pages_and_writes_the_same_log(script, monkeypatch, name, virtual):
    monkeypatch.setattr(exported, "_CHARTS", ())
    machine, rng = KITS[name]() if name in KITS else built_in(name), random.Random(name)
    table, pages = Room(machine, Path("out"), 1).add("A <b>", virtual), templates_for(machine)
    draws, presses, shown = recorded(table._chance), [], []
    while len(presses) < TAPS or not table.session.replay.games:
        shown.append(
            pages.get_template("table.html").render(
                whole=False,
                table=table_view(table),
                screen=screen_of(table),
                notices=table.notices,
                wall=wall_of(table, 1),
                recount=box_view(table, machine.boxes[0]),
                back="?",
            )
        )
        presses.append(any_press(table, shown[-1], rng))
        table.act(*presses[-1])
    theirs, log = script(
        """([data, virtual, presses, draws]) => {
          const views = new screen_js.Views(data, "en-GB");
          const memo = table_js.newMemo("A <b>", virtual);
          const table = new table_js.Table(data.machine, memo, [], drawing(draws));
          const shown = presses.map((press) => {
            const html = pages["table.html"]({
              ...views.globals, table: views.table(table, 1), screen: views.screen(table),
              notices: table.notices.map(([key, facts]) => views.says.text(key, facts)),
              wall: views.wall(table, 1), recount: views.boxes(table, [0])[0], back: "?",
            });
            table.act(...press);
            return html;
          });
          return [shown, log_js.logText(data.machine, table.rows)];
        }""",
        [exported.kit_data(machine), virtual, presses, draws],
    )
    for count, (ours, other) in enumerate(zip(shown, theirs, strict=True)):
        assert alike(other) == alike(ours), presses[:count][-6:]
    Path("theirs.csv").write_bytes(log.encode())
    replay = read_log(machine, Path("theirs.csv"))
    assert not replay.problems and replay.games == table.session.replay.games != []
