"""The members of etcd, and what is left in the cluster of a machine that has been replaced."""

import json
import subprocess
import sys
import time

from joinlib import serves
from nodelib import patch, recall, remember, within
from steplib import FILES, VARS, NotYet, mark, marker, oc, until

# A node's host key is made at its first boot and cannot be known.
SSH = f"ssh -i{FILES}/key -oBatchMode=yes -oConnectTimeout=5 -oLogLevel=error"
SSH += " -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null"
ETCDCTL = "sudo crictl exec $(sudo crictl ps --quiet --name '^etcdctl$') etcdctl"
UNGUARDED = "useUnsupportedUnsafeNonHANonProductionUnstableEtcd"
# For a member that is restarting, and for the operator to add one by itself.
RESTART_SECONDS, OPERATOR_SECONDS = 90, 600
NO_QUORUM = "If most masters are lost, so is etcd's quorum. Restore a backup: see docs/runbooks.md."


def etcdctl(arguments):
    """From the first master that answers. The health check prints its answer, and fails if any member is down."""
    complaint = ""
    for master in VARS["masters"]:
        command = [*SSH.split(), f"core@{master}", f"{ETCDCTL} {arguments} --write-out=json"]
        try:
            done = subprocess.run(command, capture_output=True, text=True, timeout=45)
            complaint = done.stderr.strip().rpartition("\n")[2]
            return json.loads(done.stdout)
        except (ValueError, subprocess.TimeoutExpired):
            pass
    raise NotYet(f"etcd does not answer on any master: {complaint}")


def members():
    """Each member's ID and health, by its node's name."""
    listed = etcdctl("member list")["members"]
    healthy = {answer["endpoint"] for answer in etcdctl("endpoint health --cluster") if answer["health"]}
    return {
        member.get("name", ""): (
            f"{member['ID']:x}",
            bool(healthy & set(member.get("clientURLs", []))) and not member.get("isLearner"),
        )
        for member in listed
    }


def healthy_but(name=None):
    """Waits for every master's member but that of the node `name`."""
    count = sum(healthy for other, (_, healthy) in members().items() if other != name)
    wanted = len(VARS["masters"]) - (name is not None)
    if count < wanted:
        raise NotYet(f"{count} of {wanted} {'other ' * (name is not None)}members of etcd are healthy")


def demand_quorum_without(name):
    if len(VARS["masters"]) > 1:
        within(RESTART_SECONDS, f"a quorum that would outlast {name}", lambda: healthy_but(name))


def remove_member(name):
    def attempt():
        found = members()
        if sum(healthy for _, healthy in found.values()) * 2 <= len(found):
            raise NotYet("etcd has no quorum")
        if name in found and not found[name][1]:
            etcdctl(f"member remove {found[name][0]}")

    try:
        within(RESTART_SECONDS, f"etcd to drop the old {name}", attempt)
    except SystemExit as reason:
        sys.exit(f"{reason}\n{NO_QUORUM}")
    mark("etcd-unguarded")
    patch("etcds.operator.openshift.io", "cluster", {"unsupportedConfigOverrides": {UNGUARDED: True}})


def forget_replaced(ids):
    """Once for each new machine, and before it joins: the network keeps a node's identity in its object."""
    known = {**VARS["earlier_ids"], **recall("machine-ids", {})}
    for node in VARS["nodes"]:
        name = node["name"]
        if known.get(name, ids[name]) != ids[name] and not serves(name):
            secrets = [f"etcd-{kind}-{name}" for kind in ("peer", "serving", "serving-metrics")]
            leftovers = [["node", name]]
            if node["role"] == "master":
                remove_member(name)
                leftovers.append(["secrets", *secrets, "--namespace=openshift-etcd"])
            for leftover in leftovers:
                until(f"the old {name} to go", lambda it=leftover: oc("delete", *it, "--ignore-not-found"))
        known[name] = ids[name]
    remember("machine-ids", known)


def await_new_members():
    """Returns at once unless a member has been removed."""
    if not marker("etcd-unguarded").exists():
        return
    push_at = time.monotonic() + OPERATOR_SECONDS

    def attempt():
        nonlocal push_at
        if time.monotonic() > push_at:
            push_at = float("inf")
            patch("etcds.operator.openshift.io", "cluster", {"forceRedeploymentReason": f"shiftyard-{time.time():.0f}"})
        healthy_but()

    until("the new member of etcd", attempt)
    patch("etcds.operator.openshift.io", "cluster", {"unsupportedConfigOverrides": {UNGUARDED: None}})
    marker("etcd-unguarded").unlink()
