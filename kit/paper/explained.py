"""The game and the machine's turn in pictures, for the rulebook, the packs and the slides."""

from functools import cached_property
from itertools import zip_longest

import numpy as np

from kit.drawing.board import bead_marks, is_bar, needs_key
from kit.drawing.column import Captioned, Column
from kit.drawing.diagrams import (
    board_picture,
    box_number,
    crossing_row,
    die_picture,
    move_diagram,
    note_diagram,
    shake_diagram,
)
from kit.drawing.layout import panel, stack
from kit.drawing.scene import Scene
from kit.paper.box_sheet import marks_without_box, needs_finder, turns_page
from kit.text.catalogue import t, t_all, variant
from kit.text.kit_words import KitWords
from kit.text.names import layout_of
from kit.text.rules import Sentences
from simulator.definition.model import LIMITS, Result, Way
from simulator.game.graph import START, Edge
from simulator.game.moves import LISTED, OWN_KING, Move
from simulator.machine.machine import Machine
from simulator.machine.opponents import explorer_card
from simulator.machine.sharing import CheckList

_MARKS = ("place", "change", "bite", "take", "take-alike", LISTED, "bar", "arrow", "key")


def _shows(move: Move, way: Way) -> bool:
    if way.key != "kings":
        return way in move.ways
    was_king = any(need.values == (OWN_KING,) for need in move.needs)
    return move.sides[0] in way.sides and (move.target, OWN_KING) in move.effects and not was_king


