"""What lies on the table: the board and pieces, the bead mat, the key, the log and graph paper."""

from dataclasses import replace
from math import ceil

from kit.drawing.chart import Chart
from kit.drawing.fonts import fitted_size, shortened, text_width, wrapped
from kit.drawing.grid import draw_cell
from kit.drawing.pieces import draw_bead, draw_piece
from kit.drawing.scene import GREY, Scene, pen
from kit.logs.vocabulary import printed
from kit.paper.box_sheet import turns_page
from kit.paper.options import PrintOptions
from kit.paper.pages import booklet
from kit.paper.playing_board import has_square_numbers, needs_a_pencil, pieces_needed, playing_board
from kit.reports.forecast_charts import defeats_axis, games_axis
from kit.text.beads import letter_words, odd_letters
from kit.text.catalogue import t, variant
from kit.text.kit_words import KitWords
from kit.text.names import colour_name, layout_of, opponent_words, winner_choices
from kit.text.rules import Sentences
from simulator.definition.model import FIRST_SIGN, Result
from simulator.forecast.lesson import Lesson
from simulator.forecast.scenario import SLIP_RATE
from simulator.forecast.simulated_kit import worked_game
from simulator.forecast.summary import spread
from simulator.game.graph import START
from simulator.machine.cases import cases_of
from simulator.machine.machine import Machine

_CUT = pen(0.2, GREY, (1.5, 1.2))
_MOST_STICKS = 60
_MAT_PLACE = 56  # mm, for a small box
LOG_ROWS, _MOST_LOG_SHEETS = 25, 60
_FEWEST_DEFEATS = 10  # that graph paper has room for


def log_sheets(lesson: Lesson, options: PrintOptions) -> int:
    """A fair's are all printed and numbered, with some to spare for a busy day."""
    return min(_MOST_LOG_SHEETS, ceil(1.2 * lesson.games / LOG_ROWS)) if options.days else 1


def pieces_to_cut(machine: Machine) -> int:
    pieces = len(pieces_needed(machine))
    return 0 if machine.graph.rules.heaps and pieces > _MOST_STICKS else pieces


