"""What the programs share. They do the steps that Ansible cannot: those before it, and waits that show progress."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

VARS = json.loads(Path("vars.json").read_text())
INSTALL = Path(VARS["paths"]["install"])
FILES = Path("files").resolve()
DEADLINE_SECONDS = int(os.environ["STEP_DEADLINE"])
PAUSE_SECONDS = 3
# Bootstrap timed out, install timed out, operators did not settle.
INSTALLER_TIMEOUTS = (5, 6, 7)


class NotYet(Exception):
    """Something that may pass, such as an API server that is restarting."""


started = time.monotonic()


def seconds_left() -> float:
    return started + DEADLINE_SECONDS - time.monotonic()


def renew_deadline() -> None:
    """For a step with phases, whose grace must cover the later ones."""
    global started
    started = time.monotonic()


def run(*command):
    if subprocess.run(command).returncode != 0:
        sys.exit(f"{' '.join(command)} failed.")


def put_private(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    path.chmod(0o600)
    path.write_text(text)


def marker(name):
    """A file on the state volume that says what has been done for this cluster, whichever bastion did it."""
    if not (INSTALL / "auth/kubeconfig").exists():
        sys.exit(f"{INSTALL} holds no cluster. The state volume is not mounted, or is not this cluster's.")
    return Path(VARS["paths"]["done"]) / name


def mark(name, text=""):
    new = marker(f"{name}.new")
    with open(new, "w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    new.replace(marker(name))


def oc(*arguments: str, seconds: float = 60) -> str:
    # Under its public name the API may show the user's certificate, which can have expired.
    server = [f"--server={VARS['api_server']}"] if VARS.get("api_server") else []
    command = ["oc", f"--kubeconfig={INSTALL}/auth/kubeconfig", *server, *arguments]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise NotYet(f"oc {arguments[0]} did not finish in {seconds:.0f} s") from None
    if done.returncode != 0:
        raise NotYet(done.stderr.strip())
    return done.stdout


def oc_get(*arguments):
    return json.loads(oc("get", *arguments, "--output=json"))


def until(goal, attempt):
    """Repeats an attempt until it raises nothing, and prints each new reason for the wait."""
    print(f"Waiting for {goal}")
    last = None
    while True:
        try:
            return attempt()
        except NotYet as reason:
            if seconds_left() <= 0:
                sys.exit(f"The deadline passed while waiting for {goal}: {reason}")
            if str(reason) != last:
                last = str(reason)
                print(f"Not yet: {last}")
        time.sleep(PAUSE_SECONDS)


def installer(*arguments, seconds):
    """Returns the exit code, or None if the time ran out."""
    try:
        return subprocess.run(["openshift-install", *arguments, f"--dir={INSTALL}"], timeout=seconds).returncode
    except subprocess.TimeoutExpired:
        return None


def wait_for(event):
    """The installer's own wait has a fixed length, which a slow but healthy install can exceed."""
    while seconds_left() > 0:
        code = installer("wait-for", event, "--log-level=debug", seconds=seconds_left())
        if code not in INSTALLER_TIMEOUTS:
            return code == 0
        time.sleep(PAUSE_SECONDS)
    return False
