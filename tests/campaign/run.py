#!/usr/bin/env python3
"""Compares huecc with gcc on random programs, and reduces those that it gets wrong.

Each program is compiled at every level, with few registers, with the passes in a random order, and
with a random allocator. A seed decides all of it, so a campaign can be repeated or continued.
"""

import argparse
import gzip
import hashlib
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from pathlib import Path
from random import Random

from generator import generate

ROOT = Path(__file__).resolve().parents[2]
# The scripts decide what a seed means, so each version of them has its own folder.
SCRIPTS = b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))
REFERENCES = ROOT / ".cache" / "references" / hashlib.sha256(SCRIPTS).hexdigest()[:16]
PASSES = ["inline", "sccp", "gvn", "loop", "dce", "cfg"]
COMMON = ["-w", "-I/usr/include/csmith"]
CSMITH_STYLES: list[list[str]] = [
    [], [], ["--no-volatiles"], ["--no-volatiles", "--inline-function"],
    ["--no-pointers", "--max-funcs", "4"], ["--no-volatiles", "--max-funcs", "3"]]
REFERENCE_SECONDS = 1  # a program that takes longer is skipped: Csmith's need not end
HUECC_SECONDS = 30

# Reduction must not bring in undefined behaviour.
STRICT = ["clang-22", "-fsyntax-only", "-I/usr/include/csmith", "-Werror=uninitialized",
          "-Werror=sometimes-uninitialized", "-Werror=return-type", "-Werror=format",
          "-Werror=unsequenced", "-Werror=strict-prototypes", "-Werror=incompatible-pointer-types"]
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize=alignment", "-fno-sanitize-recover=all",
            "-ftrivial-auto-var-init=pattern"]


@dataclass(frozen=True)
class Outcome:
    status: int | None  # None after a timeout
    output: str


def run(command: list[str], folder: Path, seconds: int) -> Outcome:
    """The limit is on processor time, so that a busy machine changes no verdict."""
    result = subprocess.run(["prlimit", f"--cpu={seconds}:{seconds + 1}", "--core=0", *command],
                            cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            text=True, errors="replace")
    if result.returncode == -signal.SIGXCPU:
        return Outcome(None, "timed out")
    return Outcome(result.returncode, result.stdout)


def run_with_gcc(folder: Path, options: list[str]) -> Outcome:
    # Without -frounding-math, gcc folds 0.0 - (double)i to a negation, which is -0.0 for i = 0.
    built = run(["gcc", "-frounding-math", *COMMON, *options, "program.c"], folder, 300)
    return run(["./a.out"], folder, REFERENCE_SECONDS) if built.status == 0 else built


def run_with_huecc(huecc: Path, folder: Path, options: list[str]) -> Outcome:
    return run([str(huecc), *COMMON, "--verify", "--threads=1", *options, "--run", "program.c"],
               folder, HUECC_SECONDS)


def laboratory_options(random: Random) -> list[str]:
    allocator = random.choice(["coloring", "briggs", "linear-scan"])
    choices = {"ssa": ["minimal", "semi-pruned", "pruned"],
               "spill": ["cost-over-degree", "uses", "loop-depth"]}
    if allocator != "linear-scan":
        choices["coalesce"] = ["none", "briggs", "george", "iterated", "aggressive"]
    chosen = [f"--{flag}={random.choice(values)}" for flag, values in choices.items()]
    return [f"--regalloc={allocator}", *random.sample(chosen, random.randint(0, len(chosen)))]


def option_sets(seed: int) -> list[list[str]]:
    random = Random(seed)
    passes = ",".join(random.choices(PASSES, k=random.randint(3, 12)))
    return [["-O0"], ["-O1"], ["-O2"], ["-O3", f"--registers={random.randint(6, 8)}"],
            ["-O2", f"--passes={passes}", f"--registers={random.randint(6, 14)}"],
            ["-O2", f"--registers={random.randint(6, 16)}", *laboratory_options(random)]]


def write_program(source: str, seed: int, folder: Path) -> None:
    if source == "own":
        (folder / "program.c").write_text(generate(seed))
    else:
        subprocess.run(["csmith", "--seed", str(seed), *CSMITH_STYLES[seed % len(CSMITH_STYLES)],
                        "--output", "program.c"], cwd=folder, check=True)


