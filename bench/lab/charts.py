"""Draws an experiment's results, as geometric means of the ratios to its baseline."""

from bench import svg
from bench.lab.experiment import Chart, Experiment, Variant
from bench.lab.results import Results
from bench.lab.tables import name_of

PANEL_WIDTH, HEIGHT = 400, 340
LEFT, TOP, BOTTOM = 72, 36, 50
ROW_HEIGHT = 20
Box = tuple[float, float, float]  # left, right and baseline


def place_label(x: float, y: float, label: str, taken: list[Box]) -> str:
    """At the first corner of the point that no other label has."""
    width = svg.LETTER_WIDTH * len(label)
    corners = [(left, left + width, y + down)
               for left in (x + 7, x - 7 - width) for down in (-4, 13)]
    free = (box for box in corners if not any(
        box[0] < right and left < box[1] and abs(box[2] - row) < 14 for left, right, row in taken))
    taken.append(next(free, corners[0]))
    return svg.text(taken[-1][0], taken[-1][2], label, "start")


class Drawing:
    def __init__(self, experiment: Experiment, results: Results) -> None:
        self.experiment = experiment
        self.results = results
        names = dict.fromkeys(variant.series for variant in experiment.variants)
        self.colors = {name: svg.COLORS[index % len(svg.COLORS)]
                       for index, name in enumerate(names)}

    def ratios(self, metric: str) -> dict[Variant, float]:
        return {variant: ratio for variant in self.experiment.variants
                if (ratio := self.results.mean_ratio(variant, self.experiment.baseline, metric))}

    def axis(self, metric: str, start: float, end: float) -> svg.Axis:
        ratios = [1, *self.ratios(metric).values()]
        return svg.Axis(name_of(metric), svg.round_ticks(min(ratios), max(ratios)), start, end)

    def lines(self) -> str:
        settings = sorted({int(variant.setting) for variant in self.experiment.variants})
        ticks = tuple(settings) if len(settings) > 1 else (settings[0] - 1, settings[0] + 1)
        parts, legend_x = [], LEFT
        for series, color in self.colors.items():
            parts.append(svg.text(legend_x, 20, series, "start", f'fill="{color}"'))
            legend_x += svg.LETTER_WIDTH * (len(series) + 4)
        for panel, metric in enumerate(self.experiment.plotted):
            left = panel * PANEL_WIDTH
            x = svg.Axis(self.experiment.setting_name, ticks, left + LEFT, left + PANEL_WIDTH - 16,
                         unit="")
            y = self.axis(metric, HEIGHT - BOTTOM, TOP)
            parts += svg.grid(x, y)
            for series, color in self.colors.items():
                points = sorted((x(int(variant.setting)), y(ratio))
                                for variant, ratio in self.ratios(metric).items()
                                if variant.series == series)
                parts += [svg.line(points, color, 2), *(svg.dot(*at, color) for at in points)]
        width = max(legend_x, PANEL_WIDTH * len(self.experiment.plotted))
        return svg.picture(width, HEIGHT, parts)

    def bars(self) -> str:
        """They start at the baseline, so that their lengths show the differences."""
        rows = {variant: 10 + ROW_HEIGHT * index
                for index, variant in enumerate(self.experiment.variants)}
        bottom = 10 + ROW_HEIGHT * len(rows)
        left = 24 + svg.LETTER_WIDTH * max(len(variant.label) for variant in rows)
        parts = [svg.text(left - 8, y + 14, variant.label, "end") for variant, y in rows.items()]
        width = 600 // len(self.experiment.plotted)
        for metric in self.experiment.plotted:
            x = self.axis(metric, left, left + width - 60)
            parts += [*svg.horizontal_axis(x, 10, bottom),
                      svg.line([(x(1), 10), (x(1), bottom)], "#666")]
            for variant, ratio in self.ratios(metric).items():
                middle = rows[variant] + ROW_HEIGHT / 2
                parts += [svg.line([(x(1), middle), (x(ratio), middle)],
                                   self.colors[variant.series], ROW_HEIGHT - 6),
                          svg.text(x(max(ratio, 1)) + 4, middle + 4, f"{ratio:.3f}", "start",
                                   'font-size="11"')]
            left += width
        return svg.picture(left, bottom + BOTTOM, parts)

    def gain(self) -> str:
        metric = self.experiment.plotted[0]
        x = self.axis("compile_seconds", LEFT, 540)
        y = self.axis(metric, HEIGHT - BOTTOM, TOP / 2)
        times = self.ratios("compile_seconds")
        parts = svg.grid(x, y)
        boxes: list[Box] = []
        for variant, ratio in self.ratios(metric).items():
            if variant in times:
                at = x(times[variant]), y(ratio)
                parts += [svg.dot(*at), place_label(*at, variant.label, boxes)]
        return svg.picture(620, HEIGHT, parts)


def draw(experiment: Experiment, results: Results) -> str:
    drawing = Drawing(experiment, results)
    painters = {Chart.BARS: drawing.bars, Chart.LINES: drawing.lines, Chart.GAIN: drawing.gain}
    return painters[experiment.chart]() + "\n"
