"""Keeps the commands and the output that a page of the tour quotes true."""

import re
import shutil
from pathlib import Path

from runner.case import Case, Failure, Outcome

REPOSITORY = Path(__file__).resolve().parents[2]
TRANSCRIPT = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.M | re.S)
LINK = re.compile(r"\]\(([^)#]+)[^)]*\)")


def replay(case: Case, transcript: str) -> str:
    """Runs each line that starts with `$ `, and puts what it prints below it."""
    text = ""
    for command in re.findall(r"^\$ (.*)", transcript, re.M):
        script = f'huecc() {{ "$HUECC" "$@"; }}; exec 2>&1; {command}'
        outcome = case.run(["bash", "-c", script], case.scratch).require_status()
        text += f"$ {command}\n" + "".join(
            line.rstrip() + "\n" for line in outcome.stdout.rstrip().splitlines())
    return text


def run_transcript(case: Case) -> None:
    for link in LINK.findall(case.text):
        if not (case.path.parent / link).exists():
            raise Failure(f"the link to {link} is broken")
    shutil.copytree(REPOSITORY / "examples" / "tour", case.scratch, dirs_exist_ok=True)
    actual = TRANSCRIPT.sub(lambda match: replay(case, match[0]), case.text)
    if case.settings.update:
        case.path.write_text(actual)
    else:
        Outcome("./dev test docs/tour --update", 0, "", "").require_text(case.text, actual)
