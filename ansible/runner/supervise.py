"""Runs a step's command under its deadline and its limit on silence, and writes its log and its outcome."""

import json
import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, Optional

LOG, OUTCOME = map(Path, sys.argv[1:])
JOB = json.loads(Path("job.json").read_text())
SECRETS = [re.escape(word.encode()) for word in sorted(JOB["secrets"], key=len, reverse=True) if len(word) > 3]
# The installer logs the administrator's password, with quotes that are escaped when it has no terminal.
HIDDEN = re.compile(b"|".join([*SECRETS, rb'(?<=password: )\\?"[^"]*"']))
PROBE_SECONDS = 40
# The probe is a process of its own, since a write to a dead disk may never return. It leaves no file behind.
PROBE = """
import errno, os, sys
path, required = sys.argv[1], sys.argv[2] == "True"
if os.stat(path).st_dev == os.stat(os.path.dirname(path)).st_dev:
    sys.exit("it is not mounted" if required else 0)
try:
    file = os.open(path, os.O_TMPFILE | os.O_WRONLY | os.O_SYNC)
    os.write(file, b"alive")
except OSError as error:
    if error.errno != errno.ENOSPC:
        raise
"""
DEAD_MOUNT_ADVICE = "Attach the volume again, with pulumi up --refresh or in the cloud, and restart the bastion."


def dead_mount() -> Optional[dict[str, str]]:
    """Whatever touches a mount whose disk is gone can hang, so no work starts beside one."""
    for file in sorted(Path(JOB["mounts"]["folder"]).glob("*.mount")):
        path = file.read_text().strip()
        if path == JOB["mounts"].get("replaced"):
            continue
        probe = subprocess.Popen(
            ["python3", "-Ic", PROBE, path, str(JOB["mounts"]["required"])], stderr=subprocess.PIPE
        )
        try:
            complaint = probe.communicate(timeout=PROBE_SECONDS)[1].decode().strip().rpartition("\n")[2]
        except subprocess.TimeoutExpired:
            complaint = f"a write did not return in {PROBE_SECONDS} s"
        if probe.returncode != 0:
            LOG.write_text(f"{path}: {complaint}\n")
            return {"failure": f"did not start, because the mount {path} is dead", "advice": DEAD_MOUNT_ADVICE}
    return None


def watch(output: IO[bytes], log: IO[bytes]) -> Optional[str]:
    """Copies lines to the log until the output ends, or returns the limit that was passed."""
    end = time.monotonic() + JOB["deadline"] + JOB["grace"]
    unfinished = b""
    try:
        while True:
            left = end - time.monotonic()
            if left <= 0:
                return f"did not finish within its deadline of {JOB['deadline']} s"
            if not select.select([output], [], [], min(left, JOB["silence"]))[0]:
                if left > JOB["silence"]:
                    return f"printed nothing for {JOB['silence']} s"
                continue
            chunk = os.read(output.fileno(), 65536)
            if not chunk:
                return None
            lines, newline, unfinished = (unfinished + chunk).rpartition(b"\n")
            log.write(HIDDEN.sub(b"[secret]", lines + newline))
    finally:
        log.write(HIDDEN.sub(b"[secret]", unfinished))


def work() -> dict[str, Optional[str]]:
    environment = {
        "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
        "HOME": "/root",
        "LC_ALL": "C.UTF-8",
        "PYTHONUNBUFFERED": "1",
        "STEP_DEADLINE": str(JOB["deadline"]),
    }
    process = subprocess.Popen(
        JOB["command"], env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert process.stdout
    with open(LOG, "ab", buffering=0) as log:
        failure = watch(process.stdout, log)
    if not failure and process.wait() != 0:
        failure = f"failed with exit code {process.returncode}"
    result = Path("result").read_text() if Path("result").exists() else ""
    return {"failure": failure, "result": result}


def main() -> None:
    OUTCOME.with_suffix(".new").write_text(json.dumps(dead_mount() or work()))
    OUTCOME.with_suffix(".new").replace(OUTCOME)
    # When this process ends, systemd kills whatever the step has left running.


if __name__ == "__main__":
    main()
