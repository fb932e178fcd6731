"""`matchbox play`"""

from pathlib import Path
from typing import Annotated

from kit.cli.options import PLAYERS, Game, MaxPositions, flag, switch
from kit.jobs.common import open_machine
from kit.terminal.console import say
from kit.text.catalogue import t
from simulator.errors import MatchboxError


def play(
    game: Game,
    opponent: Annotated[str | None, flag(PLAYERS, "matchbox", metavar="PLAYER")] = None,
    plays: Annotated[
        str | None, flag("The machine's side: first or second.", "as the kit plays")
    ] = None,
    show: Annotated[
        bool, switch("--show", "Show each move's beads, value or chance on the board.")
    ] = False,
    save: Annotated[
        Path | None, flag("Keep the matchbox here, and resume it next time.", metavar="FILE")
    ] = None,
    seed: Annotated[int | None, flag("The same seed gives the same draws.", min=0)] = None,
    max_positions: MaxPositions = None,
) -> None:
    """Play in the terminal against a matchbox that learns, or any other player.

    Example: matchbox play hexapawn --save my-kit.json
    """
    from secrets import randbits

    from kit.files import write_file
    from kit.terminal.named_learners import check_player_place
    from kit.terminal.named_players import choice_of, open_player
    from kit.terminal.sitting import Sitting
    from simulator.definition.model import SIDES
    from simulator.players.catalogue import player_name
    from simulator.players.learner import Learner
    from simulator.players.matchbox import Matchbox
    from simulator.players.saved import looks_saved, player_bytes

    machine = open_machine(game, max_positions)
    seed = randbits(32) if seed is None else seed
    side = None if plays is None else choice_of(plays, SIDES, "--plays")
    if save and save.is_file() and save.stat().st_size:
        if (
            opponent
            and player_name(opponent) != "matchbox"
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
        say(t("play.before", games=player.games))
    Sitting(machine, player, side, show, seed).run(after_game=keep)
    if save:
        say(t("play.saved", file=save))
