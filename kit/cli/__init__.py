"""The `matchbox` command. Each module here imports lazily, so that `--help` is instant."""

import atexit
import codecs
import gc
import io
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from inspect import Parameter, signature
from math import isnan

import typer

from kit.cli.options import SETTINGS_HELP, Language
from kit.text.catalogue import speaking
from simulator.errors import MatchboxError
from simulator.reading.text import without_controls

# Each command is the function of that name in the module of that name.
_GROUPS = {
    "Choose a game": ("games", "new", "boxes", "tune"),
    "1. Print a classroom kit": ("build",),
    "2. Forecast how it will learn": ("simulate", "shake"),
    "3. Log a real kit and compare": ("log", "serve", "compare"),
    "Set it beside other programs": ("play", "train", "match", "race"),
}
_JOBS = {"print": "build", "forecast": "simulate"}
_FLAGS = {
    "--groups": "Did you mean --sets?",
    **dict.fromkeys(("--grey", "--gray"), "Did you mean --mono?"),
    "--container": "In a definition, write a line such as 'supplies: {container: cup}'.",
}
_PLAIN = str.maketrans({"±": "+/-", "−": "-", "–": "-", "×": "x", "…": "...", "’": "'"})
_EXAMPLES = """Try these:

matchbox build hexapawn

matchbox simulate hexapawn

matchbox log hexapawn our-games.csv

matchbox compare hexapawn our-games.csv"""


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("matchbox", version("matchbox-kit"))
        raise typer.Exit


def _with_shared_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --lang. It also refuses `nan`, which passes every flag's check of its range."""

    @wraps(command)
    def checked(lang: str | None, **flags: object) -> None:
        from kit.text.languages import find_language

        for name, value in flags.items():
            if isinstance(value, float) and isnan(value):
                cause = f"'nan' is not a number, as --{name.replace('_', '-')} needs."
                raise MatchboxError(cause, "Write digits, such as 25 or 0.5.")
        with speaking(None if lang is None else find_language(lang)):
            command(**flags)

    own = signature(command)
    lang = Parameter("lang", Parameter.KEYWORD_ONLY, default=None, annotation=Language)
    vars(checked)["__signature__"] = own.replace(parameters=[*own.parameters.values(), lang])
    return checked


def make_app() -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback(epilog=_EXAMPLES)
    def matchbox(
        version: bool = typer.Option(
            False, "--version", callback=_show_version, is_eager=True, help="Show the version."
        ),
    ) -> None:
        """Machines that learn a game with matchboxes and beads."""

    for group, names in _GROUPS.items():
        for name in names:
            command = getattr(import_module(f"kit.cli.{name}"), name)
            epilog = SETTINGS_HELP if "setting" in signature(command).parameters else None
            app.command(name, rich_help_panel=group, epilog=epilog)(_with_shared_flags(command))
    return app


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    """Stands in for what a console's encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(_PLAIN)
    return plain.encode("ascii", "backslashreplace").decode(), error.end


def _refuse_other_names(arguments: list[str]) -> None:
    """Those that people try first, which are spelled too unlike ours for a guess."""
    if (job := "".join(arguments[:1])) in _JOBS:
        raise MatchboxError(f"There is no command '{job}'.", f"Did you mean '{_JOBS[job]}'?")
    for typed in _FLAGS.keys() & {each.partition("=")[0] for each in arguments}:
        raise MatchboxError(f"There is no flag {typed}.", _FLAGS[typed])


def main(arguments: list[str] | None = None) -> None:
    # Numba's imports and a kit's pages make many lasting objects, which the collector would
    # search again and again, and once more on the way out.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    codecs.register_error("matchbox", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="matchbox")
    try:
        _refuse_other_names(sys.argv[1:] if arguments is None else arguments)
        make_app()(arguments, prog_name="matchbox")
    except (MatchboxError, OSError) as error:
        if isinstance(error, OSError) and not error.filename:
            raise
        if isinstance(error, OSError):  # even asking after a file can fail, as if its name is long
            error = MatchboxError(f"{error.strerror}.", file=str(error.filename)[:200])
        print(without_controls(f"Error: {error}"), file=sys.stderr)
        sys.exit(2)
