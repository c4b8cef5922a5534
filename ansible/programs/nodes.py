"""Makes the cluster's nodes match the stack's machines. Each of its three phases has the step's deadline."""

import json
import time
from functools import partial
from pathlib import Path

from etcdlib import await_new_members, forget_replaced
from joinlib import ADDRESSES, all_have_joined
from nodelib import cordon, drain, list_nodes, uncordon
from poollib import apply_pool_settings
from routerlib import finish_move, make_room
from steplib import INSTALL, VARS, mark, marker, oc, renew_deadline, until
from upgradelib import completed_version, refuse_abandoned_upgrade


def prepare() -> None:
    """Forgets the machines that were replaced, and gives the routers somewhere to go."""
    marker("stopped").unlink(missing_ok=True)
    refuse_abandoned_upgrade(VARS["version"])
    forget_replaced(VARS["machine_ids"])
    make_room()


def join_and_leave() -> None:
    """Lets new nodes join, and drains those whose machines are about to go."""
    # Only nodes that this stack once had are ever removed.
    marked = marker("nodes").read_text().split() if marker("nodes").exists() else []
    ours = {*marked, *VARS["earlier_ids"]}
    mark("nodes", "\n".join(sorted(ours | set(ADDRESSES))))
    until("the nodes to join", all_have_joined)

    present = list_nodes()
    leaving = sorted((ours & set(present)) - set(ADDRESSES))
    for name, node in present.items():
        if name in leaving:
            cordon(node)
        elif name in ADDRESSES:
            uncordon(node)
    for name in leaving:
        drain(name)
    # Only after every drain: a deleted node does not come back if a later drain fails and the edit is reverted.
    for name in leaving:
        until(f"{name} to leave the cluster", partial(oc, "delete", "node", name, "--ignore-not-found"))
    mark("nodes", "\n".join(sorted(ADDRESSES)))


def finish() -> None:
    """Sets the pools' labels and taints, waits for etcd, and moves the routers."""
    for node in VARS["nodes"]:
        if node.get("pool"):
            name = node["name"]
            until(f"{name} to take its pool's settings", partial(apply_pool_settings, name, node["pool"]))
    await_new_members()
    finish_move()


def observe() -> dict:
    """What Pulumi's state takes from the cluster. A state volume that was made anew has no bootstrap.ign."""
    first = INSTALL / "bootstrap.ign"
    issued = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(first.stat().st_mtime)) if first.exists() else None
    return {"version": completed_version(), "certificatesIssuedAt": issued}


def main() -> None:
    for phase in (prepare, join_and_leave, finish):
        renew_deadline()
        phase()
    Path("result").write_text(json.dumps(observe()))


if __name__ == "__main__":
    main()
