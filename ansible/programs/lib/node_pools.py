"""Gives a named pool's nodes its labels and taints, and leaves other people's alone."""

import json

from lib.oc import oc, oc_get
from lib.step import Json, step_vars

# This annotation lists what the stack has put on a node, so that it takes nothing else off.
OURS = "shiftyard.io/pool-settings"


def read_taint(text: str) -> Json:
    name, _, effect = text.rpartition(":")
    key, _, value = name.partition("=")
    return {"key": key, "effect": effect, **({"value": value} if value else {})}


def apply_pool_settings(name: str, pool: str) -> None:
    node = oc_get("node", name)
    wanted = {
        "labels": {**step_vars()["pools"][pool]["labels"], "shiftyard.io/pool": pool},
        "taints": step_vars()["pools"][pool]["taints"],
    }
    had = json.loads(node["metadata"].get("annotations", {}).get(OURS, '{"labels": {}, "taints": []}'))
    if had == wanted:
        return
    ours = {(taint["key"], taint["effect"]) for taint in map(read_taint, had["taints"] + wanted["taints"])}
    others = [taint for taint in node["spec"].get("taints", []) if (taint["key"], taint["effect"]) not in ours]
    metadata = {
        # The list of taints is replaced as a whole, so the patch must fail if another has changed it.
        "resourceVersion": node["metadata"]["resourceVersion"],
        "labels": {**dict.fromkeys(had["labels"]), **wanted["labels"]},
        "annotations": {OURS: json.dumps(wanted)},
    }
    change = {"metadata": metadata, "spec": {"taints": others + list(map(read_taint, wanted["taints"]))}}
    oc("patch", "node", name, "--type=merge", f"--patch={json.dumps(change)}")
