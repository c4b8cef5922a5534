"""The list of the objects that have been applied.

It is kept in the cluster, so it outlives the bastion, and a restored backup has the list that fits its objects.
"""

import json
from typing import Optional, TypedDict

from lib.manifests import api
from lib.step import Json
from lib.wait import until

CONFIG_MAP = {
    "apiVersion": "v1",
    "kind": "ConfigMap",
    "metadata": {"name": "shiftyard-manifests", "namespace": "kube-system"},
}


class Entry(TypedDict):
    id: str
    reference: api.Reference
    # One of keep, prune and destroy.
    onRemoval: str
    # This is false for an object that was there before its manifest.
    created: bool
    # This is empty until an apply is known to have succeeded.
    uid: str


def is_created_by(entry: Entry, live: Json) -> bool:
    """Someone else may have made an object of that name, after ours had gone or before it came to be."""
    if not entry["created"]:
        return False
    if entry["uid"]:
        return entry["uid"] == live["metadata"]["uid"]
    return any(fields.get("manager") == api.FIELD_MANAGER for fields in live["metadata"].get("managedFields", []))


class Inventory:
    def __init__(self) -> None:
        found = until("the list of applied objects", lambda: api.read(api.reference_to(CONFIG_MAP)))
        self.saved: str = found["data"]["objects"] if found else "[]"
        # They are in the order in which they were applied.
        self.entries: dict[str, Entry] = {entry["id"]: entry for entry in json.loads(self.saved)}

    def has_created(self, name: str, live: Optional[Json]) -> bool:
        """An object's ID changes if its manifest comes to name the namespace that it was in anyway."""
        if live is None:
            return True
        uid = live["metadata"]["uid"]
        return any(is_created_by(e, live) for e in self.entries.values() if e["id"] == name or e["uid"] == uid)

    def save(self) -> None:
        text = json.dumps(list(self.entries.values()))
        if text == self.saved:
            return
        if self.entries:
            api.apply({**CONFIG_MAP, "data": {"objects": text}})
        else:
            api.delete(api.reference_to(CONFIG_MAP))
        self.saved = text
