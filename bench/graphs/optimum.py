"""Finds the coloring that leaves the least weight of copies, as an integer linear program."""

import re
from collections import defaultdict
from pathlib import Path

from bench.graphs.dimacs import records
from bench.measure import measure

Coloring = dict[str, int]  # for each node, a register's place in its class


class Problem:
    def __init__(self, text: str) -> None:
        self.text = text
        self.precolored: Coloring = {}
        counts: dict[str, int] = defaultdict(int)
        for node, kind, *_ in records(text, "register"):
            counts[kind] += 1
            self.precolored[node] = counts[kind]
        self.allowed = {node: set(range(1, counts[kind] + 1))
                        for node, kind, *_ in records(text, "value")}
        self.neighbors: dict[str, set[str]] = {node: set() for node in self.allowed}
        for low, high in records(text, "edge"):
            if low in self.allowed:
                self.neighbors[low].add(high)
                self.neighbors[high].add(low)
            elif high in self.allowed:
                self.allowed[high].discard(self.precolored[low])
        self.copies = [(a, b, float(weight)) for a, b, weight in records(text, "copy")]

    def weight_left(self, coloring: Coloring) -> float:
        color = self.precolored | coloring
        return sum(weight for a, b, weight in self.copies if color[a] != color[b])

    def core(self) -> list[str]:
        """A node with no copy, and more colors than neighbors, cannot get in anyone's way."""
        copied = {node for a, b, _ in self.copies for node in (a, b)}
        left = set(self.allowed)
        while easy := {node for node in left - copied
                       if len(self.neighbors[node] & left) < len(self.allowed[node])}:
            left -= easy
        return sorted(left)

    def cliques(self, nodes: list[str]) -> list[list[str]]:
        """They cover all edges, and bound the relaxed program better than edges would."""
        cliques: list[list[str]] = []
        covered: set[tuple[str, str]] = set()
        for a, b in ((a, b) for a in nodes for b in nodes if b in self.neighbors[a]):
            if (a, b) in covered:
                continue
            clique = [a, b]
            clique.extend(node for node in nodes if self.neighbors[node].issuperset(clique))
            covered.update((one, other) for one in clique for other in clique)
            cliques.append(clique)
        return cliques

    def linear_program(self) -> str:
        """xN_C says that node N has color C, and yI that copy I is left."""
        nodes = self.core()

        def has(node: str, color: int) -> list[str]:
            return [f"x{node}_{color}"] * (color in self.allowed[node])

        def any_color(node: str) -> list[str]:
            return [name for color in sorted(self.allowed[node]) for name in has(node, color)]

        rows = [" + ".join(any_color(node)) + " = 1" for node in nodes]
        for clique in self.cliques(nodes):
            for color in sorted(set(self.precolored.values())):
                if len(names := [name for node in clique for name in has(node, color)]) > 1:
                    rows.append(" + ".join(names) + " <= 1")
        for index, (a, b, _) in enumerate(self.copies):
            if a in self.precolored:
                rows.append(" + ".join([f"y{index}", *has(b, self.precolored[a])]) + " >= 1")
                continue
            # zI_C says that both ends have color C.
            shared = sorted(self.allowed[a] & self.allowed[b])
            rows += [f"x{end}_{c} - z{index}_{c} >= 0" for c in shared for end in (a, b)]
            rows.append(" + ".join([f"y{index}", *(f"z{index}_{c}" for c in shared)]) + " >= 1")
        goal = "\n + ".join(f"{copy[2]:.9f} y{index}" for index, copy in enumerate(self.copies))
        binaries = [name for node in nodes for name in any_color(node)]
        return "\n".join(["Minimize", goal, "Subject To", *rows, "Binaries", *binaries, "End", ""])

    def solve(self, stem: Path, seconds: int) -> float | None:
        """The least weight, if CBC proves it in time."""
        program, solution = stem.with_suffix(".lp"), stem.with_suffix(".solution")
        program.write_text(self.linear_program())
        measure(["cbc", program, "seconds", str(seconds), "solve", "solution", solution])
        text = solution.read_text()
        if not text.startswith("Optimal"):
            return None
        return self.weight_left({node: int(color) for node, color, value
                                 in re.findall(r"x(\d+)_(\d+) +(\S+)", text) if float(value) > 0.5})
