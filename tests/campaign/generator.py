#!/usr/bin/env python3
"""Writes a random C program that prints a checksum. It is rich in what Csmith lacks: floating
point, switches, loop nests over arrays, pointers that overlap, and structs passed by value.

    generator.py SEED
"""

import sys
from dataclasses import dataclass
from random import Random

from expressions import (ARRAY_LENGTH, FLOATS, INT, INTEGERS, LONG, UNSIGNED, WINDOW, Expression,
                         Expressions, Object, Scope, Type)

MOST_STEPS = 20_000  # roughly, that one call of a function may run

PRELUDE = """\
int printf(const char *, ...);
static unsigned long checksum;
static void mix(unsigned long x) { checksum = (checksum ^ x) * 0x100000001b3ul + (checksum >> 29); }
static long to_long(long double x) { return x > -1e18L && x < 1e18L ? (long)x : 7; }
static void mix_real(double x) {
  union { double real; unsigned long bits; } u = {x};
  mix(x != x ? 1 : u.bits);
}
static union { unsigned long l; unsigned u[2]; short s[4]; unsigned char c[8]; } pun;
"""
PUNNED = [Object("pun.l", INTEGERS[-1]), Object("pun.u[{}]", UNSIGNED, (2,)),
          Object("pun.s[{}]", INTEGERS[2], (4,)), Object("pun.c[{}]", INTEGERS[1], (8,))]


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple[Object, ...]

    def objects(self, prefix: str, bounds: tuple[int, ...] = ()) -> list[Object]:
        return [Object(prefix + item.text, item.type, bounds + item.bounds)
                for item in self.members]


@dataclass(frozen=True)
class Pointer:
    target: Type

    @property
    def name(self) -> str:
        return f"{self.target.name} *"


Kind = Type | Struct | Pointer


@dataclass(frozen=True)
class Callee:
    name: str
    result: Type | Struct
    parameters: list[Kind]
    steps: int


def mix(value: str, kind: Type) -> str:
    return f"mix({value});" if kind.bits else f"mix_real({value});"


def mix_all(item: Object) -> str:
    names = [f"k{depth}" for depth in range(len(item.bounds))]
    loops = "".join(f"for (int {k} = 0; {k} < {n}; {k}++) " for k, n in zip(names, item.bounds))
    return loops + mix(item.text.format(*names), item.type)


class Variables:
    """What is in scope, and the declarations that put it there."""

    def __init__(self, random: Random, outer: "Variables | None" = None) -> None:
        self.random = random
        self.scope: Scope = Scope(list(outer.scope.objects if outer else PUNNED))
        self.whole: list[tuple[Kind, Object]] = list(outer.whole if outer else [])
        self.arrays: list[tuple[Type, str]] = list(outer.arrays if outer else [])
        self.expressions = Expressions(random, self.scope)

    def add(self, kind: Kind, name: str) -> None:
        if isinstance(kind, Type):
            self.scope.objects.append(Object(name, kind))
            return
        self.whole.append((kind, Object(name, INT)))
        if isinstance(kind, Struct):
            self.scope.objects += kind.objects(f"{name}.")
        else:
            self.scope.objects += [Object(f"{name}[{{}}]", kind.target, (WINDOW,))] * 2
            if kind.target.bits and self.random.random() < 0.2:
                bytes_of = f"((unsigned char *){name})[{{}}]"
                self.scope.objects.append(Object(bytes_of, INTEGERS[1], (WINDOW,)))

    def constants(self, kind: Type, count: int) -> str:
        return "{" + ", ".join(self.expressions.constant(kind).text for _ in range(count)) + "}"

    def initializer(self, kind: Type | Struct) -> str:
        if isinstance(kind, Type):
            return self.expressions.constant(kind).text
        return "{" + ", ".join(self.constants(item.type, item.bounds[0]) if item.bounds
                               else self.initializer(item.type) for item in kind.members) + "}"

    def declare_array(self, kind: Type, name: str) -> str:
        self.arrays.append((kind, name))
        self.scope.objects.append(Object(f"{name}[{{}}]", kind, (ARRAY_LENGTH,)))
        count = self.random.choice([1, 5, ARRAY_LENGTH, ARRAY_LENGTH])
        return f"{kind.name} {name}[{ARRAY_LENGTH}] = {self.constants(kind, count)};"

    def named(self, kind: Kind) -> list[str]:
        return [item.text.format(*(self.expressions.index(n).text for n in item.bounds))
                for other, item in self.whole if other == kind]

    def value(self, kind: Kind, depth: int = 2) -> str:
        if isinstance(kind, Type):
            return self.expressions.of(kind, depth).text
        if isinstance(kind, Struct):
            a, b = self.random.choices(self.named(kind), k=2)
            return self.random.choice([a, a, a, f"({self.expressions.condition(0)} ? {a} : {b})",
                                       f"({kind.name}){self.initializer(kind)}"])
        offset = self.expressions.index(ARRAY_LENGTH - WINDOW + 1).text
        return self.random.choice([*self.named(kind), *(f"{name} + {offset}" for element, name
                                                        in self.arrays if element == kind.target)])


