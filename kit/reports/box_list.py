"""What `matchbox boxes` says."""

import io
from datetime import datetime
from pathlib import Path
from typing import Any

from kit.files import csv_bytes
from kit.text.beads import each_words
from kit.text.blocks import Blocks, Heading, Unbroken
from kit.text.catalogue import t, t_all, variant
from kit.text.game_rules import GameRules
from kit.text.kit_words import KitWords
from kit.text.names import colour_name, own_words, side_name
from simulator.definition.box_list import TITLES
from simulator.definition.model import SIDES
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine
from simulator.reading.cells import as_text
from simulator.reading.workbook import WORKBOOK_ENDINGS

_MOST_LISTED, _SAMPLE = 400, 20  # boxes. A longer list would push the rules off the screen


def boxes_json(machine: Machine) -> dict[str, Any]:
    graph = machine.graph
    moves = [
        {"move": graph.move_of(edge).name, "colour": machine.colour_of(slot).name, "beads": beads}
        for slot, (edge, beads) in enumerate(
            zip(machine.slot_edge.tolist(), machine.start.tolist(), strict=True)
        )
    ]
    listed = [
        {
            "id": box.number,
            "turn": box.turn,
            "board": graph.board_text(box.position),
            "heart": bool(machine.has_heart[box.index]),
            "moves": moves[box.slots.start : box.slots.stop],
        }
        for box in machine.boxes
    ]
    game = {
        "positions": len(graph),
        "distinct": graph.distinct_count,
        "value": graph.first_player_gets.word,
    }
    return {
        "name": machine.name,
        "code": machine.code,
        **game,
        "plays": "either" if machine.recipe.either else SIDES[machine.side],
        "repeats": graph.repeats,
        "rules": GameRules(machine).whole(),
        "boxes": listed,
    }


def boxes_csv(machine: Machine, *, counts: bool = True) -> bytes:
    """As `own boxes` reads it."""
    shown = str if machine.colours[0].is_token else as_text
    kept = as_text if machine.definition.table_file else str  # no other board looks like a sum
    rows = (
        [box, kept(board), kept(move), shown(colour), beads]
        for box, board, move, colour, beads in machine.rows()
    )
    return csv_bytes([row if counts else row[:-1] for row in (TITLES, *rows)])


def boxes_xlsx(machine: Machine) -> bytes:
    """The same table as a workbook, in which all but the numbers is text."""
    from xlsxwriter import Workbook

    data = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(data, options) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet()
        sheet.set_column(1, 3, 20, book.add_format({"num_format": "@"}))
        for row, cells in enumerate([TITLES, *machine.rows()]):
            sheet.write_row(row, 0, cells)
    return data.getvalue()


def boxes_table(machine: Machine, file: Path) -> bytes:
    """In the format that the file's name promises."""
    if file.suffix.lower() == ".xlsx":
        return boxes_xlsx(machine)
    if file.suffix.lower() in WORKBOOK_ENDINGS:
        cause = f"The table cannot be written as {file.suffix}."
        raise MatchboxError(cause, "Give a name that ends in .csv or .xlsx.", file=file)
    return boxes_csv(machine)


def boxes_report(machine: Machine, start: str) -> Blocks:
    """`start` is the first position, drawn in letters."""
    graph, words, facts = machine.graph, KitWords(machine), boxes_json(machine)
    yield Heading(words("boxes.needs", colours=len(machine.colours_in_use)))
    size = t("boxes.size", **facts)
    yield from (
        " ".join(
            [
                size,
                t(f"boxes.value.{facts['value']}"),
                t(variant("boxes.plays", facts["plays"]), side=side_name(machine.side)),
            ]
        ),
        "",
    )
    about = [t("boxes.about", about=own_words(said)) for said in [machine.definition.about] if said]
    yield from (Heading(t("boxes.rules")), Unbroken(start), *facts["rules"], *about, "")
    yield Heading(t("boxes.boxes"))
    names = list(map(colour_name, machine.colours))
    rows = [t_all("boxes.column")]
    is_long = len(machine.boxes) > _MOST_LISTED
    shown = machine.boxes[:_SAMPLE] if is_long else machine.boxes
    for box, listed in zip(shown, facts["boxes"], strict=False):
        edges = zip(machine.slot_colour[box.slots], machine.slot_edge[box.slots], strict=True)
        key = ", ".join(f"{names[colour]} {graph.move_of(edge).name}" for colour, edge in edges)
        each = each_words(machine, box)
        if machine.beads_each(box) is None:
            each = ",".join(str(move["beads"]) for move in listed["moves"])
        rows.append([str(box.number), str(box.turn or "-"), listed["board"], each, key])
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    line = "{:>%d}  {:>%d}  {:<%d}  {:<%d}  {}" % (widths[0] + 2, *widths[1:])  # noqa: UP031
    yield Unbroken("\n".join(line.format(*row) for row in rows))
    if is_long:
        yield from ("", t("boxes.too-many", shown=_SAMPLE, boxes=len(machine.boxes)))
    elif machine.heart_boxes:
        numbers = [box.number for box in machine.heart_boxes]
        yield from ("", t("boxes.hearts", numbers=numbers, count=len(numbers)))
