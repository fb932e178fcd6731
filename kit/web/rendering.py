"""Fills in the templates in pages/, which escape everything but our own drawings."""

import re
from functools import lru_cache
from html import escape
from pathlib import Path

import jinja2
from markupsafe import Markup

from kit.text.catalogue import Catalogue, catalogue
from kit.web import boards
from kit.web.views import kit_view
from simulator.machine.machine import Machine

WEB = Path(__file__).parent


def templates_for(machine: Machine, served: bool = True) -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(WEB / "pages"),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update(
        served=served,
        language=str(catalogue().locale).replace("_", "-"),
        kit=kit_view(machine),
        t=_text,
        label=lambda number: boards.label_svg(machine, machine.box_numbered[number]),
        label_source=lambda number: f"/labels/{machine.code}/{number}.svg",
    )
    return pages


@lru_cache(maxsize=1024)
def as_html(messages: Catalogue, key: str) -> str:
    """Only a message's own stars make bold, and never those in a user's name."""
    message = escape(messages.messages[key], quote=False).replace('"', "&quot;")
    return re.sub(r"\*(.+?)\*", r"<b>\1</b>", message)


def _text(key: str, /, **facts: object) -> Markup:
    return Markup(catalogue().filled(key, as_html(catalogue(), key), facts, escape))
