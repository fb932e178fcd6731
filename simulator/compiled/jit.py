"""Compiles with numba, and keeps the result in the user's cache folder."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from numbers import Number
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache
from platformdirs import user_cache_path

Array = Any  # numba checks the types
Index = Any  # a whole number of whichever width suits
F = TypeVar("F", bound=Callable[..., Any])

# The loops allocate nothing, so numba's reference counting, which would halve their speed, is off.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def cache_folder(function: Callable[..., Any]) -> Path:
    """Named after all that is compiled in, as numba notices a change only in the function's file.

    That is the source of each module that it leads to, and every number that those import.
    """
    modules, hashed = [function.__module__], sha256()
    for name in modules:
        module = sys.modules[name]
        hashed.update(Path(module.__file__ or "").read_bytes())
        for value in vars(module).values():
            if isinstance(value, Number):
                hashed.update(repr(value).encode())
            elif hasattr(value, "py_func") or hasattr(value, "_fields"):
                modules += {value.__module__} - {*modules}
    digest = hashed.hexdigest()[:12]
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("matchbox-kit", appauthor=False)
    return Path(root) / digest


class _Cache(FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so no fault in it may stop a run."""

    def load_overload(self, *arguments: object) -> object:
        try:
            return super().load_overload(*arguments)
        except Exception:  # a cut-short pickle can raise almost anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: object) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


def inlined(function: F) -> F:
    """For a function that only other compiled code calls."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """For a function that Python calls. Other threads run meanwhile."""
    dispatcher, usual = numba.njit(nogil=True, **_OPTIONS)(function), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder(function))
    with suppress(RuntimeError):  # nowhere to write: compile on every run
        dispatcher._cache = _Cache(function)
    numba.config.CACHE_DIR = usual
    return cast(F, dispatcher)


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
