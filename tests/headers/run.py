#!/usr/bin/env python3
"""Checks that huecc accepts every header of libc6-dev that clang 22 accepts alone, with and
without _GNU_SOURCE. Further arguments are options for both compilers, such as -O2 or -std=c99."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE_FOLDERS = ("/usr/include/x86_64-linux-gnu/", "/usr/include/")


def headers() -> list[str]:
    listing = subprocess.run(["dpkg", "--listfiles", "libc6-dev"], capture_output=True, text=True,
                             check=True).stdout
    return sorted({next(path.removeprefix(folder) for folder in INCLUDE_FOLDERS
                        if path.startswith(folder))
                   for path in listing.split() if path.endswith(".h")})


def errors(compiler: str, header: str, options: list[str]) -> str:
    """Empty if the compiler accepts a file that includes only this header."""
    result = subprocess.run([compiler, "-c", "-o", os.devnull, *options, "-x", "c", "-"],
                            input=f"#include <{header}>\n", capture_output=True, text=True)
    return (result.stderr or "failed without a message") if result.returncode else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huecc", default=str(ROOT / "build" / "huecc"))
    arguments, extra = parser.parse_known_args()

    def check(case: tuple[str, list[str]]) -> str:
        refusal = errors(arguments.huecc, *case)
        if not refusal:
            return "accepted"
        if errors("clang-22", *case):
            return "refused by both"
        print(f"FAIL <{case[0]}> {' '.join(case[1])}\n{refusal}")
        return "failed"

    variants: list[list[str]] = [[], ["-D_GNU_SOURCE"]]
    cases = [(header, [*extra, *defines]) for header in headers() for defines in variants]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(check, cases))
    print(", ".join(f"{outcomes.count(outcome)} {outcome}"
                    for outcome in ("accepted", "refused by both", "failed")))
    return 1 if "failed" in outcomes else 0


if __name__ == "__main__":
    sys.exit(main())
