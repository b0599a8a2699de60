"""The ways of measuring compilers on one program. Their turns are interleaved, so that a slow
spell of the machine falls on all alike."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass

from bench import debian
from bench.build import Build, Compiler, digest
from bench.measure import Cost, Failure, code_size, count_instructions, measure
from bench.programs import FULL_SIZE, REDUCED_SIZE, Program
from bench.report import Results


class Trial:
    """One program, and a build of it for each compiler that has not failed on it."""

    def __init__(self, program: Program, compilers: list[Compiler], results: Results) -> None:
        self.program = program
        self.builds = [Build(program, compiler) for compiler in compilers]
        self.results = results
        self.first_result: tuple[str, str] | None = None

    def each(self, step: Callable[["Trial", Build], object], repeats: int = 1) -> None:
        for _ in range(repeats):
            for build in list(self.builds):
                task = f"{self.program.name}, {build.compiler.label}"
                if sys.stderr.isatty():
                    print(f"\r\033[K{task}: {step.__name__}\r", end="", file=sys.stderr, flush=True)
                try:
                    step(self, build)
                except Failure as failure:
                    self.results.failures.append(f"{task}: {failure}")
                    self.builds.remove(build)

    def add(self, metric: str, build: Build, value: float) -> None:
        self.results.add(metric, self.program.name, build.compiler.label, value)

    def add_compilation(self, build: Build, costs: list[Cost]) -> None:
        self.add("compile time", build, sum(cost.cpu for cost in costs))
        self.add("compile memory", build, max(cost.memory for cost in costs))

    def check_output(self, build: Build, output: str) -> None:
        result = self.program.result(output)
        label, expected = self.first_result = self.first_result or (build.compiler.label, result)
        if not result or result != expected:
            raise Failure(f"printed\n{result}\nbut the build by {label} printed\n{expected}")


def build_afresh(trial: Trial, build: Build) -> None:
    trial.add_compilation(build, build.make(reuse=False))


def build_if_needed(trial: Trial, build: Build) -> None:
    build.make(reuse=True)


def measure_code(trial: Trial, build: Build) -> None:
    """With -flto on any side, only the executables can be compared."""
    is_linked = any(other.compiler.optimizes_at_link for other in trial.builds)
    files = [build.executable] if is_linked else list(build.objects.values())
    trial.add("code size", build, code_size(files))


def time_run(trial: Trial, build: Build) -> None:
    cost = measure(build.run_command(FULL_SIZE), timeout=120)
    trial.check_output(build, cost.output)
    trial.add("run time", build, cost.cpu)


def check_run(trial: Trial, build: Build) -> None:
    output = measure(build.run_command(REDUCED_SIZE), timeout=30).output
    trial.check_output(build, output)
    print(f"{build.compiler.label}: ran", *build.run_command(REDUCED_SIZE))


def count_run(trial: Trial, build: Build) -> None:
    """A count repeats exactly, so it is kept for as long as the executable stays the same."""
    command = build.run_command(REDUCED_SIZE)
    scripts = [open(word).read() for word in map(str, command[1:]) if word.startswith("/")]
    saved = build.folder / f"count-{digest(build.executable.read_bytes(), scripts, command[-1])}"
    with debian.locked("lock", build.folder):  # two runs at once would add up each other's files
        if not saved.exists():
            counted = count_instructions(command, build.folder / "callgrind.run")
            saved.write_text(json.dumps(counted))
    count, output = json.loads(saved.read_text())
    trial.check_output(build, output)
    trial.add("instructions", build, count)


def count_compilation(trial: Trial, build: Build) -> None:
    trial.add("compiler instructions", build, sum(
        count_instructions(command, build.folder / f"callgrind.{source.stem}")[0]
        for source, command in zip(build.objects, build.commands())))


def preprocess(trial: Trial, build: Build) -> None:
    trial.add_compilation(build, [measure(command) for command in build.commands("-E")])


def time_link(trial: Trial, build: Build) -> None:
    trial.add("link wall time", build, build.link().wall)


Step = Callable[[Trial, Build], None]


@dataclass(frozen=True)
class Mode:
    help: str
    compilers: str
    once: tuple[Step, ...]
    repeated: Step | None = None
    level: str = "-O2"


WHOLE_PROGRAM = "gcc,huecc -flto,huecc -flto -fprofile-use,gcc -flto -fprofile-use"
MODES = {
    "all": Mode("compile time, memory, code size and run time", "gcc,clang-22,tcc,huecc",
                (build_afresh, measure_code), time_run),
    "run": Mode("code size and run time, reusing earlier builds", "gcc,huecc",
                (build_if_needed, measure_code), time_run),
    "count": Mode("instructions run on reduced workloads, under callgrind", "gcc,huecc",
                  (build_if_needed, measure_code, count_run)),
    "whole": Mode("code size and run time with -flto, and with a profile too", WHOLE_PROGRAM,
                  (build_if_needed, measure_code), time_run),
    "count-whole": Mode("the same, in instructions", WHOLE_PROGRAM,
                        (build_if_needed, measure_code, count_run)),
    "check": Mode("only build, run the reduced workloads and compare their output", "gcc,huecc",
                  (build_if_needed, check_run)),
    "compile": Mode("compile time at -O2", "gcc,tcc,huecc", (), build_afresh),
    "O0": Mode("compile time at -O0", "tcc,huecc", (), build_afresh, "-O0"),
    "E": Mode("preprocessing time", "tcc,huecc", (), preprocess, "-O0"),
    "count-compile": Mode("instructions that the compiler runs", "huecc", (count_compilation,)),
    "link": Mode("wall time of linking", "gcc -fuse-ld=lld,huecc", (build_if_needed,), time_link),
}
