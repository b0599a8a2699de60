#!/usr/bin/env python3
"""Checks huecc's calling convention against gcc's, in both directions, on random signatures."""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from signatures import sources

BATCH = 250
GCC = ["gcc", "-O0", "-w", "-Wno-psabi", "-Wno-packed-bitfield-compat"]


def run(command: list[str], folder: Path) -> str:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    if result.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{result.stderr}")
    return result.stdout


def check_batch(numbers: range, huecc: str, folder: Path) -> list[str]:
    """Returns a line for each disagreement."""
    for name, text in sources(numbers).items():
        (folder / name).write_text(text)
    run(GCC + ["-c", "main.c", "callers.c", "callees.c"], folder)
    faults = []
    for level in ["-O0", "-O2"]:
        for ours, theirs in [("callers", "callees"), ("callees", "callers")]:
            run([huecc, level, "--verify", "-w", "main.o", f"{ours}.c", f"{theirs}.o"], folder)
            for line in run(["./a.out"], folder).splitlines():
                faults.append(f"{line}, with {ours}.c from huecc {level}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huecc", type=Path, default=Path("build/huecc"))
    parser.add_argument("--first", type=int, default=0, help="the first signature's number")
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--keep", type=Path, help="a folder for the files of the last batch")
    options = parser.parse_args()

    fault_count = 0
    numbers = range(options.first, options.first + options.count)
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for start in range(0, len(numbers), BATCH):
            batch = numbers[start:start + BATCH]
            for fault in check_batch(batch, str(options.huecc.resolve()), folder):
                print(fault, flush=True)
                fault_count += 1
    print(f"{len(numbers)} signatures, {fault_count} disagreements")
    return 1 if fault_count else 0


if __name__ == "__main__":
    sys.exit(main())
