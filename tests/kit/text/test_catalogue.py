"""Every sentence is in the catalogue, every message is used, and numbers follow the language."""

import ast
import re
from pathlib import Path

from kit.text.catalogue import catalogue, duration, percent, t
from kit.text.languages import placeholders as placeholders_in
from kit.web.kit_data import kit_data
from tests.support import built_in

KIT = Path(__file__).parents[3] / "kit"
TREES = {path: ast.parse(path.read_bytes()) for path in KIT.rglob("*.py")}
SCRIPTS = " ".join(path.read_text("utf-8") for path in KIT.rglob("*.js"))
MESSAGES = catalogue().messages
# Errors, --help, the warnings of `build` and what is read from users' files may be plain English.
PLAIN_CALLS = {
    "MatchboxError",
    "HTTPException",
    "IsADirectoryError",
    "error",
    "flag",
    "switch",
    "argument",
    "compile",
}
PLAIN_NAMES = {"cause", "remedy", "ways"}
PLAIN_PLACES = {
    "cli/__init__.py", "cli/options.py", "logs/columns.py", "logs/guard.py", "drawing/pdf.py",
    "drawing/svg.py", "outputs.py", "text/languages.py", "web/page.py",
    "warnings", "_rate", "_labels", "_limit", "_WORDS", "_HEADERS",
    "_HEADING", "_UNSIGNED", "_CURVE_COLUMNS", "_KIT_COLUMNS",
    "_MONTHS", "_REAL", "_ONE", "_DQN", "Style", "NoLog",
}  # fmt: skip


def placeholders(key):
    return {name for name, _ in placeholders_in(MESSAGES[key])}


def calls_of_t():
    for path, tree in TREES.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            if getattr(call.func, "id", "") in ("t", "_say") and call.args:
                key = call.args[0]
                choices = (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,)
                for choice in (c for c in choices if isinstance(c, ast.Constant)):
                    yield path, choice.value, {keyword.arg for keyword in call.keywords}


def test_every_message_that_is_asked_for_exists_and_is_given_its_facts():
    calls = list(calls_of_t())
    assert len(calls) > 300
    for path, key, facts in calls:
        assert None in facts or placeholders(key) <= facts, (path, key)


def test_the_page_is_sent_every_message_that_its_script_names():
    families = "|".join({key.partition(".")[0] for key in MESSAGES if "." in key})
    named = set(re.findall(rf'"((?:{families})\.[\w.-]*\w)"', SCRIPTS))
    sent = kit_data(built_in("nim-8"), "any run")["messages"]["texts"]
    assert len(named) > 150 and named - sent.keys() == set()


def test_every_message_is_used():
    """A key is written out, or its family is: `t(f"end.{...}")` or `t_all("end")`."""
    whole = set(re.findall(r'"([\w.-]+)"', SCRIPTS))
    beginnings = {"built-in.", *re.findall(r"`([\w.-]+\.)\$\{", SCRIPTS)}
    whole |= {f"{key}.{form}" for key in whole for form in ("virtual", "sheet", "class")}
    for node in (node for tree in TREES.values() for node in ast.walk(tree)):
        if isinstance(node, ast.JoinedStr) and isinstance(node.values[0], ast.Constant):
            beginnings |= {node.values[0].value} if "." in node.values[0].value else set()
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            whole.add(node.value)
        elif isinstance(node, ast.Call) and re.search(
            "all$|variant|shown_name|^_words|^_since|^words|words_for$", ast.unparse(node.func)
        ):
            beginnings |= {f"{a.value}." for a in node.args if isinstance(a, ast.Constant)}
    assert [
        key for key in MESSAGES if key not in whole and not key.startswith((*beginnings,))
    ] == []


def english_in(node):
    name = getattr(node, "name", "") or getattr(getattr(node, "func", None), "id", "")
    targets = getattr(node, "targets", [getattr(node, "target", None)])
    names = {name, getattr(getattr(node, "func", None), "attr", "")}
    names |= {n.id for each in targets if each for n in ast.walk(each) if isinstance(n, ast.Name)}
    if names & (PLAIN_CALLS | PLAIN_NAMES | PLAIN_PLACES) or isinstance(node, ast.arguments):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if re.search(r"^[A-Z][a-z]+ [a-z]|(\b[a-z]{2,},? ){2}[a-z]{2,}", node.value):
            yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from english_in(child)


def test_no_sentence_bypasses_the_catalogue():
    places = {path.relative_to(KIT).as_posix(): tree for path, tree in TREES.items()}
    found = {name: [*english_in(tree)] for name, tree in places.items() if name not in PLAIN_PLACES}
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_english_numbers_lists_and_plurals():
    said = t(
        "forecast.reached.but", name="{x}", after=["a", "b", "c"], games=1200, never=["d", "e"]
    )
    assert (
        said
        == "{x} becomes unbeatable after a, b and c, but not within 1,200 games against d or e."
    )
    assert t("forecast.never", name="It", games=1).endswith("within 1 game.")
    assert t("page.box", box=1200) == "Box 1200"
    shares = (0, 0.0005, 0.05, 0.5, 0.995, 0.9995, 1)
    assert list(map(percent, shares)) == [
        "0%",
        "under 0.1%",
        "5.0%",
        "50%",
        "99.5%",
        "over 99.9%",
        "100%",
    ]


def test_half_hours_are_kept_and_a_list_may_be_named_twice():
    assert [*map(duration, (149, 150, 240, 630))] == [
        "149 minutes",
        "150 minutes",
        "4 hours",
        "10 hours",
    ]
    assert catalogue().filled("", "{x} / {x}", {"x": iter("ab")}) == "a and b / a and b"
