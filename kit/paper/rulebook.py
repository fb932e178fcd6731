"""The operator's rulebook."""

from collections.abc import Iterator
from itertools import groupby

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.booklet import Booklet
from kit.drawing.fonts import POINT, wrapped
from kit.drawing.label import draw_label
from kit.drawing.picture import Marks
from kit.drawing.scene import GREY, Scene, pen
from kit.paper.options import PrintOptions
from kit.text.catalogue import number, ranges, t
from kit.text.kit_words import KitWords
from kit.text.names import MoveForm, bead_words, colour_name, move_words
from kit.text.rules import Sentences
from simulator.forecast.simulated_kit import worked_game
from simulator.game.graph import START, Position
from simulator.machine.actions import Action
from simulator.machine.machine import Machine
from simulator.machine.round import Step

_FIRST_STEPS, _LAST_STEPS = 6, 3  # that are shown of a long game
_LONGEST_CELL = 600  # letters


def filling_rows(machine: Machine) -> list[list[str]]:
    rows = []
    for turn, group in groupby(machine.boxes, lambda box: box.turn):
        boxes = list(group)
        beads = machine.start[boxes[0].slots.start : boxes[-1].slots.stop]
        rows.append(
            [str(turn), ranges(b.number for b in boxes), str(beads[0]), number(beads.sum())]
        )
    return rows


def _height(texts: list[str], size: float, book: Booklet) -> float:
    """Roughly the share of a page that these paragraphs fill."""
    lines = sum(len(wrapped(text, size, book.width - 12)) for text in texts)
    return (lines * size * 1.32 + len(texts) * 4) * POINT / book.height


