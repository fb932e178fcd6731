"""Helpers that many tests share."""

import atexit
import contextlib
import io
import json
import re
import runpy
import shutil
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from kit.cli import main
from kit.text.message_files import PLACEHOLDER
from simulator.definition.load import parse_definition
from simulator.machine.machine import Machine, load_machine

built_in = cache(load_machine)
EXAMPLES = Path(__file__).parents[1] / "examples"
FIXTURES = Path(__file__).parent / "fixtures"


@cache
def lasting_folder():
    """For files that several tests share."""
    atexit.register((folder := TemporaryDirectory()).cleanup)
    return Path(folder.name)


@cache
def example_file(name):
    """A copy of its definition, beside the table that its program writes."""
    with contextlib.chdir(lasting_folder()):
        for program in EXAMPLES.glob(f"{name.replace('-', '_')}.py"):
            runpy.run_path(program)
    return Path(shutil.copy(EXAMPLES / f"{name}.yaml", lasting_folder()))


def example(name):
    return built_in(example_file(name))


def table_machine(*rows, keys=""):
    Path("moves.csv").write_text("\n".join(["board,turn,move,becomes,then", *rows]), "utf-8")
    return machine_from(f"table: moves.csv\nrules: [Play.]\n{keys}")


def case(name):
    """A copy of a made-up or simulated file from tests/fixtures/cases, in the test's folder."""
    Path(name).write_bytes((FIXTURES / "cases" / name).read_bytes())
    return Path(name)


def machine_from(text):
    return Machine(parse_definition(text, "game.yaml"))


def variant(game, *machine_lines):
    """A built-in with some of its `machine` keys changed."""
    return machine_from(f"extends: {game}\nmachine:\n" + "".join(f"  {x}\n" for x in machine_lines))


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def run(*arguments, typed=None):
    """Runs the `matchbox` command in this process."""
    out, err, status = io.StringIO(), io.StringIO(), 0
    keyboard = mock.patch("sys.stdin", sys.stdin if typed is None else io.StringIO(typed))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), keyboard:
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code or 0
    return Ran(status, out.getvalue(), err.getvalue())


CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абсгеѓдніјкілпорясѕтцъшхузАБСГЕЃДНІЈКГЛПОРЯСЅТЦЪШХУЗ",
)


def disguised(message):
    """Every word in Cyrillic letters, and the placeholders as they were."""

    def keep(found):
        if found[1] and "|" in (found[2] or ""):
            return f"{{{found[1]}:{disguised(found[2])}}}"
        return found[0] if found[0][0] in "{}" else found[0].translate(CYRILLIC)

    return re.sub(f"{PLACEHOLDER.pattern}|[A-Za-z]+", keep, message)
