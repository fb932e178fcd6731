"""`matchbox log`"""

import io
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from kit.cli.options import Game, MaxPositions, argument, flag, switch
from kit.jobs.common import as_typed, open_machine
from kit.terminal.console import say
from kit.text.catalogue import t
from simulator.errors import MatchboxError


def log(
    game: Game,
    file: Annotated[Path, argument("LOG", "A CSV file, new or to carry on with.")],
    player: Annotated[str, flag("Who plays against the kit.", metavar="NAME")] = "",
    quick: Annotated[bool, switch("--quick", "Record only who won: one key a game.")] = False,
    max_positions: MaxPositions = None,
) -> None:
    """Record a real kit's games as you play, with help finding each box.

    Example: matchbox log hexapawn our-games.csv
    """
    from kit.logs.session import Session
    from kit.terminal.dialogue import Dialogue

    session = Session(open_machine(game, max_positions), file)
    session.player = player
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    dialogue = Dialogue(session)
    dialogue.greet()
    with suppress(EOFError, KeyboardInterrupt):
        dialogue.take_results() if quick else dialogue.take_moves()
    say()
    if session.round.result is not None:
        moves = " ".join(session.round.move_names())
        raise MatchboxError("The last game is not saved.", f"Its moves were: {moves}", file=file)
    session.tidy()
    if session.game.entries:
        say(t("log.unfinished"))
    if not quick:
        session.drop_game()
    dialogue.tell_notices()
    if session.replay.games:
        say(t("log.next", game=as_typed(game), log=as_typed(file)), wrap=False)
