"""Builds a program with a compiler, in the cache, and knows when that need not be done again."""

import hashlib
import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from bench import debian
from bench.measure import Command, Cost, measure
from bench.programs import WORKLOADS, Program

HUECC = Path(os.environ.get("HUECC", debian.ROOT / "build" / "huecc"))


@dataclass(frozen=True)
class Compiler:
    label: str
    command: tuple[str, ...]

    @property
    def optimizes_at_link(self) -> bool:
        return "-flto" in self.command

    @staticmethod
    def parse(text: str, level: str = "-O2") -> "Compiler":
        """`text` is a command, such as "gcc" or "huecc -O1". "huecc" is the one built here."""
        name, *flags = shlex.split(text)
        if name in ("clang-22", "gcc-12", "tcc") and not shutil.which(name):
            debian.install([name])
        path = shutil.which(str(HUECC) if name == "huecc" else name)
        if not path:
            sys.exit(f"cannot find the compiler '{name}'")
        if not any(flag.startswith("-O") for flag in flags):
            flags.insert(0, level)
        return Compiler(text, (os.path.abspath(path), *flags))


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


class Build:
    def __init__(self, program: Program, compiler: Compiler, folder: Path | None = None) -> None:
        self.program = program
        self.compiler = compiler
        name = re.sub(r"\W+", "-", Path(compiler.command[0]).name) + "-" + digest(compiler.command)
        self.folder = folder or debian.CACHE / "builds" / name / program.name
        self.folder.mkdir(parents=True, exist_ok=True)
        self.executable = self.folder / program.name
        self.objects = {source: self.folder / f"{source.parent.name}-{source.stem}.o"
                        for source in program.all_sources()}

    def commands(self, action: str = "-c") -> list[Command]:
        return [[*self.compiler.command, *self.program.all_flags(), action, source, "-o",
                 output if action == "-c" else output.with_suffix(".i")]
                for source, output in self.objects.items()]

    def link_command(self) -> Command:
        return [*self.compiler.command, *self.objects.values(), *self.program.libraries, "-lm",
                "-o", self.executable]

    def link(self) -> Cost:
        return measure(self.link_command())

    def run_command(self, size: int) -> Command:
        return [self.executable, *self.program.arguments_for(size)]

    def _stamp(self, command: Command) -> str:
        """Changes with the compiler, the flags and, for a workload, the text."""
        words = [str(word).replace(str(WORKLOADS), "") for word in command]
        own = [path for path in command if isinstance(path, Path) and WORKLOADS in path.parents]
        texts = [path.read_text() for path in own + sorted(WORKLOADS.glob("*.h")) if own]
        return digest(words, texts, os.stat(self.compiler.command[0]).st_mtime_ns)

    def _is_current(self, output: Path, command: Command) -> bool:
        stamp = output.with_suffix(".stamp")
        return stamp.exists() and stamp.read_text() == self._stamp(command)

    def _train(self) -> None:
        """Leaves a profile beside each object, from an input that is never measured."""
        for stale in [*self.folder.glob("*.gcda"), *self.folder.glob("*.hueprof"),
                      *self.folder.glob("*.stamp")]:
            stale.unlink()
        for command in [*self.commands(), self.link_command()]:
            measure(["-fprofile-generate" if word == "-fprofile-use" else word for word in command
                     if word != "--spill=profile"])
        measure([self.executable, *self.program.training_arguments()])

    def make(self, reuse: bool) -> list[Cost]:
        """Compiles and links. Returns the cost of each step that compiled something."""
        costs = []
        with debian.locked("lock", self.folder):
            if "-fprofile-use" in self.compiler.command and not all(
                    map(self._is_current, self.objects.values(), self.commands())):
                self._train()
            for output, command in zip(self.objects.values(), self.commands()):
                stamp = output.with_suffix(".stamp")
                if not (reuse and self._is_current(output, command)):
                    stamp.unlink(missing_ok=True)
                    self.executable.unlink(missing_ok=True)
                    costs.append(measure(command))
                    stamp.write_text(self._stamp(command))
            if not self.executable.exists():
                linking = self.link()
                costs += [linking] if self.compiler.optimizes_at_link else []
        return costs
