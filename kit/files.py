"""Writes output so that a failure never leaves half a file."""

import os
import re
from pathlib import Path

from simulator.errors import MatchboxError

OUT = Path("out")
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows keeps these names for itself


def slug(name: str) -> str:
    """A name made safe to be one part of a path, on any system."""
    safe = re.sub(r"[\W_]+", "-", name.lower())[:40].strip("-") or "kit"
    return f"{safe}-kit" if _DEVICES.fullmatch(safe) else safe


def cannot_write(path: Path, error: OSError) -> MatchboxError:
    return MatchboxError(
        f"Cannot write here: {error.strerror}.",
        "Close the file if another program has it open, or choose another place.",
        file=path,
    )


def stage(path: Path, data: bytes) -> Path:
    """Writes `data` beside `path`, ready to be renamed over it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with staged.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        staged.unlink(missing_ok=True)
        raise
    return staged


def write_files(files: dict[Path, bytes]) -> None:
    """Replaces all of these files, or none of them."""
    staged: dict[Path, Path] = {}
    set_aside: dict[Path, Path | None] = {}
    path = Path()
    try:
        for path, data in files.items():
            if path.is_dir():
                raise IsADirectoryError(0, "a folder has this name")
            staged[path] = stage(path, data)
        for count, (path, new) in enumerate(staged.items(), 1):
            # The last rename needs no way back, so a single file is replaced in one step.
            if count < len(staged):
                set_aside[path] = path.replace(new.with_suffix(".old")) if path.exists() else None
            new.replace(path)
    except BaseException as error:
        for replaced, old in set_aside.items():
            if old:
                old.replace(replaced)
            else:
                replaced.unlink(missing_ok=True)
        for new in staged.values():
            new.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise cannot_write(path, error) from None
        raise
    for old in filter(None, set_aside.values()):
        old.unlink()


def write_file(path: Path, data: bytes) -> None:
    write_files({path: data})
