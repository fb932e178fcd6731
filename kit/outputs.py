"""Saves what matchbox makes, in place of what it made before and of nothing else.

Each folder has one record of the files that were written there, with their checksums.
"""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import partial
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryFile

from kit.files import cannot_write, sweep, write_files
from simulator.errors import MatchboxError

RECORD = ".matchbox-files.json"
# No file can have these names. They give the kit that was built, and the other files.
_CODE, _OTHERS = "/kit", "/others"


class Manifest:
    """A folder's record. While files are being replaced, each has its old checksum and its new."""

    def __init__(self, folder: Path) -> None:
        sweep(folder)
        self.folder = folder
        try:
            stored = {k: str(v) for k, v in json.loads((folder / RECORD).read_bytes()).items()}
        except (OSError, ValueError, AttributeError):
            stored = {}
        self.code, self._others = stored.pop(_CODE, ""), set(stored.pop(_OTHERS, "").split("/"))
        # Going by what is in the folder means that the record cannot name a file outside it.
        there = {path.name for path in folder.glob("*")} if stored else set()
        self._sums = {name: sums.split() for name, sums in stored.items() if name in there}

    def wrote(self, name: str) -> bool:
        """Whether matchbox wrote this file, and nobody has changed it since."""
        with suppress(KeyError, OSError):
            known = self._sums[name]
            with (self.folder / name).open("rb") as file:
                return file_digest(file, "sha256").hexdigest() in known
        return False

    def built(self) -> set[str]:
        return set(filter(self.wrote, self._sums.keys() - self._others))

    def expect(self, name: str, data: bytes, is_built: bool) -> None:
        self._sums.setdefault(name, []).append(sha256(data).hexdigest())
        (self._others.discard if is_built else self._others.add)(name)

    def settle(self, written: Iterable[str], deleted: Iterable[str] = ()) -> None:
        self._sums |= {name: self._sums[name][-1:] for name in written}
        for name in deleted:
            del self._sums[name]

    def as_file(self) -> dict[Path, bytes]:
        stored = {name: " ".join(sums) for name, sums in self._sums.items()}
        stored |= {_CODE: self.code, _OTHERS: "/".join(sorted(self._others & self._sums.keys()))}
        text = json.dumps({k: v for k, v in stored.items() if v}, indent=1, sort_keys=True)
        return {self.folder / RECORD: f"{text}\n".encode()}


def check_place(path: Path, check_contents: Callable[[Path], None]) -> None:
    """Refuses a place that cannot be written, or a file to which `check_contents` objects."""
    remedy = "Nothing was changed. Move or delete it, or choose another name or folder."
    if path.is_dir():
        raise MatchboxError("This is a folder.", "Give a file's name.", file=path)
    try:
        if path.exists() and not (path.is_file() and path.stat().st_size == 0):
            if not path.is_file():
                raise MatchboxError("It is not an ordinary file.")
            check_contents(path)
        with TemporaryFile(dir=next(up for up in path.absolute().parents if up.exists())):
            pass
    except MatchboxError as error:
        raise MatchboxError(
            f"This file is already there. {error.cause}", remedy, file=path
        ) from None
    except OSError as error:
        raise cannot_write(path, error) from None


def _check_is_ours(data: bytes | None, path: Path) -> None:
    """A file that already holds the `data` has nothing to lose."""
    if not (Manifest(path.parent).wrote(path.name) or _holds(path, data)):
        raise MatchboxError("Matchbox has no record of writing it, or it has been changed since.")


def _holds(path: Path, data: bytes | None) -> bool:
    return data is not None and path.stat().st_size == len(data) and path.read_bytes() == data


def check_outputs(paths: Iterable[Path]) -> None:
    """Call it before slow work, so that a refusal costs nothing."""
    for path in paths:
        check_place(path, partial(_check_is_ours, None))


def check_apart(charts: Collection[Path], others: Iterable[Path]) -> None:
    for path in others:
        if path.resolve() in map(Path.resolve, charts):
            raise MatchboxError("A chart needs this name.", "Choose another.", file=path)


def is_users_own(path: Path) -> bool:
    """Whether a file is there, and is not as matchbox left it."""
    return not Manifest(path.parent).wrote(path.name) and path.is_file()


def _save(
    manifests: Collection[Manifest],
    files: Mapping[Path, bytes],
    is_built: bool,
    unrecorded: Mapping[Path, bytes],
    stale: Collection[Path] = (),
) -> None:
    """The records go first, so that a run that is killed midway leaves no file disowned."""
    for path, data in files.items():
        check_place(path, partial(_check_is_ours, data))
    own = {each: [path for path in files if path.parent == each.folder] for each in manifests}
    records: dict[Path, bytes] = {}
    for manifest, paths in own.items():
        for path in paths:
            manifest.expect(path.name, files[path], is_built)
        records |= manifest.as_file()
    write_files({**records, **files, **unrecorded})
    with suppress(OSError, MatchboxError):  # all is complete without this
        for path in stale:
            path.unlink()
        for manifest, paths in own.items():
            manifest.settle((path.name for path in paths), (path.name for path in stale))
            write_files(manifest.as_file())


def save_outputs(
    outputs: Mapping[Path, bytes], checked: Mapping[Path, bytes] | None = None
) -> None:
    """Writes them all or none, with any of the user's own files that the caller has `checked`."""
    check_apart(outputs, checked or ())
    folders = {path.parent.resolve(): path.parent for path in outputs}
    outputs = {folders[path.parent.resolve()] / path.name: data for path, data in outputs.items()}
    _save([Manifest(folder) for folder in folders.values()], outputs, False, checked or {})


def save_build(
    folder: Path, files: Mapping[str, bytes], code: str, replaces: Callable[[str], bool] | None
) -> list[str]:
    """Also clears away earlier builds' files: those that it `replaces`, and all of another kit's.

    It returns their names. With no `replaces` it only adds to the folder.
    """
    manifest = Manifest(folder)
    built, same_kit = manifest.built(), manifest.code == code
    stale = [n for n in built - files.keys() if replaces and (replaces(n) or not same_kit)]
    manifest.code = code if replaces or same_kit or not built else ""
    placed = {folder / name: data for name, data in files.items()}
    _save([manifest], placed, True, {}, [folder / name for name in stale])
    return sorted(stale)
