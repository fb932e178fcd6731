"""Holds the code to its design."""

import ast
import re
import subprocess
import sys
from pathlib import Path

from simulator.templates import built_in_files

ROOT = Path(__file__).parents[1]


def sources(package):
    return {p: ast.parse(p.read_text("utf-8")) for p in sorted((ROOT / package).rglob("*.py"))}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_the_simulator_knows_nothing_of_the_kit_and_never_talks():
    for path, tree in sources("simulator").items():
        assert not {name.split(".")[0] for name in imports(tree)} & {"kit", "typer", "rich"}, path
        called = {getattr(n.func, "id", "") for n in ast.walk(tree) if isinstance(n, ast.Call)}
        assert not called & {"print", "input"}, path


def test_data_flows_one_way():
    order = ["reading", "definition", "game", "machine", "forecast", "comparison", "tuning"]
    for rank, part in enumerate(order):
        for path, tree in sources(f"simulator/{part}").items():
            used = {name.split(".")[1] for name in imports(tree) if name.startswith("simulator.")}
            assert not used & {*order[rank + 1 :], "players", "learners"}, path


def test_no_code_names_a_game():
    """The command line's examples and defaults may."""
    names = "|".join({name.split("-")[0] for name in built_in_files()})
    for path in [*sources("simulator"), *sources("kit")]:
        if path.parent.name != "cli":
            assert not re.search(rf"\b({names})\b", path.read_text("utf-8"), re.I), path


def test_help_imports_nothing_heavy():
    script = "import sys, kit.cli; kit.cli.make_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"numpy", "numba", "reportlab", "pydantic", "PIL", "jax"} & set(loaded)