class Explained:
    """`size` is the height of a picture, in mm."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.graph = machine, machine.graph
        self.says, self.words = Sentences(machine), KitWords(machine)
        self.finder = needs_finder(machine)

    def start(self, size: float) -> Captioned:
        key = variant("rulebook.start", not self.graph.cells[START].any() and "empty")
        picture = board_picture(self.machine, START, size)
        return Captioned(picture, " ".join([t(key), *self.says.board(), self.says.sides()]))

    def _example_of(self, way: Way) -> Edge | None:
        """An early move of this kind, on a board that is not bare."""
        graph = self.graph
        moves = [n for n, move in enumerate(graph.referee.moves) if _shows(move, way)]
        edges = np.flatnonzero(np.isin(graph.move, moves))
        if not len(edges):
            return None
        # The first side's "forward" and "right" are the picture's too.
        # Where nothing travels, the move is the human's, who reads this.
        movers = graph.side[graph.source[edges]]
        is_placed = way.key == "place" and 1 - self.machine.side in movers
        edges = edges[movers == (1 - self.machine.side if is_placed else movers.min())]
        sources = graph.source[edges]
        source = sources[(np.count_nonzero(graph.cells[sources], axis=1) > 1).argmax()]
        here = edges[sources == source]
        return int(here[len(here) // 2])

    def moves(self, size: float) -> list[Captioned]:
        """A diagram for each way to move. A rule that has none joins the one before it."""
        shown: list[Captioned] = []
        if self.graph.rules.table:
            edges = self.graph.edges(START)
            first = edges[len(edges) // 2]
            text = " ".join(self.says.moves())
            text = text or t("rules.a-first-move", move=self.graph.move_of(first).name)
            return [Captioned(move_diagram(self.machine, first, size), text)]
        for way, text in zip(self.says.ways, self.says.moves(), strict=True):
            if (edge := self._example_of(way)) is not None:
                shown.append(Captioned(move_diagram(self.machine, edge, size), text))
            elif shown and way.key in LIMITS:
                shown[-1] = shown[-1]._replace(text=f"{shown[-1].text} {text}")
            else:
                shown.append(Captioned(Scene(1, 1), text))
        return shown

    @cached_property
    def marks(self) -> str:
        """How a bead's move is shown."""
        machine, kinds = self.machine, set[str]()
        for box in machine.boxes:
            moves = [*map(self.graph.move_of, edges := machine.slot_edge[box.slots].tolist())]
            if needs_key(machine, edges):
                kinds.add("key")
            elif self.graph.rules.heaps:
                kinds |= {"take", *(move.kind.replace(" ", "-") for move in moves)}
            else:
                kinds |= {"arrow" if m.travels else "bar" if is_bar(m) else m.kind for m in moves}
        keys = (f"mark.{kind}" for kind in sorted(kinds, key=_MARKS.index))
        notes = [t("mark.off")] if "arrow" in kinds and self.graph.rules.setting("leave") else []
        return " ".join([*(t(variant(key, layout_of(self.graph))) for key in keys), *notes])

    def endings(self, size: float) -> list[Captioned]:
        graph = self.graph
        ends = np.unique(graph.end[graph.end >= 0]).tolist()
        boards = [int((graph.end == end).argmax()) for end in ends]
        pictures = [board_picture(self.machine, board, size) for board in boards]
        unsaid = []
        if self.machine.definition.table_file and ends:
            result = Result(1 - graph.value_for(self.machine.side)[boards[0]])
            unsaid = [f"{t('rules.a-last-board')} {t(f'rulebook.example-{result.word}')}"]
        pairs = zip_longest(pictures, [*unsaid, *self.says.endings()])
        return [Captioned(picture or Scene(1, 1), text) for picture, text in pairs]

    def turn(self, size: float) -> list[Captioned]:
        machine, words = self.machine, self.words
        box = max(machine.first_boxes, key=lambda box: len(box.slots))
        slot, marks = box.slots[-1], bead_marks(machine, box.position)
        edge = machine.moves_at(box.position)[slot]
        board = board_picture(machine, box.position, size, marks)
        found = stack([box_number(box, size * 0.45, machine.has_heart[box.index]), board], 0.6)
        chosen = board_picture(machine, box.position, size, {edge: marks[edge]})
        written = machine.bead_name(slot)
        sheet, finder = self.says.on_sheet and "sheet", self.finder and "finder"
        by_heap = machine.is_numbered_by_heap and not sheet and (layout_of(self.graph) or "heap")
        dice = machine.definition.supplies.has_dice and "dice"
        may_roll = machine.suits_a_die and not dice
        turned = turns_page(machine) and "turned"
        inside = machine.colours_in_use if sheet else [*map(machine.colour_of, box.slots)]
        steps = [
            Captioned(found, words(variant("turn.find", sheet, finder, by_heap, turned))),
            Captioned(
                die_picture(len(box.slots), size * 0.7)
                if dice
                else shake_diagram(machine, inside, machine.colour_of(slot), size),
                " ".join([self.says.shake(), *([t("turn.or-roll")] if may_roll else [])]),
            ),
            Captioned(chosen, words(variant("turn.play", sheet, finder, by_heap, dice))),
            Captioned(
                note_diagram(written, size * 0.9),
                words(variant("turn.note", sheet), example=written),
            ),
        ]
        if sheet:
            shown = box.slots[-2:]
            crossed = min(shown[:-1] or shown, key=lambda each: CheckList(machine).good[each])
            colours = crossing_row(
                machine, shown, size * 0.14, [crossed], faces=self.machine.suits_a_die
            )
            steps.insert(2, Captioned(colours, words(variant("turn.again", dice))))
        return steps

    def without_box(self, size: float) -> list[Captioned]:
        """Each rule for a turn with no box, with a board on which it applies."""
        machine, cards = self.machine, []
        for action, text in self.says.without_box_rules():
            picture = Scene(1, 1)
            if action is not None:
                position = int((machine.reached & (machine.action == action)).argmax())
                picture = board_picture(
                    machine, position, size, marks_without_box(machine, position)
                )
            cards.append(Captioned(picture, text))
        return cards

    def challenger_card(self, column: Column) -> Scene:
        """What the explorer does, in words."""
        steps = [
            t(f"card.{step}") for step in explorer_card(self.graph, self.machine.recipe.no_box_for)
        ]
        inside = column.less()
        chance = t(variant("card.chance", not steps and "only"))
        return panel(inside.section(t("card.title"), inside.items([*steps, chance], numbered=True)))

    def calls(self) -> list[str]:
        """What a class that is one machine does after each round."""
        if not self.machine.recipe.shared:
            return []
        return t_all("calls-sheet") if self.says.on_sheet else t_all("calls-beads")
