"""Fills in the templates in pages/, which escape everything but our own drawings."""

import re
from functools import lru_cache, partial
from html import escape
from pathlib import Path

import jinja2
import segno
from markupsafe import Markup

from kit.text.catalogue import catalogue
from kit.text.names import bead_words, shown_name
from kit.web import boards, projector
from kit.web.guard import Access
from kit.web.room import Room
from kit.web.screen import SlotView
from kit.web.table import TRAINING_GAMES
from simulator.machine.machine import Box
from simulator.machine.opponents import STYLES


def templates_for(room: Room, access: Access) -> jinja2.Environment:
    machine = room.machine
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "pages"),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

    @lru_cache(maxsize=4096)  # a game changes only a few of the wall's boxes
    def wall_box(box: Box, colours: tuple[SlotView, ...], virtual: bool) -> Markup:
        return Markup(
            pages.get_template("box.html").render(box=box, colours=colours, virtual=virtual)
        )

    pages.filters.update(shown=lambda name, family: shown_name(family, name))
    pages.globals.update(
        machine=machine,
        room=room,
        join=_invitation(access),
        t=_text,
        styles=STYLES,
        training_games=TRAINING_GAMES,
        few_tables=projector.FEW_TABLES,
        bead_svgs=boards.bead_svgs(machine),
        label_svg=partial(boards.label_svg, machine),
        colour_words=lambda slot: bead_words(machine.colour_of(slot)),
        line_sample=projector.line_sample,
        wall_box=wall_box,
    )
    for name in pages.list_templates(["html"]):  # now, rather than during somebody's tap
        pages.get_template(name)
    return pages


def _text(key: str, /, **facts: object) -> Markup:
    """A message as HTML. Only its own stars make bold, and never those in a user's name."""
    message = escape(catalogue().messages[key], quote=False).replace('"', "&quot;")
    safe = {name: escape(f) if isinstance(f, str) else f for name, f in facts.items()}
    return Markup(catalogue().vformat(re.sub(r"\*(.+?)\*", r"<b>\1</b>", message), (), safe))


def _invitation(access: Access) -> dict[str, str] | None:
    if not access.addresses:
        return None
    url = access.url(access.addresses[0])
    code = segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff")
    return {"url": url, "code": Markup(code)}
