"""Starts a step under systemd, or attaches to the run that is under way, and follows it to its end.

Runs over SSH with `job` already read from standard input. Progress goes to standard error and the result to standard
output. The step itself does not need this process, and goes on if the connection drops.
"""

import fcntl
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

# The command that runs this file has defined it.
job: dict[str, Any]

STEP = job["step"]
UNIT = f"shiftyard-{STEP}.service"
HOME = Path("/run/shiftyard") / STEP
WORK = HOME / "work"
OUTCOME = HOME / "outcome.json"
LOG = Path("/var/log/shiftyard") / f"{STEP}.log"
ORDER = LOG.with_name("order")
SHORTEST_PAUSE_SECONDS = 20
LONGEST_PAUSE_SECONDS = 180
LAST_LINES = 25
# systemd kills a step this long after its limit. This process waits as long again for systemd.
BACKSTOP_SECONDS = 90


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def systemctl(verb: str, unit: str = UNIT) -> bool:
    return subprocess.run(["systemctl", "--quiet", verb, unit], capture_output=True, timeout=90).returncode == 0


def read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text()) if path.exists() else {}


def refuse_company() -> None:
    """A restore takes etcd away from under an update's steps, and they would change what it is putting back."""
    for other in HOME.parent.glob("*/run.json"):
        step = other.parent.name
        must_part = step != STEP and (job.get("alone") or read_json(other).get("alone"))
        if must_part and systemctl("is-active", f"shiftyard-{step}.service"):
            sys.exit(f"Step {STEP} did not start, because {step} is running. Follow that: shiftyard logs {step} -f")


def start() -> None:
    refuse_company()
    systemctl("stop")
    shutil.rmtree(HOME, ignore_errors=True)
    WORK.mkdir(parents=True, exist_ok=True)
    for name, text in job["files"].items():
        (WORK / name).parent.mkdir(parents=True, exist_ok=True)
        (WORK / name).write_text(text, encoding="utf-8")
    (WORK / "job.json").write_text(
        json.dumps({key: job[key] for key in ("command", "deadline", "grace", "silence", "secrets", "mounts")})
    )
    (WORK / "supervise.py").write_text(job["supervise"])
    if LOG.exists():
        LOG.replace(LOG.with_suffix(".previous.log"))
    LOG.touch()
    limit = job["deadline"] + job["grace"] + BACKSTOP_SECONDS
    run = {"id": job["run"], "started": time.monotonic(), "limit": limit, "alone": job.get("alone")}
    (HOME / "run.json").write_text(json.dumps(run))
    properties = [
        f"RuntimeMaxSec={limit}",
        "TimeoutStopSec=10",
        f"WorkingDirectory={WORK}",
        f"ExecStopPost=rm -rf {WORK}",
    ]
    systemd_run = ["systemd-run", "--quiet", "--collect", f"--unit={UNIT}", *(f"--property={p}" for p in properties)]
    subprocess.run([*systemd_run, "python3", "supervise.py", LOG, OUTCOME], check=True, timeout=90)


def start_or_attach() -> dict[str, Any]:
    # Steps start one at a time, since each reads the files that the others write at their start.
    with open(HOME.parent / "starting.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # In this order, a run that ends between the two looks is seen by one of them.
        running = systemctl("is-active")
        outcome = read_json(OUTCOME)
        if read_json(HOME / "run.json").get("id") != job["run"] or outcome.get("failure") or not (running or outcome):
            start()
        else:
            say(f"Attached to the run of {STEP} that an earlier update started.")
        return read_json(HOME / "run.json")


def position() -> str:
    """During an install, returns a line's start such as "[7 of 20] ". Steps are numbered as they start."""
    if not job.get("steps"):
        return ""
    with open(ORDER, "a") as order:
        order.write(f"{STEP}\n")
    started = list(dict.fromkeys(step for step in ORDER.read_text().split() if step in job["steps"]))
    return f"[{started.index(STEP) + 1} of {len(job['steps'])}] "


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"


class Progress:
    """Shows what a program says at once. The status of a wait or a playbook comes ever less often."""

    def __init__(self, started: float) -> None:
        self.started = started
        self.spoke = time.monotonic()
        self.status = "Still running"
        self.position = position()
        if self.position:
            self.show(f"Started, with a deadline of {duration(job['deadline'])}")

    def show(self, text: str) -> None:
        say(self.position + text)
        self.spoke = time.monotonic()

    def read(self, line: str) -> None:
        if task := re.match(r"TASK \[(?:\S+ : )?(.*)\] \**$", line):
            self.status = task[1]
        elif said := re.match(r"(==|--)> (.{1,200})", line):
            self.status = said[2]
            if said[1] == "==":
                self.show(self.status)

    def tick(self) -> None:
        age = time.monotonic() - self.started
        pause = min(max(age / 3, SHORTEST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
        if time.monotonic() - self.spoke > pause:
            self.show(f"{self.status} ({duration(age)} so far)")


def follow(run: dict[str, Any]) -> dict[str, Any]:
    looked = time.monotonic()
    progress = Progress(run["started"])
    with open(LOG, encoding="utf-8", errors="replace") as log:
        while True:
            now = time.monotonic()
            outcome = read_json(OUTCOME)
            for line in log.readlines():
                progress.read(line)
            if outcome:
                return outcome
            progress.tick()
            if now - run["started"] > run["limit"] + BACKSTOP_SECONDS:
                return {"failure": "passed its deadline and cannot be stopped; a disk may be dead"}
            if now - looked > 3:
                looked = now
                if not systemctl("is-active"):
                    return read_json(OUTCOME) or {"failure": "was killed"}
            time.sleep(0.2)


def report(failure: str, advice: str) -> None:
    lines = [line for line in LOG.read_text(encoding="utf-8", errors="replace").splitlines() if line.strip()]
    say(f"\nStep {STEP} on {job['host']} {failure}. Its last lines:\n")
    for line in lines[-LAST_LINES:]:
        say(f"    {line[:400]}")
    say(f"\nThe full log is {LOG} on that host.\n{advice}")


def main() -> None:
    os.umask(0o077)
    for folder in (HOME.parent, LOG.parent):
        folder.mkdir(exist_ok=True)
    ended = follow(start_or_attach())
    if ended["failure"]:
        report(ended["failure"], ended.get("advice", job["advice"]))
        sys.exit(1)
    print(ended["result"])


if __name__ == "__main__":
    main()
