"""Saves a build into a folder, replacing only what an earlier build wrote there."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from kit.files import cannot_write, sweep, write_files
from simulator.errors import MatchboxError

RECORD = ".matchbox-files.json"
_CODE = "/kit"  # in the record, where no file can have this name


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _record(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _own_files(folder: Path, record: dict[str, str]) -> dict[str, str]:
    """The files that a build wrote and that nobody has changed since."""
    if not record:
        return {}
    # Going by what is in the folder means that the record cannot name a file outside it.
    return {
        path.name: record[path.name]
        for path in folder.iterdir()
        if path.name in record
        and path.is_file()
        and _digest(path.read_bytes()) == record[path.name]
    }


def is_users_own(folder: Path, name: str) -> bool:
    """Whether a file of this name is there, and is not as a build left it."""
    with suppress(OSError):
        return (folder / name).is_file() and name not in _own_files(folder, _record(folder))
    return False


def save_build(
    folder: Path, files: dict[str, bytes], code: str, replaces: Callable[[str], bool] | None
) -> None:
    """Also clears away earlier builds' files: those that it `replaces`, and all of another kit's.

    With no `replaces` it only adds to the folder.
    """
    earlier = _record(folder)
    try:
        sweep(folder, [*files, RECORD])
        own = _own_files(folder, earlier)
        for name, data in files.items():
            path = folder / name
            if name not in own and path.is_file() and path.read_bytes() != data:
                raise MatchboxError(
                    "This file was not written by 'matchbox build', or has been changed since.",
                    "Move or delete it, or choose another folder with --out.",
                    file=path,
                )
    except OSError as error:
        raise cannot_write(Path(error.filename or folder), error) from None
    same_kit = earlier.get(_CODE) == code
    stale = {n for n in own.keys() - files.keys() if replaces and (replaces(n) or not same_kit)}
    record = {name: digest for name, digest in own.items() if name not in stale}
    record |= {name: _digest(data) for name, data in files.items()}
    record[_CODE] = code if replaces or same_kit or not own else ""
    text = json.dumps(record, indent=1, sort_keys=True) + "\n"
    write_files({folder / name: data for name, data in {**files, RECORD: text.encode()}.items()})
    for name in stale:
        with suppress(OSError):  # the new kit is complete without this
            (folder / name).unlink()
