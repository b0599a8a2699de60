"""Takes the measurements that experiments ask for, and holds them."""

import csv
import json
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path

from bench.build import Compiler
from bench.lab.experiment import Experiment, Variant
from bench.lab.probes import Metrics, Probe, Subject, probe_for, take, time_compilation
from bench.measure import Failure


@dataclass
class Results:
    programs: list[str]
    size: int
    # command -> program -> metrics
    figures: dict[str, dict[str, Metrics]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    def add(self, command: str, program: str, metrics: Metrics) -> None:
        """Of several samples it keeps the least, since noise only ever adds time."""
        known = self.figures.setdefault(command, {}).setdefault(program, {})
        known.update({name: min(value, known.get(name, value)) for name, value in metrics.items()})

    def get(self, variant: Variant, program: str, metric: str) -> float | None:
        return self.figures.get(variant.command, {}).get(program, {}).get(metric)

    def values(self, variant: Variant, metric: str) -> list[float] | None:
        """Nothing unless all programs have one: a mean of some would not be comparable."""
        values = [self.get(variant, program, metric) for program in self.programs]
        known = [value for value in values if value is not None]
        return known if len(known) == len(values) else None

    def ratios(self, variant: Variant, baseline: Variant, metric: str) -> list[float]:
        """For each program. A count of zero is taken as one."""
        pairs = zip(self.values(variant, metric) or [], self.values(baseline, metric) or [])
        return [(value or 1) / (base or 1) for value, base in pairs]

    def mean_ratio(self, variant: Variant, baseline: Variant, metric: str) -> float | None:
        ratios = self.ratios(variant, baseline, metric)
        return statistics.geometric_mean(ratios) if ratios else None

    def rows(self, experiments: list[Experiment]) -> list[dict[str, str | float]]:
        return [{"experiment": experiment.name, "variant": variant.label,
                 "command": variant.command, "program": program,
                 **{metric: value for metric in experiment.metrics_of(variant)
                    if (value := self.get(variant, program, metric)) is not None}}
                for experiment in experiments for variant in experiment.variants
                for program in self.programs]

    def save(self, experiments: list[Experiment], folder: Path) -> None:
        rows = self.rows(experiments)
        contents = {"version": 1, "size": self.size, "failures": self.failures, "rows": rows}
        (folder / "results.json").write_text(json.dumps(contents, indent=1) + "\n")
        with open(folder / "results.csv", "w", newline="") as file:
            writer = csv.DictWriter(file, list({key: 0 for row in rows for key in row}))
            writer.writeheader()
            writer.writerows(rows)


def show_progress(done: int, total: int, start: float, task: str) -> None:
    left = (time.monotonic() - start) * (total - done) / done
    line = f"[{done}/{total}] about {left // 60:.0f}:{left % 60:02.0f} left; {task}"
    if sys.stderr.isatty():
        print(f"\r\033[K{line[:79]}", end="\r\033[K" * (done == total), file=sys.stderr, flush=True)
    else:
        print(line, file=sys.stderr)


def run(experiments: list[Experiment], subjects: list[Subject], jobs: int, repeats: int,
        reuses: bool) -> Results:
    """Variants that are the same command are measured once. Only compile time needs repeats."""
    wanted: dict[tuple[str, Probe], None] = {
        (variant.command, probe_for(metric)): None for experiment in experiments
        for variant in experiment.variants for metric in experiment.metrics_of(variant)}
    compilers = {command: Compiler.parse(command) for command, _ in wanted}
    results = Results([subject.program.name for subject in subjects], subjects[0].size)
    pool = ThreadPoolExecutor(jobs)
    try:
        # Program by program, so that the times that are compared are taken close together.
        tasks = {pool.submit(take, probe, subject, compilers[command], turn, reuses):
                 (command, subject.program.name)
                 for subject in subjects for turn in range(repeats) for command, probe in wanted
                 if turn == 0 or probe is time_compilation}
        start = time.monotonic()
        for done, task in enumerate(as_completed(tasks), 1):
            command, program = tasks[task]
            try:
                results.add(command, program, task.result())
            except Failure as failure:
                results.failures.append(f"{program}, {command}: {failure}")
            show_progress(done, len(tasks), start, f"{program}, {command}")
    finally:
        pool.shutdown(cancel_futures=True)
    results.failures = sorted(set(results.failures))
    return results
