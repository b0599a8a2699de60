"""Generated programs of many shapes, to check that ten times the input costs about ten times as
much. `python3 -m bench.growth SHAPE SIZE` prints one."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench.build import Compiler
from bench.measure import Failure, measure
from bench.report import Results


def each(count: int, template: str, separator: str = "\n") -> str:
    """{i} counts, {next} is one more, and {far} is a scattered number below the count."""
    return separator.join(template.format(i=i, next=i + 1, far=(i * 7919 + 13) % count)
                          for i in range(count))


def function(body: str) -> str:
    return f"int g(int);\nint f(int x, int *p) {{\nint s = 0;\n{body}\nreturn s;\n}}\n"


def computed_gotos(n: int) -> str:
    return function(f"static void *labels[] = {{{each(n, '&&l{i}', ',')}, &&end}};\n"
                    "goto *labels[*p++];\n"
                    + each(n, "l{i}: s = s * x + {i}; goto *labels[*p++];") + "\nend:;")


def call_chain(n: int) -> str:
    return ("static int f0(int x) { return x; }\n"
            + each(n, "static int f{next}(int x) {{ return f{i}(x ^ {i}) + x; }}")
            + f"\nint f(int x) {{ return f{n}(x); }}")


# Each shape, with its larger size.
SHAPES: dict[str, tuple[Callable[[int], str], int]] = {
    "functions": (lambda n: each(n, "int f{i}(int x) {{ return x < {i} ? x*{far} : 0; }}"), 30000),
    "call-chain": (call_chain, 15000),
    "branches": (lambda n: function(each(n, "if (p[{i}]) s += g({i}); else s ^= {far};")), 15000),
    "else-ifs": (lambda n: function(each(n, "if (g({i})) s = {far};", "\nelse ")), 20000),
    "loops": (lambda n: function(each(n, "for (int i = 0; i < x; i++) s += p[i] ^ {i};")), 15000),
    "stores": (lambda n: function(each(n, "p[{i}] = p[{far}] + x;")), 15000),
    "computed-gotos": (computed_gotos, 15000),
    "live-values": (lambda n: function(each(n, "int v{i} = g({i});")
                                       + each(n, "s = s * 3 + v{far};")), 15000),
    "arrays": (lambda n: function(each(n, "{{ int a[4] = {{x, {i}}}; s += a[g(s)]; }}")), 15000),
    "switch": (lambda n: function("switch (x) {" + each(n, "case {i} * 3: s = g({far}); break;")
                                  + "}"), 30000),
    "sum": (lambda n: function("s = " + each(n, "p[{far}]", " +\n") + ";"), 200000),
    "initializer": (lambda n: "struct { int a; const char *b; } table[] = {\n"
                    + each(n, '{{{far}, "s{i}"}},') + "};", 300000),
    "macros": (lambda n: each(n, "#define M{i}(x) ((x) + {i})") + "\nint table[] = {"
               + each(n, "M{far}(M{i}(1)),") + "};", 100000),
    "types": (lambda n: "typedef int t0;\n"
              + each(n, "typedef struct s{i} {{ t{i} *p; char a[{next}]; }} t{next};"), 100000),
    "members": (lambda n: "struct {" + each(n, "int m{i};") + "} v = {"
                + each(n, ".m{far} = {i},") + "};", 50000),
    "symbols": (lambda n: each(n, "extern int v{far}; int v{i} = 1, *p{i} = &v{far};"), 100000),
}


def measure_growth(shape: str, compilers: list[Compiler], repeats: int, results: Results) -> None:
    generate, size = SHAPES[shape]
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.c"), Path(folder, "large.c")
        small.write_text(generate(size // 10) + "\n")
        large.write_text(generate(size) + "\n")
        for compiler in compilers:
            row = f"{shape}, {compiler.label}"
            try:
                for _ in range(repeats):
                    for source in (small, large):
                        cost = measure([*compiler.command, "-c", source, "-o", f"{source}.o"], 60)
                        results.add("compile time", row, source.stem, cost.cpu)
                        results.add("compile memory", row, source.stem, cost.memory)
            except Failure as failure:
                results.failures.append(f"{row}: {failure}")


if __name__ == "__main__":
    print(SHAPES[sys.argv[1]][0](int(sys.argv[2])))
