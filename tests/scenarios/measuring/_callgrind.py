"""_callgrind.py COUNTS.json PROGRAM ARGUMENTS...: each function in the counts must have run just as
many instructions as callgrind sees in PROGRAM, which has no counters. Padding is left out."""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path


def owners_of_addresses(program: str) -> dict[int, str]:
    owners, function = {}, ""
    listing = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", program], text=True)
    for line in listing.splitlines():
        if start := re.fullmatch(r"\w+ <(.*)>:", line):
            function = start[1]
        elif (code := re.match(r" +(\w+):\t", line)) and not re.search(r"nop|xchg +%ax,%ax", line):
            owners[int(code[1], 16)] = function
    return owners


def executions(command: list[str]) -> Iterator[tuple[int, int]]:
    subprocess.run(["valgrind", "-q", "--tool=callgrind", "--dump-instr=yes", "--dump-line=no",
                    "--compress-pos=no", "--compress-strings=no", "--skip-plt=no",
                    "--callgrind-out-file=callgrind.out", *command], check=True)
    lines = iter(Path("callgrind.out").read_text().splitlines())
    is_in_program = False
    for line in lines:
        if line.startswith("ob="):
            is_in_program = line[3:] == str(Path(command[0]).resolve())
        elif line.startswith("calls="):
            next(lines)  # the cost of the callee
        elif line.startswith("0x") and is_in_program:
            address, count = line.split()
            yield int(address, 16), int(count)


def main(counts: str, *command: str) -> None:
    counted: Counter[str] = Counter()
    for function in json.loads(Path(counts).read_text())["functions"]:
        counted[function["name"]] += function["instructions"]
    owners = owners_of_addresses(command[0])
    seen: Counter[str] = Counter()
    for address, count in executions(list(command)):
        seen[owners.get(address, "")] += count
    # What the linker adds has no counters.
    names = {name for name in seen if re.fullmatch(r"[a-zA-Z][\w.]*", name)} | set(counted)
    wrong = [f"{name}: {counted[name]}, not {seen[name]}" for name in sorted(names)
             if counted[name] != seen[name]]
    if wrong or "main" not in names:
        sys.exit("\n".join(["the counts differ from callgrind's", *wrong]))
    print(f"{len(names)} functions and {counted.total()} instructions agree")


main(*sys.argv[1:])
