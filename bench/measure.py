"""Runs a command, and says what it cost."""

import functools
import os
import re
import shlex
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench import debian

TIMEOUT_SECONDS = 900
Command = Sequence[str | Path]


class Failure(Exception):
    """A compiler or a program that it made did not do its job."""


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    memory: int
    output: str


@functools.cache
def launcher() -> Path:
    source = Path(__file__).with_name("launch.c")
    program = debian.CACHE / "launch"
    with debian.locked("launch"):
        if not program.exists():
            subprocess.run(["gcc", "-O2", "-static", source, "-o", program], check=True)
    return program


def measure(command: Command, timeout: float = TIMEOUT_SECONDS) -> Cost:
    shown = shlex.join(map(str, command))
    with tempfile.NamedTemporaryFile("r") as report, subprocess.Popen(
            [launcher(), report.name, *command], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, text=True, errors="replace", process_group=0) as process:
        try:
            output, errors = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            raise Failure(f"still running after {timeout} s: {shown}") from None
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
        if process.returncode != 0:
            raise Failure(f"exit status {process.returncode}: {shown}\n{errors[:1000]}".rstrip())
        wall, cpu, memory = report.read().split()
    return Cost(float(wall), float(cpu), int(memory), output)


def count_instructions(command: Command, profile: Path) -> tuple[int, str]:
    """Returns the count and the output. callgrind_annotate reads the files `profile`.PID."""
    pattern = f"{profile.name}.*"
    for stale in profile.parent.glob(pattern):
        stale.unlink()
    cost = measure(["valgrind", "-q", "--tool=callgrind", "--trace-children=yes",
                    f"--callgrind-out-file={profile}.%p", *command])
    totals = [int(total) for path in profile.parent.glob(pattern)
              for total in re.findall(r"^totals: (\d+)", path.read_text(errors="replace"), re.M)]
    return sum(totals), cost.output


def code_size(objects: Sequence[Path]) -> int:
    sections = measure(["size", "-A", *objects]).output
    return sum(map(int, re.findall(r"^\.text\S* +(\d+)", sections, re.M)))
