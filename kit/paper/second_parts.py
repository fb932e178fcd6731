"""The parts of the second lesson that its pupils' page, teacher's page and slides share."""

from collections.abc import Iterator

from kit.drawing.board import bead_marks
from kit.drawing.column import Column
from kit.drawing.diagrams import board_picture
from kit.drawing.layout import beside
from kit.drawing.neurons import neuron_picture
from kit.drawing.scene import Scene
from kit.text.catalogue import number, signed, t, t_all
from simulator.machine.machine import Machine
from simulator.players.by_hand import REWARD, WorkedGame
from simulator.players.second_lesson import PRACTICE, SecondLesson

_LITTLE_BETTER = 0.8  # times the defeats of random moves


class SecondParts:
    def __init__(self, machine: Machine, lesson: SecondLesson) -> None:
        self.machine, self.lesson = machine, lesson

    def method(self, column: Column) -> Scene:
        steps = t_all("second.method", win=REWARD, loss=signed(-REWARD))
        return column.items(steps)

    def story(self, game: WorkedGame) -> str:
        record = " ".join(self.machine.bead_name(each.slot) for each in reversed(game.sums))
        return t(f"second.record-{game.result.word}", record=record)

    def sums(self, column: Column, game: WorkedGame, *, answers: bool) -> Scene:
        rows = (
            [
                self.machine.bead_name(each.slot),
                signed(each.old),
                "; ".join(map(signed, each.ahead)) or t("second.last-move"),
                *(signed(value) if answers else "" for value in (each.target, each.new)),
            ]
            for each in game.sums
        )
        return column.table(
            t_all("second.sum-column"), rows, [1.2, 1, 2.1, 1.2, 1], column.size * 0.55
        )

    def sizes(self) -> Iterator[tuple[str, str]]:
        """Each game, and its positions."""
        yield t("second.this-game"), number(len(self.machine.graph))
        yield from zip(t_all("second.large-game"), t_all("second.large-size"), strict=True)

    def neuron(self, column: Column) -> Scene:
        neuron = self.lesson.neuron
        weights = [f"× {signed(weight, 1)}" for weight in neuron.weights]
        inputs = [*t_all("second.clue"), t("second.start")]
        return neuron_picture(
            column, inputs, [*weights, signed(neuron.start, 1)], t("second.score")
        )

    def scores(self, column: Column, *, answers: bool) -> Scene:
        """The neuron's exercise: a board, and each move's clues."""
        machine, neuron = self.machine, self.lesson.neuron
        shown = {int(machine.slot_edge[move.slot]) for move in neuron.moves}
        marks = {e: c for e, c in bead_marks(machine, neuron.box.position).items() if e in shown}
        board = board_picture(machine, neuron.box.position, column.size * 2.3, marks).enlarged(
            column.least
        )
        rows = (
            [
                machine.colour_of(move.slot).letter,
                *map(str, move.inputs),
                signed(move.score, 1) if answers else "",
            ]
            for move in neuron.moves
        )
        titles = [t_all("second.sum-column")[0], "I", "II", "III", t("second.score")]
        table = column.less(board.width + 3).table(
            titles, rows, [2, 1, 1, 1, 2], column.size * 0.55
        )
        return beside([board, table], centred=True)

    def neuron_words(self) -> str:
        lesson = self.lesson
        before, after = lesson.random_losses, lesson.neuron.losses
        said = [t("second.neuron-learned", games=PRACTICE, before=before, after=after)]
        if after > _LITTLE_BETTER * before:
            said.append(t("second.poor-clues"))
        return " ".join(said)

    def reward_words(self) -> str:
        right, wrong = self.lesson.for_wins, self.lesson.for_moves
        facts = {
            "wins": right.wins,
            "moves": right.moves,
            "bad_wins": wrong.wins,
            "bad_moves": wrong.moves,
        }
        drags = [t("second.drags")] if self.lesson.passed_over else []
        return " ".join([t("second.reward-learned", games=PRACTICE, **facts), *drags])