class TableSheets:
    def __init__(self, machine: Machine, lesson: Lesson, options: PrintOptions) -> None:
        self.machine, self.lesson, self.options = machine, lesson, options
        self.words = KitWords(machine)
        self.cases = cases_of(machine)
        self.colours = machine.colours_in_use
        self.book = booklet(machine, self.words("sheets.title"), options)
        for _ in range(options.sets):
            self.book.new_part()
            self._heaps() if machine.graph.rules.heaps else self._board()
            if not machine.definition.supplies.container.is_sheet:
                self._mat()
            if not machine.definition.supplies.has_dice:
                self._key()
            for sheet in range(log_sheets(lesson, options)):
                self._log(1 + sheet * LOG_ROWS if options.days else None)
            self._graphs()

    def _board(self) -> None:
        book, machine, graph = self.book, self.machine, self.machine.graph
        book.page_title(self.words("sheets.board-title"))
        has_pieces = any(0 < cell < FIRST_SIGN for cell in graph.cells[START].tolist())
        notes = {
            variant("sheets.board", layout_of(graph)): True,
            variant("sheets.board-pieces", graph.rules.links and "lines"): has_pieces,
            "sheets.board-turn": turns_page(machine),
            "sheets.board-pencil": needs_a_pencil(machine),
            "sheets.board-numbers": has_square_numbers(machine),
        }
        book.paragraph(" ".join(self.words(key) for key, applies in notes.items() if applies))
        board = playing_board(machine, 150, 135)
        book.picture(board)
        if cells := pieces_needed(machine):
            book.heading(self.words("sheets.pieces-heading"))
        size = min(board.width / (graph.rules.columns + 0.45) * 0.72, 29)
        across = int(book.width // size)
        for first in range(0, len(cells), across):
            strip = Scene(across * size, size)
            for place, cell in enumerate(cells[first : first + across]):
                strip.rectangle(place * size, 0, size, size, _CUT)
                draw_cell(strip, machine, cell, ((place + 0.5) * size, size / 2), size * 0.38)
            book.picture(strip)

    def _heaps(self) -> None:
        book, heaps = self.book, self.machine.graph.rules.heaps
        look = self.machine.definition.pieces[0].look
        book.page_title(self.words("sheets.board-title"))
        book.paragraph(self.words("sheets.heaps"))
        board = playing_board(self.machine, book.width, 135)
        book.picture(board)
        if not pieces_to_cut(self.machine):
            book.paragraph(self.words("sheets.counters", count=sum(heaps)))
            return
        book.heading(self.words("sheets.pieces-heading"))
        tall = min(board.height / len(heaps) - 8, 32) if look == "stick" else 14
        wide = 8 if look == "stick" else 14
        across = int(book.width // wide)
        for first in range(0, sum(heaps), across):
            strip = Scene(across * wide, max(tall, 10))
            for place in range(min(across, sum(heaps) - first)):
                strip.rectangle(place * wide, 0, wide, strip.height, _CUT)
                at = (place + 0.5) * wide, strip.height / 2
                draw_piece(strip, look, False, *at, strip.height * 0.42)
            book.picture(strip)

    def _mat(self) -> None:
        book, words = self.book, self.words
        book.page_title(words("sheets.mat-title"))
        book.paragraph(
            " ".join(
                [
                    words("sheets.mat"),
                    *([t("sheets.mat-more")] if self.machine.graph.repeats else []),
                ]
            )
        )
        places = self.cases.most_draws
        holder = self.machine.definition.supplies.container
        is_large = holder.form == "tray" and holder.length > _MAT_PLACE
        across = 1 if is_large else 2 if places <= 4 else 3
        width, height = book.width / across, max(_MAT_PLACE, holder.width + 12)
        for first in range(0, places, across):
            strip = Scene(book.width, height)
            for place in range(first, min(first + across, places)):
                x, bead = (place - first) * width, min(12, width * 0.13)
                strip.rectangle(x + 1, 1, width - 2, height - 2, pen(0.5))
                strip.text(x + width - bead - 3, 11, str(place + 1), 26, bold=True, anchor="middle")
                strip.rectangle(x + 4, 4, width - 2 * bead - 10, height - 8, _CUT)
                strip.text(
                    x + 1 + (width - 2 * bead - 4) / 2,
                    height / 2,
                    words("sheets.box-place"),
                    9,
                    anchor="middle",
                )
                strip.circle(x + width - bead - 3.5, height - bead - 5, bead, pen(0.4))
                strip.text(x + width - bead - 3.5, height - bead - 5, words("sheets.bead-place"), 9,
                           anchor="middle")  # fmt: skip
            book.picture(strip)

    def _key(self) -> None:
        book = self.book
        book.heading(self.words("sheets.key-heading"), room=45)
        book.paragraph(
            " ".join(
                [
                    self.words(variant("sheets.key", Sentences(self.machine).drawn_with)),
                    *odd_letters(self.colours),
                ]
            )
        )
        colours = self.colours
        across, width = 3, book.width / 3
        for first in range(0, len(colours), across):
            strip = Scene(book.width, 17)
            for place, colour in enumerate(colours[first : first + across]):
                x = place * width
                draw_bead(strip, colour, x + 6.5, 8, 5.5)
                strip.rectangle(x + 14, 1, 14, 14, _CUT)
                strip.text(x + 30, 8, shortened(colour_name(colour), 11, width - 31), 11)
            book.picture(strip)

    def _log(self, first: int | None) -> None:
        """Its games are numbered from `first`, if that is given."""
        book, words, machine = self.book, self.words, self.machine
        book.page_title(words("sheets.log-title"))
        draws = Result.DRAW in self.cases.results
        letters = [letter_words(c) for c in self.colours if not c.is_token]
        example = " ".join(map(machine.bead_name, worked_game(machine).drawn or [0]))
        text = " ".join(
            [
                t("sheets.log", example=example),
                *([t("sheets.log-star", bead=machine.bead_name(0))] if machine.heart_boxes else []),
                *([t("sheets.letters", letters=letters)] if letters else []),
                t(variant("sheets.log-winner", draws and "draws")),
                t("sheets.log-notes"),
            ]
        )
        book.paragraph(text, size=9.5)
        scene = Scene(book.width, book.height - 20 - 4.5 * len(wrapped(text, 9.5, book.width)))
        winners = "    ".join(winner_choices(draws))
        wide = max(0.14, (text_width(winners, 10) + 5) / book.width)
        row, edges = (
            scene.height / (LOG_ROWS + 1),
            (0.002, 0.08, 0.22, 0.69 - wide, 0.69, 0.8, 0.998),
        )
        for line in range(LOG_ROWS + 2):
            y = min(max(line * row, 0.3), scene.height - 0.3)
            scene.line([(0.3, y), (book.width - 0.3, y)], pen(0.5 if line <= 1 else 0.2))
            if 0 < line <= LOG_ROWS:
                if first:
                    scene.text(1.5, y + row / 2, str(first + line - 1), 10)
                middle = book.width * (0.69 - wide / 2)
                scene.text(middle, y + row / 2, winners, 10, anchor="middle")
        titles = [printed(f"read.{name}") for name in ("game", "player", "beads", "winner")]
        for edge, after, title in zip(
            edges,
            [*edges[1:], 2],
            [*titles, t("sheets.defeats"), t("sheets.notes"), ""],
            strict=True,
        ):
            x = edge * book.width
            scene.line([(x, 0.3), (x, scene.height - 0.3)], pen(0.2))
            size = fitted_size(title, 10, (after - edge) * book.width - 3, bold=True)
            scene.text(x + 1.5, row / 2, title, size, bold=True)
        book.picture(scene)

    def _graphs(self) -> None:
        book, words = self.book, self.words
        for forecast in self.lesson.graphs:
            book.page_title(words("sheets.graph-title"))
            book.paragraph(words("sheets.graph", slips=SLIP_RATE), size=9.5)
            games = forecast.games
            title = words("sheets.graph-of", games=games)
            low, _, high = spread(forecast.runs.counts[:, :, Result.LOSS])
            # One real kit in ten runs above the band.
            room = replace(
                defeats_axis(),
                high=min(
                    games, max(_FEWEST_DEFEATS, 10 * ceil((1.3 * high[-1] + games / 10) / 10))
                ),
            )
            chart = Chart(title, games_axis(games), room)
            name = "card" if forecast.opponent == "explorer" else "other"
            label = words(f"sheets.graph-{name}", who=opponent_words(forecast.scenario))
            chart.band(forecast.runs.marks, low, high)
            chart.line(forecast.runs.marks, low, label, 0, width=0.6)
            chart.line(forecast.runs.marks, high, style=0, width=0.6)
            book.picture(chart.scene(book.width, book.height - 32, fine_grid=True))
