"""The objects that carry shiftyard's label, and edits of the cluster's own."""

import copy
import json
import re
from pathlib import Path
from typing import Callable, Optional

from lib.oc import oc, oc_get
from lib.step import Json, step_vars
from lib.wait import until

KINDS = "machineconfigs.machineconfiguration.openshift.io,secrets,configmaps,clusterrolebindings"
# Operators copy some of these objects with their labels, under names of their own.
OWN_NAME = re.compile(r"(99-\w+-)?shiftyard-")

# An object is known by its kind, its namespace and its name.
Key = tuple[str, Optional[str], str]


def key_of(thing: Json) -> Key:
    return thing["kind"], thing["metadata"].get("namespace"), thing["metadata"]["name"]


def list_managed() -> dict[Key, Json]:
    selector = ",".join(f"{name}={value}" for name, value in step_vars()["labels"].items())
    found = until("the cluster", lambda: oc_get(KINDS, "--all-namespaces", f"--selector={selector}"))
    return {key_of(thing): thing for thing in found["items"] if OWN_NAME.match(thing["metadata"]["name"])}


def send(verb: str, thing: Json) -> None:
    """It avoids `oc apply`, which would keep a copy of a secret in an annotation. The file is in memory."""
    Path("object.json").write_text(json.dumps(thing))
    oc(verb, "--filename=object.json", *(["--ignore-not-found"] if verb == "delete" else []))


def content_of(thing: Json) -> tuple[object, ...]:
    """The cluster fills in empty fields of a MachineConfig."""
    spec = {name: value for name, value in thing.get("spec", {}).items() if value}
    return spec, thing.get("data"), thing.get("subjects")


def put(thing: Json, had: Optional[Json]) -> bool:
    """Returns whether that was a change."""
    if had and content_of(had) == content_of(thing):
        return False
    kind, namespace, name = key_of(thing)

    def attempt() -> None:
        where = [f"--namespace={namespace}"] if namespace else []
        version = oc("get", kind, name, *where, "--ignore-not-found", "--output=jsonpath={.metadata.resourceVersion}")
        send(
            "replace" if version else "create", {**thing, "metadata": {**thing["metadata"], "resourceVersion": version}}
        )

    until(f"{kind} {name} to be accepted", attempt)
    return True


def delete(thing: Json) -> None:
    until(f"{thing['kind']} {thing['metadata']['name']} to go", lambda: send("delete", thing))


def edit(change: Callable[[Json], None], *what: str) -> bool:
    """Returns whether that was a change. It starts over if another has changed the object since it was read."""
    is_changed = False

    def attempt() -> None:
        nonlocal is_changed
        thing = oc_get(*what)
        before = copy.deepcopy(thing)
        change(thing)
        if thing != before:
            is_changed = True
            send("replace", thing)

    until(" ".join(what[:2]), attempt)
    return is_changed
