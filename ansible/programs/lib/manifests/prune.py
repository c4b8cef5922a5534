"""Deletes the objects whose manifests have gone, as far as that is safe."""

from functools import partial
from typing import Optional

from lib.manifests import api
from lib.manifests.inventory import Entry, Inventory, is_created_by
from lib.oc import oc_get
from lib.step import Json, say
from lib.wait import NotYet, until


def owners_of_data() -> dict[str, str]:
    """Kubernetes deletes an object with its owners. Returns, by each such owner's UID, some data that would go."""
    owners: dict[str, str] = {}

    def climb(thing: Json, data: str) -> None:
        for owner in thing["metadata"].get("ownerReferences", []):
            # A pod's own claim is scratch space, which goes at every restart.
            if owner["uid"] in owners or owner["kind"] == "Pod":
                continue
            owners[owner["uid"]] = data
            metadata = {"name": owner["name"], "namespace": thing["metadata"].get("namespace")}
            if live := api.read_if_served(api.reference_to({**owner, "metadata": metadata})):
                climb(live, data)

    for thing in oc_get("persistentvolumeclaims,persistentvolumes,namespaces", "--all-namespaces")["items"]:
        climb(thing, f"the {thing['kind']} {thing['metadata']['name']}")
    return owners


def contains(live: Json, other: api.Reference) -> bool:
    if live["kind"] == "CustomResourceDefinition":
        return (live["spec"]["group"], live["spec"]["names"]["kind"]) == (other["group"], other["kind"])
    return live["kind"] == "Namespace" and live["metadata"]["name"] == other["namespace"]


def remove(entry: Entry, uid: str) -> None:
    """It waits for the finalizers, since the operator that runs them may be the next to go."""
    live = api.read_if_served(entry["reference"])
    if live and live["metadata"]["uid"] == uid and not live["metadata"].get("deletionTimestamp"):
        api.delete(entry["reference"])
        live = api.read_if_served(entry["reference"])
    if live and live["metadata"]["uid"] == uid:
        raise NotYet(f"it waits for its finalizers: {', '.join(live['metadata'].get('finalizers', ['its content']))}")


def prune(inventory: Inventory, wanted: set[str]) -> None:
    """An object of ours that is kept stays in the list, so that a manifest can take it up again."""
    applied = {inventory.entries[name]["uid"] for name in wanted}
    owners: Optional[dict[str, str]] = None
    for name in reversed([name for name in inventory.entries if name not in wanted]):
        entry = inventory.entries[name]
        live = until(f"the API to show {name}", partial(api.read_if_served, entry["reference"]))
        uid = live["metadata"]["uid"] if live else ""
        if live is None or uid in applied:
            del inventory.entries[name]
            continue
        if not is_created_by(entry, live):
            say(f"{name} stays as it is, because its manifest did not create it")
            del inventory.entries[name]
            continue
        if entry["onRemoval"] == "prune":
            owners = until("the owners of claims", owners_of_data) if owners is None else owners
            if uid in owners:
                say(f"Deleting {name} would delete {owners[uid]}")
                entry["onRemoval"] = "keep"
        if entry["onRemoval"] == "destroy":
            inside = sorted(other for other in wanted if contains(live, inventory.entries[other]["reference"]))
            if inside:
                say(f"Deleting {name} would delete {inside[0]}, which still has a manifest")
                entry["onRemoval"] = "keep"
        if entry["onRemoval"] == "keep":
            say(f"{name} is kept. If it is not needed, delete it with oc")
            continue
        until(f"{name} to be deleted", partial(remove, entry, uid))
        del inventory.entries[name]
