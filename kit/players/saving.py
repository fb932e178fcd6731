"""Where a player may be saved."""

from pathlib import Path

from kit.outputs import check_place
from simulator.errors import MatchboxError
from simulator.learners.learner import Learner
from simulator.learners.saved import check_replaceable
from simulator.machine.machine import Machine


def check_player_place(path: Path, learner: Learner, machine: Machine) -> None:
    """Refuses, before any work is done, to put a player in place of something else."""
    if path.suffix.lower() in (".png", ".py"):
        remedy = "Give a new name, such as my-player.json."
        raise MatchboxError(f"A saved player cannot be a {path.suffix} file.", remedy, file=path)
    check_place(path, lambda path: check_replaceable(path, learner, machine))
