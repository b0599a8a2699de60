"""Compares what each coalescing strategy leaves of a function's copies with the least possible."""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bench import debian
from bench.build import HUECC, Build, Compiler
from bench.graphs.dimacs import records
from bench.graphs.optimum import Problem
from bench.measure import Failure, measure
from bench.programs import PROGRAMS, choose
from bench.report import print_table

STRATEGIES = ["none", "quick", "briggs", "george", "iterated", "aggressive"]
TOLERANCE = 1e-5  # of a weight, which is printed with six digits


@dataclass(frozen=True)
class Outcome:
    total: float
    optimum: float
    left: dict[str, float | None]  # none if the strategy had to spill


def export(names: str | None, folder: Path) -> None:
    for name in choose(names, PROGRAMS):
        print(f"exporting {name}", file=sys.stderr)
        compiler = Compiler.parse(f"huecc --export-allocation={folder}")
        for command in Build(PROGRAMS[name](), compiler, folder / name).commands():
            measure(command)


def weight_left_by(strategy: str, problem: Problem, path: Path) -> float | None:
    answer = dict(records(measure([HUECC, f"--coalesce={strategy}", path]).output, "l"))
    if "spill" in answer.values():
        return None
    return problem.weight_left({node: int(color) for node, color in answer.items()})


def compare(problem: Problem, path: Path, seconds: int) -> Outcome | None:
    # The solver counts copies alone, so huecc must not shun the registers that cost a save.
    path.write_text(problem.text.replace("callee-saved", "caller-saved"))
    left = {strategy: weight_left_by(strategy, problem, path) for strategy in STRATEGIES}
    optimum = 0 if 0 in left.values() else problem.solve(path, seconds)
    if optimum is None:
        return None
    return Outcome(sum(weight for _, _, weight in problem.copies), optimum, left)


def row_for(strategy: str, outcomes: list[Outcome]) -> list[str]:
    colored = [(left, outcome) for outcome in outcomes
               if (left := outcome.left[strategy]) is not None]
    optimal = sum(left <= outcome.optimum + TOLERANCE * outcome.total for left, outcome in colored)
    left_in_all = sum(left for left, _ in colored)
    least = sum(outcome.optimum for _, outcome in colored)
    gap = sum((left - outcome.optimum) / outcome.total for left, outcome in colored)
    return [strategy, f"{optimal / len(outcomes):.1%}",
            f"{left_in_all / least:.3f}" if least else "-",
            f"{gap / max(len(colored), 1):.2%}", str(len(outcomes) - len(colored))]


def report(arguments: argparse.Namespace) -> None:
    debian.install(["coinor-cbc"])
    with tempfile.TemporaryDirectory(prefix="huecc-graphs-") as name:
        folder = Path(name)
        if not arguments.problems:
            export(arguments.programs, folder)
        texts = map(Path.read_text, sorted((arguments.problems or folder).glob("*.problem")))
        small = [text for text in texts
                 if "\ncopy " in text and text.count("\nvalue ") <= arguments.most_values]
        sample = Random(1).sample(small, min(arguments.sample, len(small)))

        def work(index: int) -> Outcome | None:
            if index % 50 == 0:
                print(f"solving {index} of {len(sample)}", file=sys.stderr)
            return compare(Problem(sample[index]), folder / f"{index}.problem", arguments.seconds)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            outcomes = [outcome for outcome in pool.map(work, range(len(sample))) if outcome]
    if not outcomes:
        raise Failure("no small function with copies was solved")
    print(f"{len(outcomes)} solved, of {len(sample)} drawn from {len(small)} small functions")
    print_table([["strategy", "optimal", "weight left / optimum", "mean gap", "spilled"],
                 *(row_for(strategy, outcomes) for strategy in STRATEGIES)])
