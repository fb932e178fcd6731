"""`matchbox match`"""

from typing import Annotated

import typer

from kit.cli.options import Game, Json, MaxPositions, Seed
from kit.cli.player_options import PLAYERS, Rewards
from kit.cli.terminal import open_machine, progress, say_json
from simulator.errors import MatchboxError


def match(
    game: Game,
    first: Annotated[str, typer.Argument(metavar="FIRST", help=f"Who moves first: {PLAYERS}")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="Who moves second.")],
    games: Annotated[
        int | None, typer.Option(min=1, max=100_000_000, help="Also play this many games.")
    ] = None,
    rewards: Rewards = "",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Work out two players' exact chances against each other.

    Example: matchbox match menace expectimax random
    """
    from kit.players.match_report import MatchReport
    from kit.players.naming import open_player
    from simulator.players.games import parse_rewards
    from simulator.players.match import play_out, policies

    worth = parse_rewards(rewards)
    machine = open_machine(game, max_positions)
    graph = machine.graph
    players = open_player(machine, first, 0, seed), open_player(machine, second, 1, seed)
    live = any(player.live for player in players)
    if live and (json or not games):
        remedy = "Use 'matchbox play', or give --games without --json."
        raise MatchboxError("A person's chances cannot be worked out.", remedy)
    with progress("Asking the players about every position"):
        known = policies(graph, players)
    tally = None
    if games and live:
        tally = play_out(graph, players, known, games, worth, seed)
    elif games:
        with progress("Playing") as report:
            tally = play_out(graph, players, known, games, worth, seed, report)
    with progress("Working out the chances"):
        result = MatchReport(graph, (first, second), players, known, tally)
    if json:
        say_json(result.as_json())
    else:
        result.say()
