"""Runs an instrumented huecc on typical work, for the profile that `./dev tune` builds it with.

None of these programs is in the benchmark, so the tuned compiler is measured on other code than it
was trained on.
"""

import tempfile
from pathlib import Path

from bench import debian
from bench.build import HUECC
from bench.measure import measure
from bench.programs import files


def train(sources: list[Path], flags: list[str], folder: Path) -> None:
    """One thread, since the profile's counters are not atomic."""
    for mode in ("-O2", "-O2 -g", "-O0"):
        measure([HUECC, "--threads=1", "-w", *mode.split(), *flags, *sources, "-lm",
                 "-o", folder / "program"])
    measure([HUECC, "--threads=1", "-w", "-E", *flags, sources[0], "-o", folder / "program.i"])


def main() -> None:
    brotli = debian.source("brotli") / "c"
    duktape = debian.source("duktape")
    cjson = debian.source("cjson")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        train(files(brotli, "*/*.c"), [f"-I{brotli}/include"], folder)
        train(files(duktape, "src/duktape.c examples/hello/hello.c"), [f"-I{duktape}/src"], folder)
        train(files(cjson, "*.c"), [], folder)
        for example in files(debian.ROOT, "examples/*.c"):
            train([example], [], folder)


if __name__ == "__main__":
    main()
