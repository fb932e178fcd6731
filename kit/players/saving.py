"""Where a player may be saved."""

from pathlib import Path
from tempfile import TemporaryFile

from kit.files import cannot_write
from simulator.errors import MatchboxError
from simulator.learners.saved import is_saved_player


def check_place(path: Path) -> None:
    """Refuses, before any work is done, to put a player in place of something else."""
    remedy = "Give a new name, such as my-player.json."
    if path.is_dir():
        raise MatchboxError("This is a folder.", remedy, file=path)
    if path.suffix.lower() in (".png", ".py"):
        raise MatchboxError(f"A saved player cannot be a {path.suffix} file.", remedy, file=path)
    if path.exists() and not is_saved_player(path):
        raise MatchboxError(
            "This file is there already, and is no saved player.", remedy, file=path
        )
    check_folder(path)


def check_folder(path: Path) -> None:
    """Refuses a place that cannot be written, before minutes of training are spent."""
    folder = next(folder for folder in path.absolute().parents if folder.exists())
    try:
        with TemporaryFile(dir=folder):
            pass
    except OSError as error:
        raise cannot_write(path, error) from None
