"""`matchbox games`"""

from typing import Annotated

from kit.cli.options import Json, switch
from kit.terminal.console import say_json, show


def games(
    every: Annotated[
        bool, switch("--all", "List every one, and not just those to start with.")
    ] = False,
    json: Json = False,
) -> None:
    """List the built-in games."""
    from kit.reports.game_list import all_games, first_games, games_json

    if json:
        say_json(games_json)
    else:
        show(all_games() if every else first_games())
