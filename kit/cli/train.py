"""`matchbox train`"""

from pathlib import Path
from typing import Annotated

from kit.cli.options import (
    PLAYERS,
    Charts,
    Game,
    Json,
    MaxPositions,
    PracticeGames,
    RewardList,
    Seed,
    SettingList,
    argument,
    flag,
    switch,
)
from kit.jobs.common import open_machine, out_folder
from kit.terminal.console import say, say_json
from kit.text.catalogue import t

_DQN = "Only for dqn"


def train(
    game: Game,
    learner: Annotated[
        str,
        argument(
            "LEARNER",
            "q, approx-q, policy-gradient, dqn or matchbox; a saved player, to go on; "
            "or your own Python class.",
        ),
    ],
    games: PracticeGames = None,
    out: Annotated[
        Path | None, flag("Where to save it.", "out/GAME/LEARNER.json", metavar="FILE")
    ] = None,
    opponent: Annotated[
        str | None, flag(f"self, {PLAYERS}", "self; careful:0.5 for a matchbox", metavar="PLAYER")
    ] = None,
    plays: Annotated[
        str | None, flag("first, second or both.", "as the kit plays", metavar="SIDE")
    ] = None,
    rewards: RewardList = "",
    setting: SettingList = None,
    dueling: Annotated[bool, switch("--dueling", "Short for --setting dueling=yes.", _DQN)] = False,
    noisy: Annotated[bool, switch("--noisy", "Short for --setting noisy=yes.", _DQN)] = False,
    past_selves: Annotated[
        bool, switch("--past-selves", "Short for --setting past-selves=yes.", _DQN)
    ] = False,
    trace: Annotated[bool, switch("--trace", "Narrate a few updates, with their numbers.")] = False,
    charts: Charts = "png",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Train a learner, save it, and draw its learning curve.

    Example: matchbox train menace q --out q.json
    """
    from kit.jobs.training import TrainJob
    from kit.terminal.named_learners import parse_settings

    switches = {"dueling": dueling, "noisy": noisy, "past_selves": past_selves}
    settings = parse_settings(
        [*(setting or ()), *(f"{name}=yes" for name in switches if switches[name])]
    )
    machine = open_machine(game, max_positions)
    job = TrainJob(machine, learner, opponent, plays, rewards, seed, settings)
    if trace:
        job.follow()
    job.choose_files(out, out_folder(game, None), charts)
    if not job.run(games, json):
        return say(t("train.nothing"))
    job.save()
    return say_json(job.to_json) if json else job.report(game)
