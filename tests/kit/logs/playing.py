"""Simulated logs, made with the readable bead rules."""

from pathlib import Path

from kit.logs import log_bytes, read_log
from simulator.chance import Chance
from simulator.machine.beads import Kit
from simulator.machine.opponents import STYLES, parse_opponent, style_choices
from simulator.machine.round import Round
from tests.support import built_in


def play(kit, games, opponent="random", seed=0):
    chance, opponent, rounds = Chance(seed), parse_opponent(opponent), []
    for _ in range(games):
        played = Round(kit)
        chances = kit.loss_chances() if opponent.coaches else None
        played.advance()
        while played.result is None:
            if played.box:
                played.play_bead(kit.draw(played.box, chance, played.drawn))
            else:
                style = STYLES[opponent.pick_style(chance)]
                edges = style_choices(kit.machine.graph, played.position, style, chances)
                played.play(chance.choice(edges))
            played.advance()
        played.finish()
        rounds.append(played)
    return rounds


def simulated_log(machine, games, opponent="random", seed=0, name="log.csv"):
    """Writes a log, and returns its path and the kit that played it."""
    kit = Kit(machine)
    Path(name).write_bytes(log_bytes(machine, play(kit, games, opponent, seed), "simulated"))
    return Path(name), kit


def keep_columns(path, *names):
    rows = [line.split(",") for line in path.read_text("utf-8").splitlines()]
    places = [rows[0].index(name) for name in names]
    path.write_text("".join(",".join(row[p] for p in places) + "\n" for row in rows), "utf-8")


def replay_of(text, game="hexapawn"):
    Path("typed.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_log(built_in(game) if isinstance(game, str) else game, Path("typed.csv"))
