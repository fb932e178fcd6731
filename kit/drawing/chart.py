"""The one chart style. Series differ in dash or shape as well as colour, so grey copies work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import ceil, floor, log10
from typing import Literal

from kit.drawing.fonts import fitted_size, shortened, text_width
from kit.drawing.scene import BLACK, GREY, WHITE, Hue, Ink, Point, Scene, pen
from kit.text.catalogue import signed, t

# Okabe and Ito's colours, which stay apart under colour blindness.
COLOURS = ("0072B2", "D55E00", "009E73", "000000", "CC79A7", "E69F00", "56B4E9")
DASHES = ((), (2.4, 1.3), (0.2, 1.1), (3.2, 1.1, 0.2, 1.1), (1.1, 1.2),
          (5.5, 1.3), (2.4, 1.1, 0.2, 1.1, 0.2, 1.1), (0.2, 2.4))  # fmt: skip
_MARKERS = (
    (),
    ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    ((0, -1.3), (1.2, 1), (-1.2, 1)),
    ((0, -1.4), (1.2, 0), (0, 1.4), (-1.2, 0)),
)
_SIZE = 8.5


@dataclass(frozen=True)
class Axis:
    """Without `low` or `high`, the axis runs from 0 (or lower) to a round number past the data."""

    label: str
    low: float | None = None
    high: float | None = None
    percent: bool = False
    log: bool = False
    whole: bool = False  # only whole numbers get ticks

    def ticks(self, values: list[float], count: int) -> tuple[float, float, list[float]]:
        """The axis's ends, and the values to mark."""
        if self.log:
            values = [value for value in values if value > 0] or [1]
            low = self.low or 10 ** floor(log10(min(values)))
            high = max(self.high or 10 ** ceil(log10(max(values))), low * 1.01)
            steps = (1, 2, 5) if high / low <= 1000 else (1,)
            powers = range(floor(log10(low)), ceil(log10(high)) + 1)
            marks = [step * 10.0**power for power in powers for step in steps]
            return low, high, [mark for mark in marks if low <= mark <= high]
        low = min([0, *values]) if self.low is None else self.low
        high = max([low, *values]) if self.high is None else self.high
        high = high if high > low else low + 1
        power = 10.0 ** floor(log10((high - low) / count))
        step = next(n * power for n in (1, 2, 5, 10) if n * power * count >= high - low - 1e-12)
        step = max(step, 1) if self.whole else step
        low = floor(low / step) * step if self.low is None else low
        high = ceil(high / step - 1e-9) * step if self.high is None else high
        marks = [n * step for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]
        return low, high, marks

    def words(self, value: float) -> str:
        if self.percent:
            return t("number.percent", number=round(100 * value, 4))
        return signed(value)


@dataclass(frozen=True)
class _Series:
    kind: Literal["line", "band", "points"]
    points: list[Point]
    label: str
    style: int
    colour: str
    width: float = 0.55
    errors: list[Point] = field(default_factory=list)  # (low, high) for each point
    names: list[str] = field(default_factory=list)


def _pairs(xs: Iterable[float], ys: Iterable[float]) -> list[Point]:
    return [(float(x), float(y)) for x, y in zip(xs, ys, strict=True)]


