"""Estimates what a build asks of a teacher. No figure here was timed in a school."""

from math import ceil
from typing import NamedTuple

from kit.paper.labels import end_sheet, top_sheet
from kit.paper.options import PrintOptions
from kit.text.catalogue import t, variant
from simulator.machine.machine import Machine

_READING = 5.0  # minutes
_A_PAGE = 0.1  # at the copier
_A_GROUP = 1.0  # to count out its cup, beads and coins
_A_BOX = 1.3  # to label and fill
_A_CUT_OUT = 0.1


class Effort(NamedTuple):
    pages: int
    cut_outs: int
    minutes: int


def effort_of(
    machine: Machine, options: PrintOptions, pages: int, pieces: int = 0, *, builds: bool = True
) -> Effort:
    """`pieces` are cut out by each group. Only a lesson that `builds` makes any boxes."""
    on_sheet = machine.definition.supplies.container.is_sheet
    boxes = len(machine.boxes) * options.sets if builds and not on_sheet else 0
    sheets = top_sheet(machine, options), end_sheet(machine, options)
    plain = sum(sheet is not None and not sheet.name for sheet in sheets)
    cut_outs = boxes * plain + pieces * options.sets
    minutes = _READING + _A_PAGE * pages + _A_BOX * boxes + _A_GROUP * options.sets
    return Effort(pages, cut_outs, ceil(minutes + _A_CUT_OUT * cut_outs))


def effort_words(effort: Effort, sets: int) -> str:
    key = variant("effort", not effort.cut_outs and "no-cutting")
    return t(key, groups=sets, **effort._asdict())
