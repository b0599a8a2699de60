"""Runs experiments on huecc's allocators and passes, by exact counts of what the programs execute.
Every build's output is checked against the reference compiler's. docs/lab.md has the details."""

import argparse
import os
import shlex
import sys
from pathlib import Path

from bench.build import Compiler
from bench.lab import charts, tables
from bench.lab.catalog import CATALOG, own_experiment
from bench.lab.experiment import ALLOCATION, Experiment
from bench.lab.probes import Subject
from bench.lab.results import Results, run
from bench.measure import Failure
from bench.programs import PROGRAMS, REDUCED_SIZE, Program, choose

EXAMPLES = f"""experiments: all {" ".join(CATALOG)}

programs: {" ".join(PROGRAMS)}

examples:
  ./dev lab allocators -p lua,zlib
  ./dev lab -c huecc -c 'huecc --skip=loop.hoist,dce.sink'
  ./dev lab --vary regalloc=coloring,briggs --vary registers=6,8,12
  ./dev lab passes-alone --own 'main.c util.c -DFAST -lz -- input.txt'"""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev lab", description=__doc__, epilog=EXAMPLES,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("experiments", nargs="*", metavar="EXPERIMENT")
    add("-c", "--command", action="append", default=[],
        help="a variant in an experiment of your own; the first is its baseline")
    add("--vary", action="append", default=[], metavar="FLAG=A,B",
        help="try each of these values of --FLAG= in it")
    add("--metrics", default=",".join(ALLOCATION),
        help="what it shows: executed counts, compile_seconds, code_bytes, or names from --stats")
    add("-p", "--programs", help="names, separated by commas (default: all, unless --own is given)")
    add("--own", action="append", default=[], metavar="'SOURCES FLAGS -- ARGUMENTS'",
        help="a program of your own, which must print something and exit with 0")
    add("--size", type=int, default=REDUCED_SIZE,
        help="of the workloads, where 100 is about a second (default: %(default)s)")
    add("--reference", default="gcc", help="the compiler whose builds are right (default: gcc)")
    add("-o", "--output", type=Path, default=Path("build/lab"),
        help="the folder for the report, plots, JSON and CSV (default: %(default)s)")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("-r", "--repeats", type=int, default=1, help="take the least of this many compile times")
    add("--fresh", action="store_true", help="measure again what is in the cache")
    arguments = parser.parse_intermixed_args()
    if not (arguments.experiments or arguments.command or arguments.vary):
        parser.error(f"name an experiment (all, {', '.join(CATALOG)}), or give -c or --vary")
    if any("=" not in text for text in arguments.vary):
        parser.error("--vary takes a flag and its values, such as registers=6,8")
    if min(arguments.jobs, arguments.repeats, arguments.size) < 1:
        parser.error("--jobs, --repeats and --size must be at least 1")
    return arguments


def users_program(text: str) -> Program:
    words = shlex.split(text) + ["--"]
    build, arguments = words[:words.index("--")], words[words.index("--") + 1:-1]
    sources = [Path(word).absolute() for word in build if word.endswith(".c")]
    if not sources:
        raise Failure(f"--own '{text}' names no .c file")
    libraries = [word for word in build if word.startswith(("-l", "-L")) or word.endswith(".a")]
    flags = [word for word in build if not word.endswith(".c") and word not in libraries]
    literal = tuple(word.replace("{", "{{").replace("}", "}}") for word in arguments)
    return Program(sources[0].stem, sources, flags, literal, r"(?s).+", takes_seed=False,
                   libraries=tuple(libraries), is_users=True)


def prepare_subjects(arguments: argparse.Namespace) -> list[Subject]:
    programs = [users_program(text) for text in arguments.own]
    if arguments.programs or not programs:
        programs += [PROGRAMS[name]() for name in choose(arguments.programs, PROGRAMS)]
    if len({program.name for program in programs}) < len(programs):
        raise Failure("two programs have the same name; yours are named for their first source")
    reference = Compiler.parse(arguments.reference)
    subjects = []
    for program in programs:
        print(f"{program.name}: finding the right output with {reference.label}", file=sys.stderr)
        subjects.append(Subject(program, arguments.size, reference))
    return subjects


def write_report(experiments: list[Experiment], results: Results, folder: Path) -> None:
    sections = ["# Results\n",
                f"    ./dev lab {shlex.join(sys.argv[1:])}\n",
                "Amounts are sums over the programs. In brackets and in the plots are geometric "
                "means\nof each program's ratio to the baseline, which is the row without any.\n"]
    for experiment in experiments:
        (folder / f"{experiment.name}.svg").write_text(charts.draw(experiment, results))
        both = tables.summary(experiment, results) + "\n" + tables.by_program(experiment, results)
        print(f"{experiment.title}\n\n{both}")
        sections += [f"## {experiment.title}\n", f"![]({experiment.name}.svg)\n", both]
    for failure in results.failures:
        print(f"FAILED {failure}\n")
        sections.append("**Failed:**\n\n    " + failure.replace("\n", "\n    ") + "\n")
    (folder / "report.md").write_text("\n".join(sections))


def main() -> int:
    arguments = parse_arguments()
    names = list(CATALOG) if "all" in arguments.experiments else arguments.experiments
    experiments = [CATALOG[name]() for name in choose(",".join(names), CATALOG)] if names else []
    if arguments.command or arguments.vary:
        metrics = tuple(arguments.metrics.split(","))
        experiments.append(own_experiment(arguments.command, arguments.vary, metrics))
    arguments.output.mkdir(parents=True, exist_ok=True)
    results = run(experiments, prepare_subjects(arguments), arguments.jobs, arguments.repeats,
                  not arguments.fresh)
    results.save(experiments, arguments.output)
    write_report(experiments, results, arguments.output)
    print(f"The report, plots, JSON and CSV are in {arguments.output}")
    return 1 if results.failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("\nstopped; what was measured is in the cache")
