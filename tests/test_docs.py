"""Runs the examples in the README and the docs, page by page."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest
import typer.main

from benchmarks import figures
from kit.cli import make_app
from tests.examples import examples_in
from tests.support import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, capsys):
    names = {}
    for kind, example in examples_in(page.read_text("utf-8")):
        if kind == "python":
            exec(example, names)
            assert capsys.readouterr().out.splitlines() == re.findall("# prints: (.*)", example)
        else:
            ran, extra = run(*example), {"neural": "jax", "physics": "mujoco"}
            lacking = any(n in ran.err and not find_spec(m) for n, m in extra.items())
            assert ran.status == 0 or lacking, (example, ran.err)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def documented(name):
    """The flags in a command's own section, and in the part of the page that it sends one to."""
    sections = (ROOT / "docs/reference/commands.md").read_text("utf-8").split("\n## ")
    [text] = [section for section in sections if section.startswith(f"{name}\n")]
    for page, anchor in re.findall(r"See \[.*?\]\(([\w-]+\.md)#?([\w-]*)", text):
        parts = (ROOT / "docs/reference" / page).read_text("utf-8").split("\n## ")
        text += "".join(part for part in parts if part.lower().startswith(anchor))
    return flags_in(text)


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def commands():
    return {
        name: [{f for f in p.opts + p.secondary_opts if f.startswith("--")} for p in command.params]
        for name, command in typer.main.get_command(make_app()).commands.items()
    }


def test_every_flag_is_documented_with_its_command():
    table = (ROOT / "docs/reference/commands.md").read_text("utf-8").split("\n## ")[1]
    shared = flags_in(" ".join(re.findall(r"^\| (.*?) \|", table, re.M)))
    for name, flags in commands().items():
        known = shared | documented(name)
        assert [spellings for spellings in flags if spellings - known] == [], name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_flag_in_the_docs_exists(page):
    real = {name: set().union(*flags, ["--help"]) for name, flags in commands().items()}
    text = page.read_text("utf-8")
    for name, rest in re.findall(r"\bmatchbox (\w+) ([^`\n]*)", text):
        assert name not in real or flags_in(rest) <= real[name], (name, rest)
    quoted = " ".join(re.findall(r"`(--[^`]*)`", text))
    assert flags_in(quoted) <= set().union(*real.values(), ["--version"])


def test_the_manual_stays_short():
    pages = [*PAGES, ROOT / "CHANGELOG.md"]
    assert sum(len(page.read_text("utf-8").split()) for page in pages) < 25_000


def test_the_readmes_headline_figures_are_those_of_the_figures_page():
    sections = (ROOT / "docs/figures.md").read_text("utf-8").split("\n## ")
    tables = {text.split("\n")[0].lower().replace(" ", "-"): text for text in sections}
    claims = re.findall(r"\[(\d.*?)\]\(docs/figures.md#(.*?)\)", PAGES[0].read_text("utf-8"))
    assert len(claims) >= 5
    for claim, anchor in claims:
        for figure in re.findall(r"[\d.]+%?", claim):
            assert re.search(rf"\| {re.escape(figure)}(\.\d)? ", tables[anchor]), claim


def test_rebuilding_one_part_of_the_figures_keeps_the_others(monkeypatch):
    page = figures.PAGE.read_text("utf-8")
    Path("figures.md").write_text(page.replace("| `hama` | 56", "| `hama` | 99"), "utf-8")
    monkeypatch.setattr(figures, "PAGE", Path("figures.md"))
    figures.main(["shake_listed"])
    rebuilt = Path("figures.md").read_text("utf-8")
    assert re.sub(", on .* cores .*", "", rebuilt) == re.sub(", on .* cores .*", "", page)
