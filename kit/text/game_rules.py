"""Turns a game's rules into sentences."""

import re
from collections.abc import Iterator

import numpy as np

from kit.text.catalogue import t, variant
from kit.text.kit_words import KitWords
from kit.text.names import move_words, own_words, piece_name
from simulator.definition.model import (
    FIRST_NUMBER,
    JOURNEYS,
    LIMITS,
    Compass,
    Direction,
    Ending,
    Heading,
    NamedPlace,
    Pattern,
    Side,
    Way,
)
from simulator.definition.move_values import COMPASS, DIRECTIONS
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
        names_sides = re.search(r"\b[XO]\b", " ".join(self.machine.definition.told_rules))
        if names_sides and not self.rules.has_own_pieces:
            return t(f"rules.sides-{side}", machine="XO"[side], human="OX"[side])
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
            variant("rules.ring", rules.board[1:] and "hub"): rules.ring,
            "rules.blocked": rules.has_blocks and not rules.links,
            "rules.shared": rules.shared_pieces and not (rules.setting("bite") or rules.table),
        }
        return [*(t(key) for key, applies in notes.items() if applies), *self._places()]

    def _places(self) -> Iterator[str]:
        """Where those lie that the author has named."""
        names = self.machine.graph.referee.geometry.names
        used = [place for end in self.rules.ends for place in end.places]
        for place in dict.fromkeys(used + [way.setting for way in self.ways if way.key == "to"]):
            sets = ["+".join(names[square] for square in each) for each in place.sets]
            if not place.built_in and place.name not in names:
                sets = sets if sets[1:] else sets[0].split("+")
                yield t(
                    variant("rules.place", place.sets[1:] and "sets"),
                    name=own_words(place.name),
                    sets=sets,
                )

    def _only(self, sides: tuple[Side, ...], rule: str) -> str:
        if len(sides) == 2:
            return rule
        whose = "machine" if sides[0] == self.machine.side else "human"
        return t(f"ways.only-{whose}", side=piece_name(self.machine, sides[0]), rule=rule)

    def moves(self) -> list[str]:
        """A sentence for each of `ways`, from the family `way.KEY`."""
        return [self._way(way, self.ways[:at]) for at, way in enumerate(self.ways)]

    def _way(self, way: Way, earlier: list[Way]) -> str:
        rules, key = self.rules, way.key
        before = {other.key for other in earlier if {*way.sides} <= {*other.sides}}
        later = "pieces each" in before
        opening = (
            "or" if before - {*LIMITS, *(["place"] if later else [])} else "later" if later else ""
        )
        facts = {"count": way.setting, "amounts": way.setting, "target": rules.count_to}
        if key == "change":
            key, facts = _change_words(way.setting, rules.shared_pieces)
        elif key in (*JOURNEYS, "kings", "leave"):
            facts = {"directions": _directions(way.setting, key == "kings")}
        elif key == "to":
            facts = {"place": _place_words(way.setting)}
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
        return self._only(way.sides, said)

    def told(self) -> list[str]:
        """A table's rules, in its author's words."""
        return [*map(own_words, self.machine.definition.told_rules)]

    def guidance(self) -> list[str]:
        return [t("rules.guided")] if self.machine.recipe.guided else []

    def notes(self) -> list[str]:
        """What has no picture: which way forward and right are, the first moves, and `told`."""
        rules = self.rules
        pointed = [way for way in rules.ways if not (way.pattern and _is_even(way.pattern))]
        ahead = [
            {each for each in way.directions if isinstance(each, Direction)} for way in pointed
        ]
        far_row = rules.setting("kings") or any(e.ending is Ending.FAR_ROW for e in rules.ends)
        lopsided = {
            "rules.forward": far_row or any({(-up, r) for up, r in each} != each for each in ahead),
            "rules.right": any({(up, -r) for up, r in each} != each for each in ahead),
            "rules.compass": any(
                isinstance(each, Compass) for w in pointed for each in w.directions
            ),
        }
        return (
            [self.words(key) for key, so in lopsided.items() if so]
            + self._openings()
            + self.told()
            + self.guidance()
        )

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
        ending, result, length, places, sides = self.rules.ends[index]
        if ending is Ending.LISTED:
            return t("end.listed")
        # Having no move may be just the same as a bare board, or as a full one.
        key, stuck = str(ending), graph.end == index
        pieces, count = np.count_nonzero(graph.cells, axis=1), self.rules.count_to
        for name, so in (
            ("last-piece", pieces == 0),
            ("full-board", (pieces == len(referee.geometry.squares)) & (not count)),
            ("target", (graph.cells[:, 0] == FIRST_NUMBER + count) & bool(count)),
        ):
            alike = len(sides) == 2 and so[stuck].all() and (graph.end[so] >= 0).all()
            if ending is Ending.NO_MOVE and alike and (self.rules.board or name == "last-piece"):
                key, result = name, result.opposite
        where = t(variant("rules.where-lines", self.rules.links and "drawn"))
        facts = {"places": [*map(_place_words, places)], "target": count}
        notes = {
            "rules.either-line": length and referee.makes_enemies and len(sides) == 2,
            variant("rules.chain", self.rules.links and "lines"): ending is Ending.CONNECT,
            "rules.every-piece": self.rules.shared_pieces
            and ending in (Ending.FILL, Ending.CONNECT),
        }
        said = t(f"end.{key}.{result.word}", length=length, where=where, **facts)
        return self._only(sides, " ".join([said, *(t(note) for note, so in notes.items() if so)]))

    def repeats(self) -> list[str]:
        """The draws that come of playing round in a circle, if they can happen."""
        if not self.machine.graph.repeats:
            return []
        cases, sheet = cases_of(self.machine), self.machine.definition.supplies.container.is_sheet
        turned = len(self.machine.graph.symmetry.turnings) > 1 and self.machine.recipe.symmetry
        return [
            *([t(variant("rules.box-again", sheet and "sheet"))] if cases.box_comes_again else []),
            *(
                [
                    t(
                        variant(
                            "rules.board-again",
                            self.machine.recipe.guided and "guided",
                            turned and "turned",
                        )
                    )
                ]
                if cases.circles_without_box
                else []
            ),
        ]

    def endings(self) -> list[str]:
        """Those that a game can come to."""
        ends = self.machine.graph.end
        several = len({end.length for end in self.rules.ends} - {0}) > 1
        if self.machine.definition.table_file:
            return self.repeats()
        lines = map(self.ending, np.unique(ends[ends >= 0]).tolist())
        made = [end for end in self.rules.ends if not end.is_last_resort]
        # One move may then bring about two, with different winners.
        may_clash = len(made) > 1 and any(
            end.places or end.ending is Ending.NO_PIECES for end in made
        )
        may_clash &= (
            len({end.result for end in made}) > 1 or self.machine.graph.referee.makes_enemies
        )
        notes = {"rules.first-ending-counts": several, "rules.endings-in-order": may_clash}
        return [*lines, *(t(key) for key, applies in notes.items() if applies), *self.repeats()]

    def extra_turns(self) -> list[str]:
        return [t("rules.extra-turns")] if self.machine.graph.has_extra_turns else []

    def whole(self) -> list[str]:
        return [
            self.sides(),
            *self.board(),
            *self.moves(),
            *self.notes(),
            *self.endings(),
            *self.lost_start(),
        ]


def _place_words(place: NamedPlace) -> str:
    key = f"place.{place.name.replace(' ', '-')}" if place.built_in else "place.named"
    return t(key, name=own_words(place.name))


def _is_even(pattern: Pattern) -> bool:
    """Whether it is the same from either end, so that only the line that it lies on matters."""
    return (pattern.before, pattern.after) == (pattern.before[::-1], pattern.after[::-1])


def _change_words(pattern: Pattern, shared: bool) -> tuple[str, dict[str, object]]:
    """The message for a change, and its facts. Common shapes have plain words of their own."""
    before, after, directions = pattern
    steps = [heading.as_drawn(0) for heading in directions]
    axes = sorted({_AXES[max(step, step.as_drawn(1))] for step in steps})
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


def _directions(directions: tuple[Heading, ...], kings: bool = False) -> Iterator[str]:
    fixed = {each.name for each in directions if isinstance(each, Compass)}
    yield from (t(f"rules.direction-{name}") for name in COMPASS if name in fixed)
    left: set[tuple[int, int]] = {each for each in directions if isinstance(each, Direction)}
    for name, covered in DIRECTIONS.items():
        if left >= set(covered):
            left -= set(covered)
            yield t(variant(f"rules.direction-{name}", kings and "kings"))
