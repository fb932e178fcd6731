"""Turns a game's rules into sentences."""

from collections.abc import Iterator

import numpy as np

from kit.text.catalogue import t, variant
from kit.text.kit_words import KitWords
from kit.text.names import move_words, piece_name
from simulator.definition.model import JOURNEYS, LIMITS, Direction, Ending, Pattern, Way
from simulator.definition.move_values import DIRECTIONS
from simulator.game.graph import START
from simulator.machine.cases import cases_of
from simulator.machine.machine import Machine

_AXES = {(1, 0): "column", (0, 1): "row", (1, 1): "diagonal", (1, -1): "diagonal"}
_MARKS = {"X": "own", "O": "enemy", ".": "empty"}


class GameRules:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.rules, self.words = machine, machine.graph.rules, KitWords(machine)
        # Those of both sides come first, and then each side's own together.
        self.ways = sorted(self.rules.ways, key=lambda way: (-len(way.sides), way.sides))

    def sides(self) -> str:
        side = self.machine.side
        if self.machine.recipe.either:
            return t("rules.order-either")
        if not self.rules.has_own_pieces:
            return t(f"rules.order-{side}")
        return t(f"rules.sides-{side}", machine=self._look(side), human=self._look(1 - side))

    def _look(self, side: int) -> str:
        name, look = piece_name(self.machine, side), self.machine.definition.pieces[side].look
        if (name, look) in (("X", "cross"), ("O", "nought")):
            return name
        alike = look == self.machine.definition.pieces[1 - side].look
        return t(
            f"look.{side if alike and look in ('pawn', 'disc', 'square') else look}", name=name
        )

    def board(self) -> list[str]:
        """What is unusual about it."""
        rules = self.rules
        notes = {
            "rules.board-of-lines": rules.links,
            "rules.blocked": rules.has_blocks and not rules.links,
            "rules.shared": rules.shared_pieces and not rules.setting("bite"),
        }
        return [t(key) for key, applies in notes.items() if applies]

    def moves(self) -> list[str]:
        """A sentence for each of `ways`, from the family `way.KEY`."""
        return [self._way(way, self.ways[:at]) for at, way in enumerate(self.ways)]

    def _way(self, way: Way, earlier: list[Way]) -> str:
        rules, key, side = self.rules, way.key, way.sides[0]
        before = {other.key for other in earlier if {*way.sides} <= {*other.sides}}
        later = "pieces each" in before
        opening = (
            "or" if before - {*LIMITS, *(["place"] if later else [])} else "later" if later else ""
        )
        facts = {"count": way.setting, "amounts": way.setting}
        if key == "change":
            key, facts = _change_words(way.setting, rules.shared_pieces)
        elif key in (*JOURNEYS, "kings"):
            facts = {"directions": _directions(way.setting, key == "kings")}
        most = (max if key == "take" else min)(rules.heaps, default=0)
        clause = variant(
            f"way.{key.replace(' ', '-')}",
            key == "place" and way.setting,
            rules.links and "lines",
            rules.shared_pieces and "shared",
            len(rules.heaps) == 1 and "one",
            rules.heaps and way.setting == tuple(range(1, most + 1)) and "any",
        )
        said = t(clause, **facts)
        said = said if way.key in LIMITS else t(variant("ways", opening), move=said)
        if len(way.sides) == 2:
            return said
        whose = "machine" if side == self.machine.side else "human"
        return t(f"ways.only-{whose}", side=piece_name(self.machine, side), rule=said)

    def forward(self) -> list[str]:
        """Which way that is, which way right is, and the first moves, as far as they matter."""
        rules = self.rules
        ahead = [{*way.setting} for way in rules.ways if way.key == "kings"]
        ahead += [{*p.directions} for way in rules.ways if (p := way.pattern) and not _is_even(p)]
        far_row = rules.setting("kings") or any(e.ending is Ending.FAR_ROW for e in rules.ends)
        lopsided = {
            "rules.forward": far_row or any({(-up, r) for up, r in each} != each for each in ahead),
            "rules.right": any({(up, -r) for up, r in each} != each for each in ahead),
        }
        return [self.words(key) for key, so in lopsided.items() if so] + self._openings()

    def _openings(self) -> list[str]:
        if self.rules.mirror_openings:
            return []
        graph = self.machine.graph
        moves = [move_words(graph, edge) for edge in graph.edges(START)]
        return [t("rules.openings", moves=moves) if self.machine.side else t("rules.replies")]

    def lost_start(self) -> list[str]:
        """What unbeatable means, where one of the two ways to begin cannot be saved."""
        machine = self.machine
        if len(machine.judged) == len(machine.starts):
            return []
        return [t(f"rules.lost-start.{'human' if START in machine.judged else 'machine'}")]

    def ending(self, index: int) -> str:
        graph, referee = self.machine.graph, self.machine.graph.referee
        ending, result, length = self.rules.ends[index]
        # Having no move may be just the same as a bare board, or as a full one.
        key, stuck = str(ending), graph.end == index
        pieces = np.count_nonzero(graph.cells, axis=1)
        for name, so in (
            ("last-piece", pieces == 0),
            ("full-board", pieces == len(referee.geometry.squares)),
        ):
            alike = so[stuck].all() and (graph.end[so] >= 0).all()
            if ending is Ending.NO_MOVE and alike and (self.rules.board or name == "last-piece"):
                key, result = name, result.opposite
        where = t(variant("rules.where-lines", self.rules.links and "drawn"))
        said = t(f"end.{key}.{result.word}", length=length, where=where)
        return f"{said} {t('rules.either-line')}" if length and referee.makes_enemies else said

    def repeats(self) -> list[str]:
        """The draws that come of playing round in a circle, if they can happen."""
        if not self.machine.graph.repeats:
            return []
        cases, sheet = cases_of(self.machine), self.machine.definition.supplies.container.is_sheet
        turned = len(self.machine.graph.symmetry.turnings) > 1 and self.machine.recipe.symmetry
        return [
            *([t(variant("rules.box-again", sheet and "sheet"))] if cases.box_comes_again else []),
            *(
                [t(variant("rules.board-again", turned and "turned"))]
                if cases.circles_without_box
                else []
            ),
        ]

    def endings(self) -> list[str]:
        """Those that a game can come to."""
        ends = self.machine.graph.end
        several = sum(end.ending is Ending.LINE for end in self.rules.ends) > 1
        lines = map(self.ending, np.unique(ends[ends >= 0]).tolist())
        return [*lines, *([t("rules.first-ending-counts")] if several else []), *self.repeats()]

    def whole(self) -> list[str]:
        return [
            self.sides(),
            *self.board(),
            *self.moves(),
            *self.forward(),
            *self.endings(),
            *self.lost_start(),
        ]


