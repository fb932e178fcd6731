"""`matchbox match`"""

from typing import Annotated

from kit.cli.options import PLAYERS, Game, Json, MaxPositions, RewardList, Seed, argument, flag
from kit.jobs.common import open_machine
from kit.terminal.console import progress, say_json, show
from simulator.errors import MatchboxError

_GAMES_FOR_REWARDS = 10_000  # as rewards are measured on games that are played out


def match(
    game: Game,
    first: Annotated[str, argument("FIRST", f"Who moves first: {PLAYERS}")],
    second: Annotated[str, argument("SECOND", "Who moves second.")],
    games: Annotated[int | None, flag("Also play this many games.", min=1, max=100_000_000)] = None,
    rewards: RewardList = "",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Work out two players' exact chances against each other.

    Example: matchbox match menace expectimax random
    """
    from kit.reports.match_words import MatchReport
    from kit.terminal.named_players import open_player
    from simulator.players.games import parse_rewards
    from simulator.players.match import play_out, policies

    worth = parse_rewards(rewards)
    games = games or (_GAMES_FOR_REWARDS if rewards else None)
    machine = open_machine(game, max_positions)
    graph = machine.graph
    players = open_player(machine, first, 0, seed), open_player(machine, second, 1, seed)
    live = any(player.live for player in players)
    if live and (json or not games):
        remedy = "Use 'matchbox play', or give --games without --json."
        raise MatchboxError("A person's chances cannot be worked out.", remedy)
    with progress("progress.asking"):
        known = policies(graph, players)
    tally = None
    if games and live:
        tally = play_out(graph, players, known, games, worth, seed)
    elif games:
        with progress("progress.playing") as report:
            tally = play_out(graph, players, known, games, worth, seed, report)
    with progress("progress.chances"):
        result = MatchReport(graph, (first, second), players, known, tally)
    say_json(lambda: result.as_json()) if json else show(result.report())
