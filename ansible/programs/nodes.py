"""Makes the cluster's nodes match the stack's machines: lets new ones join, and drains those that are about to go."""

import base64
import json
import sys
from functools import partial

from cryptography import x509
from cryptography.x509.oid import NameOID
from steplib import VARS, NotYet, mark, marker, oc, oc_get, seconds_left, until

ADDRESSES = {node["name"]: node["address"] for node in VARS["nodes"]}
BOOTSTRAPPER = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"
CLIENT, SERVING = "kubernetes.io/kube-apiserver-client-kubelet", "kubernetes.io/kubelet-serving"
USAGES = {CLIENT: "client auth", SERVING: "server auth"}
OUR_CORDON = "shiftyard.io/cordoned"

serving = set()
declined = set()


def read_request(spec):
    request = x509.load_pem_x509_csr(base64.b64decode(spec["request"]))
    subject = {
        oid: [a.value for a in request.subject.get_attributes_for_oid(oid)]
        for oid in (NameOID.COMMON_NAME, NameOID.ORGANIZATION_NAME)
    }
    names = {
        str(n.value) for e in request.extensions if isinstance(e.value, x509.SubjectAlternativeName) for n in e.value
    }
    return subject[NameOID.COMMON_NAME], subject[NameOID.ORGANIZATION_NAME], names


def objection(spec, ready):
    """Why a request is not from one of our machines. The requester chooses every name in it."""
    try:
        users, groups, names = read_request(spec)
    except ValueError:
        return "it cannot be read"
    if len(users) != 1 or not users[0].startswith("system:node:") or groups != ["system:nodes"]:
        return "its subject is not a node"
    node = users[0].removeprefix("system:node:")
    if node not in ADDRESSES:
        return f"{node!r} is not a machine of this stack"
    if set(spec["usages"]) - {"key encipherment"} != {"digital signature", USAGES[spec["signerName"]]}:
        return "it asks for other usages"
    if spec["signerName"] == SERVING:
        if spec["username"] != users[0]:
            return f"it is not from {node} itself"
        return None if names and names <= {node, ADDRESSES[node]} else f"it has names that are not those of {node}"
    if spec["username"] != BOOTSTRAPPER or names:
        return "it is not a new node's first request"
    return f"{node} is already running" if node in ready else None


def approve(ready):
    for request in oc_get("csr")["items"]:
        name, spec = request["metadata"]["name"], request["spec"]
        if request.get("status") or spec["signerName"] not in USAGES:
            continue
        reason = objection(spec, ready)
        if not reason:
            oc("adm", "certificate", "approve", name)
            print(f"Approved {name} ({USAGES[spec['signerName']]})")
        elif name not in declined:
            declined.add(name)
            print(f"Left {name} pending: {reason}")


def is_ready(node):
    return any(c["type"] == "Ready" and c["status"] == "True" for c in node["status"].get("conditions", []))


def serves(name):
    """The API server trusts a kubelet only after the second round, and `oc logs` needs that."""
    try:
        if name not in serving:
            oc("get", f"--raw=/api/v1/nodes/{name}/proxy/healthz", seconds=15)
    except NotYet:
        return False
    serving.add(name)
    return True


def all_have_joined():
    ready = {node["metadata"]["name"] for node in oc_get("nodes")["items"] if is_ready(node)}
    approve(ready)
    missing = [name for name in ADDRESSES if name not in ready or not serves(name)]
    if missing:
        raise NotYet(f"{len(missing)} of {len(ADDRESSES)} are not ready: {', '.join(missing[:10])}")


def patch_cordon(name, cordoned):
    patch = {
        "metadata": {"annotations": {OUR_CORDON: "true" if cordoned else None}},
        "spec": {"unschedulable": cordoned},
    }
    until(
        f"{name} to be {'' if cordoned else 'un'}cordoned",
        lambda: oc("patch", "node", name, f"--patch={json.dumps(patch)}"),
    )


def drain(name):
    print(f"Draining {name}")
    seconds = max(int(seconds_left()), 10)
    try:
        # Without --force, a pod that nothing would start again stops the drain.
        options = ["--ignore-daemonsets", "--delete-emptydir-data", "--skip-wait-for-delete-timeout=300"]
        oc("adm", "drain", name, *options, f"--timeout={seconds}s", seconds=seconds + 30)
    except NotYet as reason:
        sys.exit(
            f"{reason}\n{name} could not be drained, so no machine is deleted. Move the pods above, or keep the node."
        )


def main():
    # Only nodes that this stack once had are ever removed.
    ours = set(marker("nodes").read_text().split()) if marker("nodes").exists() else set()
    mark("nodes", "\n".join(sorted(ours | set(ADDRESSES))))
    until("the nodes to join", all_have_joined)

    present = {node["metadata"]["name"]: node for node in until("the list of nodes", lambda: oc_get("nodes"))["items"]}
    leaving = sorted((ours & set(present)) - set(ADDRESSES))
    for name, node in present.items():
        if name in leaving and not node["spec"].get("unschedulable"):
            patch_cordon(name, True)
        elif name in ADDRESSES and OUR_CORDON in node["metadata"].get("annotations", {}):
            patch_cordon(name, False)
    for name in leaving:
        drain(name)
    # Only after every drain: a deleted node does not come back if a later drain fails and the edit is reverted.
    for name in leaving:
        until(f"{name} to leave the cluster", partial(oc, "delete", "node", name, "--ignore-not-found"))
    mark("nodes", "\n".join(sorted(ADDRESSES)))


main()
