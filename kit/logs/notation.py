"""Reads a log's cells, and what an operator types: winners, moves and beads."""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress

import numpy as np

from kit.logs import vocabulary
from kit.logs.vocabulary import meanings, pattern
from kit.text.catalogue import t
from kit.text.message_files import english_messages
from kit.text.names import bead_words, colour_name, own_words
from simulator.definition.model import Result
from simulator.game.graph import Edge, Position
from simulator.history.gaps import Bead
from simulator.history.retrace import Retracer
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine
from simulator.machine.repeats import moves_until_repeat

STAR = "*"  # after a bead whose box was repaired
MOST_BEADS = 1_000_000  # of one colour in one box
_FOR_THE_MACHINE = {"w", "win", "wins", "won"}, {"l", "loss", "lose", "loses", "lost"}
_SIGNS = {Result.WIN: "m", Result.DRAW: "d|t|=|½-½|1/2-1/2", Result.LOSS: "h|p"}
_ANY_WORD = re.compile(r"[\s,;]*+(?:[^\s,;]++[\s,;]*+|$)")
_PLAIN_MOVES = re.compile(r"(?:[a-w]\d++(?:[-x][a-w]\d++)? ?)*+")


class Unreadable(ValueError):
    """Says in a sentence why some text cannot be used."""


class UnreadableMoves(Unreadable):
    def __init__(self, cause: str, legal: list[Edge | None]) -> None:
        """`legal` are the moves before the fault."""
        super().__init__(cause)
        self.legal = legal


def quote(text: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text[:41])
    return t("problem.quoted", text=text if len(text) <= 40 else text[:37] + "...")


def kit_code_in(cell: str) -> str:
    """The cell as a kit code, or nothing if it does not look like one."""
    found = re.fullmatch(r"([B-DF-HJ-NP-TV-XZ]{3})[-–— ]?([B-DF-HJ-NP-TV-XZ]{3})", cell.upper())
    return f"{found[1]}-{found[2]}" if found else ""


def _move_words(text: str, joined: bool) -> list[str]:
    """In a game whose moves can be `joined`, as a1+a2 is, a + does not part two moves."""
    if _PLAIN_MOVES.fullmatch(text):
        return text.split()
    text = re.sub(r"(?<=\d)\s*[x×]\s*(?=[a-z]\d)", "x", re.sub(r"\s*=\s*", "=", text))
    text = re.sub(r"(?<=\d)\s*(->|[->]|[^\x00-\x7f\s])\s*(?=[a-z]\d)", "-", text)  # any dash
    text = re.sub(rf"\b{pattern('read.resigns')}\b", "resign", text)
    text = re.sub(r"(?<=\d)\s*[-–—−]?\s*off\b", "-off", text)
    text = re.sub(r"\b(all|both) +(?=\d)", r"\1", text)
    text = re.sub(r"(?<=\d)\s*\+\s*(?=[a-z]\d)", ":", text) if joined else text
    text = re.sub(rf"\b\d+[.)]+(?=\s*[a-z])|\b{pattern('read.and')}\b|\s[-–—−>→]+\s", " ", text)
    return re.findall(r"[^\s,;/.!?+#&|]+", text)


def _listed_words(text: str, names: Container[str]) -> list[str]:
    """A table's moves have names of letters and digits, which go before any other meaning."""
    others = rf"{pattern('read.and')}|({pattern('read.resigns')})"
    words = []
    for word, stop in re.findall(r"([^\W_]+)([.)]?)", text):
        other = None if word in names else re.fullmatch(others, word)
        if other and other[1]:
            words.append("resign")
        elif not other and (word in names or not (word.isdecimal() and stop)):  # as in "1. pit2"
            words.append(word)
    return words


