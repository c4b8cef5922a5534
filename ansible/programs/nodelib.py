"""What the programs that look after a running cluster share."""

import json
import subprocess
import sys
import time

from steplib import VARS, NotYet, mark, marker, oc, oc_get, seconds_left, until

OUR_CORDON = "shiftyard.io/cordoned"
# Without --force, a pod that nothing would start again stops the drain.
DRAIN_OPTIONS = ("--ignore-daemonsets", "--delete-emptydir-data", "--skip-wait-for-delete-timeout=300")


def within(seconds, goal, attempt):
    """Like `until`, for what is either soon there or never."""
    end = time.monotonic() + seconds

    def impatiently():
        try:
            return attempt()
        except NotYet as reason:
            if time.monotonic() > end:
                sys.exit(f"Gave up after {seconds} s waiting for {goal}: {reason}")
            raise

    return until(goal, impatiently)


def patch(kind, name, spec, *options):
    change = json.dumps({"spec": spec})
    until(
        f"{kind}/{name} to take {change}",
        lambda: oc("patch", kind, name, "--type=merge", f"--patch={change}", *options),
    )


def recall(name, default):
    return json.loads(marker(name).read_text()) if marker(name).exists() else default


def remember(name, value):
    mark(name, json.dumps(value))


def conditions_of(thing):
    return {condition["type"]: condition for condition in thing.get("status", {}).get("conditions", [])}


def list_nodes():
    return {node["metadata"]["name"]: node for node in until("the list of nodes", lambda: oc_get("nodes"))["items"]}


def set_cordon(name: str, cordoned: bool) -> None:
    change = {
        "metadata": {"annotations": {OUR_CORDON: "true" if cordoned else None}},
        "spec": {"unschedulable": cordoned},
    }
    until(
        f"{name} to be {'' if cordoned else 'un'}cordoned",
        lambda: oc("patch", "node", name, f"--patch={json.dumps(change)}"),
    )


def cordon(node: dict) -> None:
    """A node that an administrator has cordoned stays theirs to uncordon."""
    if not node["spec"].get("unschedulable"):
        set_cordon(node["metadata"]["name"], True)


def uncordon(node: dict) -> None:
    if OUR_CORDON in node["metadata"].get("annotations", {}):
        set_cordon(node["metadata"]["name"], False)


def drain(name: str, seconds: int = 0, options: tuple[str, ...] = DRAIN_OPTIONS) -> None:
    """Without `seconds`, it has until the step's deadline."""
    print(f"Draining {name}")
    seconds = seconds or max(int(seconds_left()), 10)
    try:
        oc("adm", "drain", name, *options, f"--timeout={seconds}s", seconds=seconds + 30)
    except NotYet as reason:
        sys.exit(
            f"{reason}\n{name} could not be drained, so no machine is deleted. Move the pods above, or keep the node."
        )


def back_up():
    print("Backing up etcd")
    if subprocess.run([VARS["backup_program"]]).returncode != 0:
        sys.exit("There is no fresh backup, so nothing was done.")
