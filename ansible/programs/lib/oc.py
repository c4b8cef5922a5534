"""Reads and edits the cluster's objects with oc."""

import json
import subprocess
from typing import Optional

from lib.step import Json, install_dir, step_vars
from lib.wait import NotYet, until

POOLS = "machineconfigpools.machineconfiguration.openshift.io"


def oc(*arguments: str, seconds: float = 60) -> str:
    # Under its public name the API may show the user's certificate, which can have expired.
    server = [f"--server={step_vars()['api_server']}"] if step_vars().get("api_server") else []
    command = ["oc", f"--kubeconfig={install_dir()}/auth/kubeconfig", *server, *arguments]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise NotYet(f"oc {arguments[0]} did not finish in {seconds:.0f} s") from None
    if done.returncode != 0:
        raise NotYet(done.stderr.strip())
    return done.stdout


def oc_get(*arguments: str) -> Json:
    return json.loads(oc("get", *arguments, "--output=json"))


def find(*what: str) -> Optional[Json]:
    """Returns None if the cluster has no such object."""
    text = oc("get", *what, "--ignore-not-found", "--output=json")
    return json.loads(text) if text.strip() else None


def patch(kind: str, name: str, spec: Json, *options: str) -> None:
    change = json.dumps({"spec": spec})
    until(
        f"{kind}/{name} to take {change}",
        lambda: oc("patch", kind, name, "--type=merge", f"--patch={change}", *options),
    )


def conditions_of(thing: Json) -> dict[str, Json]:
    return {condition["type"]: condition for condition in thing.get("status", {}).get("conditions", [])}
