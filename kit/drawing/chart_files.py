"""A chart as a file: pixels for a screen, or lines that stay sharp on a poster."""

from collections.abc import Sequence
from math import ceil

from kit.drawing.chart import Chart
from kit.drawing.pixels import to_png
from kit.drawing.scene import WHITE, Ink, Scene, Text
from kit.drawing.svg import to_svg

_PANEL = 150, 92
_MOST_PIXELS = 1500  # across


def panels(charts: Sequence[Chart]) -> Scene:
    """Two in a row."""
    columns = min(2, len(charts))
    sheet = Scene(_PANEL[0] * columns, _PANEL[1] * ceil(len(charts) / columns))
    for index, chart in enumerate(charts):
        row, column = divmod(index, columns)
        sheet.place(chart.scene(*_PANEL), column * _PANEL[0], row * _PANEL[1])
    return sheet


def chart_bytes(scene: Scene, kind: str) -> bytes:
    """`kind` is png, pdf or svg."""
    if kind == "png":
        return to_png(scene, min(8, _MOST_PIXELS / scene.width))
    title = next(shape.text for shape in scene.shapes() if isinstance(shape, Text))
    if kind == "pdf":
        from kit.drawing.pdf import to_pdf  # which is slow to import

        return to_pdf([scene], title)
    sheet = Scene(scene.width, scene.height)
    sheet.rectangle(0, 0, scene.width, scene.height, Ink(WHITE))
    sheet.place(scene, 0, 0)
    size = f'<svg width="{scene.width:g}mm" height="{scene.height:g}mm" '
    return to_svg(sheet, title).replace("<svg ", size, 1).encode()
