"""Colors DIMACS graphs with huecc, and checks each coloring edge by edge."""

from pathlib import Path

from bench.build import HUECC
from bench.measure import Failure, measure
from bench.report import print_table


def records(text: str, kind: str) -> list[list[str]]:
    return [words[1:] for words in map(str.split, text.splitlines()) if words[:1] == [kind]]


def row_for(path: Path) -> list[str]:
    """A fourth word after `p` is taken to be the chromatic number."""
    cost = measure([HUECC, path])
    graph = path.read_text(errors="replace")
    _, nodes, edges, *optimum = records(graph, "p")[0]
    color = dict(records(cost.output, "l"))
    if len(color) != int(nodes) or any(color[a] == color[b] for a, b, *_ in records(graph, "e")):
        raise Failure(f"{path}: the coloring is wrong")
    return [path.stem, nodes, edges, optimum[0] if optimum else "?", str(len(set(color.values()))),
            f"{cost.cpu * 1000:.0f}"]


def report(paths: list[Path]) -> None:
    rows = list(map(row_for, paths))
    print_table([["graph", "nodes", "edges", "optimum", "huecc", "ms"], *rows])
    known = [row for row in rows if row[3] != "?"]
    optimal = sum(row[3] == row[4] for row in known)
    print(f"optimal on {optimal} of {len(known)} with a known optimum")
