#!/usr/bin/env python3
"""Answers the allocation problems in a folder, as an outside tool would.

    huecc -O2 --export-allocation=problems -c prog.c
    examples/greedy_coloring.py problems
    huecc -O2 --import-allocation=problems prog.c

Each value, the dearest to spill first, takes the first register that no neighbor has.
"""

import sys
from collections import defaultdict
from pathlib import Path


def answer(problem: str) -> str:
    registers: dict[str, list[str]] = defaultdict(list)  # of each class
    values: list[tuple[float, str, str]] = []
    neighbors: dict[str, set[str]] = defaultdict(set)
    color: dict[str, int | None] = {}
    for record, *words in map(str.split, problem.splitlines()):
        if record == "register":
            registers[words[1]].append(words[0])
            color[words[0]] = len(registers[words[1]])
        elif record == "value":
            values.append((float(words[2]), words[0], words[1]))
        elif record == "edge":
            neighbors[words[0]].add(words[1])
            neighbors[words[1]].add(words[0])

    for _, node, kind in sorted(values, reverse=True):
        taken = {color.get(neighbor) for neighbor in neighbors[node]}
        color[node] = next((color[reg] for reg in registers[kind] if color[reg] not in taken), None)
    return "".join(f"l {node} {color[node] or 'spill'}\n" for _, node, _ in values)


for path in Path(sys.argv[1]).glob("*.problem"):
    path.with_suffix(".sol").write_text(answer(path.read_text()))
