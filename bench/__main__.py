"""Compares compilers side by side on real programs. Figures are medians, as ratios to the first
compiler's, with half of their range; every program's output must equal the first compiler's."""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from bench import debian
from bench.build import Compiler
from bench.growth import SHAPES, measure_growth
from bench.measure import Failure, measure
from bench.modes import MODES, Trial
from bench.plot import plot
from bench.programs import PROGRAMS, choose
from bench.report import Results, print_comparison, print_results

OTHER_MODES = {
    "small": "wall time from a small source file to an executable",
    "growth": "the cost of ten times the input, for generated programs (-p picks shapes)",
    "compare": "two files saved with --json: compare OLD NEW",
    "plot": "a file that 'all' saved, as SVG: plot FILE",
}


def parse_arguments() -> argparse.Namespace:
    modes = {**{name: mode.help for name, mode in MODES.items()}, **OTHER_MODES}
    parser = argparse.ArgumentParser(
        prog="./dev bench", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="modes:\n" + "".join(f"  {name:15}{text}\n" for name, text in modes.items())
        + "\nprograms: " + " ".join(PROGRAMS))
    parser.add_argument("mode", nargs="?", default="all", choices=modes, metavar="MODE")
    parser.add_argument("files", nargs="*", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("-p", "--programs", help="names, separated by commas (default: all)")
    parser.add_argument("-c", "--compilers", help="commands, separated by commas: 'gcc,huecc -O1'")
    parser.add_argument("-r", "--repeats", type=int, default=5)
    parser.add_argument("--json", type=Path, help="save the measurements in this file")
    arguments = parser.parse_intermixed_args()
    if len(arguments.files) != {"compare": 2, "plot": 1}.get(arguments.mode, 0):
        parser.error("'compare' takes two files, 'plot' takes one, and the other modes take none")
    return arguments


def in_turn(names: str | None, known: Iterable[str]) -> Iterable[str]:
    """Yields the chosen names, and shows progress."""
    chosen = choose(names, known)
    for number, name in enumerate(chosen, 1):
        print(f"[{number}/{len(chosen)}] {name:40}", file=sys.stderr)
        yield name


def compilers_of(text: str, level: str = "-O2") -> list[Compiler]:
    return [Compiler.parse(command.strip(), level) for command in text.split(",")]


def run_programs(arguments: argparse.Namespace) -> Results:
    mode = MODES[arguments.mode]
    compilers = compilers_of(arguments.compilers or mode.compilers, mode.level)
    if arguments.mode.startswith("count") and not shutil.which("valgrind"):
        debian.install(["valgrind"])
    if arguments.mode == "link":
        debian.install(["lld"])
    results = Results([compiler.label for compiler in compilers])
    for name in in_turn(arguments.programs, PROGRAMS):
        trial = Trial(PROGRAMS[name](), compilers, results)
        for step in mode.once:
            trial.each(step)
        if mode.repeated:
            trial.each(mode.repeated, arguments.repeats)
    return results


def run_small(arguments: argparse.Namespace) -> Results:
    compilers = compilers_of(arguments.compilers or "tcc,huecc")
    results = Results([compiler.label for compiler in compilers])
    with tempfile.TemporaryDirectory() as folder:
        for source in sorted((debian.ROOT / "examples").glob("*.c")):
            for compiler in compilers * 10 * arguments.repeats:
                cost = measure([*compiler.command, source, "-lm", "-o", f"{folder}/program"])
                results.add("wall time", source.name, compiler.label, cost.wall)
    return results


def run_growth(arguments: argparse.Namespace) -> Results:
    compilers = compilers_of(arguments.compilers or "huecc")
    results = Results(["small", "large"])
    for shape in in_turn(arguments.programs, SHAPES):
        measure_growth(shape, compilers, arguments.repeats, results)
    return results


def main() -> int:
    arguments = parse_arguments()
    if arguments.mode == "compare":
        print_comparison(Results.load(arguments.files[0]), Results.load(arguments.files[1]))
        return 0
    if arguments.mode == "plot":
        print(plot(Results.load(arguments.files[0])))
        return 0
    run = {"small": run_small, "growth": run_growth}.get(arguments.mode, run_programs)
    results = run(arguments)
    print_results(results)
    if arguments.json:
        results.save(arguments.json)
    for failure in results.failures:
        print(f"FAILED {failure}\n")
    return 1 if results.failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError) as error:
        sys.exit(str(error))
