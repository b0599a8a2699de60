"""What a test means, by the folder that it is in."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from runner.case import Case, Failure, Outcome
from runner.transcript import run_transcript

NATIVE_MODES = {"O0": ["-O0"], "O2": ["-O2"], "registers": ["-O2", "--registers=6"],
                "lto": ["-O2", "-flto"],
                "registers-briggs": ["-O2", "--registers=7", "--regalloc=briggs"],
                "registers-linear-scan": ["-O2", "--registers=7", "--regalloc=linear-scan"]}
INTERPRETED_MODES = {"interpret-O0": ["-O0", "--interpret"], "interpret-O2": ["-O2", "--interpret"]}

# `// warning: unused variable` or `/* error */`, on the line that is meant. `error@+1` means the
# next line.
MARKER = re.compile(r"(?://|/\*) *(error|warning|note|remark)(?:@([-+]\d+))?"
                    r"(?:: *(.*?))? *(?=\*/|//|\r?$)")


def build_and_run(case: Case, options: list[str]) -> Outcome:
    status = int(next(iter(case.values("status")), 0))
    if "--interpret" in options:
        return case.compile("--verify", *options).require_status(status)
    program = case.scratch / "program"
    built = case.compile("--verify", *options, "-o", program, "-lm").require_status()
    ran = case.run([program], case.scratch)
    outcome = Outcome(f"{built.command} && {ran.command}", ran.status, ran.stdout, ran.stderr)
    return outcome.require_status(status)


def modes_of(case: Case) -> list[list[str]]:
    """`skip: interpret` leaves out both interpreted modes."""
    modes = NATIVE_MODES | (INTERPRETED_MODES if case.path.suffix in (".c", ".ssa") else {})
    return [options for mode, options in modes.items()
            if not any(mode.startswith(skipped) for skipped in case.words("skip"))]


def run_program(case: Case) -> None:
    for options in modes_of(case):
        outcome = build_and_run(case, options)
        case.match_golden(outcome, outcome.stdout)


def match_markers(case: Case, outcome: Outcome, markers: list[tuple[int, str, str]]) -> None:
    """Every error and warning must be marked. Notes and remarks may be."""
    pattern = (rf"^{re.escape(case.path.name)}:(\d+):(?:\d+:)? (?:fatal )?"
               r"(error|warning|note|remark): (.*)")
    reported = [(int(line), level, text)
                for line, level, text in re.findall(pattern, outcome.stderr, re.M)]
    problems = []
    for line, level, text in markers:
        found = [item for item in reported if item[:2] == (line, level) and text in item[2]]
        if found:
            reported.remove(found[0])
        else:
            problems.append(f"line {line}: missing {level}: {text}")
    problems += [f"line {line}: unexpected {level}: {text}"
                 for line, level, text in reported if level in ("error", "warning")]
    if problems:
        raise outcome.fail("\n".join([*problems, outcome.stderr]))


def run_diagnostics(case: Case) -> None:
    output = case.scratch / "out.o"
    outcome = case.compile("-c", "-o", output)
    markers = [(number + int(shift or 0), level, text)
               for number, line in enumerate(case.text.split("\n"), 1)
               for level, shift, text in MARKER.findall(line)]
    if case.golden.exists():
        case.match_golden(outcome, outcome.stderr)
    if markers or not case.golden.exists():
        match_markers(case, outcome, markers)
    # Not by what was printed: a mistake in the test's own flags is an error too.
    expected = case.golden.read_text() if case.golden.exists() else ""
    refused = (any(level == "error" for _, level, _ in markers)
               or re.search(r"^\S.*\berror: ", expected, re.M) is not None)
    outcome.require_status(1 if refused else 0)
    if output.exists() == refused:
        raise outcome.fail("the output should exist exactly if there was no error")


def match_text(case: Case, outcome: Outcome, normalize: Callable[[str], str] = str) -> None:
    case.match_checks(outcome.require_status())
    if case.golden.exists() or not case.has_checks():
        case.match_golden(outcome, outcome.stdout, normalize)


def without_layout(text: str) -> str:
    return "".join(" ".join(line.split()) + "\n" for line in text.split("\n") if line.strip())


def run_preprocessor(case: Case) -> None:
    match_text(case, case.compile("-E", "-P"), without_layout)


def run_ssa(case: Case) -> None:
    if case.values("error"):
        outcome = case.compile("--verify", "--emit=ssa")
        if outcome.status <= 0 or not all(text in outcome.stderr for text in case.values("error")):
            raise outcome.fail(f"expected an error, and got: {outcome.stderr}")
        return
    passes = [f"--passes={names}" for names in case.values("passes")]
    runs = bool(case.values("status") or case.values("prints"))
    if passes or case.golden.exists() or case.has_checks() or not runs:
        match_text(case, case.compile("--verify", *passes, "--emit=ssa"))
    if runs:
        for options in [*modes_of(case), *([passes, [*passes, "--interpret"]] if passes else [])]:
            outcome = build_and_run(case, options)
            outcome.require_text("".join(f"{line}\n" for line in case.values("prints")),
                                 outcome.stdout)


def run_assembly(case: Case) -> None:
    if not case.has_checks() and not case.golden.exists():
        raise Failure("the test checks nothing")
    match_text(case, case.compile("--verify", "-O2", "-S", "-o", "-"))


def run_scenario(case: Case) -> None:
    helpers = Path(__file__).with_name("scenario.sh")
    case.run(["bash", helpers, case.path], case.scratch).require_status()


@dataclass(frozen=True)
class Kind:
    suffixes: tuple[str, ...]
    run: Callable[[Case], None]


KINDS = {
    "programs": Kind((".c", ".s", ".S"), run_program),
    "diagnostics": Kind((".c",), run_diagnostics),
    "preprocess": Kind((".c",), run_preprocessor),
    "ssa": Kind((".ssa",), run_ssa),
    "assembly": Kind((".c", ".ssa"), run_assembly),
    "scenarios": Kind((".sh",), run_scenario),
    "../docs/tour": Kind((".md",), run_transcript),
}
