"""Measures the compiler's coloring code on graphs, against the best that can be done."""

import argparse
import sys
from pathlib import Path

from bench.graphs import coalescing, dimacs
from bench.measure import Failure


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev graphs", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser("dimacs", help="color .col files, and check them").add_argument
    add("files", type=Path, nargs="+", metavar="FILE.col")
    add = commands.add_parser("coalescing", help="compare strategies with the optimum").add_argument
    add("-p", "--programs", help="of the benchmark, with commas between (default: all)")
    add("--problems", type=Path, metavar="DIR", help="use these exported problems instead")
    add("--most-values", type=int, default=60, help="in a function (default: %(default)s)")
    add("--sample", type=int, default=400, help="how many functions (default: %(default)s)")
    add("--seconds", type=int, default=10, help="for the solver, each (default: %(default)s)")
    arguments = parser.parse_args()
    try:
        if arguments.command == "dimacs":
            dimacs.report(arguments.files)
        else:
            coalescing.report(arguments)
    except (Failure, OSError) as failure:
        sys.exit(str(failure))


main()