class Function:
    def __init__(self, program: "Program", name: str) -> None:
        self.random = program.random
        self.callees = program.callees
        self.variables = Variables(self.random, program.globals)
        self.expressions = self.variables.expressions
        self.counters = self.variables.scope.counters
        results: list[Type | Struct] = [program.scalar(), program.scalar(), *program.structs[:1]]
        self.result = self.random.choice(results)
        self.parameters = [program.kind() for _ in range(self.random.choice([0, 1, 2, 3, 4, 9]))]
        self.steps = 0
        self.repeats = 1  # how often the statement being made may run
        self.jumps: list[str] = []  # that may be made from there
        self.name_count = 0

        heading = ", ".join(f"{kind.name} p{n}" for n, kind in enumerate(self.parameters))
        for number, kind in enumerate(self.parameters):
            self.variables.add(kind, f"p{number}")
        lines = [self.declare(program) for _ in range(self.random.choice([1, 3, 6, 16]))]
        lines += [self.block(self.random.randint(1, 3), self.random.randint(2, 8))]
        own = self.variables.scope.objects[len(program.globals.scope.objects):]
        lines += [mix_all(item) for item in own if self.random.random() < 0.6]
        lines += [f"return {self.variables.value(self.result)};"]
        prefix = self.random.choice(["", "static ", "static ", "__attribute__((noinline)) "])
        self.text = "\n".join([f"{prefix}{self.result.name} {name}({heading or 'void'}) {{", *lines,
                               "}"])

    def new_name(self, stem: str) -> str:
        self.name_count += 1
        return f"{stem}{self.name_count}"

    def declare(self, program: "Program") -> str:
        name = self.new_name("v")
        if self.random.random() < 0.1:
            return self.variables.declare_array(self.random.choice(program.elements), name)
        kind = program.kind()
        text = f"{kind.name} {name} = {self.variables.value(kind, 1)};"
        self.variables.add(kind, name)
        return text

    def block(self, depth: int, count: int = 0) -> str:
        statements = [self.statement(depth) for _ in range(count or self.random.randint(1, 3))]
        return "{\n" + "\n".join(statements) + "\n}"

    def statement(self, depth: int) -> str:
        self.steps += self.repeats
        if depth > 0 and self.random.random() < 0.55:
            return self.random.choice([self.branch, self.branch, self.loop, self.loop, self.loop,
                                       self.switch, self.skip])(depth - 1)
        return self.random.choice([*[self.assign] * 7, self.copy, self.call, self.call,
                                   self.observe, self.jump])()

    def assign(self) -> str:
        prefers_floating = self.random.random() < 0.25
        target = self.expressions.place(prefers_floating) or self.expressions.place(False)
        assert target
        kind = target.type
        operators = ["=", "=", "^=", "|=", "+=", "-=", "*="] if kind.bits else ["=", "+=", "*="]
        operator = self.random.choice(operators)
        if kind.bits and operator in ("+=", "-=", "*="):  # so that it wraps around
            kind = UNSIGNED if kind.bits <= 32 else INTEGERS[-1]
        return f"{target.text} {operator} {self.variables.value(kind, self.random.randint(0, 3))};"

    def copy(self) -> str:
        kind = self.random.choice(self.variables.whole)[0]
        return f"{self.random.choice(self.variables.named(kind))} = {self.variables.value(kind)};"

    def call(self) -> str:
        affordable = [callee for callee in self.callees
                      if self.steps + callee.steps * self.repeats < MOST_STEPS]
        if not affordable:
            return self.assign()
        callee = self.random.choice(affordable)
        self.steps += callee.steps * self.repeats
        call = f"{callee.name}({', '.join(self.variables.value(k, 1) for k in callee.parameters)})"
        if isinstance(callee.result, Type):
            return mix(call, callee.result)
        target = self.random.choice(self.variables.named(callee.result))
        return f"{{ {callee.result.name} t = {call}; {target} = t; }}"

    def observe(self) -> str:
        kind = self.random.choice([LONG, LONG, FLOATS[1]])
        return mix(self.variables.value(kind), kind)

    def jump(self) -> str:
        jump = self.random.choice(self.jumps * 4 + [f"return {self.variables.value(self.result)};"])
        return f"if ({self.expressions.condition(1)} && {self.expressions.condition(0)}) {jump}"

    def inside(self, jumps: list[str], depth: int, count: int = 0) -> str:
        outer, self.jumps = self.jumps, self.jumps + jumps
        text = self.block(depth, count)
        self.jumps = outer
        return text

    def branch(self, depth: int) -> str:
        text = f"if {self.expressions.condition(2)} {self.block(depth)}"
        return text + (f" else {self.block(depth)}" if self.random.random() < 0.5 else "")

    def skip(self, depth: int) -> str:
        label = self.new_name("past")
        return f"{self.inside([f'goto {label};'] * 2, depth)}\n{label}:;"

    def switch(self, depth: int) -> str:
        kind = self.random.choice([INT, INT, UNSIGNED, LONG])
        span, stride = self.random.choice([3, 8, 20]), self.random.choice([1, 1, 1, 4, 100_003])
        first = self.random.choice([0, 0, -5 if kind.signed else 5, kind.high - span * stride])
        position = self.expressions.index(span).text
        value = f"({kind.name}){first} + ({kind.name}){position} * {stride}"
        starts = self.random.sample(range(first, first + span * stride, stride),
                                    self.random.randint(1, min(span, 9)))
        labels = [f"case {n} ... {n + 2}" if stride == 4 else f"case {n}" for n in starts]
        if self.random.random() < 0.6:
            labels.insert(self.random.randrange(len(labels)), "default")
        target = self.expressions.place(False)
        assert target
        is_table = self.random.random() < 0.3
        arms = [f"{label}: " + (f"{target.text} = {self.expressions.constant(INT).text};"
                                if is_table else self.inside(["break;"], max(depth - 1, 0), 1))
                + self.random.choice([" break;"] * 4 + [""]) for label in labels]
        return f"switch ({value}) {{\n" + "\n".join(arms) + "\n}"

    def loop(self, depth: int) -> str:
        most = self.random.choice([1, 2, 3, 4, WINDOW, WINDOW, 17, ARRAY_LENGTH])
        if self.steps + self.repeats * most * 10 > MOST_STEPS:
            return self.assign()
        i, n = self.new_name("i"), self.new_name("n")
        kind = self.random.choice(INTEGERS)
        bound = self.random.choice([str(most), self.expressions.index(most + 1).text])
        step = self.random.choice([1, 1, 1, 2, 3])
        self.counters.append(Expression(i, kind, 0, most - 1))
        self.repeats *= most
        body = self.inside(["break;", "continue;"], depth)
        self.repeats //= most
        self.counters.pop()
        self.expressions.recent = []  # they may name the counter
        loop = self.random.choice([
            f"for (; {i} < {n}; {i} += {step}) {body}", f"for (; {i} < {n}; {i}++) {body}",
            f"for (; {i} != {n}; ++{i}) {body}", f"for (; {i} <= {most - 1}; {i}++) {body}",
            f"for ({i} = {n}; {i}-- > 0;) {body}", f"do {body} while (++{i} < {n});",
            # Two ways in make the loop irreducible.
            f"if ({n} & 1) goto {i}_in; while ({i} < {n}) {{ mix({i}); {i}_in: "
            f"do {body} while (0); {i}++; }}"])
        return (f"{{ {kind.name} {i} = 0, {n} = {bound};\n{loop}\n"
                + self.random.choice(["", "", f"mix({i}); "]) + "}")


