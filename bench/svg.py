"""The parts of a chart, as SVG."""

import math
from dataclasses import dataclass
from html import escape

COLORS = ("#1f5fbf", "#d9730d", "#2a8c4a", "#a23fa0", "#b8323a", "#6b6b6b")
LETTER_WIDTH = 7


@dataclass(frozen=True)
class Axis:
    """Maps values to a coordinate, from the first tick at `start` to the last at `end`."""

    title: str
    ticks: tuple[float, ...]
    start: float
    end: float
    is_logarithmic: bool = False
    unit: str = "×"

    def __call__(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        share = (math.log(value / low, high / low) if self.is_logarithmic
                 else (value - low) / (high - low))
        return self.start + share * (self.end - self.start)


def round_ticks(low: float, high: float) -> tuple[float, ...]:
    """About five round numbers that reach from `low` to `high`."""
    least_step = max(high - low, 0.001) / 6
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least_step)
    first = math.floor(low / step)
    return tuple(index * step for index in range(first, max(math.ceil(high / step), first + 1) + 1))


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def line(points: list[tuple[float, float]], color: str = "#ddd", width: int = 1) -> str:
    path = "L".join(f"{x:.0f} {y:.0f}" for x, y in points)
    return f'<path d="M{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def dot(x: float, y: float, color: str = COLORS[0]) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="{color}"/>'


def horizontal_axis(x: Axis, top: float, bottom: float) -> list[str]:
    parts = [text((x.start + x.end) / 2, bottom + 38, x.title)]
    for tick in x.ticks:
        parts += [line([(x(tick), top), (x(tick), bottom)]),
                  text(x(tick), bottom + 18, f"{tick:g}{x.unit}")]
    return parts


def grid(x: Axis, y: Axis) -> list[str]:
    parts = [*horizontal_axis(x, y.end, y.start),
             text(-(y.start + y.end) / 2, x.start - 52, y.title, more='transform="rotate(-90)"')]
    for tick in y.ticks:
        parts += [line([(x.start, y(tick)), (x.end, y(tick))]),
                  text(x.start - 6, y(tick) + 4, f"{tick:g}{y.unit}", "end")]
    return parts


def picture(width: float, height: float, parts: list[str]) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">',
        f'<rect {size} fill="white"/>', *parts, "</svg>"])
