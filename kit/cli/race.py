"""`matchbox race`"""

from typing import Annotated

from kit.cli.options import (
    Charts,
    Games,
    Json,
    MaxPositions,
    OutFolder,
    PracticeGames,
    RewardList,
    Seed,
    SettingList,
    flag,
)
from kit.terminal.console import say_json


def race(
    definitions: Games,
    learners: Annotated[
        str | None, flag("Who runs, such as matchbox,q,mine.py.", "all", metavar="LIST")
    ] = None,
    games: PracticeGames = None,
    seeds: Annotated[int, flag("Runs of each learner.", min=1, max=1000)] = 8,
    opponent: Annotated[
        str, flag("Whom they all practise against.", metavar="PLAYER")
    ] = "careful:0.5",
    plays: Annotated[str | None, flag("first or second.", "as the kit", metavar="SIDE")] = None,
    rewards: RewardList = "",
    setting: SettingList = None,
    vary: Annotated[
        list[str] | None,
        flag("Compare values of one setting, such as learning-rate=0.1,0.5.", metavar="NAME=A,B"),
    ] = None,
    out: OutFolder = None,
    charts: Charts = "png",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Race the matchbox against Q-learning and neural networks.

    Example: matchbox race hexapawn
    """
    from kit.jobs.racing import RaceJob
    from kit.terminal.named_kits import only_one

    job = RaceJob(definitions, opponent, plays, seed, max_positions)
    job.enter(learners, rewards, setting or (), only_one(vary))
    job.run(games, seeds, out, charts)
    return say_json(job.to_json) if json else job.report()
