"""Writes output so that a failure never leaves half a file."""

import csv
import os
import re
import shutil
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import IO

from simulator.errors import MatchboxError

OUT = Path("out")
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows keeps these names for itself
_LEFTOVER = re.compile(r"\.(.+)\.matchbox-([0-9]{1,9})\.(part|old)")
_LONGEST_WRITE = 600  # seconds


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


def flush(file: IO[bytes] | int) -> None:
    """Returns once the bytes are on the disk itself."""
    if sys.platform == "darwin":  # where fsync leaves them in the drive's own memory
        import fcntl

        with suppress(OSError):  # network drives refuse it
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file)


def _abandoned(leftover: Path, process: int) -> bool:
    if time.time() - leftover.stat().st_mtime > _LONGEST_WRITE and leftover.suffix == ".part":
        return True
    if sys.platform == "win32":  # where the question below would end the process
        return time.time() - leftover.parent.stat().st_mtime > _LONGEST_WRITE
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


def sweep(folder: Path) -> None:
    """Clears away what killed runs left, and puts back a file that one had set aside."""
    for leftover in folder.glob(".*"):
        found = _LEFTOVER.fullmatch(leftover.name)
        with suppress(OSError):
            if found and _abandoned(leftover, int(found[2])):
                if found[3] == "old" and not (folder / found[1]).exists():
                    leftover.replace(folder / found[1])
                leftover.unlink(missing_ok=True)


def stage(path: Path, data: bytes) -> Path:
    """Writes `data` beside `path`, ready to be renamed over it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    staged = path.with_name(f".{path.name}.matchbox-{os.getpid()}.part")
    try:
        with staged.open("wb") as file:
            file.write(data)
            file.flush()
            flush(file)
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
        for path in {path.parent for path in files}:
            sweep(path)
        for path, data in files.items():
            if path.is_dir():
                raise IsADirectoryError(0, "a folder has this name")
            real = Path(os.path.realpath(path))  # so that a link stays a link
            staged[real] = stage(real, data)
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


def replace_keeping_mode(path: Path, data: bytes) -> None:
    """For a user's own file. It lets an OSError out, which may mean that it is open elsewhere."""
    staged = stage(path, data)
    try:
        with suppress(OSError):
            shutil.copymode(path, staged)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)
    flush_folder(path)


def flush_folder(path: Path) -> None:
    """Makes a rename survive a power cut, on the systems that can."""
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            flush(folder)
        finally:
            os.close(folder)


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    csv.writer(file := StringIO()).writerows(rows)
    return file.getvalue().encode("utf-8-sig")
