"""Compiles with numba, and keeps the result in the user's cache folder.

With NUMBA_DISABLE_JIT=1 all of it runs as plain Python, which checks every index.

The cache's folder is named after the simulator's sources, and NUMBA_CACHE_DIR moves it. A damaged
file there is compiled again. With nowhere to write, it compiles on every run.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable
from platformdirs import user_cache_path

Array = Any  # numba checks the types
Record = Any
# An index that cannot be negative saves numba a test. But its unsigned sums do not mix with signed.
as_index: Any = np.uint32
as_signed: Any = np.int64
F = TypeVar("F", bound=Callable[..., Any])
_SOURCES = Path(__file__).parents[1]
# The loops allocate nothing, so numba's reference counting, which would halve their speed, is off.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def record_type(**fields: object) -> np.dtype[Any]:
    """Numba passes seven values for each array, so one array of records compiles far sooner."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def records(kind: np.dtype[Any], count: int, **fields: object) -> Array:
    """The fields that are not given are 0."""
    array = np.zeros(count, kind)
    for name, values in fields.items():
        array[name] = values
    return array


def record(kind: np.dtype[Any], **fields: object) -> Record:
    return records(kind, 1, **fields)[0]


def inlined(function: F) -> F:
    """For a function that only compiled code calls."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


@cache
def cache_folder(sources: Path = _SOURCES) -> Path:
    """Named after all the sources, as numba notices a change only in the function's own file."""
    digest = sha256(b"".join(path.read_bytes() for path in sorted(sources.rglob("*.py"))))
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("matchbox-kit", appauthor=False)
    return Path(root) / digest.hexdigest()[:12]


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def compiled(function: F) -> F:
    """For a function that Python calls. Other threads run meanwhile."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    kept = numba.njit(cache=_can_write(cache_folder()), nogil=True, **_OPTIONS)(function)
    numba.config.CACHE_DIR = usual
    afresh = numba.njit(nogil=True, **_OPTIONS)(function)
    if numba.config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)  # the source of chance wraps round on purpose

    @wraps(function)
    def call(*values: object) -> object:
        if not afresh.signatures:
            try:
                return kept(*values)
            except Exception:  # the loops raise nothing, but a damaged cache can raise anything
                for damaged in cache_folder().rglob("*.nb[ic]"):
                    with suppress(OSError):
                        damaged.unlink()
        return afresh(*values)

    return cast(F, call)


_waiting: list[Callable[[], None]] = []


class _Listener(event.Listener):  # type: ignore[misc]
    """Numba calls this only when the cache has nothing to offer."""

    def on_start(self, _: object) -> None:
        while _waiting:
            _waiting.pop()()

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _Listener())


def before_compiling(notice: Callable[[], None]) -> None:
    """Has `notice` called once, if and when something must be compiled."""
    _waiting[:] = [notice]