def prepare(source: str, seed: int, folder: Path) -> Outcome:
    """Writes program.c, and returns what gcc makes of it. That is most of a campaign's time, so
    both are kept for the run that follows a fix."""
    saved = REFERENCES / f"{source}-{seed}.json.gz"
    if saved.exists():
        text, *outcome = json.loads(gzip.decompress(saved.read_bytes()))
        (folder / "program.c").write_text(text)
        return Outcome(*outcome)
    write_program(source, seed, folder)
    expected = run_with_gcc(folder, ["-O0"])
    if expected.status in (0, None):
        record = json.dumps([(folder / "program.c").read_text(), *astuple(expected)])
        REFERENCES.mkdir(parents=True, exist_ok=True)
        partial = saved.with_suffix(f".{os.getpid()}")
        partial.write_bytes(gzip.compress(record.encode(), compresslevel=1))
        partial.rename(saved)
    return expected


def is_still_wrong(huecc: Path, folder: Path, options: list[str], status: str) -> bool:
    """cvise's question about a smaller program."""
    ours = run_with_huecc(huecc, folder, options)
    if str(ours.status) != status or run([*STRICT, "program.c"], folder, 60).status != 0:
        return False
    theirs = run_with_gcc(folder, ["-O0"])
    return (theirs.status == 0 and theirs != ours and theirs == run_with_gcc(folder, SANITIZE)
            and theirs == run_with_gcc(folder, ["-O2"]))


def reduce(arguments: argparse.Namespace, folder: Path, options: list[str], status: str) -> None:
    """Shrinks program.c in place. cvise keeps the original as program.c.orig."""
    test = folder / "still-wrong"
    command = [sys.executable, str(Path(__file__).resolve()), f"--huecc={arguments.huecc}",
               "--still-wrong", shlex.join([status, *options])]
    test.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
    test.chmod(0o755)
    subprocess.run(["cvise", "--n", str(arguments.jobs), test.name, "program.c"], cwd=folder,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def try_seed(arguments: argparse.Namespace, source: str, seed: int) -> str:
    with tempfile.TemporaryDirectory(prefix="huecc-campaign-") as name:
        folder = Path(name)
        expected = prepare(source, seed, folder)
        if expected.status is None:
            return "skipped"
        for options in option_sets(seed):
            actual = run_with_huecc(arguments.huecc, folder, options)
            if actual == expected and expected.status == 0:
                continue
            kept = arguments.failures / f"{source}-{seed}"
            kept.mkdir(parents=True, exist_ok=True)
            shutil.copy(folder / "program.c", kept)
            print(f"FAIL {kept}/program.c with {shlex.join(options)}\n"
                  f"  gcc:   {expected.status} {expected.output[:200].strip()}\n"
                  f"  huecc: {actual.status} {actual.output[:200].strip()}", flush=True)
            if arguments.reduce:
                reduce(arguments, kept, options, str(actual.status))
            return "failed"
    return "agreed"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huecc", type=Path, default=ROOT / "build" / "huecc")
    parser.add_argument("--source", choices=["csmith", "own"], action="append",
                        help="where the programs come from (default: both)")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=10_000, help="programs from each source")
    parser.add_argument("--failures", type=Path, default=ROOT / ".cache" / "campaign",
                        help="where to keep the programs that fail")
    parser.add_argument("--no-reduce", dest="reduce", action="store_false")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--still-wrong", type=shlex.split, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    arguments.huecc = arguments.huecc.resolve()
    return arguments


def main() -> int:
    arguments = parse_arguments()
    if arguments.still_wrong:
        status, *options = arguments.still_wrong
        return 0 if is_still_wrong(arguments.huecc, Path.cwd(), options, status) else 1
    sources = arguments.source or ["own", "csmith"]
    subprocess.run([ROOT / "dev", "packages", *["csmith", "libcsmith-dev"] * ("csmith" in sources),
                    *["cvise", "clang-22"] * arguments.reduce], check=True)
    failed = 0
    for source in sources:
        counts: Counter[str] = Counter()
        seeds = range(arguments.first, arguments.first + arguments.count)
        with ThreadPoolExecutor(arguments.jobs) as pool:
            verdicts = pool.map(lambda seed: try_seed(arguments, source, seed), seeds)
            for seed, verdict in zip(seeds, verdicts):
                counts[verdict] += 1
                if counts.total() % 100 == 0 or seed == seeds[-1]:
                    print(f"{source} {seeds[0]} to {seed}: {counts['agreed']} agreed, "
                          f"{counts['skipped']} skipped, {counts['failed']} failed", flush=True)
        failed += counts["failed"]
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
