"""One typical kit's boxes learning, as a GIF for a projector."""

from functools import lru_cache
from math import ceil, sqrt

import numpy as np
from PIL import Image

from kit.drawing.contents import draw_box_contents
from kit.drawing.fonts import shortened
from kit.drawing.letters import on_paper
from kit.drawing.pixels import palette_of, to_gif, to_image
from kit.drawing.scene import Scene, pen
from kit.text.catalogue import t
from kit.text.names import kit_name, opponent_words
from simulator.forecast.runs import Runs
from simulator.forecast.summary import Forecast
from simulator.game.exact import as_worst_case

_WIDTH, _HEIGHT, _HEAD = 320, 180, 24
_PIXELS_PER_MM = 4
_MOST_BOXES = 24
_MOST_FRAMES = 30


@on_paper()
def learning_gif(forecast: Forecast) -> bytes:
    machine = forecast.machine
    until = int(forecast.runs.unbeatable_at[forecast.typical])
    story = forecast.history(forecast.typical, until if until > 0 else forecast.games, _MOST_FRAMES)
    shown = np.sort(np.argsort(-story.opened, kind="stable")[:_MOST_BOXES]).tolist()
    rows = max(1, round(sqrt(len(shown) / 1.4)))
    columns = ceil(len(shown) / rows)
    width, height = _WIDTH / columns, (_HEIGHT - _HEAD) / rows

    @lru_cache(maxsize=2 * len(shown))
    def tile(index: int, beads: tuple[int, ...], changed: bool) -> Image.Image:
        scene = Scene(width, height)
        scene.place(draw_box_contents(machine, machine.boxes[index], beads, width - 5, height - 5),
                    2.5, 2.5)  # fmt: skip
        frame = pen(0.9, "D55E00") if changed else pen(0.2, "BBBBBB")
        scene.rectangle(1, 1, width - 2, height - 2, frame)
        return to_image(scene, _PIXELS_PER_MM)

    def frame_at(mark: int) -> Image.Image:
        contents = story.contents[0, mark].tolist()
        frame = Image.new("RGB", (_WIDTH * _PIXELS_PER_MM, _HEIGHT * _PIXELS_PER_MM), "white")
        frame.paste(to_image(_heading(forecast, story, mark, len(shown)), _PIXELS_PER_MM))
        before = story.contents[0, max(0, mark - 1)].tolist()
        for place, index in enumerate(shown):
            slots = machine.boxes[index].slots
            beads = contents[slots.start : slots.stop]
            row, column = divmod(place, columns)
            x, y = (round(mm * _PIXELS_PER_MM) for mm in (column * width, _HEAD + row * height))
            frame.paste(
                tile(index, tuple(beads), beads != before[slots.start : slots.stop]), (x, y)
            )
        return frame

    last = len(story.marks) - 1
    palette = palette_of(frame_at(last), frame_at(0))
    return to_gif(map(frame_at, range(last + 1)), palette, [*[700] * last, 4000])


def _heading(forecast: Forecast, story: Runs, mark: int, shown: int) -> Scene:
    scene, machine = Scene(_WIDTH, _HEAD), forecast.machine
    wins, draws, losses = story.counts[0, mark].tolist()
    worst = t("film.worst", worst=as_worst_case(machine.graph, story.worst_cases[0, mark]))
    title = t("film.title", game=story.marks[mark], name=kit_name(machine))
    scene.text(3, 8, shortened(title, 22, 185, bold=True), 22, bold=True)
    state = t("film.unbeatable") if story.unbeatable_share[mark] else worst
    scene.text(_WIDTH - 3, 8, state, 22, bold=True, anchor="end")
    key = "film.some" if shown < len(machine.boxes) else "film.all"
    about = t(key, who=opponent_words(forecast.scenario), boxes=shown)
    score = t("film.score", wins=wins, draws=draws, losses=losses)
    scene.text(3, 18, shortened(about, 14, 200), 14)
    scene.text(_WIDTH - 3, 18, score, 14, anchor="end")
    return scene
