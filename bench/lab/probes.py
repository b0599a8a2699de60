"""The ways of measuring one compiler command on one program, and the cache of their results."""

import functools
import hashlib
import json
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from bench import debian
from bench.build import Build, Compiler, digest
from bench.lab.experiment import COSTS, EXECUTED
from bench.measure import Command, Failure, code_size, measure
from bench.programs import WORKLOADS, Program

Metrics = dict[str, float]
RUN_SECONDS = 300


class Subject:
    """A program, and what it has to print."""

    def __init__(self, program: Program, size: int, reference: Compiler) -> None:
        self.program = program
        self.size = size
        with tempfile.TemporaryDirectory() as folder:
            build = Build(program, reference, Path(folder) if program.is_users else None)
            build.make(reuse=True)
            self.expected = self.run(build)
        if not self.expected:
            raise Failure(f"{program.name} prints nothing, so its builds cannot be checked")

    def run(self, build: Build) -> str:
        return self.program.result(measure(build.run_command(self.size), RUN_SECONDS).output)

    def check(self, build: Build) -> None:
        if (result := self.run(build)) != self.expected:
            raise Failure(f"printed\n{result[:500]}\nin place of\n{self.expected[:500]}")


def with_flags(compiler: Compiler, *flags: str) -> Compiler:
    return replace(compiler, command=(*compiler.command, "--threads=1", *flags))


def count_execution(subject: Subject, compiler: Compiler, folder: Path) -> Metrics:
    counts = folder / "counts"
    build = Build(subject.program, with_flags(compiler, f"--count={counts}"), folder)
    build.make(reuse=False)
    counts.unlink(missing_ok=True)  # those of a training run
    subject.check(build)
    exported = measure([compiler.command[0], f"--export-counts={counts}"]).output
    total: Metrics = json.loads(exported)["total"]
    return {**total, "spill_code": total["spill_stores"] + total["reloads"]}


def time_compilation(subject: Subject, compiler: Compiler, folder: Path) -> Metrics:
    """Counters would add to both figures, so this is a build of its own."""
    build = Build(subject.program, with_flags(compiler), folder)
    seconds = sum(cost.cpu for cost in build.make(reuse=False))
    subject.check(build)
    files = [build.executable] if compiler.optimizes_at_link else list(build.objects.values())
    return {"compile_seconds": seconds, "code_bytes": code_size(files)}


class BuildWithStatistics(Build):
    def commands(self, action: str = "-c") -> list[Command]:
        return [[*command, f"--stats={command[-1]}.json"] for command in super().commands(action)]


def add_up_statistics(subject: Subject, compiler: Compiler, folder: Path) -> Metrics:
    """The sums over all functions, with each step's time as `seconds.STEP`."""
    build = BuildWithStatistics(subject.program, with_flags(compiler), folder)
    build.make(reuse=False)
    subject.check(build)
    counts: Counter[str] = Counter()
    nanoseconds: Counter[str] = Counter()
    for path in folder.glob("*.o.json"):
        for file in json.loads(path.read_text())["files"]:
            for part in [file, *file["functions"]]:
                counts.update(part.get("counts", {}))
                for step in part["steps"]:
                    nanoseconds[step["step"]] += step["nanoseconds"]
    return {**counts, **{f"seconds.{step}": time / 1e9 for step, time in nanoseconds.items()}}


Probe = Callable[[Subject, Compiler, Path], Metrics]


def probe_for(metric: str) -> Probe:
    """The names of statistics have dots."""
    if metric in COSTS:
        return time_compilation
    if metric in EXECUTED:
        return count_execution
    if "." not in metric:
        raise Failure(f"there is no metric '{metric}'; choose from {', '.join(EXECUTED + COSTS)} "
                      "and the counts of --stats")
    return add_up_statistics


@functools.cache
def fingerprint(path: Path) -> str:
    files = sorted(filter(Path.is_file, [path, *path.rglob("*")]))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()


def take(probe: Probe, subject: Subject, compiler: Compiler, turn: int, reuses: bool) -> Metrics:
    """Keeps the result until the compiler changes; but not for the user's programs, whose headers
    and inputs may change unseen."""
    path, *flags = compiler.command
    key = digest(probe.__name__, subject.program, subject.size, flags, fingerprint(Path(path)),
                 fingerprint(WORKLOADS))
    saved = debian.CACHE / "lab" / f"{subject.program.name}-{key}{'+' * turn}.json"
    if reuses and saved.exists():
        return dict(json.loads(saved.read_text()))
    with tempfile.TemporaryDirectory(prefix="huecc-lab-") as folder:
        metrics = probe(subject, compiler, Path(folder))
    if not subject.program.is_users:
        saved.parent.mkdir(exist_ok=True)
        saved.write_text(json.dumps(metrics))
    return metrics
