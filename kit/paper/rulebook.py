"""The operator's rulebook."""

from kit.drawing.column import Captioned, Column
from kit.drawing.contents import draw_box_contents
from kit.drawing.diagrams import matchbox_picture
from kit.drawing.grid import names_its_squares
from kit.drawing.layout import centred_in, panel, stack
from kit.drawing.scene import Scene
from kit.drawing.shelf import rows_of_boxes, shelf_rows
from kit.paper.example import Example
from kit.paper.explained import Explained
from kit.paper.filling import write_filling
from kit.paper.labels import end_labels, end_sheet, readable_label
from kit.paper.options import PrintOptions
from kit.paper.pages import booklet
from kit.text.catalogue import t, t_all, variant
from kit.text.names import kit_name, layout_of, own_words
from simulator.machine.lookup import lookup_of
from simulator.machine.machine import Machine

_LONGEST_CELL = 600  # letters
_CARD_SIZES = (14, 13, 12, 11, 10.5, 10, 9.5, 9, 8.5)
_MOST_ROWS = 6  # of boxes, that a small picture can show
_LONGEST_LIST = 200  # of the boxes with hearts, on the card


class Rulebook:
    def __init__(self, machine: Machine, options: PrintOptions) -> None:
        self.machine = machine
        self.explained, self.example = Explained(machine), Example(machine)
        self.says, self.words = self.explained.says, self.explained.words
        self.sheet = self.says.on_sheet and "sheet"
        self.book = booklet(machine, self.words("rulebook.title"), options)
        for _ in range(options.sets):
            self.book.new_part()
            self._cover()
            self._assembly()
            # With nothing to build, that page has room for the last one.
            parts = [self._card, self._worked_game]
            for part in [self._learning, *parts] if self.sheet else [*parts, self._learning]:
                part()

    def _cover(self) -> None:
        book, machine, words, explained = self.book, self.machine, self.words, self.explained
        book.page_title(kit_name(machine), 30 if len(kit_name(machine)) < 28 else 20)
        book.paragraph(words("rulebook.subtitle"), size=14)
        if machine.definition.about:
            book.paragraph(own_words(machine.definition.about), size=12)
        book.heading(words("rulebook.game-heading"))
        repeats = self.says.repeats()
        size = min(
            36, 150 / (1 + len(explained.moves(9)) + len(explained.endings(9)) - len(repeats)) - 3
        )
        rows = [explained.start(size), *explained.moves(size), *explained.endings(size)]
        rows = [row for row in rows if row.text not in repeats]
        rows = [row._replace(picture=centred_in(row.picture, 76)) for row in rows]
        book.table(None, rows, [4.5, 5.5], 12)
        for text in (*self.says.notes(), *repeats):
            book.paragraph(text, size=12)
        book.heading(words("rulebook.people-heading"))
        book.items(words.all("rulebook.people"))

    def _label(self) -> Scene:
        label = readable_label(self.machine, self.machine.first_boxes[0])
        return panel(label.scaled(max(1, 72 / label.width)), tinted=False, pad=0.3)

    def _finished(self) -> None:
        """Pictures of a box that is ready, and of where they all stand."""
        book, machine, box = self.book, self.machine, self.machine.first_choice
        book.heading(t("rulebook.ready-heading"), room=55)
        beads = machine.start[box.slots].tolist()
        cards = [
            Captioned(
                draw_box_contents(machine, box, beads, 54, 32),
                t("rulebook.ready-inside", box=box.number),
            )
        ]
        if ends := end_sheet(machine, PrintOptions()):
            picture = matchbox_picture(
                readable_label(machine, box), end_labels(machine, [box], ends)[0]
            )
            cards.insert(0, Captioned(centred_in(picture, 70, 38), t("rulebook.ready-outside")))
        if rows_of_boxes(machine) <= _MOST_ROWS:
            rows = stack(shelf_rows(machine, 100)[1:], 0)
            cards.append(Captioned(rows, t("rulebook.ready-order")))
        book.picture(book.column.cards(cards))

    def _assembly(self) -> None:
        book, machine, words = self.book, self.machine, self.words
        form = machine.definition.supplies.container.form
        book.page_title(words("rulebook.assembly-title"))
        filling = [] if self.sheet else words.all("rulebook.assembly")
        steps = words.all(f"rulebook.assembly-{form}")
        if self.sheet and self.says.drawn_with:
            steps[1] = t(f"rulebook.in-the-cup.{self.says.drawn_with}")
        book.items([*steps, *filling], numbered=True)
        for text in self.says.instead_of_beads():
            book.paragraph(text)
        if filling:
            write_filling(book, machine)
        book.heading(words("rulebook.label-heading"), room=65)
        box = machine.first_boxes[0]
        each, marks = machine.beads_each(box), self.explained.marks
        facts = {"colours": len(box.slots), "each": each, "total": machine.start[box.slots].sum()}
        turn = [
            t("rulebook.label-turn", turn=box.turn),
            *([t("rulebook.label-first")] if machine.graph.repeats else []),
        ]
        text = " ".join(
            [
                t("rulebook.label", number=box.number),
                *(turn if machine.shows_turn(box) else []),
                t(
                    variant("rulebook.label-discs", machine.colours[0].is_token and "tokens"),
                    marks=marks,
                ),
                t(variant("rulebook.label-beads", each is None and "listed"), **facts),
                *([t("rulebook.label-heart")] if machine.has_heart[box.index] else []),
            ]
        )
        book.table(None, [[self._label(), text]], [4, 5], book.size)
        if self.explained.finder and (lookup := lookup_of(machine)).has_twins:
            key = variant("rulebook.shared-boxes", lookup.turns_page and "turned")
            book.paragraph(words("rulebook.shared-heaps" if machine.graph.rules.heaps else key))
        if len(machine.slot_edge) < machine.graph.move_count[machine.label].sum():
            book.paragraph(words(variant("rulebook.twins", machine.recipe.own_boxes and "own")))
        if not self.sheet:
            self._finished()

    def _card(self) -> None:
        self.book.fit_page(self._write_card, _CARD_SIZES)

    def _write_card(self) -> None:
        book, words, says = self.book, self.words, self.says
        repeats = says.repeats()
        before = [*says.without_box(), *repeats]
        marks, empty = self.explained.marks, [*says.empty_box(), *self._hearts_on_card()]
        tidy = [] if self.sheet else [words("rulebook.tidy")]
        last = [*tidy, *says.overflow(), words("rulebook.record")]
        last += self.explained.calls()
        start, endings = says.sides(), " ".join(e for e in says.endings() if e not in repeats)
        book.page_title(words("rulebook.card-title"))
        book.paragraph(start)
        book.heading(words("group.turn-heading"))
        book.items(before)
        book.picture(Column(book.width, min(book.size, 11)).cards(self.explained.turn(26), first=1))
        book.space(2)
        book.paragraph(marks)
        book.items(empty)
        book.heading(words("rulebook.after-heading"))
        book.paragraph(endings)
        for text in says.second_look():
            book.paragraph(text, bold=True)
        book.table(None, says.after_game(), [3, 7], book.size)
        book.items(last)

    def _hearts_on_card(self) -> list[str]:
        listed = self.says.heart_list()
        return listed if len("".join(listed)) <= _LONGEST_LIST else [t("rulebook.hearts-overleaf")]

    def _worked_game(self) -> None:
        book, machine, words, steps = self.book, self.machine, self.words, self.example.steps()
        book.page_title(words("rulebook.example-title"))
        is_named = machine.graph.rules.board and names_its_squares(machine.graph)
        key = variant("rulebook.example-squares", layout_of(machine.graph))
        squares = words(key) if is_named else ""
        book.paragraph(f"{words('rulebook.example-intro')} {squares}")
        lines = len(steps) if len(steps) <= 6 else (len(steps) + 1) // 2
        height = max(30, min(44, (book.height - 32) / lines - 3))
        rows: list[list[str | Scene]] = [
            [self.example.picture(step, 44, height), step.text] for step in steps
        ]
        ending = self.example.afterwards()
        if len(ending) <= _LONGEST_CELL and len(rows) <= 6:
            rows[-1][1], ending = f"{steps[-1].text} {ending}", ""
        # Two turns to a line keep a whole game on one page.
        if len(rows) > 6:
            if len(rows) % 2:
                rows.append(["", ""])
            pairs = [[*a, *b] for a, b in zip(rows[::2], rows[1::2], strict=True)]
            book.table(None, pairs, [4, 6, 4, 6], 9)
        else:
            book.table(None, rows, [3, 8], book.size)
        if ending:
            book.paragraph(ending, size=9)

    def _learning(self) -> None:
        book, words, cases = self.book, self.words, self.says.cases
        rewards, resigns = (
            list(filter(None, cases.rewards.values())),
            self.machine.learning.empty_box.resigns,
        )
        learning, guided = self.machine.learning, self.machine.recipe.guided and "guided"
        is_final = not (self.sheet or learning.keeps_colours or learning.empty_box.refills)
        book.space(3) if self.sheet else book.new_page()
        book.picture(self.explained.challenger_card(Column(book.width, 11 if self.sheet else 14)))
        book.heading(words("rulebook.why-title"))
        book.paragraph(words(variant("rulebook.why", guided)))
        for key, applies in (
            ("rulebook.why-sheet", self.sheet),
            ("rulebook.why-remove", is_final and any(reward.beads < 0 for reward in rewards)),
            ("rulebook.why-empty", cases.box_can_empty and resigns),
            ("rulebook.why-add", cases.adds_beads),
            ("rulebook.why-keep", any(reward.keeps for reward in rewards)),
            ("rulebook.why-unbeatable", True),
        ):
            if applies:
                book.paragraph(words(key))
        for text in self.says.lost_start():
            book.paragraph(text)
        if listed := self.says.heart_list():
            book.heading(t("rulebook.hearts-heading"))
            why = variant("rulebook.hearts", not self.machine.learning.is_sound and "first")
            book.paragraph(" ".join([t(why), *listed]))
        if cases.can_run_dry and resigns:
            book.heading(words("rulebook.dry-heading"))
            book.paragraph(t("rulebook.dry"))
        book.heading(words("rulebook.trouble-heading"))
        no_box, *others = t_all("rulebook.trouble-sheet" if self.sheet else "rulebook.trouble")
        book.items([t("rulebook.trouble-guided") if guided else no_box, *others])
        book.heading(words("rulebook.reset-heading"))
        book.paragraph(words(variant("rulebook.reset", self.sheet)))
