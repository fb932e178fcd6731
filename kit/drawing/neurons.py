"""Pictures of one neuron and of a network."""

from collections.abc import Sequence
from itertools import pairwise, product

from kit.drawing.column import Column
from kit.drawing.fonts import fitted_size
from kit.drawing.layout import ACCENT, beside, centred_in, stack
from kit.drawing.scene import BLACK, GREY, WHITE, Ink, Scene, pen

_LAYERS = (6, 5, 5, 3)


def neuron_picture(
    column: Column, inputs: Sequence[str], weights: Sequence[str], total: str
) -> Scene:
    """Each input's line carries its weight to the `total`."""
    words = [column.part(0.5).words(text) for text in inputs]
    row = max(block.height for block in words) + column.size * 0.25
    lines, radius = Scene(column.part(0.5).width, row * len(words)), column.size * 0.85
    centre = lines.width - radius - 0.5, lines.height / 2
    for place, weight in enumerate(weights):
        y, wide = (place + 0.5) * row, column.size * 1.75
        lines.line([(0.5, y), (wide + column.size * 0.3, y), centre], pen(column.size * 0.04, GREY))
        lines.rectangle(column.size * 0.2, y - row * 0.4, wide, row * 0.8, Ink(WHITE, BLACK, 0.3))
        size = fitted_size(weight, column.size, wide - 1, bold=True)
        lines.text(column.size * 0.2 + wide / 2, y, weight, size, bold=True, anchor="middle")
    lines.circle(*centre, radius, Ink(ACCENT))
    size = fitted_size(total, column.size, radius * 1.8, bold=True)
    lines.text(*centre, total, size, bold=True, anchor="middle", colour=WHITE)
    return beside([stack((centred_in(block, block.width, row) for block in words), 0), lines])


def network_picture(width: float, height: float) -> Scene:
    scene, step = Scene(width, height), height / max(_LAYERS)
    radius = step * 0.3
    across = (width - 2 * radius - 1) / (len(_LAYERS) - 1)
    layers = [
        [
            (radius + 0.5 + place * across, height / 2 + (n - (count - 1) / 2) * step)
            for n in range(count)
        ]
        for place, count in enumerate(_LAYERS)
    ]
    for ends in (ends for pair in pairwise(layers) for ends in product(*pair)):
        scene.line(ends, pen(step * 0.015, GREY))
    for place, layer in enumerate(layers):
        for centre in layer:
            scene.circle(*centre, radius, Ink(ACCENT if place else WHITE, ACCENT, step * 0.04))
    return scene
