"""What the programs for 3.11 share: the record of the machines, and the way to run a playbook."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from steplib import INSTALL, VARS, put_private

INVENTORY = INSTALL / "inventory.yaml"
SSH_CONFIG = INSTALL / "ssh_config"
# Each holds machines by name: those of the inventory, and those that the playbooks have finished with.
WANTED = INSTALL / "machines.json"
JOINED = Path(VARS["paths"]["done"]) / "machines"
# Those that a scale-up has begun with. One may be a member of the cluster though the playbook failed.
STARTED = JOINED.with_name("started")
LOG = Path("/var/log/shiftyard/openshift-ansible.log")
PROGRESS_SECONDS = 15
MOST_FAILURES_SHOWN = 5


def read(record):
    return json.loads(record.read_text()) if record.exists() else {}


def write(path, text):
    new = path.with_suffix(".new")
    put_private(new, text)
    with open(new) as file:
        os.fsync(file.fileno())
    new.replace(path)


def has_joined(host):
    return read(JOINED).get(host["name"], {}).get("id") == host["id"]


def secret_pattern():
    """Ansible prints a secret as JSON, as Python or as it is, and so may escape anything but letters and digits."""
    words = sorted(json.loads(Path("job.json").read_text())["secrets"], key=len, reverse=True)
    pieces = [piece for word in words for piece in (word, *word.splitlines()) if len(piece) > 3]
    spelling = {"\n": "n", "\r": "r", "\t": "t"}

    def either(sign):
        if sign.isascii() and sign.isalnum():
            return sign
        return rf"\\*(?:{re.escape(sign)}|{spelling.get(sign, f'u{ord(sign):04x}')})"

    return re.compile("|".join("".join(map(either, piece)) for piece in pieces) or "(?!)")


def play(playbook, *arguments, inventory=INVENTORY):
    """Ansible's output is long, so it goes to a log of its own. Only the progress and the failures are printed."""
    print(f"Running {Path(playbook).name}")
    process = subprocess.Popen(
        ["openshift-ansible", playbook, *arguments],
        env={**os.environ, "ANSIBLE_INVENTORY": str(inventory)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    hidden, task, failures, spoke = secret_pattern(), "", [], time.monotonic()
    LOG.touch(0o600)
    with open(LOG, "a", buffering=1, encoding="utf-8") as log:
        for line in process.stdout:
            line = hidden.sub("[secret]", line)
            log.write(line)
            if heading := re.match(r"TASK \[(.*)\] \**$", line):
                task = heading[1]
            elif re.match(r"(fatal|failed): |ERROR!", line):
                failures.append((task, line.strip()))
            elif line.startswith("...ignoring"):
                failures = [failure for failure in failures if failure[0] != task]
            if time.monotonic() - spoke > PROGRESS_SECONDS:
                spoke = time.monotonic()
                print(f"At: {task}")
    if process.wait() != 0:
        report(failures)
        sys.exit(f"{Path(playbook).name} failed.")


def report(failures):
    """Many machines tend to fail alike, so each message is shown once."""
    machines = {}
    for task, line in failures:
        parts = re.match(r"\w+: \[(\S+).*?\].*? => (\{.*\})$", line)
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
