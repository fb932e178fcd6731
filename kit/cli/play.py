"""`matchbox play`"""

from pathlib import Path
from typing import Annotated

import typer

from kit.cli.options import Game, MaxPositions
from kit.cli.player_options import PLAYERS
from kit.cli.terminal import open_machine, say
from simulator.errors import MatchboxError


def play(
    game: Game,
    opponent: Annotated[
        str | None, typer.Option(metavar="PLAYER", help=PLAYERS, show_default="matchbox")
    ] = None,
    plays: Annotated[
        str | None,
        typer.Option(help="The machine's side: first or second.", show_default="as the kit plays"),
    ] = None,
    show: Annotated[
        bool, typer.Option("--show", help="Show each move's beads, value or chance on the board.")
    ] = False,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the matchbox here, and resume it next time."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The same seed gives the same draws.")
    ] = None,
    max_positions: MaxPositions = None,
) -> None:
    """Play in the terminal against a matchbox that learns, or any other player.

    Example: matchbox play hexapawn --save my-kit.json
    """
    from secrets import randbits

    from kit.files import write_file
    from kit.players.naming import choice_of, open_player, tidy_name
    from kit.players.saving import check_player_place
    from kit.players.sitting import Sitting
    from kit.words import plural
    from simulator.definition.model import SIDES
    from simulator.learners.learner import Learner
    from simulator.learners.matchbox import Matchbox
    from simulator.learners.saved import looks_saved, player_bytes

    machine = open_machine(game, max_positions)
    seed = randbits(32) if seed is None else seed
    side = None if plays is None else choice_of(plays, SIDES, "--plays")
    if save and save.is_file() and save.stat().st_size:
        if (
            opponent
            and tidy_name(opponent) != "matchbox"
            and Path(opponent).resolve() != save.resolve()
        ):
            remedy = "Leave out --opponent to resume it, or save under a new name."
            raise MatchboxError("A player is saved here already.", remedy, file=save)
        if not looks_saved(save):
            cause = "This file is already there, and is no saved player."
            raise MatchboxError(cause, "Give a new name, such as my-player.json.", file=save)
        opponent = str(save.absolute())
    player = open_player(machine, opponent or "matchbox", side, seed)
    if save and not isinstance(player, Matchbox):
        cause = f"Only a matchbox learns while you play, so '{player.name}' has nothing to save."
        raise MatchboxError(cause, "Leave out --save, and name the player with --opponent.")
    if save and isinstance(player, Matchbox):
        check_player_place(save, player, machine)
    if side is None:
        only_other = isinstance(player, Learner) and player.sides == {1 - machine.side}
        side = 1 - machine.side if only_other else machine.side

    def keep() -> None:
        if save and isinstance(player, Matchbox):
            write_file(save, player_bytes(player, machine))

    keep()  # so that a place that cannot be written is found before the first game
    if isinstance(player, Matchbox) and player.games:
        say(f"This machine has played {plural(player.games, 'game')} before.")
    Sitting(machine, player, side, show, seed).run(after_game=keep)
    if save:
        say(f"The machine is saved in {save}. The same command resumes it.")
