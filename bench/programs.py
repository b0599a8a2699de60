"""The real programs of the benchmark: their sources, flags and workloads.

The flags turn off assembly and intrinsics that only some compilers would get.
"""

import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from bench import debian

WORKLOADS = Path(__file__).resolve().with_name("workloads")
FULL_SIZE = 100  # about a second
REDUCED_SIZE = 4  # about as long under callgrind
TRAINING_SIZE = 9  # for -fprofile-use, which is also trained on data from another seed
TRAINING_SEED = 2027


@dataclass(frozen=True)
class Program:
    """`workloads/NAME.c`, if there is one, holds its `main`, and `workloads/config/NAME` the files
    that its own build system would generate."""

    name: str
    sources: list[Path]
    flags: list[str]
    arguments: tuple[str, ...] = ("{size}",)
    result_pattern: str = r".+"  # the part of the output that does not vary
    takes_seed: bool = True
    libraries: tuple[str, ...] = ()
    is_users: bool = False

    def all_sources(self) -> list[Path]:
        if self.is_users:
            return self.sources
        own = [WORKLOADS / f"{self.name}.c", *(WORKLOADS / "config" / self.name).glob("*.c")]
        return [*self.sources, *filter(Path.exists, own)]

    def all_flags(self) -> list[str]:
        config = WORKLOADS / "config" / self.name
        # The benchmark's programs are older than C23, which gcc takes by default.
        own = ["-std=gnu17", *[f"-I{config}"] * config.exists()]
        return ["-w", *([] if self.is_users else own), *self.flags]

    def arguments_for(self, size: int) -> list[str]:
        return [text.format(size=size, third=size // 3 + 1) for text in self.arguments]

    def training_arguments(self) -> list[str]:
        return self.arguments_for(TRAINING_SIZE) + [str(TRAINING_SEED)] * self.takes_seed

    def result(self, output: str) -> str:
        return "\n".join(re.findall(self.result_pattern, output))


def files(folder: Path, patterns: str, without: str = "") -> list[Path]:
    return sorted(path for pattern in patterns.split() for path in folder.glob(pattern)
                  if not any(map(path.match, without.split())))


def lua() -> Program:
    root = debian.source("lua5.4") / "src"
    flags = ["-DLUA_USE_LINUX", "-Dluai_makeseed(L)=0"]  # the usual seed is the time
    return Program("lua", files(root, "*.c", "luac.c"), flags,
                   (str(WORKLOADS / "lua.lua"), "{size}"))


def sqlite() -> Program:
    return Program("sqlite", files(debian.sqlite_amalgamation(), "sqlite3.c speedtest1.c"),
                   ["-DSQLITE_THREADSAFE=0", "-DSQLITE_DISABLE_INTRINSIC", "-DSQLITE_TEMP_STORE=3"],
                   ("--memdb", "--verify", "--size", "{third}"), r"Verification Hash.*",
                   takes_seed=False)


def zlib() -> Program:
    root = debian.source("zlib")
    return Program("zlib", files(root, "*.c"), [f"-I{root}", "-DHAVE_UNISTD_H"])


def bzip2() -> Program:
    root = debian.source("bzip2")
    sources = files(root, "blocksort.c bzlib.c *compress.c *table.c huffman.c")
    return Program("bzip2", sources, [f"-I{root}"])


def lz4() -> Program:
    root = debian.source("lz4") / "lib"
    return Program("lz4", files(root, "*.c"), [f"-I{root}"])


def zstd() -> Program:
    root = debian.source("libzstd") / "lib"
    return Program("zstd", files(root, "common/*.c compress/*.c decompress/*.c"),
                   [f"-I{root}", "-DZSTD_DISABLE_ASM", "-DZSTD_NO_INTRINSICS", "-DDYNAMIC_BMI2=0",
                    "-DZSTD_TRACE=0"])


def pcre2() -> Program:
    root = debian.source("pcre2") / "src"
    tools = "*_jit_m* *_test.c *_dftables.c *_fuzzsupport.c *_printint.c *_ucptables.c"
    return Program("pcre2", files(root, "pcre2_*.c", tools),
                   [f"-I{root}", "-DHAVE_CONFIG_H", "-DHAVE_MEMMOVE", "-DPCRE2_CODE_UNIT_WIDTH=8",
                    "-DSUPPORT_UNICODE"])


def lame() -> Program:
    root = debian.source("lame")
    return Program("lame", files(root, "libmp3lame/*.c", "mpglib_interface.c"),
                   [f"-I{root}/include", f"-I{root}/libmp3lame", "-DHAVE_CONFIG_H"])


def vorbis() -> Program:
    root, ogg = debian.source("libvorbis"), debian.source("libogg")
    sources = files(root, "lib/*.c", "barkmel.c psytune.c tone.c") + files(ogg, "src/*.c")
    return Program("vorbis", sources, [f"-I{root}/include", f"-I{root}/lib", f"-I{ogg}/include",
                                       "-U__SSE2_MATH__"])


def gsm() -> Program:
    root = debian.source("libgsm")
    return Program("gsm", files(root, "src/*.c", "toast*"),
                   [f"-I{root}/inc", "-DSASR", "-DNeedFunctionPrototypes=1"])


def expat() -> Program:
    root = debian.source("expat") / "expat" / "lib"
    return Program("expat", files(root, "xmlparse.c xmlrole.c xmltok.c"), [f"-I{root}"])


def tommath() -> Program:
    root = debian.source("libtommath")
    return Program("tommath", files(root, "bn_*.c"), [f"-I{root}", "-DMP_32BIT"])


def mujs() -> Program:
    return Program("mujs", files(debian.source("mujs"), "*.c", "one.c pp.c"), [],
                   (str(WORKLOADS / "mujs.js"), "{size}"))


PROGRAMS: dict[str, Callable[[], Program]] = {
    describe.__name__: describe for describe in
    (lua, sqlite, zlib, bzip2, lz4, zstd, pcre2, lame, vorbis, gsm, expat, tommath, mujs)
}


def choose(names: str | None, known: Iterable[str]) -> list[str]:
    """`names` has commas between. Without any, all that are known are chosen."""
    chosen = names.split(",") if names else list(known)
    if unknown := set(chosen) - set(known):
        sys.exit(f"unknown: {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    return chosen