def _is_even(pattern: Pattern) -> bool:
    """Whether it is the same from either end, so that only the line that it lies on matters."""
    return (pattern.before, pattern.after) == (pattern.before[::-1], pattern.after[::-1])


def _change_words(pattern: Pattern, shared: bool) -> tuple[str, dict[str, object]]:
    """The message for a change, and its facts. Common shapes have plain words of their own."""
    before, after, directions = pattern
    axes = sorted({_AXES[max(way, (-way.forward, -way.right))] for way in directions})
    facts: dict[str, object] = {
        "count": len(before),
        "directions": _directions(directions),
        "lying": [t(f"rules.lying-{axis}") for axis in axes],
        **{
            half: [t(variant(f"rules.mark-{_MARKS[mark]}", shared and "shared")) for mark in marks]
            for half, marks in (("before", before), ("after", after))
        },
    }
    shapes = {halves: key for key, halves in JOURNEYS.items()} | {
        ("XO.", ".OX"): "change.hop",
        (".", "X"): "place.anywhere",
        (".", "O"): "change.give",
        ("X", "."): "change.remove",
    }
    shapes |= {("XX.", "..X"): "change.peg"} if shared else {}
    shape = shapes.get((before, after), "change" if before[1:] else "change.single")
    if before[1:] and {before, after} == {"X" * len(before), "." * len(before)}:
        shape = "change.fill" if "X" in after else "change.clear"
    return shape, facts


def _directions(directions: tuple[Direction, ...], kings: bool = False) -> Iterator[str]:
    left: set[tuple[int, int]] = set(directions)
    for name, covered in DIRECTIONS.items():
        if left >= set(covered):
            left -= set(covered)
            yield t(variant(f"rules.direction-{name}", kings and "kings"))
