"""Draws compile speed against code speed, as SVG, from the results of the mode `all`."""

import statistics

from bench import svg
from bench.report import Results, ratio

WIDTH, HEIGHT, MARGIN = 640, 380, 70
COMPILE_TICKS = (0.5, 1, 2, 5, 10, 20, 50, 100, 200)
CODE_TICKS = (0.2, 0.4, 0.6, 0.8, 1.0, 1.2)


def speed(results: Results, metric: str, compiler: str) -> float:
    """How many times as fast as the first compiler, on the programs that both got right."""
    ratios = (ratio(row.get(results.compilers[0]), row.get(compiler))
              for row in results.samples[metric].values())
    return statistics.geometric_mean(value for value in ratios if value)


def plot(results: Results) -> str:
    baseline = results.compilers[0]
    across = svg.Axis(f"compile speed, against {baseline}", COMPILE_TICKS, MARGIN, WIDTH - MARGIN,
                      is_logarithmic=True)
    up = svg.Axis(f"code speed, against {baseline}", CODE_TICKS, HEIGHT - MARGIN, MARGIN / 2)
    parts = svg.grid(across, up)
    for index, compiler in enumerate(results.compilers):
        x = across(speed(results, "compile time", compiler))
        y = up(speed(results, "run time", compiler))
        # Labels take turns above and below, since neighbors in the list tend to lie close.
        parts += [svg.dot(x, y),
                  svg.text(x, y + (-10 if index % 2 else 20), compiler, more='font-weight="bold"')]
    return svg.picture(WIDTH, HEIGHT, parts)
