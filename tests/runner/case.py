"""One test file: its directives, the commands that it runs, and its golden text."""

import difflib
import os
import re
import shlex
import signal
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

TIMEOUT_SECONDS = int(os.environ.get("HUECC_TEST_SECONDS", 60))
LONGEST_REPORT = 4000

# A comment at the start of a line, such as `// flags: -std=c23`.
DIRECTIVE = re.compile(r"^[ \t]*(?://|/\*|;|#)[ \t]*([a-z-]+):[ \t]*(.*?)[ \t]*(?:\*/)?\r?$", re.M)


class Failure(Exception):
    """The test failed, for the reason given."""


@dataclass(frozen=True)
class Settings:
    huecc: Path
    update: bool


@dataclass(frozen=True)
class Outcome:
    command: str
    status: int
    stdout: str
    stderr: str

    def fail(self, reason: str) -> Failure:
        return Failure(f"$ {self.command}\n{reason[:LONGEST_REPORT]}")

    def require_status(self, status: int = 0) -> "Outcome":
        if self.status != status:
            output = (self.stdout + self.stderr)[-LONGEST_REPORT // 2:]
            raise self.fail(f"exit status {self.status}, not {status}\n{output}")
        return self

    def require_text(self, expected: str, actual: str) -> None:
        if expected != actual:
            raise self.fail("".join(difflib.unified_diff(
                expected.splitlines(True), actual.splitlines(True), "expected", "actual")))


class Case:
    def __init__(self, path: Path, scratch: Path, settings: Settings) -> None:
        self.path = path
        self.scratch = scratch
        self.settings = settings
        self.text = path.read_text(errors="surrogateescape")
        self.directives: list[tuple[str, str]] = DIRECTIVE.findall(self.text)
        self.golden = path.with_suffix(".expected")
        self._may_update = settings.update

    def values(self, name: str) -> list[str]:
        return [value for key, value in self.directives if key == name]

    def words(self, name: str) -> list[str]:
        return [word for value in self.values(name) for word in shlex.split(value)]

    def run(self, command: Sequence[str | Path], folder: Path) -> Outcome:
        shown = shlex.join(map(str, command))
        environment = {**os.environ, "HUECC": str(self.settings.huecc), "LC_ALL": "C",
                       "HERE": str(self.path.parent)}
        with subprocess.Popen(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                              errors="surrogateescape", start_new_session=True) as process:
            try:
                stdout, stderr = process.communicate(timeout=TIMEOUT_SECONDS)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                raise Failure(f"$ {shown}\nstill running after {TIMEOUT_SECONDS} s") from None
        return Outcome(shown, process.returncode, stdout, stderr)

    def compile(self, *options: str | Path) -> Outcome:
        """Runs huecc on the file, in its folder. The file's own flags come last, and so win."""
        return self.run([self.settings.huecc, *options, self.path.name, *self.words("flags")],
                        self.path.parent)

    def match_golden(self, outcome: Outcome, actual: str,
                     normalize: Callable[[str], str] = str) -> None:
        """A missing file expects no text. Only the first comparison of a test updates it."""
        expected = self.golden.read_text(errors="surrogateescape") if self.golden.exists() else ""
        if self._may_update and normalize(expected) != normalize(actual):
            self.golden.write_text(expected := actual, errors="surrogateescape")
        self._may_update = False
        outcome.require_text(normalize(expected), normalize(actual))

    def match_checks(self, outcome: Outcome) -> None:
        """Each `check:` pattern must match after the one before it, and a `check-not:` pattern
        must not match between its neighbours."""
        text = re.sub(r"[ \t]+", " ", outcome.stdout)
        position = 0
        forbidden: list[str] = []
        for key, pattern in [*self.directives, ("check", r"\Z")]:
            if key == "check-not":
                forbidden.append(pattern)
            elif key == "check":
                match = re.compile(pattern, re.M).search(text, position)
                if not match:
                    raise outcome.fail(f"nothing matches '{pattern}' in:\n{text[position:]}")
                between = text[position:match.start()]
                for unwanted in forbidden:
                    if re.search(unwanted, between, re.M):
                        raise outcome.fail(f"'{unwanted}' should not match in:\n{between}")
                position, forbidden = match.end(), []

    def has_checks(self) -> bool:
        return bool(self.values("check") or self.values("check-not"))
