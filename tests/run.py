#!/usr/bin/env python3
"""Runs the file-based tests, in parallel. docs/testing.md says how to write one."""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from runner.case import Case, Failure, Settings
from runner.kinds import KINDS

TESTS = Path(__file__).resolve().parent


def find_tests(root: Path, filters: list[str]) -> list[Path]:
    """A file whose name starts with an underscore is a helper of other tests."""
    paths = [path for folder, kind in KINDS.items() for path in (root / folder).rglob("*")
             if path.suffix in kind.suffixes and not path.name.startswith("_")]
    return sorted(path for path in paths
                  if not filters or any(text in str(path.relative_to(root.parent))
                                        for text in filters))


def run_test(root: Path, path: Path, settings: Settings) -> str | None:
    """Returns why the test failed, if it did."""
    with tempfile.TemporaryDirectory(prefix="huecc-test-") as scratch:
        try:
            KINDS[path.relative_to(root).parts[0]].run(Case(path, Path(scratch), settings))
        except Failure as failure:
            return str(failure)
    return None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("filters", nargs="*", metavar="TEXT",
                        help="run only the tests whose path contains one of these")
    parser.add_argument("--huecc", type=Path, default=TESTS.parent / "build" / "huecc",
                        help="the compiler to test (default: build/huecc)")
    parser.add_argument("--update", action="store_true",
                        help="rewrite .expected files with what is printed now")
    parser.add_argument("--root", type=Path, default=TESTS, help="the folder of the tests")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    if not arguments.huecc.is_file():
        sys.exit(f"{arguments.huecc} does not exist: build it, or name another with --huecc")
    settings = Settings(arguments.huecc.resolve(), arguments.update)
    root = arguments.root.resolve()
    paths = find_tests(root, arguments.filters)
    if not paths:
        sys.exit("no test matches")
    failed = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for path, reason in zip(paths, pool.map(lambda p: run_test(root, p, settings), paths)):
            if reason is not None:
                failed += 1
                print(f"FAIL {path.relative_to(root)}\n{reason.rstrip()}\n", flush=True)
    print(f"{len(paths) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