class Rulebook:
    def __init__(self, machine: Machine, options: PrintOptions) -> None:
        self.machine, self.mono = machine, options.mono
        self.says = Sentences(machine)
        self.words = KitWords(machine)
        self.game = worked_game(machine)
        self.book = Booklet(self.words("rulebook.title"), machine.name, machine.code, options.paper)
        for _ in range(options.sets):
            self.book.new_copy()
            self._cover()
            self._assembly()
            self._card()
            self._worked_game()
            self._learning()

    def _cover(self) -> None:
        book, machine, words = self.book, self.machine, self.words
        book.page_title(machine.name, 30 if len(machine.name) < 28 else 20)
        book.paragraph(words("rulebook.subtitle"), size=14)
        if machine.definition.about:
            book.paragraph(machine.definition.about, size=12)
        book.space(5)
        empty = not machine.graph.cells[START].any()  # which would make a dull cover
        shown = self.game.position if empty else START
        book.picture(draw_board(machine, shown, 110, 88, coordinates=True).scene)
        book.space(3)
        book.heading(words("rulebook.game-heading"))
        start = words("rulebook.start-empty" if empty else "rulebook.start")
        book.items([start, self.says.sides(), *self.says.moves(), *self.says.endings()])
        book.heading(words("rulebook.people-heading"))
        book.items(words.all("rulebook.people"))

    def _label(self, scale: float) -> Scene:
        """At the smallest size that can be read."""
        for grow in (1, 1.3, 1.7, 2):
            label = draw_label(self.machine, self.machine.boxes[0], 48 * grow, 32 * grow,
                               mono=self.mono)  # fmt: skip
            if label.board.legible:
                break
        scale = max(1, scale / grow)
        framed = Scene(label.scene.width * scale + 0.4, label.scene.height * scale + 0.4)
        framed.place(label.scene, 0.2, 0.2, scale)
        framed.rectangle(0.2, 0.2, framed.width - 0.4, framed.height - 0.4, pen(0.2, GREY))
        return framed

    def _assembly(self) -> None:
        book, machine, words = self.book, self.machine, self.words
        form = machine.definition.supplies.container.form
        book.page_title(words("rulebook.assembly-title"))
        book.items(
            [*words.all(f"rulebook.assembly-{form}"), *words.all("rulebook.assembly")],
            numbered=True,
        )
        book.table(words.all("rulebook.filling-header"), filling_rows(machine), [1, 2, 3, 2])
        book.heading(words("rulebook.label-heading"), room=65)
        box = machine.boxes[0]
        facts = {"number": box.number, "turn": box.turn, "each": machine.start[0],
                 "colours": len(box.slots), "marks": self.says.marks(),
                 "total": len(box.slots) * machine.start[0]}  # fmt: skip
        book.table(None, [[self._label(1.5), words("rulebook.label", **facts)]], [4, 5], book.size)
        if machine.recipe.symmetry and self._has_turned_boards():
            book.paragraph(
                words(
                    "rulebook.shared-heaps"
                    if machine.graph.rules.heaps
                    else "rulebook.shared-boxes"
                )
            )
        if len(machine.slot_edge) < machine.graph.move_count[machine.label].sum():
            book.paragraph(words("rulebook.twins"))

    def _has_turned_boards(self) -> bool:
        machine = self.machine
        return bool((machine.reached & (machine.action == Action.BOX)).sum() > len(machine.boxes))

    def _card(self) -> None:
        book, words, says = self.book, self.words, self.says
        start, endings = f"{says.sides()} {words('rulebook.card-start')}", " ".join(says.endings())
        steps = [
            *says.without_box(),
            words("rulebook.find"),
            *says.empty_box(),
            says.shake(),
            words("rulebook.play", marks=says.marks()),
            words("rulebook.park"),
        ]
        last = [words("rulebook.tidy"), *says.overflow(), words("rulebook.record")]
        texts = [start, endings, *steps, *last, *(" ".join(row) * 2 for row in says.after_game())]
        usual = book.size
        book.size = next((s for s in (14, 13, 12, 11) if _height(texts, s, book) < 0.8), 10)
        book.page_title(words("rulebook.card-title"))
        book.paragraph(start)
        book.heading(words("rulebook.turn-heading"))
        book.items(steps, numbered=True)
        book.heading(words("rulebook.after-heading"))
        book.paragraph(endings)
        book.table(None, says.after_game(), [3, 7], book.size)
        book.items(last)
        book.size = usual

    def _step_row(self, step: Step, drawn: int) -> list[str | Scene]:
        machine, words = self.machine, self.words
        edge = step.edge
        who: MoveForm = "human" if step.action == Action.OPPONENT else "machine"
        move = "" if edge is None else move_words(machine.graph, edge, who)
        box = machine.box_at(step.position)
        if step.slot is not None and box:
            marks, colour = bead_marks(machine, step.position), machine.colour_of(step.slot)
            text = words(
                "rulebook.example-bead",
                box=box.number,
                colour=bead_words(colour, letter=True),
                move=move,
                place=drawn,
                bead=machine.bead_name(step.slot),
            )
            if box.position != step.position:
                text += " " + words("rulebook.example-turned")
        else:
            marks = {} if edge is None else {edge: None}
            text = words(f"rulebook.example-{step.action.name.lower()}", move=move)
        return [self._small_board(step.position, marks), text]

    def _small_board(self, position: Position, marks: Marks) -> Scene:
        rows = len(self.game.steps) + 1
        height = min(44, (self.book.height - 32) / (rows if rows <= 6 else (rows + 1) // 2) - 3)
        return draw_board(self.machine, position, 44, max(height, 30), marks, mono=self.mono,
                          coordinates=True).scene  # fmt: skip

    def _bead_fates(self) -> Iterator[str]:
        machine, changes = self.machine, dict(self.game.changes)
        many = len(self.game.drawn) > _FIRST_STEPS + _LAST_STEPS
        for place, slot in enumerate(self.game.drawn, 1):
            box, beads = machine.box_holding(slot), changes.get(slot, 0)
            fate = "bead-added" if beads > 0 else "bead-removed" if beads == -1 else "beads-removed"
            if not beads:
                fate = "bead-kept" if changes.keys() & set(box.slots) else "bead-back"
            if not (many and fate == "bead-back"):
                colour, count = colour_name(machine.colour_of(slot)), max(beads, -beads - 1)
                yield t(f"rulebook.{fate}", colour=colour, place=place, box=box.number, count=count)
        if many:
            yield self.words("rulebook.other-beads-back")

    def _worked_game(self) -> None:
        book, machine, words, game = self.book, self.machine, self.words, self.game
        assert game.result is not None
        book.page_title(words("rulebook.example-title"))
        squares = "" if machine.graph.rules.heaps else words("rulebook.example-squares")
        book.paragraph(f"{words('rulebook.example-intro')} {squares}")
        rows, drawn = [], 0
        for step in game.steps:
            drawn += step.slot is not None
            rows.append(self._step_row(step, drawn))
        logged = " ".join(map(machine.bead_name, game.drawn))
        result, log = (
            t(f"rulebook.example-{game.result.word}"),
            t("rulebook.example-end", drawn=logged, winner="MDH"[game.result]),
        )
        ending = " ".join([result, *self._bead_fates(), log])
        in_cell = len(ending) <= _LONGEST_CELL
        last = ending if in_cell else result
        rows.append([self._small_board(game.position, {}), last])
        rows = [[picture, f"{step}. {text}"] for step, (picture, text) in enumerate(rows, 1)]
        if len(rows) > 2 * (_FIRST_STEPS + _LAST_STEPS):
            rows[_FIRST_STEPS:-_LAST_STEPS] = [["", words("rulebook.example-goes-on")]]
        # Two turns to a line keep a whole game on one page.
        if len(rows) > 6:
            rows += [["", ""]] * (len(rows) % 2)
            pairs = [[*a, *b] for a, b in zip(rows[::2], rows[1::2], strict=True)]
            book.table(None, pairs, [4, 6, 4, 6], 9)
        else:
            book.table(None, rows, [3, 8], book.size)
        if not in_cell:
            book.paragraph(ending, size=9)

    def _learning(self) -> None:
        book, words, cases = self.book, self.words, self.says.cases
        rewards, resigns = (
            list(filter(None, cases.rewards.values())),
            self.machine.learning.empty_box.resigns,
        )
        book.page_title(words("rulebook.why-title"))
        book.paragraph(words("rulebook.why"))
        for key, applies in (
            ("rulebook.why-remove", any(reward.beads < 0 for reward in rewards)),
            ("rulebook.why-empty", cases.box_can_empty and resigns),
            ("rulebook.why-add", cases.adds_beads),
            ("rulebook.why-keep", any(reward.keeps for reward in rewards)),
            ("rulebook.why-unbeatable", True),
        ):
            if applies:
                book.paragraph(words(key))
        if cases.can_run_dry and resigns:
            book.heading(words("rulebook.dry-heading"))
            first = [box.number for box in self.machine.first_boxes]
            book.paragraph(words("rulebook.dry", first_boxes=first))
        book.heading(words("rulebook.trouble-heading"))
        book.items(words.all("rulebook.trouble"))
        book.heading(words("rulebook.reset-heading"))
        book.paragraph(words("rulebook.reset"))