class Program:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.lines = [PRELUDE]
        self.globals = Variables(self.random)
        self.callees: list[Callee] = []
        self.elements = [self.scalar() for _ in range(3)]
        self.structs = [self.define_struct(f"s{n}") for n in range(self.random.randint(1, 3))]
        self.define_globals()
        for number in range(self.random.randint(2, 6)):
            function = Function(self, f"f{number}")
            self.lines.append(function.text)
            self.callees.append(
                Callee(f"f{number}", function.result, function.parameters, function.steps + 50))
        self.define_main()

    def scalar(self) -> Type:
        return self.random.choice(INTEGERS + FLOATS)

    def kind(self) -> Kind:
        kinds: list[Kind] = [self.scalar(), self.scalar(), self.scalar(),
                             self.random.choice(self.structs),
                             Pointer(self.random.choice(self.elements))]
        return self.random.choice(kinds)

    def define_struct(self, tag: str) -> Struct:
        members, lines = [], []
        for number in range(self.random.choice([1, 2, 2, 3, 6])):
            kind, name, roll = self.scalar(), f"m{number}", self.random.random()
            if roll < 0.3:
                kind = self.random.choice([INT, UNSIGNED])
                lines.append(f"{kind.name} {name} : {self.random.randint(1, 31)};")
                members.append(Object(name, INT))
            else:
                bounds = (self.random.randint(1, 4),) if roll < 0.5 else ()
                lines.append(f"{kind.name} {name}{''.join(f'[{n}]' for n in bounds)};")
                members.append(Object(name + "[{}]" * len(bounds), kind, bounds))
        packing = self.random.choice(["", "", "", "", " __attribute__((packed))"])
        self.lines.append(f"struct {tag} {{ {' '.join(lines)} }}{packing};")
        return Struct(f"struct {tag}", tuple(members))

    def define_globals(self) -> None:
        variables = self.globals
        lines = [variables.declare_array(kind, f"a{n}") for n, kind in enumerate(self.elements * 2)]
        kind = self.scalar()
        rows = ", ".join(variables.constants(kind, WINDOW) for _ in range(WINDOW))
        lines.append(f"{kind.name} grid[{WINDOW}][{WINDOW}] = {{{rows}}};")
        variables.scope.objects.append(Object("grid[{}][{}]", kind, (WINDOW, WINDOW)))
        for number, struct in enumerate(self.structs):
            items = ", ".join(variables.initializer(struct) for _ in range(4))
            lines.append(f"{struct.name} r{number}[4] = {{{items}}};")
            variables.whole.append((struct, Object(f"r{number}[{{}}]", INT, (4,))))
            variables.scope.objects += struct.objects(f"r{number}[{{}}].", (4,))
        for number in range(self.random.randint(2, 6)):
            kind = self.scalar()
            lines.append(f"{kind.name} g{number} = {variables.initializer(kind)};")
            variables.add(kind, f"g{number}")
        self.lines += [self.random.choice(["", "static "]) + line for line in lines]

    def define_main(self) -> None:
        self.lines.append("int main(void) {")
        for callee in self.callees * 2:
            arguments = ", ".join(self.globals.value(kind, 1) for kind in callee.parameters)
            call = f"{callee.name}({arguments})"
            if isinstance(callee.result, Type):
                self.lines.append(mix(call, callee.result))
            else:
                self.lines += [f"{{ {callee.result.name} t = {call};",
                               *map(mix_all, callee.result.objects("t.")), "}"]
        self.lines += [*map(mix_all, self.globals.scope.objects),
                       'printf("checksum = %lx\\n", checksum);', "return 0;", "}", ""]


def generate(seed: int) -> str:
    return "\n".join(Program(seed).lines)


if __name__ == "__main__":
    print(generate(int(sys.argv[1])), end="")