class Chart:
    """Series with the same `style` number share a colour. Labelled ones go in the legend."""

    def __init__(self, title: str, x: Axis, y: Axis, note: str = "") -> None:
        self.title, self.x, self.y, self.note = title, x, y, note
        self.series: list[_Series] = []
        self.rules: list[tuple[float | None, float | None, str]] = []

    def _colour(self, style: int, colour: str | None = None) -> str:
        return Hue(colour or COLOURS[style % len(COLOURS)])

    def line(
        self,
        xs: Iterable[float],
        ys: Iterable[float],
        label: str = "",
        style: int = 0,
        *,
        width: float | None = None,
        colour: str | None = None,
    ) -> None:
        """When the dashes come round again, the lines are thinner."""
        width = width or (0.55 if style < len(DASHES) else 0.25)
        colour = self._colour(style, colour)
        self.series.append(_Series("line", _pairs(xs, ys), label, style, colour, width))

    def band(
        self,
        xs: Iterable[float],
        lows: Iterable[float],
        highs: Iterable[float],
        label: str = "",
        style: int = 0,
    ) -> None:
        xs = list(xs)
        points = _pairs(xs, lows) + _pairs(xs, highs)[::-1]
        self.series.append(_Series("band", points, label, style, self._colour(style)))

    def points(
        self,
        xs: Iterable[float],
        ys: Iterable[float],
        label: str = "",
        style: int = 0,
        *,
        errors: Iterable[Point] = (),
        names: Iterable[str] = (),
    ) -> None:
        """`errors` gives each point's bar as (low, high); `names` are written beside them."""
        colour, points = self._colour(style), _pairs(xs, ys)
        self.series.append(
            _Series("points", points, label, style, colour, 0.3, list(errors), list(names))
        )

    def rule(self, label: str = "", *, x: float | None = None, y: float | None = None) -> None:
        """A thin labelled line across the chart."""
        self.rules.append((x, y, label))

    def scene(self, width: float = 170, height: float = 105, fine_grid: bool = False) -> Scene:
        scene = Scene(width, height)
        top = scene.paragraph(3, 2, self.title, width - 6, 11.5, bold=True)
        top = scene.paragraph(3, top, self.note, width - 6, _SIZE)
        top = self._legend(scene, top + 1)
        size = fitted_size(self.y.label, _SIZE, width - 6, bold=True)
        scene.text(3, top + 3, self.y.label, size, bold=True)
        at = self._axes(scene, top + 9, fine_grid)
        for series in sorted(self.series, key=lambda series: series.kind != "band"):
            points = [at(point) for point in series.points]
            for (x, _), (low, high) in zip(series.points, series.errors, strict=False):
                scene.line([at((x, low)), at((x, high))], pen(0.3, series.colour))
            _draw(scene, series, points)
            for (x, y), name in zip(points, series.names, strict=False):
                _note(scene, x, y - 2.4, name)
        for count, (x_at, y_at, label) in enumerate(self.rules):
            far = float("inf")
            ends = [at((s * far if x_at is None else x_at, s * far if y_at is None else y_at))
                    for s in (-1, 1)]  # fmt: skip
            scene.line(ends, pen(0.25, BLACK, (1, 1)))
            x, y = ends[1]
            _note(scene, x, y - 2 + (0 if x_at is None else 4.5 * (count % 3)), label)
        return scene

    def _legend(self, scene: Scene, top: float) -> float:
        x, labelled = 3.0, [series for series in self.series if series.label]
        for series in labelled:
            label = shortened(series.label, _SIZE, scene.width - 20)
            if x + 10 + text_width(label, _SIZE) > scene.width - 3:
                x, top = 3, top + 4.5
            y = top + 2.5
            sample = {
                "line": [(x, y), (x + 8, y)],
                "band": [(x, y - 1.4), (x + 8, y - 1.4), (x + 8, y + 1.4), (x, y + 1.4)],
                "points": [(x + 6, y)],
            }
            _draw(scene, series, sample[series.kind])
            scene.text(x + 9.5, y, label, _SIZE)
            x += 14 + text_width(label, _SIZE)
        return top + 5 if labelled else top

    def _axes(self, scene: Scene, top: float, fine_grid: bool) -> Callable[[Point], Point]:
        """Draws the grid, and returns where a data point falls on it."""
        xs = [x for series in self.series for x, _ in series.points]
        ys = [y for series in self.series for _, y in series.points]
        ys += [y for series in self.series for bar in series.errors for y in bar]
        bottom = scene.height - 12
        y_low, y_high, y_marks = self.y.ticks(ys, max(3, round((bottom - top) / 9)))
        left = 5 + max((text_width(self.y.words(y), _SIZE) for y in y_marks), default=0)
        right = scene.width - 8
        x_low, x_high, x_marks = self.x.ticks(xs, max(3, round((right - left) / 16)))

        def share(value: float, low: float, high: float, log: bool) -> float:
            value = min(max(value, low), high)
            return log10(value / low) / log10(high / low) if log else (value - low) / (high - low)

        def at(point: Point) -> Point:
            across = share(point[0], x_low, x_high, self.x.log)
            up = share(point[1], y_low, y_high, self.y.log)
            return left + across * (right - left), bottom - up * (bottom - top)

        if fine_grid:
            for x in _fine_marks(x_marks, x_low, x_high, right - left):
                scene.line([at((x, y_low)), at((x, y_high))], pen(0.08, "AAAAAA"))
            for y in _fine_marks(y_marks, y_low, y_high, bottom - top):
                scene.line([at((x_low, y)), at((x_high, y))], pen(0.08, "AAAAAA"))
        grid = pen(0.2, GREY) if fine_grid else pen(0.15, "D4D4D4")
        for x in x_marks:
            scene.line([at((x, y_low)), at((x, y_high))], grid)
            scene.text(at((x, y_low))[0], bottom + 3, self.x.words(x), _SIZE, anchor="middle")
        for y in y_marks:
            scene.line([at((x_low, y)), at((x_high, y))], grid)
            scene.text(left - 1.5, at((x_low, y))[1], self.y.words(y), _SIZE, anchor="end")
        scene.line([(left, top), (left, bottom), (right, bottom)], pen(0.3))
        scene.text((left + right) / 2, bottom + 8, self.x.label, _SIZE, bold=True, anchor="middle")
        return at


def _fine_marks(marks: list[float], low: float, high: float, length: float) -> list[float]:
    """Whole numbers between the marks for the fine lines of graph paper, 1.7 mm apart or more."""
    step = round(marks[1] - marks[0]) if len(marks) > 1 else 1
    parts = [step // n for n in (10, 5, 4, 2) if step % n == 0]
    fine = next((part for part in parts if part / (high - low) * length >= 1.7), step)
    return list(range(ceil(low / fine) * fine, floor(high) + 1, fine))


def _note(scene: Scene, x: float, y: float, text: str) -> None:
    if x + 1.5 + text_width(text, _SIZE) < scene.width - 2:
        scene.text(x + 1.5, y, text, _SIZE)
    else:
        scene.text(x - 1.5, y, text, _SIZE, anchor="end")


def _draw(scene: Scene, series: _Series, points: list[Point]) -> None:
    colour = series.colour
    if not points:
        return
    if series.kind == "band":
        scene.polygon(points, Ink(colour, colour, 0.15, opacity=0.14))
    elif series.kind == "line":
        scene.line(points, pen(series.width, colour, DASHES[series.style % len(DASHES)]))
    else:
        ink, marker = Ink(colour, WHITE, 0.15), _MARKERS[series.style % len(_MARKERS)]
        for x, y in points:
            if marker:
                scene.polygon([(x + dx, y + dy) for dx, dy in marker], ink)
            else:
                scene.circle(x, y, 1.1, ink)
