"""The report's first page for a kit, which could go on a wall."""

from collections.abc import Iterator

from kit.drawing.column import Column
from kit.drawing.contents import draw_box_contents
from kit.drawing.fonts import fitted_size
from kit.drawing.layout import ACCENT, HALF_TONE, beside, panel, stack
from kit.drawing.scene import BLACK, WHITE, Ink, Scene, readable_on
from kit.reports.comparison_charts import curve_chart
from kit.reports.comparison_group import Group
from kit.reports.comparison_words import headline, score, words_for
from kit.text.catalogue import t
from kit.text.names import colour_name, kit_name, move_words
from simulator.definition.model import Result
from simulator.history.comparison import Comparison
from simulator.history.record import Record
from simulator.history.story import (
    ENOUGH_TO_COMPARE,
    early_and_late,
    most_changed_box,
    turning_points,
)
from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine

_BAR = 9.0  # mm
_FILLS = ACCENT, HALF_TONE, WHITE  # by Result, and far apart in grey too
_MOST_POINTS = 6
_SIZES = (18, 16, 15, 14, 13, 12, 11)
_LEAST_CHART, _ROOMY_CHART = 55, 90  # mm high


def _bar(column: Column, score: list[int]) -> Scene:
    bar, x = Scene(column.width, _BAR), 0.2
    for result, count in zip(Result, score, strict=True):
        width, fill = (column.width - 0.4) * count / sum(score), _FILLS[result]
        if count:
            bar.rectangle(x, 0.2, width, _BAR - 0.4, Ink(fill, BLACK, 0.3))
            text = t(f"poster.bar-{result.word}", count=count)
            size = fitted_size(text, 11, width - 1, bold=True)
            if size >= 6:
                bar.text(
                    x + width / 2,
                    _BAR / 2,
                    text,
                    size,
                    bold=True,
                    anchor="middle",
                    colour=readable_on(fill),
                )
        x += width
    return bar


def _early_and_late(column: Column, record: Record) -> Scene:
    early, late = early_and_late(record)
    label = Column(column.size * 2.75, column.size)
    rows = [
        beside(
            [
                label.words(t(key, games=sum(score)), bold=True),
                _bar(column.less(label.width + 3), score),
            ],
            centred=True,
        )
        for key, score in (("poster.early", early), ("poster.late", late))
    ]
    said = t(
        "poster.losses",
        first=sum(early),
        last=sum(late),
        early=early[Result.LOSS],
        late=late[Result.LOSS],
    )
    return column.section(t("poster.then-and-now"), column.words(said), *rows)


def _move(machine: Machine, slot: Slot) -> str:
    move = move_words(machine.graph, int(machine.slot_edge[slot]))
    return t("poster.move", move=move, colour=colour_name(machine.colour_of(slot)))


def _one_box(column: Column, kit: Kit, box: Box) -> Scene:
    machine, half = kit.machine, column.part(0.5)
    new, now = Kit(machine).inside(box), kit.inside(box)
    pictures = [
        stack(
            [
                half.words(t(key), bold=True),
                draw_box_contents(
                    machine, box, beads, min(half.width, column.size * 5.6), column.size * 3.45
                ),
            ]
        )
        for key, beads in (("poster.new", new), ("poster.now", now))
    ]
    best = [slot for slot, beads in zip(box.slots, now, strict=True) if beads == max(now)]
    said = t("poster.empty" if not any(now) else "poster.no-favourite")
    if any(now) and len(best) < len(box.slots):
        moves = [_move(machine, slot) for slot in best]
        shares = {
            "before": machine.start[best].sum() / sum(new),
            "now": max(now) * len(best) / sum(now),
        }
        said = t("poster.favourite", moves=moves, count=len(best), **shares)
    return column.section(t("poster.box", box=box.number), column.words(said), beside(pictures))


def _turning_points(found: Comparison, box: Box) -> Iterator[str]:
    since = found.unbeatable_since if found.is_safe else None
    machine = found.record.machine
    for game, kind, slot, last in turning_points(found.record, since, box)[-_MOST_POINTS:]:
        move = "" if slot is None else _move(machine, slot)
        yield words_for(
            found, f"poster.point-{kind}", game=game, last=last, move=move, box=box.number
        )


def _story(group: Group, column: Column) -> Scene:
    found, machine = group.found, group.replay.machine
    box = most_changed_box(found.record)
    blocks = [
        column.scaled(2.1).words(kit_name(machine), bold=True, colour=ACCENT),
        column.words(score(group)),
        panel(column.less().scaled(1.1).words(headline(group), bold=True)),
    ]
    if len(found.record.each_game()) >= ENOUGH_TO_COMPARE and len(found.record.tallied) != 1:
        blocks.append(_early_and_late(column, found.record))
    if found.kit:
        blocks.append(_one_box(column, found.kit, box))
    if points := list(_turning_points(found, box)):
        blocks.append(column.section(t("poster.points"), column.items(points)))
    return stack(blocks, column.size * 0.32)


def poster(group: Group, width: float, height: float) -> Scene:
    """In the largest letters that leave room for its chart. The group must have played a game."""
    for size in _SIZES:
        top = _story(group, Column(width, size))
        if (room := height - top.height - 4) >= _ROOMY_CHART:
            break
    scale = min(size / _SIZES[-1], 1.3)
    chart = curve_chart(group).scene(width / scale, max(_LEAST_CHART, room) / scale)
    return stack([top, chart.scaled(scale)], 3.5)
