"""How each project is built and tested. The commands see $CC, $CFLAGS and $JOBS."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    package: str
    build: str
    test: str
    # Matches once for each test that passed, and gives its name.
    passed: str
    needs: str = ""
    # Debian's patches to this package work only with Debian's own build rules: take them off.
    upstream: bool = False
    # The tests start servers: give them a network of their own, with nothing but loopback.
    isolated: bool = False
    refuses_root: bool = False


AUTOMAKE_PASSED = r"^PASS: (\S+)"
CTEST_PASSED = r"Test +#\d+: (\S+) \.+ +Passed"
STEP_PASSED = r"^passed: (.+)"


def steps(*commands: str) -> str:
    """For tests that report only through their exit status."""
    return "\n".join(f"{command} && printf '\\npassed: step {number}\\n'"
                     for number, command in enumerate(commands, 1))


SQLITE_TESTS = """alter* analyze* attach* auth* autoinc between bind blob btree0* capi* cast check
    collate* conflict* createtab date* delete* distinct* e_createtable e_expr e_select* expr* fkey*
    func func[2-7] in in[2-6] index[2-9] insert* join join[2-8] json10[1-4] like* limit* minmax*
    misc[1-6] null* orderby* pragma printf* rowvalue* savepoint select* sort subquery* table* trans
    trigger* types* unique* update* upsert* vacuum view* vtab1 wal where* window[1-9] with*"""

REDIS_TESTS = """type/string type/incr type/list type/list-2 type/list-3 type/set type/zset
    type/hash type/stream type/stream-cgroups keyspace scan sort expire multi pubsub scripting
    functions dump bitops bitfield geo hyperloglog protocol"""

PYTHON_TESTS = """array ast asyncgen audioop base64 bigaddrspace binascii bisect bool buffer builtin
    bytes call cmath codecs collections compile complex contextlib coroutines csv ctypes datetime
    decimal deque descr dict enum exceptions float format fractions fstring functools gc generators
    grammar hash hashlib heapq int itertools json list long marshal math memoryview mmap
    ordered_dict patma pickle pyexpat queue random range re set sort statistics string strtod struct
    sys sys_settrace threading time tuple types unicode unicodedata weakref xml_etree_c zlib"""


def each(template: str, names: str) -> str:
    return " ".join(template.format(name) for name in names.split())


RECIPES = {
    "zlib": Recipe(
        "zlib", "./configure && make -j$JOBS", "make -k test test64",
        r"\*\*\* (zlib.*) test OK"),
    "lua": Recipe(
        "lua5.4", 'make -j$JOBS CC="$CC -std=gnu99" linux',
        # Lua's own suite is not in the package, so the benchmark's workload stands in for it.
        steps("make test", 'src/luac -o workload "$WORKLOADS/lua.lua"')
        + '\necho "passed: workload $(src/lua workload 10)"',
        STEP_PASSED, upstream=True),
    "make": Recipe(
        "make-dfsg", "autoreconf -fi && ./configure --disable-nls --without-guile && make -j$JOBS",
        "env -u CC -u CFLAGS make check", r"^(\S+) \.{3,} ok",
        needs="autoconf automake autopoint pkg-config"),
    "libpng": Recipe(
        "libpng1.6", "autoreconf -fi && ./configure && make -j$JOBS", "make -j$JOBS check",
        AUTOMAKE_PASSED, needs="autoconf automake libtool zlib1g-dev"),
    "pcre2": Recipe(
        "pcre2", "cmake -B out -G Ninja -DPCRE2_SUPPORT_JIT=ON && ninja -C out -j$JOBS",
        "ctest --test-dir out", CTEST_PASSED, needs="cmake ninja-build"),
    "zstd": Recipe(
        "libzstd",
        "make -j$JOBS lib zstd &&"
        " make -j$JOBS -C tests datagen fuzzer zstreamtest invalidDictionaries",
        steps("make -C tests test-zstd ZSTDRTTEST=", "tests/fuzzer -s1 -i200 --no-big-tests",
              "tests/zstreamtest -s1 -i100 --no-big-tests", "tests/invalidDictionaries"),
        STEP_PASSED, needs="file"),
    "sqlite": Recipe(
        "sqlite3", "./configure && make -j$JOBS all testfixture",
        f"for test in {each('test/{}.test', SQLITE_TESTS)}; do\n"
        "  case $test in *malloc* | *fault* | *err* | *corrupt*) continue; esac\n"  # slow
        '  ./testfixture $test --verbose=0 && echo "passed: $test"\ndone',
        STEP_PASSED, needs="tcl-dev zlib1g-dev", refuses_root=True),
    "redis": Recipe(
        "redis", "make -j$JOBS MALLOC=libc",
        f"./runtest --clients $JOBS --durable --dont-clean {each('--single unit/{}', REDIS_TESTS)}",
        r"^\[ok\]: (.*?)(?: \(\d+ ms\))?$", needs="tcl pkg-config iproute2 procps", isolated=True),
    "cpython": Recipe(
        "python3.11", "./configure --without-ensurepip && make -j$JOBS",
        f"./python -m test -j$JOBS --timeout 600 {each('test_{}', PYTHON_TESTS)}",
        r"\] (test_\w+) passed", needs="zlib1g-dev libffi-dev iproute2", upstream=True,
        isolated=True),
    "postgresql": Recipe(
        # Its tests listen on a Unix socket in a private folder, and on no port.
        "postgresql-15", "./configure --without-readline && make -j$JOBS",
        "make check MAX_CONNECTIONS=4", r"^(?:test| {4}) (\S+) +\.\.\. ok",
        needs="zlib1g-dev bison flex", refuses_root=True),
}
