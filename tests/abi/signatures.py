"""Makes random C signatures, each with a caller and a callee that check every value passed."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from typing import Iterator

INTEGERS = {
    "_Bool": 1,
    "signed char": 8,
    "unsigned char": 8,
    "short": 16,
    "unsigned short": 16,
    "int": 32,
    "unsigned": 32,
    "long": 64,
    "unsigned long": 64,
}
WIDE_INTEGERS = ["__int128", "unsigned __int128"]
FLOATS = ["float", "double", "long double"]
COMPLEX = ["_Complex float", "_Complex double", "_Complex long double", "_Complex int"]
VECTORS = {"v2f": ("float", 2), "v2i": ("int", 2), "v4f": ("float", 4), "v2l": ("long", 2)}
PROMOTED = {"float": "double"} | {name: "int" for name, bits in INTEGERS.items() if bits < 32}

PRELUDE = """\
#include <stdarg.h>
typedef float v2f __attribute__((vector_size(8)));
typedef int v2i __attribute__((vector_size(8)));
typedef float v4f __attribute__((vector_size(16)));
typedef long v2l __attribute__((vector_size(16)));
void fail(int signature, const char *what);
"""


@dataclass
class Type:
    """A C type, and the scalars in it that hold a value: (path, type, bits of an integer)."""

    name: str
    leaves: list[tuple[str, str, int]] = field(default_factory=list)


def scalar(name: str) -> Type:
    if name in VECTORS:
        element, count = VECTORS[name]
        return Type(name, [(f"[{i}]", element, INTEGERS.get(element, 0)) for i in range(count)])
    return Type(name, [("", name, INTEGERS.get(name, 0))])


class Signature:
    """The source of one signature. It depends on nothing but its number, which is its seed."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.random = random.Random(number)
        self.definitions: list[str] = []
        # Leaning one way makes the registers of one class run out, and small records all of it.
        self.float_share = self.random.choice([0.1, 0.5, 0.9])
        self.result = self.any_type(2) if self.chance(0.9) else Type("void")
        count = self.random.choice([1, 2, 4, 6, 9, 14])
        self.fixed = self.random.randint(1, count) if self.chance(0.3) else count
        self.arguments = [self.any_type(2) for _ in range(count)]
        for i in range(self.fixed - 1, count) if self.fixed < count else ():
            if self.arguments[i].name in PROMOTED:
                self.arguments[i] = scalar(PROMOTED[self.arguments[i].name])
        self.values = {f"a{i}": self.fill(f"a{i}", t) for i, t in enumerate(self.arguments)}
        self.result_values = self.fill("r", self.result)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def any_type(self, depth: int) -> Type:
        if depth > 0 and self.chance(0.25 * depth):
            return self.record(depth)
        if self.chance(0.15):
            rare = WIDE_INTEGERS + COMPLEX + list(VECTORS) + ["long double", "void *"]
            return scalar(self.random.choice(rare))
        common = FLOATS[:2] if self.chance(self.float_share) else list(INTEGERS)
        return scalar(self.random.choice(common))

    def member(self, name: str, depth: int) -> tuple[str, list[tuple[str, str, int]]]:
        if self.chance(0.15):
            base = self.random.choice(list(INTEGERS))
            width = self.random.randint(1, INTEGERS[base])
            if self.chance(0.2):
                return f"{base} : {self.random.choice([0, width])};", []
            return f"{base} {name} : {width};", [(f".{name}", base, width)]
        inner = self.any_type(depth - 1)
        paths, suffix = [""], ""
        if self.chance(0.2):
            length = self.random.choice([0, 1, 1, 2, 2, 3, 5])
            paths, suffix = [f"[{i}]" for i in range(length)], f"[{length}]"
        leaves = [(f".{name}{p}{path}", t, bits) for p in paths for path, t, bits in inner.leaves]
        return f"{inner.name} {name}{suffix};", leaves

    def record(self, depth: int) -> Type:
        count = self.random.choice([0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 6])
        members = [self.member(f"m{i}", depth) for i in range(count)]
        keyword = "union" if members and self.chance(0.2) else "struct"
        attribute = ""
        if self.chance(0.1):
            attribute = " __attribute__((packed))"
        elif self.chance(0.05):
            attribute = f" __attribute__((aligned({self.random.choice([8, 16, 32])})))"
        name = f"{keyword} t{self.number}_{len(self.definitions)}"
        body = " ".join(text for text, _ in members)
        self.definitions.append(f"{name} {{ {body} }}{attribute};")
        active = [self.random.choice(members)] if keyword == "union" else members
        return Type(name, [leaf for _, leaves in active for leaf in leaves])

    def literal(self, name: str, bits: int) -> str:
        word = self.random.getrandbits(64)
        if name in WIDE_INTEGERS:
            return f"(({name}){word >> 1}UL << 64 | {self.random.getrandbits(64)}UL)"
        if name in COMPLEX:
            return f"({word % 999} + {word % 997}{'' if 'int' in name else '.5'}i)"
        if name in FLOATS:
            return f"{word % 99999}.25"
        if name == "void *":
            return f"(void *){word}UL"
        value = word % (1 << bits)
        if name.startswith("unsigned") or name == "_Bool":
            return f"{value}UL"
        return f"({value - (1 << bits - 1) + 1}L - 1)" if value else "0"

    def fill(self, variable: str, of: Type) -> list[tuple[str, str]]:
        return [(variable + path, self.literal(name, bits)) for path, name, bits in of.leaves]

    def checks(self, values: list[tuple[str, str]]) -> Iterator[str]:
        for place, value in values:
            yield f'if ({place} != {value}) fail({self.number}, "{place}");'

    def prototype(self) -> str:
        parameters = [f"{t.name} a{i}" for i, t in enumerate(self.arguments[: self.fixed])]
        if self.fixed < len(self.arguments):
            parameters.append("...")
        return f"{self.result.name} callee{self.number}({', '.join(parameters)})"

    def declarations(self) -> str:
        return "\n".join(self.definitions + [self.prototype() + ";", ""])

    def callee(self) -> str:
        lines = []
        if self.fixed < len(self.arguments):
            lines += ["va_list list;", f"va_start(list, a{self.fixed - 1});"]
            for i, argument in list(enumerate(self.arguments))[self.fixed:]:
                lines.append(f"{argument.name} a{i} = va_arg(list, {argument.name});")
            lines.append("va_end(list);")
        for values in self.values.values():
            lines += self.checks(values)
        if self.result.name != "void":
            lines.append(f"{self.result.name} r;")
            lines += [f"{place} = {value};" for place, value in self.result_values]
            lines.append("return r;")
        return function(self.prototype(), lines)

    def caller(self) -> str:
        lines = []
        for argument, (variable, values) in zip(self.arguments, self.values.items()):
            lines.append(f"{argument.name} {variable};")
            lines += [f"{place} = {value};" for place, value in values]
        call = f"callee{self.number}({', '.join(self.values)});"
        lines.append(call if self.result.name == "void" else f"{self.result.name} r = {call}")
        lines += self.checks(self.result_values)
        return function(f"void caller{self.number}(void)", lines)


def function(head: str, lines: list[str]) -> str:
    return head + " {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def sources(numbers: range) -> dict[str, str]:
    """The files of a program that prints a line for each wrong value and each crash."""
    signatures = [Signature(number) for number in numbers]
    head = PRELUDE + "".join(signature.declarations() for signature in signatures)
    return {
        "callers.c": head + "".join(signature.caller() for signature in signatures),
        "callees.c": head + "".join(signature.callee() for signature in signatures),
        "main.c": MAIN
        + "".join(f"void caller{n}(void);\n" for n in numbers)
        + function("int main(void)", [f"run({n}, caller{n});" for n in numbers]),
    }


MAIN = """\
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
void fail(int signature, const char *what) {
  dprintf(1, "signature %d: wrong %s\\n", signature, what);
  _exit(0);
}
static void run(int signature, void (*caller)(void)) {
  int status = 0;
  if (fork() == 0) {
    alarm(10);
    caller();
    _exit(0);
  }
  if (wait(&status) < 0 || status != 0) dprintf(1, "signature %d: crashed\\n", signature);
}
"""
