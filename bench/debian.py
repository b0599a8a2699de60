"""Fetches Debian source packages into the ignored cache, and installs binary ones.

The sources come through a private list of deb-src lines, so the system's settings stay as they
are. `python3 -m bench.debian NAME...` prints where each package is unpacked.
"""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = (ROOT / ".cache").resolve()
APT = CACHE / "apt"


@contextmanager
def locked(name: str, folder: Path = CACHE / "locks") -> Iterator[None]:
    """Keeps other processes from filling the same part of the cache."""
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / name, "w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def install(packages: Iterable[str]) -> None:
    """Installs those of the packages that are missing, and says so."""
    subprocess.run([ROOT / "dev", "packages", *packages], check=True)


def apt_get(*arguments: str, folder: Path = APT) -> None:
    options = {
        "Dir::Etc::sourcelist": APT / "sources.list",
        "Dir::Etc::sourceparts": "-",
        "Dir::State::lists": APT / "lists",
        "Dir::Cache": APT / "cache",
        "APT::Sandbox::User": "root",
    }
    settings = [f"-o{name}={value}" for name, value in options.items()]
    subprocess.run(["apt-get", "-qq", *settings, *arguments], cwd=folder, check=True,
                   stdout=subprocess.DEVNULL)


def update_source_index() -> None:
    """Lists the sources of the Debian mirrors that the system already uses."""
    lines = subprocess.check_output(
        ["apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)",
         "Origin: Debian", "Created-By: Packages"], text=True).splitlines()
    if not lines:
        sys.exit("apt knows no Debian mirror: run 'apt-get update' first")
    (APT / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    (APT / "cache").mkdir(exist_ok=True)
    (APT / "sources.list").write_text("".join(f"{line}\n" for line in sorted(set(lines))))
    apt_get("update")


def source(package: str) -> Path:
    """Returns the folder of an unpacked source package. Build elsewhere: it is shared."""
    folder = CACHE / "src" / package
    with locked("apt"):
        if not folder.exists():
            print(f"fetching the source of {package}", file=sys.stderr)
            update_source_index()
            folder.parent.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=CACHE) as name:
                apt_get("source", "--only-source", package, folder=Path(name))
                next(path for path in Path(name).iterdir() if path.is_dir()).rename(folder)
    return folder


def sqlite_amalgamation() -> Path:
    """Returns a folder with sqlite3.c, its headers, shell.c and speedtest1.c."""
    folder = CACHE / "src" / "sqlite3-amalgamation"
    tree = source("sqlite3")
    with locked("sqlite3-amalgamation"):
        if not folder.exists():
            if not shutil.which("tclsh"):
                install(["tcl"])
            with tempfile.TemporaryDirectory(dir=CACHE) as name:
                for command in ([str(tree / "configure"), "CFLAGS=-O0"],
                                ["make", "sqlite3.c", "shell.c"]):
                    subprocess.run(command, cwd=name, check=True, stdout=subprocess.DEVNULL,
                                   env={**os.environ, "CC": "gcc"})
                result = Path(name, "result")
                result.mkdir()
                for file in ("sqlite3.c", "sqlite3.h", "sqlite3ext.h", "shell.c"):
                    shutil.copy(Path(name, file), result)
                shutil.copy(tree / "test" / "speedtest1.c", result)
                result.rename(folder)
    return folder


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(sqlite_amalgamation() if argument == "sqlite3-amalgamation" else source(argument))
