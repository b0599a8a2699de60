"""Builds real projects from Debian's source packages at -O2, unpatched and with their own build
systems, and runs their own tests. Whatever passes with the first compiler must pass with the rest.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from bench import debian
from bench.build import Compiler, digest
from bench.programs import WORKLOADS
from bench.programs import choose
from bench.projects.recipes import RECIPES, Recipe
from bench.report import print_table

TIMEOUT = ["timeout", "3600"]
LOOPBACK_ONLY = ["unshare", "--map-root-user", "--net",
                 "sh", "-c", 'ip link set lo up && "$@"', "-"]
AS_NOBODY = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]


@dataclass
class Outcome:
    build_seconds: float | None  # none if the build failed
    passed: list[str]

    def __str__(self) -> str:
        if self.build_seconds is None:
            return "build failed"
        return f"built in {self.build_seconds:.0f} s, {len(self.passed)} passed"


class Attempt:
    """One project with one compiler, in a folder that keeps its tree and logs."""

    def __init__(self, name: str, compiler: Compiler, arguments: argparse.Namespace) -> None:
        self.recipe: Recipe = RECIPES[name]
        self.folder: Path = arguments.folder.resolve() / re.sub(r"\W+", "-", compiler.label) / name
        self.tree = self.folder / "tree"
        self.environment = {
            "PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": str(self.tree), "LC_ALL": "C.UTF-8",
            "CC": compiler.command[0], "CFLAGS": shlex.join(compiler.command[1:]),
            "JOBS": str(arguments.jobs), "WORKLOADS": str(WORKLOADS)}
        self.stamp = digest(self.recipe.build, compiler.command,
                            os.stat(compiler.command[0]).st_mtime_ns)

    def unpack(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        shutil.copytree(debian.source(self.recipe.package), self.tree, symlinks=True)
        if self.recipe.upstream:
            for patch in reversed((self.tree / ".pc" / "applied-patches").read_text().split()):
                subprocess.run(["patch", "-sRp1", "-i", f"debian/patches/{patch}"], cwd=self.tree,
                               check=True)

    def shell(self, step: str, script: str, wrapper: list[str]) -> tuple[bool, float]:
        start = time.monotonic()
        with open(self.folder / f"{step}.log", "w") as log:
            status = subprocess.call([*TIMEOUT, *wrapper, "bash", "-c", script], cwd=self.tree,
                                     env=self.environment, stdin=subprocess.DEVNULL, stdout=log,
                                     stderr=log)
        return status == 0, time.monotonic() - start

    def build(self) -> float | None:
        """Returns the seconds taken. A build is kept until the compiler or the recipe changes."""
        done = self.folder / f"built-{self.stamp}"
        if not done.exists():
            self.unpack()
            succeeded, seconds = self.shell("build", self.recipe.build, [])
            if not succeeded:
                return None
            done.write_text(str(seconds))
        return float(done.read_text())

    def test(self) -> list[str]:
        done = self.folder / f"tested-{digest(self.recipe.test)}"
        if not done.exists():
            wrapper = LOOPBACK_ONLY if self.recipe.isolated else []
            if self.recipe.refuses_root and os.geteuid() == 0:
                subprocess.run(["chown", "-R", "nobody:nogroup", self.tree], check=True)
                wrapper = AS_NOBODY
            self.shell("test", self.recipe.test, wrapper)
        log = (self.folder / "test.log").read_text(errors="replace")
        passed = sorted(set(re.findall(self.recipe.passed, log, re.M)))
        if passed:
            done.touch()
        return passed

    def run(self, build_only: bool) -> Outcome:
        seconds = self.build()
        return Outcome(seconds, [] if seconds is None or build_only else self.test())


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev projects", description=__doc__)
    parser.add_argument("projects", nargs="*", metavar="PROJECT", help=" ".join(RECIPES))
    parser.add_argument("-c", "--compilers", default="gcc-12,huecc",
                        help="separated by commas; gcc-12 is what Debian builds these sources with")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--build-only", action="store_true", help="run no tests")
    parser.add_argument("--folder", type=Path, default=debian.CACHE / "projects",
                        help="where to build; PostgreSQL's tests need 'nobody' to reach it")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    compilers = [Compiler.parse(text.strip()) for text in arguments.compilers.split(",")]
    rows = [["project", *(compiler.label for compiler in compilers)]]
    problems = []
    for name in choose(",".join(arguments.projects), RECIPES):
        debian.install(["make", "patch", *RECIPES[name].needs.split()])
        outcomes: list[Outcome] = []
        for compiler in compilers:
            attempt = Attempt(name, compiler, arguments)
            outcomes.append(outcome := attempt.run(arguments.build_only))
            print(f"{name}, {compiler.label}: {outcome}", file=sys.stderr)
            lost = sorted(set(outcomes[0].passed) - set(outcome.passed))
            if outcome.build_seconds is None:
                problems.append(f"{name} did not build: see {attempt.folder}/build.log")
            elif not arguments.build_only and (lost or not outcome.passed):
                problems.append(f"{name} failed {', '.join(lost[:10]) or 'every test'}: "
                                f"see {attempt.folder}/test.log")
        rows.append([name, *map(str, outcomes)])
    print_table(rows)
    for problem in problems:
        print(f"FAILED {problem}")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
