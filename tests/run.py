#!/usr/bin/env python3
"""Runs the file-based tests, in parallel. docs/testing.md says how to write one."""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from runner.case import Case, Failure, Settings
from runner.kinds import KINDS, Kind

TESTS = Path(__file__).resolve().parent


def find_tests(root: Path, filters: list[str]) -> list[tuple[Path, Kind]]:
    """A file whose name starts with an underscore is a helper of other tests."""
    tests = {path.resolve(): kind for folder, kind in KINDS.items()
             for path in (root / folder).rglob("*")
             if path.suffix in kind.suffixes and not path.name.startswith("_")}
    return [(path, tests[path]) for path in sorted(tests)
            if not filters or any(text in str(path.relative_to(root.parent)) for text in filters)]


def run_test(path: Path, kind: Kind, settings: Settings) -> str | None:
    """Returns why the test failed, if it did."""
    with tempfile.TemporaryDirectory(prefix="huecc-test-") as scratch:
        try:
            kind.run(Case(path, Path(scratch), settings))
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
                        help="rewrite .expected files and the tour with what is printed now")
    parser.add_argument("--root", type=Path, default=TESTS, help="the folder of the tests")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    if not arguments.huecc.is_file():
        sys.exit(f"{arguments.huecc} does not exist: build it, or name another with --huecc")
    settings = Settings(arguments.huecc.resolve(), arguments.update)
    root = arguments.root.resolve()
    tests = find_tests(root, arguments.filters)
    if not tests:
        sys.exit("no test matches")
    failed = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        reasons = pool.map(lambda test: run_test(test[0], test[1], settings), tests)
        for (path, _), reason in zip(tests, reasons):
            if reason is not None:
                failed += 1
                print(f"FAIL {os.path.relpath(path, root)}\n{reason.rstrip()}\n", flush=True)
    print(f"{len(tests) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