class Notation:
    """`winners` are all of a log's winner cells, which can settle what `W` stands for."""

    def __init__(self, machine: Machine, winners: Iterable[str] = ()) -> None:
        self.machine = machine
        self.notes: list[str] = []
        self.retracer = Retracer(machine)
        used = {word.lower() for word in winners}
        self._results = self._result_words(used)
        self._used = {word: self._results.get(word) for word in used}
        self._joins = any("+" in move.name for move in machine.graph.referee.moves)
        self._names = {*table.names} if (table := machine.graph.rules.table) else set[str]()
        self._edges: dict[tuple[Position, str], Edge | None] = {}
        self._slots: dict[str, Slot] = {}  # plainly written beads that have been read before
        keys = {f"colour.{colour.name}": index for index, colour in enumerate(machine.colours)}
        self._colours = meanings(keys) | {
            word.lower().lstrip("#"): index
            for index, colour in enumerate(machine.colours)
            for word in (colour.name, colour.letter)
        }
        names = sorted(self._colours, key=len, reverse=True)
        known = "|".join(re.escape(name) for name in names if not name.isdigit()) or "(?!)"
        bead = rf"([0-9]{{1,9}})\s*(?:#\s*([0-9]+)|[-:.]?\s*((?:{known})(?![^\W\d])|[^\W\d]+))"
        between = rf"(?:[\s,;/+&|>→.*★☆\-–—−]|\b{pattern('read.and')}\b)*+"
        self._bead = re.compile(rf"{between}{bead}(?:\s*=\s*([0-9]{{1,9}}))?{between}")

    def known_words(self) -> Iterator[str]:
        """All that mean something in this kit's logs."""
        yield from (*self._results, *self._colours, *self._names)
        for key in english_messages():
            yield from vocabulary.words(key) if key.startswith("read.") else ()

    def names_a_side(self, text: str) -> bool:
        with suppress(Unreadable):
            return self.result(text) in Result
        return False

    def looks_like_beads(self, text: str) -> bool:
        with suppress(Unreadable):
            return bool(self.beads(text))
        return False

    def looks_like_moves(self, text: str) -> bool:
        if self._names:
            words = _listed_words(text.lower(), self._names)
            return {*words} <= {*self._names, "resign"} and bool(words) and not text.isdigit()
        return (
            bool(
                re.fullmatch(
                    r"([a-w]\d++|(all|both) ?\d++|=[xo_]++|resigns?|off|and|then|[\W\dx])++",
                    text.lower(),
                )
            )
            and not text.isdigit()
        )

    def makes_a_game(self, column: str, text: str) -> bool:
        """Whether a whole game could have these `beads` or `moves`."""
        graph = self.machine.graph
        with suppress(Unreadable):
            if column == "beads":
                return self.retracer.is_possible(self.beads(text))
            if moves_until_repeat(self.machine, moves := self.moves(text)):
                return True
            if not moves or moves[-1] is None:
                return bool(moves)
            end = int(graph.child[moves[-1]])
            return graph.is_over(end) or self.machine.box_at(end) is not None
        return False

    def _result_words(self, used: set[str]) -> dict[str, Result | None]:
        """None marks a word with two meanings."""
        machine, (wins, losses) = self.machine, _FOR_THE_MACHINE
        words: dict[str, Result | None] = {machine.name.lower(): Result.WIN}
        initials: dict[str, Result] = {}
        for side, piece in enumerate(machine.definition.pieces):
            result = Result.WIN if side == machine.side else Result.LOSS
            names = [("first", "1st", "1-0"), ("second", "2nd", "0-1")][side]
            words |= dict.fromkeys(names, None if machine.recipe.either else result)
            has_letter = machine.definition.table_file or not machine.graph.rules.shared_pieces
            if has_letter and not machine.recipe.either:
                abroad = vocabulary.words(f"piece.{piece.name.lower()}")
                words |= dict.fromkeys(("xo"[side], piece.name.lower(), *abroad), result)
                initials[piece.name[:1].lower()] = result
        words |= dict.fromkeys(wins, Result.WIN) | dict.fromkeys(losses, Result.LOSS)
        words |= {word: result for result, some in _SIGNS.items() for word in some.split("|")}
        named = meanings({f"read.outcome.{result.word}": result for result in Result})
        english = [english_messages()[f"read.outcome.{r.word}"].split(", ") for r in Result]
        # A side's own name goes before a word of another language.
        words = {word: Result(result) for word, result in named.items()} | words
        words |= {word: Result(result) for result, some in enumerate(english) for word in some}
        if len(initials) == 2 and used & (initials.keys() - words.keys()):
            # B for Black makes W stand for White, unless an L shows that it may mean a win.
            for letter, result in initials.items():
                clash = words.get(letter, result) != result and (letter != "w" or "l" in used)
                words[letter] = None if clash else result
            used = used - {"w"}
            sides = [
                t("note.initial", letter=p.name[:1].upper(), side=own_words(p.name))
                for p in machine.definition.pieces
            ]
            self.notes.append(t("note.initials", sides=sides))
        human = vocabulary.printed("read.outcome.loss").lower()
        spelt_out = any(word[1:] and words.get(word) == Result.WIN for word in used - wins)
        if "m" in used and (human.startswith("m") or (spelt_out and "h" not in used)):
            self.notes.append(t("note.m"))
        if used & (wins | losses):
            self.notes.append(t("note.w-and-l"))
        return words

    def result(self, text: str, player: str = "") -> Result:
        """How the game ended for the machine."""
        word = " ".join(text.lower().split()).strip(".!()")
        if word not in self._results:
            word = re.sub(rf"^(a|{pattern('read.the')}) |^l['’]| {pattern('read.wins')}$", "", word)
        result = self._results.get(word)
        if player and word == player.lower() and not self._keeps_its_meaning(word):
            result = Result.LOSS if self._results.get(word, Result.LOSS) == Result.LOSS else None
        if result is None:
            raise Unreadable(
                t(
                    "problem.either-side" if word in self._results else "problem.winner",
                    winner=quote(text),
                )
            )
        return result

    def is_abandoned(self, text: str) -> bool:
        return bool(re.search(rf"\b{pattern('read.abandoned')}\b", text, re.I))

    def starter(self, text: str, player: str = "") -> int:
        """Who began, named as a winner would be."""
        with suppress(Unreadable):
            if (result := self.result(text, player)) != Result.DRAW:
                return int(result == Result.LOSS)
        raise Unreadable(t("problem.began", typed=quote(text)))

    def _keeps_its_meaning(self, name: str) -> bool:
        """Whether a winner word is meant as such, although it is also the player's name."""
        result = self._results.get(name)
        others = {meaning for word, meaning in self._used.items() if word != name}
        if result is None or (len(name) > 1 and name not in ("machine", "draw")):
            return result is not None and Result.LOSS in others and result not in others
        return len(name) > 1 or Result.LOSS in others or (name in "md" and result not in others)

    def _edge(self, position: Position, word: str) -> Edge | None:
        if (position, word) not in self._edges:
            self._edges[position, word] = self.machine.graph.find_edge(position, word)
        return self._edges[position, word]

    def moves(self, text: str, starter: int = 0) -> list[Edge | None]:
        """A game's legal moves from the start; None resigns."""
        graph, edges = self.machine.graph, list[Edge | None]()
        position = start = self.machine.starts[starter]
        text = text.lower()
        words = _listed_words(text, self._names) if self._names else _move_words(text, self._joins)
        words.reverse()
        while words:
            edge = self._edge(position, word := words.pop())
            if edge is None and "-" in word:  # dashes may stand between the moves too
                parts = word.split("-", 2)
                for count in (1, 2):
                    if (
                        edge is None
                        and (edge := self._edge(position, "-".join(parts[:count]))) is not None
                    ):
                        words += filter(None, ["-".join(parts[count:])])
            if edges[-1:] == [None] or (edge is None and graph.is_over(position)):
                if word == "resign":
                    continue
                cause = t("problem.after-end", count=len(edges) + 1, move=quote(word))
                raise UnreadableMoves(cause, edges)
            if edge is None and word != "resign":
                mover = "machine" if graph.side[position] == self.machine.side else "human"
                cause = t(f"problem.illegal.{mover}", count=len(edges) + 1, move=quote(word))
                raise UnreadableMoves(cause, edges)
            edges.append(edge)
            position = position if edge is None else int(graph.child[edge])
        if (last := moves_until_repeat(self.machine, edges, start)) and last < len(edges):
            raise UnreadableMoves(t("problem.after-repeat", count=last), edges[:last])
        return edges

    def colour(self, text: str) -> int | None:
        """The colour with this letter or name, as an index into the machine's colours."""
        return self._colours.get(text.strip().lower().lstrip("#").replace("gray", "grey"))

    def slot(self, box: Box, colour: str) -> Slot:
        index = self.colour(colour)
        for slot in box.slots:
            if self.machine.slot_colour[slot] == index:
                return slot
        name = quote(colour.upper()) if index is None else colour_name(self.machine.colours[index])
        own = (bead_words(self.machine.colour_of(slot), letter=True) for slot in box.slots)
        cause = t("problem.colour", box=box.number, colour=name, beads=own)
        digit = {"O": "0", "I": "1", "L": "1"}.get(colour[:-1].upper())
        if index is None and digit:
            cause += " " + t("problem.meant", bead=f"{box.number}{digit}{colour[-1].upper()}")
        raise Unreadable(cause)

    def box(self, number: int) -> Box:
        if number not in (boxes := self.machine.box_numbered):
            raise Unreadable(t("problem.box", box=number, boxes=list(boxes)))
        return boxes[number]

    def _items(self, text: str, counted: bool) -> list[tuple[Slot, int]]:
        items, at, lower = [], 0, text.lower()
        while at < len(lower):
            found = self._bead.match(lower, at)
            if not found or bool(found[4]) != counted:
                example = self.machine.bead_name(0) + ("=2" if counted else "")
                raise Unreadable(t("problem.beads", typed=quote(text), example=example))
            slot = self.slot(self.box(int(found[1])), found[2] or found[3])
            items.append((slot, int(found[4] or 1)))
            at = found.end()
        return items

    def bead_list(self, text: str) -> list[Slot]:
        """`1R 7K`."""
        try:
            slots = [self._slots[word] for word in text.split()]
        except KeyError:
            slots = [slot for slot, _ in self._items(text, counted=False)]
            self._slots |= {self.machine.bead_name(slot): slot for slot in slots}
        return slots

    def beads(self, text: str) -> list[Slot]:
        """Those of one game."""
        if len(slots := self.bead_list(text)) > self.machine.graph.longest:
            raise Unreadable(t("problem.many-beads"))
        return slots

    def unclear_beads(self, text: str) -> list[Bead]:
        """For beads that cannot all be read: what each of them may be."""
        machine, lower = self.machine, text.lower()
        every, beads, at = range(len(machine.start)), list[Bead](), 0
        while at < len(lower) and len(beads) <= machine.graph.longest:
            found = self._bead.match(lower, at)
            if not found:
                found = _ANY_WORD.match(lower, at)
                assert found
                beads.append(every)
            else:
                box, colour = (
                    machine.box_numbered.get(int(found[1])),
                    self.colour(found[2] or found[3]),
                )
                in_box = {*(box.slots if box else ())}
                of_colour = {*np.flatnonzero(machine.slot_colour == colour).tolist()}
                # If the two do not go together, either may be the wrong one.
                beads.append(sorted(in_box & of_colour or in_box | of_colour) or every)
            at = found.end()
        return beads if len(beads) <= machine.graph.longest else []

    def clear_beads(self, text: str) -> list[Slot]:
        """Those that can be read, of a list in which others cannot."""
        slots = []
        for found in self._bead.finditer(text.lower()):
            with suppress(Unreadable):
                slots.append(self.slot(self.box(int(found[1])), found[2] or found[3]))
        return slots

    def starred(self, text: str) -> frozenset[Slot]:
        """Each bead that has a star after it."""
        *before_stars, _ = re.split("[*★☆]", text)
        last = (bead for part in before_stars for bead in self.unclear_beads(part.strip())[-1:])
        return frozenset(bead[0] for bead in last if len(bead) == 1)

    def contents(self, text: str) -> dict[Slot, int]:
        """`7K=2 7R=1`, with 0 for the colours of those boxes that it does not name."""
        items = self._items(text, counted=True)
        if not items or len(dict(items)) < len(set(items)):
            raise Unreadable(t("problem.recount"))
        if any(count > MOST_BEADS for _, count in items):
            raise Unreadable(t("problem.full", most=MOST_BEADS))
        boxes = (self.machine.box_holding(slot) for slot, _ in items)
        return {slot: 0 for box in boxes for slot in box.slots} | dict(items)
