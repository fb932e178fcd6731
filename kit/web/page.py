"""The page as one piece of HTML. Only its data tell a server's from play.html."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from kit.text.catalogue import catalogue, t
from kit.text.names import kit_name
from kit.web.kit_data import kit_data
from kit.web.machine_data import MOST_POSITIONS
from simulator.machine.machine import Machine

PLAY = "play.html"
WEB = Path(__file__).parent
SCRIPT = WEB / "script"
_IMPORT = re.compile(r'^import (\{.*\}) from "(.*)";$', re.M)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|function|class) (\w+))", re.M)


@cache
def joined_script(*entries: str) -> str:
    """A file that is opened from a folder cannot import, so each module becomes a function."""
    bodies: dict[str, str] = {}
    needs: dict[str, list[str]] = {}

    def add(path: Path) -> str:
        name = path.resolve().relative_to(SCRIPT.resolve()).as_posix()
        if name not in needs:
            source, needs[name] = path.read_text("utf-8"), []
            for found in _IMPORT.finditer(source):
                needs[name].append(other := add(path.parent / found[2]))
                source = source.replace(found[0], f'const {found[1]} = modules["{other}"];')
            exports = ", ".join(found[2] for found in _EXPORT.finditer(source))
            bodies[name] = _EXPORT.sub(r"\1", source) + f"return {{ {exports} }};"
        return name

    for entry in entries or ["main.js"]:
        add(SCRIPT / entry)
    order = TopologicalSorter(needs).static_order()
    modules = (f'modules["{name}"] = (() => {{\n{bodies[name]}\n}})();' for name in order)
    return "\n".join(["const modules = {};", *modules])


def _policy(served: bool) -> str:
    digest = b64encode(sha256(joined_script().encode()).digest()).decode()
    policy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
    policy += f"style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return f"{policy}; connect-src 'self'" if served else policy


def _framed(title: str, body: str, served: bool) -> str:
    return Template((WEB / "page.html").read_text("utf-8")).substitute(
        language=str(catalogue().locale).replace("_", "-"),
        policy=_policy(served),
        title=escape(title),
        icon=b64encode((WEB / "icon.svg").read_bytes()).decode(),
        style=(WEB / "style.css").read_text("utf-8"),
        body=body,
    )


def kit_page(machine: Machine, run: str = "") -> str:
    data = json.dumps(kit_data(machine, run), ensure_ascii=False, separators=(",", ":"))
    data = data.replace("<", "\\u003c")  # so that no name can end the element
    body = (
        f'<noscript><p class="alarm">{escape(t("page.script"))}</p></noscript>'
        f'<p id="loading" class="alarm">{escape(t("page.loading"))}</p><main></main>'
        f'<script type="application/json" id="kit">{data}</script>'
        f'<script type="module">{joined_script()}</script>'
    )
    return _framed(kit_name(machine), body, bool(run))


def plain_page(title: str, text: str, links: Iterable[tuple[str, str]] = ()) -> str:
    """One that needs no script. Each link is an address and its words."""
    buttons = (
        f'<a class="button" href="{escape(address)}">{escape(words)}</a>'
        for address, words in [*links, ("/", t("page.back"))]
    )
    card = f'<h1>{escape(title)}</h1><p>{escape(text)}</p><p class="links">{"".join(buttons)}</p>'
    return _framed(title, f'<main><section class="card sheet">{card}</section></main>', True)


def why_no_page(machine: Machine) -> str:
    positions = int(machine.reached.sum())
    facts = {"file": PLAY, "positions": positions, "most": MOST_POSITIONS}
    return t("build.no-page", **facts) if positions > MOST_POSITIONS else ""


def play_files(machine: Machine) -> dict[str, bytes]:
    """Nothing, if the kit is too large."""
    return {} if why_no_page(machine) else {PLAY: kit_page(machine).encode()}
