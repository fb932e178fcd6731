"""Saves a build into a folder, replacing only what an earlier build wrote there."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from kit.files import cannot_write, sweep, write_files
from simulator.errors import MatchboxError

RECORD = ".matchbox-files.json"


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _own_files(folder: Path) -> dict[str, str]:
    """The files that a build wrote and that nobody has changed since."""
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    # Going by what is in the folder means that the record cannot name a file outside it.
    return {
        path.name: record[path.name]
        for path in folder.iterdir()
        if path.name in record
        and path.is_file()
        and _digest(path.read_bytes()) == record[path.name]
    }


def save_build(folder: Path, files: dict[str, bytes], *, whole: bool) -> None:
    """A `whole` kit also clears away an earlier build's files that it has no successor for."""
    try:
        sweep(folder, [*files, RECORD])
        own = _own_files(folder)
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
    record = {name: _digest(data) for name, data in files.items()}
    text = json.dumps(record if whole else {**own, **record}, indent=1, sort_keys=True) + "\n"
    write_files({folder / name: data for name, data in {**files, RECORD: text.encode()}.items()})
    for name in own.keys() - files.keys() if whole else ():
        with suppress(OSError):  # the new kit is complete without this
            (folder / name).unlink()
