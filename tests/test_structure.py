"""Holds the code to its design."""

import ast
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from simulator.templates import built_in_files

ROOT = Path(__file__).parents[1]


@cache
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


# A room may import only those before it. A package's own files come first.
ROOMS = {
    "simulator": "compiled reading definition game shake machine forecast history tuning players",
    "kit": "text drawing logs reports paper terminal web jobs cli",
}
ENTRANCES = ("__init__.py", "__main__.py")


@pytest.mark.parametrize("package", ROOMS)
def test_every_room_imports_only_those_before_it(package):
    order = ROOMS[package].split()
    for path, tree in sources(package).items():
        room = path.relative_to(ROOT / package).parts[0]
        later = order[order.index(room) + 1 :] if room in order else order
        used = {name.split(".")[1] for name in imports(tree) if name.startswith(f"{package}.")}
        assert room in ENTRANCES or not used & set(later), path


def test_no_imports_run_in_a_circle():
    """Late imports and those for types count too."""
    trees = sources("simulator") | sources("kit")
    needs = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): set(imports(tree))
        for path, tree in trees.items()
    }
    assert len([*TopologicalSorter(needs).static_order()]) > len(needs)


def test_the_architecture_names_files_that_exist():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for name in re.findall(r"`((?:\w+/)+\w+\.\w+)`", page):
        assert any((ROOT / top / name).exists() for top in ("", "kit/web/script", *ROOMS)), name


def test_only_the_terminal_and_the_commands_print():
    for path, tree in sources("kit").items():
        called = {getattr(n.func, "id", "") for n in ast.walk(tree) if isinstance(n, ast.Call)}
        assert path.parent.name in ("terminal", "cli") or not called & {"print", "input"}, path


def test_no_two_classes_share_a_name():
    trees = [*sources("simulator").values(), *sources("kit").values()]
    names = Counter(n.name for tree in trees for n in tree.body if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_only_its_owner_reads_a_bead_rule_from_the_recipe():
    owners = {"definition", "code.py", "rewards.py", "recipes.py"}
    reading = re.compile(r"recipe\.(after_|reward\(|empty_box|most_beads)")
    for path in [*sources("simulator"), *sources("kit")]:
        assert owners & set(path.parts) or not reading.search(path.read_text("utf-8")), path


def test_no_code_names_a_game():
    """The command line's examples and defaults may. Two names are everyday words too."""
    names = "|".join({name.split("-")[0] for name in built_in_files()} - {"count", "hex"})
    for path in [*sources("simulator"), *sources("kit")]:
        if path.parent.name != "cli":
            assert not re.search(rf"\b({names})\b", path.read_text("utf-8"), re.I), path


def test_help_imports_nothing_heavy():
    script = "import sys, kit.cli; kit.cli.make_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"numpy", "numba", "reportlab", "pydantic", "PIL", "jax"} & set(loaded)
