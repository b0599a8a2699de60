#!/usr/bin/env python3
"""Runs gcc.c-torture/execute. huecc must pass every program that both gcc 12 and clang 22 pass.

The programs come from Debian's gcc-12-source into the ignored cache. The other two compilers are
asked only about what huecc fails, and their answers are kept beside the programs.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache" / "torture"
PROGRAMS = CACHE / "execute"
VERDICTS = CACHE / "passed-by-both.json"
LEVELS = ["-O0", "-O2"]
REFERENCES = [["gcc-12"],
              ["clang-22", "-Wno-implicit-function-declaration", "-Wno-implicit-int",
               "-Wno-int-conversion", "-Wno-incompatible-function-pointer-types",
               "-Wno-return-mismatch"]]

# { dg-options "-fwrapv" }, unless it goes on to name a target.
OPTIONS = re.compile(r'dg-(?:additional-)?options\s+(?:\{\s*)?"([^"]*)"\s*\}')
# The others tune gcc's optimizer.
MEANINGFUL = re.compile(r"-std=.*|-f(wrapv|no-strict-(aliasing|overflow)|gnu89-inline|no-common"
                        r"|common|no-builtin.*|(un)?signed-char|no-inline)")


def install(*packages: str) -> None:
    subprocess.run([ROOT / "dev", "packages", *packages], check=True)


def unpack() -> None:
    if PROGRAMS.exists():
        return
    install("gcc-12-source", "xz-utils")
    print("unpacking the programs", file=sys.stderr)
    archive = next(Path("/usr/src/gcc-12").glob("gcc-12*.tar.xz"))
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        subprocess.run(["tar", "-xf", archive, "-C", folder, "--strip-components=4", "--wildcards",
                        "*/gcc/testsuite/gcc.c-torture/execute"], check=True)
        Path(folder, "execute").rename(PROGRAMS)


def attempt(command: list[str], folder: str, seconds: int) -> str | None:
    """Returns why the command failed, if it did."""
    try:
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True,
                                errors="replace", stdin=subprocess.DEVNULL, timeout=seconds)
    except subprocess.TimeoutExpired:
        return f"still running after {seconds} s"
    if result.returncode == 0:
        return None
    errors = [line for line in result.stderr.splitlines() if "error" in line]
    return errors[0].replace(f"{PROGRAMS}/", "") if errors else f"exit status {result.returncode}"


def check(compiler: list[str], program: Path) -> str | None:
    own_options = [word for text in OPTIONS.findall(program.read_text(errors="replace"))
                   for word in text.split() if MEANINGFUL.fullmatch(word)]
    command = [*compiler, "-w", *own_options, str(program)]
    with tempfile.TemporaryDirectory() as folder:
        if "--interpret" in compiler:
            return attempt(command, folder, 60)
        return attempt([*command, "-lm"], folder, 60) or attempt(["./a.out"], folder, 20)


def find_required(programs: list[Path]) -> set[Path]:
    verdicts: dict[str, bool] = json.loads(VERDICTS.read_text()) if VERDICTS.exists() else {}
    unknown = [program for program in programs if program.name not in verdicts]
    if unknown:
        install("gcc-12", "clang-22")
        for program in unknown:
            verdicts[program.name] = all(check([*compiler, level], program) is None
                                         for compiler in REFERENCES for level in LEVELS)
        VERDICTS.write_text(json.dumps(verdicts, indent=0, sort_keys=True))
    return {program for program in programs if verdicts[program.name]}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run only these programs, such as pr60003")
    parser.add_argument("--huecc", type=Path, default=ROOT / "build" / "huecc")
    parser.add_argument("--with", dest="modes", action="append", metavar="OPTIONS",
                        help="huecc's options for one round (default: --with=-O0 --with=-O2)")
    parser.add_argument("--all", action="store_true",
                        help="also list the failures that gcc or clang shares")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    unpack()
    programs = [path for path in sorted(PROGRAMS.glob("*.c"))
                if not arguments.names or path.stem in arguments.names]
    if not programs:
        sys.exit("no program has such a name")
    status = 0
    for mode in arguments.modes or LEVELS:
        compiler = [str(arguments.huecc.resolve()), "--verify", *mode.split()]
        with ThreadPoolExecutor(arguments.jobs) as pool:
            reasons = pool.map(lambda program: check(compiler, program), programs)
            failures = {program: reason for program, reason in zip(programs, reasons) if reason}
        required = find_required(list(failures))
        for program, reason in failures.items():
            if program in required or arguments.all:
                print("FAIL" if program in required else "excused", program.stem, reason)
        print(f"{mode}: {len(programs) - len(failures)} of {len(programs)} pass, "
              f"{len(failures) - len(required)} fail with gcc or clang too, {len(required)} fail "
              "only with huecc", flush=True)
        status |= bool(required)
    return status


if __name__ == "__main__":
    sys.exit(main())
