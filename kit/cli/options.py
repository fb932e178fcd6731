"""Arguments and flags that several commands share, so that each idea has one spelling."""

from pathlib import Path
from typing import Annotated

import typer

Game = Annotated[
    str, typer.Argument(metavar="GAME", help="A built-in's name, or your own YAML file.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same result.")]
OutFolder = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Where the files go.", show_default="out/GAME"),
]
MaxPositions = Annotated[
    int | None,
    typer.Option(min=1, help="Raise the limit on a game's size.", show_default="250000"),
]
FromLog = Annotated[
    Path | None,
    typer.Option(metavar="LOG", help="Start from the beads that this log leaves in the kit."),
]
Pace = Annotated[
    float | None,
    typer.Option(min=1, max=3600, help="Games an hour at the table.", show_default="estimated"),
]
Minutes = Annotated[float, typer.Option(min=1, max=100_000, help="Minutes of play in the lesson.")]
Paper = Annotated[str, typer.Option(help="a4 or letter.")]
