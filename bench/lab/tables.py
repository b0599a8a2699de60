"""An experiment's results as Markdown tables, padded so that they can be read as they are."""

from bench.lab.experiment import Experiment, Variant
from bench.lab.results import Results

NAMES = {"spill_code": "stores + reloads", "spill_stores": "stores", "ssa.phis": "phis placed",
         "passes.phis_left": "phis left", "compile_seconds": "compile time",
         "code_bytes": "code size"}


def name_of(metric: str) -> str:
    return NAMES.get(metric, metric)


def amount(metric: str, value: float) -> str:
    if "seconds" in metric:
        return f"{value:.2f} s"
    if metric.endswith("bytes"):
        return f"{value / 1024:,.1f} KiB"
    return f"{value / 1e6:,.1f} M" if value >= 1e6 else f"{value:,.0f}"


def markdown(rows: list[list[str]]) -> str:
    rows = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    rows.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    return "".join(
        "| " + " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]) + " |\n"
        for first, *rest in rows)


def summary_cell(experiment: Experiment, results: Results, variant: Variant, metric: str) -> str:
    values = results.values(variant, metric)
    if values is None:
        return "-"
    ratio = results.mean_ratio(variant, experiment.baseline, metric)
    is_compared = ratio and sum(values) and variant != experiment.baseline
    return amount(metric, sum(values)) + (f" ({ratio:.3f})" if is_compared else "")


def share_of_time(experiment: Experiment, results: Results, variant: Variant) -> str:
    """Of the time that all steps and stages take in the baseline."""
    programs = results.figures.get(experiment.baseline.command, {}).values()
    times = [(metric.removeprefix("seconds."), value) for metrics in programs
             for metric, value in metrics.items() if metric.startswith("seconds.")]
    own = sum(value for step, value in times if step in variant.own_steps)
    return f"{own / sum(value for _, value in times):.1%}" if own else "-"


def worst_program(experiment: Experiment, results: Results, variant: Variant) -> str:
    ratios = results.ratios(variant, experiment.baseline, experiment.metrics[0])
    worst, program = max(zip(ratios, results.programs), default=(0, ""))
    return f"{worst:.3f}, {program}" if round(worst, 3) > 1 else "-"


def summary(experiment: Experiment, results: Results) -> str:
    is_about_steps = any(variant.own_steps for variant in experiment.variants)
    rows = [["", *map(name_of, experiment.metrics), *["at most", "step's time"] * is_about_steps]]
    for variant in experiment.variants:
        rows.append([variant.label, *(summary_cell(experiment, results, variant, metric)
                                      for metric in experiment.metrics)])
        if is_about_steps:
            rows[-1] += [worst_program(experiment, results, variant),
                         share_of_time(experiment, results, variant)]
    return markdown(rows)


def by_program(experiment: Experiment, results: Results) -> str:
    """The baseline's amounts of the first metric, and the others' ratios to them."""
    metric = experiment.metrics[0]

    def cell(variant: Variant, program: str) -> str:
        value = results.get(variant, program, metric)
        base = results.get(experiment.baseline, program, metric)
        if value is None:
            return "-"
        is_compared = base and variant != experiment.baseline
        return f"{value / (base or 1):.3f}" if is_compared else amount(metric, value)

    return markdown([[name_of(metric), *results.programs],
                     *([variant.label, *(cell(variant, program) for program in results.programs)]
                       for variant in experiment.variants)])
