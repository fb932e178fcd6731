"""Flags that `play`, `train`, `match` and `race` share."""

from typing import Annotated

import typer

PLAYERS = (
    "matchbox, random, careful, perfect, coach, minimax, alphabeta, expectimax, human, or a file: "
    "a saved player, a log or your own Python class."
)
Rewards = Annotated[
    str,
    typer.Option(
        metavar="LIST",
        help="What a win, a draw, a loss and each move are worth.",
        show_default="win=1,draw=0,loss=-1,step=0",
    ),
]
PracticeGames = Annotated[
    int | None,
    typer.Option(
        min=1, max=100_000_000, help="Games of practice.", show_default="by the game's size"
    ),
]
