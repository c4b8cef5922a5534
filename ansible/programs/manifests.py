"""Applies the user's manifests in their order, and then prunes. Its result lists the objects that it did not create."""

import json
import sys
import time
from pathlib import Path
from typing import Optional

from lib.manifests import api
from lib.manifests.inventory import Entry, Inventory
from lib.manifests.prune import prune
from lib.step import Json, files_dir
from lib.wait import NotYet, until

# A refusal can pass, as when the API server has yet to load the schema of a CRD that was just applied.
REFUSAL_SECONDS = 20


def cautious(wanted: str, earlier: Optional[Entry]) -> str:
    """A report knows only of the runs that succeeded. So until this one has, it lets no more be deleted than before."""
    had = earlier["onRemoval"] if earlier else "keep" if wanted == "destroy" else wanted
    return min(had, wanted, key=["keep", "prune", "destroy"].index)


def apply(manifest: Json, inventory: Inventory) -> None:
    name = manifest["id"]
    reference = api.reference_to(manifest["object"])
    refused_at: Optional[float] = None

    def attempt() -> None:
        nonlocal refused_at
        live = api.read(reference)
        if live and live["metadata"].get("deletionTimestamp"):
            raise NotYet("an earlier one is still being deleted")
        earlier = inventory.entries.get(name)
        entry: Entry = {
            "id": name,
            "reference": reference,
            "onRemoval": cautious(manifest["onRemoval"], earlier),
            "created": inventory.has_created(name, live),
            "uid": live["metadata"]["uid"] if live else "",
        }
        inventory.entries[name] = entry
        # The list is saved first, so that it lacks no object if this run is killed.
        inventory.save()
        try:
            entry["uid"] = api.apply(manifest["object"])
        except api.Refused as reason:
            refused_at = time.monotonic() if refused_at is None else refused_at
            if time.monotonic() - refused_at >= REFUSAL_SECONDS:
                sys.exit(f"The cluster refuses {name}: {reason}")
            raise

    until(f"{name} to be applied", attempt)


def main() -> None:
    manifests = json.loads((files_dir() / "wanted.json").read_text())
    inventory = Inventory()
    for manifest in manifests:
        apply(manifest, inventory)
    until("the list to be saved", inventory.save)
    prune(inventory, {manifest["id"] for manifest in manifests})

    for manifest in manifests:
        entry = inventory.entries.pop(manifest["id"])
        entry["onRemoval"] = manifest["onRemoval"]
        inventory.entries[manifest["id"]] = entry
    until("the list to be saved", inventory.save)
    Path("result").write_text("\n".join(name for name, entry in inventory.entries.items() if not entry["created"]))


if __name__ == "__main__":
    main()
