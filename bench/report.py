"""Holds measurements, saves them as JSON, and prints them as ratios."""

import json
import statistics
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

Samples = list[float]


@dataclass
class Results:
    compilers: list[str]  # the first is what the others are compared with
    # metric -> program -> compiler -> samples
    samples: dict[str, dict[str, dict[str, Samples]]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    def add(self, metric: str, program: str, compiler: str, value: float) -> None:
        by_compiler = self.samples.setdefault(metric, {}).setdefault(program, {})
        by_compiler.setdefault(compiler, []).append(value)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")

    @staticmethod
    def load(path: Path) -> "Results":
        return Results(**json.loads(path.read_text()))


def amount(metric: str, value: float) -> str:
    if "time" in metric:
        return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.1f} ms"
    if "instructions" in metric:
        return f"{value / 1e6:.1f} M"
    return f"{value / 1024:.0f} KiB" if value < 2**20 else f"{value / 2**20:.1f} MiB"


def spread(samples: Samples) -> str:
    """Half of the range, as a share of the median."""
    share = (max(samples) - min(samples)) / 2 / statistics.median(samples)
    return f" ±{share:.0%}" if len(samples) > 1 else ""


def ratio(samples: Samples | None, baseline: Samples | None) -> float | None:
    if not samples or not baseline:
        return None
    return statistics.median(samples) / statistics.median(baseline)


def show_ratio(value: float) -> str:
    return f"{value:.3f}" if value >= 0.2 else f"1/{1 / value:.1f}"


def mean(ratios: Iterable[float | None]) -> str:
    values = list(ratios)
    known = [value for value in values if value]
    if not known:
        return "-"
    partial = f" (of {len(known)})" if len(known) < len(values) else ""
    return show_ratio(statistics.geometric_mean(known)) + partial


def print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for first, *rest in rows:
        print("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]))
    print()


def print_results(results: Results) -> None:
    first, *others = results.compilers
    for metric, programs in results.samples.items():
        rows = [[metric, *results.compilers]]
        for program, by_compiler in programs.items():
            rows.append([program])
            for compiler in results.compilers:
                samples = by_compiler.get(compiler)
                if not samples:
                    rows[-1].append("-")
                    continue
                value = None if compiler == first else ratio(samples, by_compiler.get(first))
                text = show_ratio(value) if value else amount(metric, statistics.median(samples))
                rows[-1].append(text + spread(samples))
        if others and len(programs) > 1:
            rows.append(["geometric mean", "1", *(
                mean(ratio(row.get(other), row.get(first)) for row in programs.values())
                for other in others)])
        print_table(rows)


def print_comparison(old: Results, new: Results) -> None:
    """Each cell is the new figure over the old."""
    compilers = [compiler for compiler in new.compilers if compiler in old.compilers]
    for metric, programs in new.samples.items():
        before = old.samples.get(metric, {})
        ratios = {program: [ratio(row.get(c), before[program].get(c)) for c in compilers]
                  for program, row in programs.items() if program in before}
        if ratios:
            print_table([[f"{metric}, new/old", *compilers],
                         *([program, *(mean([r]) for r in row)] for program, row in ratios.items()),
                         ["geometric mean", *map(mean, zip(*ratios.values()))]])
