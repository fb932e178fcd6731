"""What people touch. Only `__all__` is public; see docs/reference/python.md."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simulator import Kit, Machine

__all__ = ["build_kit", "replay_log"]


def build_kit(machine: "Machine", folder: str | PathLike[str]) -> list[Path]:
    """Writes what `matchbox build` writes with no flags, and returns the files."""
    from kit.outputs import save_build
    from kit.paper.bundle import kit_files
    from kit.paper.class_pack import set_of
    from kit.text.catalogue import speaking
    from kit.text.languages import prefer_language_of
    from kit.web.page import play_files
    from simulator.machine.machine import check_machine

    check_machine(machine)
    with speaking(None):
        prefer_language_of(machine.definition)
        files = kit_files(machine) | play_files(machine)
    save_build(Path(folder), files, machine.code, lambda name: set_of(name) == "kit")
    return [Path(folder) / name for name in files]


def replay_log(machine: "Machine", log: str | PathLike[str]) -> "Kit":
    """The kit as a log leaves it. Each problem row raises a UserWarning."""
    from warnings import warn

    from kit.logs.reading import kit_from_log
    from kit.text.catalogue import speaking
    from kit.text.languages import prefer_language_of
    from simulator.machine.machine import check_machine

    check_machine(machine)
    with speaking(None):
        prefer_language_of(machine.definition)
        return kit_from_log(machine, Path(log), warn=warn)
