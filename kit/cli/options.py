"""Arguments and flags that several commands share, so that each idea has one spelling."""

from pathlib import Path
from typing import Annotated, Any

import typer

from simulator.errors import MatchboxError, did_you_mean
from simulator.players.settings import USUAL_SETTINGS

_CHART_KINDS = ("png", "pdf", "svg")


def argument(name: str, help: str) -> Any:
    return typer.Argument(metavar=name, help=help)


def flag(help: str, unless_given: str = "", panel: str | None = None, **more: Any) -> Any:
    return typer.Option(help=help, show_default=unless_given or True, rich_help_panel=panel, **more)


def switch(name: str, help: str, panel: str | None = None) -> Any:
    return typer.Option(name, help=help, rich_help_panel=panel)


def _chart_kind(typed: str) -> str:
    if (kind := typed.lower().lstrip(".")) not in _CHART_KINDS:
        raise MatchboxError(f"Cannot draw charts as '{typed}'.", did_you_mean(kind, _CHART_KINDS))
    return kind


Charts = Annotated[
    str,
    flag("png; or pdf or svg, which stay sharp on a poster.", metavar="KIND", callback=_chart_kind),
]
Games = Annotated[
    list[str],
    argument("GAME...", "A built-in's name, or your own YAML file. Give more to compare them."),
]
Game = Annotated[str, argument("GAME", "A built-in's name, or your own YAML file.")]
Json = Annotated[bool, switch("--json", "Print one JSON value and nothing else.")]
Language = Annotated[
    str | None, flag("en, de, fr, es, or your own .po file.", "en", metavar="LANGUAGE")
]
Seed = Annotated[int, flag("The same seed gives the same result.", min=0)]
OutFolder = Annotated[Path | None, flag("Where the files go.", "out/GAME", metavar="FOLDER")]
MaxPositions = Annotated[int | None, flag("Raise the limit on a game's size.", "250000", min=1)]
FromLog = Annotated[
    Path | None, flag("Start from the beads that this log leaves in the kit.", metavar="LOG")
]
Sets = Annotated[
    int | None,
    flag(
        "The groups in the class, each with its own copy.",
        "1, or 7 for a class that shares",
        min=1,
        max=40,
    ),
]
Pace = Annotated[float | None, flag("Games an hour at the table.", "estimated", min=1, max=3600)]
Minutes = Annotated[float, flag("Minutes of play in the lesson.", min=1, max=100_000)]
Paper = Annotated[str, flag("a4 or letter.")]
Mono = Annotated[bool, switch("--mono", "For a black-and-white printer.")]

PLAYERS = (
    "matchbox, random, careful, perfect, coach, explorer, minimax, alphabeta, expectimax, human, "
    "or a file: "
    "a saved player, a log or your own Python class."
)
RewardList = Annotated[
    str,
    flag(
        "What a win, a draw, a loss and each move are worth.",
        "win=1,draw=0,loss=-1,step=0",
        metavar="LIST",
    ),
]
SettingList = Annotated[
    list[str] | None,
    flag("A learner's setting, as listed below. Repeat it for more.", metavar="NAME=VALUE"),
]
SETTINGS_HELP = "\n\n".join(
    [
        "The settings, with their usual values. START:END changes as the training goes on.",
        *(f"{kind}: {'; '.join(usual.described())}." for kind, usual in USUAL_SETTINGS.items()),
    ]
)
PracticeGames = Annotated[
    int | None, flag("Games of practice.", "by the game's size", min=1, max=100_000_000)
]
