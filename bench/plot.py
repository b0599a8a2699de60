"""Draws compile speed against code speed, as SVG, from the results of the mode `all`."""

import math
import statistics
from html import escape

from bench.report import Results, ratio

WIDTH, HEIGHT, MARGIN = 640, 380, 60
COMPILE_TICKS = (0.5, 1, 2, 5, 10, 20, 50, 100, 200)
CODE_TICKS = (0.2, 0.4, 0.6, 0.8, 1.0, 1.2)


def speed(results: Results, metric: str, compiler: str) -> float:
    """How many times as fast as the first compiler, on the programs that both got right."""
    ratios = (ratio(row.get(results.compilers[0]), row.get(compiler))
              for row in results.samples[metric].values())
    return statistics.geometric_mean(value for value in ratios if value)


def x_of(compile_speed: float) -> float:
    share = math.log(compile_speed / COMPILE_TICKS[0], COMPILE_TICKS[-1] / COMPILE_TICKS[0])
    return MARGIN + share * (WIDTH - 2 * MARGIN)


def y_of(code_speed: float) -> float:
    share = (code_speed - CODE_TICKS[0]) / (CODE_TICKS[-1] - CODE_TICKS[0])
    return HEIGHT - MARGIN - share * (HEIGHT - 1.5 * MARGIN)


def text(x: float, y: float, words: str, more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="middle" {more}>{escape(words)}</text>'


def plot(results: Results) -> str:
    left, right = x_of(COMPILE_TICKS[0]), x_of(COMPILE_TICKS[-1])
    bottom, top = y_of(CODE_TICKS[0]), y_of(CODE_TICKS[-1])
    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for tick in COMPILE_TICKS:
        parts += [f'<path d="M{x_of(tick):.0f} {top:.0f}V{bottom:.0f}" stroke="#ddd"/>',
                  text(x_of(tick), bottom + 18, f"{tick}×")]
    for tick in CODE_TICKS:
        parts += [f'<path d="M{left:.0f} {y_of(tick):.0f}H{right:.0f}" stroke="#ddd"/>',
                  text(left - 20, y_of(tick) + 4, f"{tick}×")]
    baseline = results.compilers[0]
    parts += [text(WIDTH / 2, HEIGHT - 16, f"compile speed, against {baseline}"),
              text(-HEIGHT / 2, 16, f"code speed, against {baseline}", 'transform="rotate(-90)"')]
    for index, compiler in enumerate(results.compilers):
        x = x_of(speed(results, "compile time", compiler))
        y = y_of(speed(results, "run time", compiler))
        # Labels take turns above and below, since neighbors in the list tend to lie close.
        parts += [f'<circle cx="{x:.0f}" cy="{y:.0f}" r="5" fill="#1f5fbf"/>',
                  text(x, y + (-10 if index % 2 else 20), compiler, 'font-weight="bold"')]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
                      'font-family="sans-serif" font-size="13">', *parts, "</svg>"])
