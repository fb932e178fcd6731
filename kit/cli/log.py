"""`matchbox log`"""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kit.cli.options import Game, MaxPositions
from kit.cli.terminal import open_machine, say
from simulator.errors import MatchboxError

if TYPE_CHECKING:
    from kit.logs.dialogue import Dialogue

_LEAVE = ("q", "quit", "exit", "stop")


def log(
    game: Game,
    file: Annotated[
        Path, typer.Argument(metavar="LOG", help="A CSV file, new or to carry on with.")
    ],
    player: Annotated[str, typer.Option(metavar="NAME", help="Who plays against the kit.")] = "",
    quick: Annotated[
        bool, typer.Option("--quick", help="Record only who won: one key a game.")
    ] = False,
    max_positions: MaxPositions = None,
) -> None:
    """Record a real kit's games as you play, with help finding each box.

    Example: matchbox log hexapawn our-games.csv
    """
    from kit.logs.dialogue import Dialogue
    from kit.logs.session import Session

    session = Session(open_machine(game, max_positions), file)
    session.player = player
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    dialogue = Dialogue(session, say)
    dialogue.greet()
    dialogue.tell_notices()
    with suppress(EOFError, KeyboardInterrupt):
        (_take_results if quick else _take_moves)(dialogue)
    say()
    if session.round.result is not None:
        moves = " ".join(session.round.move_names())
        raise MatchboxError("The last game is not saved.", f"Its moves were: {moves}", file=file)
    session.tidy()
    dialogue.tell_notices()
    if session.started:
        say("The unfinished game is not recorded. Put its beads back.")
    if session.replay.games:
        names = " ".join(f'"{name}"' if " " in name else name for name in (game, str(file)))
        say(f"See how the kit is doing: matchbox compare {names}", wrap=False)


def _take_moves(dialogue: "Dialogue") -> None:
    say("Type the human's moves and the colours drawn. Also: undo, hint, quit, or ? for more.")
    notation = dialogue.session.replay.notation
    while True:
        typed = input(dialogue.prompt()).strip()
        if not sys.stdin.isatty():
            say(typed)
        if typed.lower() in _LEAVE and notation.colour(typed) is None:
            return
        dialogue.answer(typed)


def _take_results(dialogue: "Dialogue") -> None:
    from kit.logs.dialogue import QUICK_KEYS

    say(f"One key a game: {QUICK_KEYS}.")
    say("Change the beads by the rulebook. From winners alone, I cannot follow the boxes.")
    for key in _keys():
        if key.lower() in _LEAVE:
            return
        dialogue.quick_answer(key)


def _keys() -> Iterator[str]:
    """Single keys at a terminal. From a pipe, words or runs of keys."""
    while sys.stdin.isatty() and (keys := typer.getchar()):
        if keys.isascii() and keys.isalnum():  # an arrow key sends an escape and then letters
            yield from keys
    for line in sys.stdin:
        for word in line.split():
            yield from word if set(word.lower()) <= set("mhduq") else [word]
