"""Runs a playbook with openshift-ansible's own Ansible, and reports its progress and its failures."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple, Optional

from lib.openshift3.records import inventory_file
from lib.step import say, set_status

LOG = Path("/var/log/shiftyard/openshift-ansible.log")
PROGRESS_SECONDS = 15
MOST_FAILURES_SHOWN = 5


class Failure(NamedTuple):
    task: str
    line: str


def secret_pattern() -> re.Pattern[str]:
    """Ansible prints a secret as JSON, as Python or as it is, and so may escape anything but letters and digits."""
    words = sorted(json.loads(Path("job.json").read_text())["secrets"], key=len, reverse=True)
    pieces = [piece for word in words for piece in (word, *word.splitlines()) if len(piece) > 3]
    spelling = {"\n": "n", "\r": "r", "\t": "t"}

    def either(sign: str) -> str:
        if sign.isascii() and sign.isalnum():
            return sign
        return rf"\\*(?:{re.escape(sign)}|{spelling.get(sign, f'u{ord(sign):04x}')})"

    return re.compile("|".join("".join(map(either, piece)) for piece in pieces) or "(?!)")


def play(playbook: str, *arguments: str, inventory: Optional[Path] = None) -> None:
    """Ansible's output is long, so it goes to a log of its own. Only the progress and the failures are printed."""
    say(f"Running {Path(playbook).name}")
    process = subprocess.Popen(
        ["openshift-ansible", playbook, *arguments],
        env={**os.environ, "ANSIBLE_INVENTORY": str(inventory or inventory_file())},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    assert process.stdout
    hidden = secret_pattern()
    task = ""
    failures: list[Failure] = []
    spoke = time.monotonic()
    LOG.touch(0o600)
    with open(LOG, "a", buffering=1, encoding="utf-8") as log:
        for line in process.stdout:
            line = hidden.sub("[secret]", line)
            log.write(line)
            if heading := re.match(r"TASK \[(.*)\] \**$", line):
                task = heading[1]
            elif re.match(r"(fatal|failed): |ERROR!", line):
                failures.append(Failure(task, line.strip()))
            elif line.startswith("...ignoring"):
                failures = [failure for failure in failures if failure.task != task]
            if time.monotonic() - spoke > PROGRESS_SECONDS:
                spoke = time.monotonic()
                set_status(f"Not yet: {task}")
    if process.wait() != 0:
        report(failures)
        sys.exit(f"{Path(playbook).name} failed.")


def report(failures: list[Failure]) -> None:
    """Many machines tend to fail alike, so each message is shown once."""
    machines: dict[tuple[str, str], list[str]] = {}
    for task, line in failures:
        parts = re.match(r"\w+: \[(\S+).*?\].*? => (\{.*\})$", line)
        if not parts:
            machines.setdefault((task, line), [])
            continue
        try:
            result = json.loads(parts[2])
            crash = result.get("module_stderr", "").strip().rpartition("\n")[2]
            machines.setdefault((task, result.get("stderr") or crash or result["msg"]), []).append(parts[1])
        except (TypeError, ValueError, KeyError):
            machines.setdefault((task, line), [])
    for (task, message), names in list(machines.items())[-MOST_FAILURES_SHOWN:]:
        more = f" and {len(names) - 1} more" if len(names) > 1 else ""
        print(f"Failed{f' on {names[0]}' if names else ''}{more}: {task}")
        print(re.sub(r"(?<=\.) (?=[A-Z])", "\n", str(message).strip()[:2000]))
