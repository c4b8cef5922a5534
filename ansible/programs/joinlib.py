"""Lets the stack's machines join the cluster, and no others."""

from __future__ import annotations

import base64

from cryptography import x509
from cryptography.x509.oid import NameOID
from steplib import VARS, NotYet, oc, oc_get

ADDRESSES = {node["name"]: node["address"] for node in VARS["nodes"]}
BOOTSTRAPPER = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"
CLIENT, SERVING = "kubernetes.io/kube-apiserver-client-kubelet", "kubernetes.io/kubelet-serving"
USAGES = {CLIENT: "client auth", SERVING: "server auth"}

serving: set[str] = set()
declined: set[str] = set()


def read_request(spec: dict) -> tuple[list[str], list[str], set[str]]:
    request = x509.load_pem_x509_csr(base64.b64decode(spec["request"]))
    subject = {
        oid: [a.value for a in request.subject.get_attributes_for_oid(oid)]
        for oid in (NameOID.COMMON_NAME, NameOID.ORGANIZATION_NAME)
    }
    names = {
        str(n.value) for e in request.extensions if isinstance(e.value, x509.SubjectAlternativeName) for n in e.value
    }
    return subject[NameOID.COMMON_NAME], subject[NameOID.ORGANIZATION_NAME], names


def objection(spec: dict, ready: set[str]) -> str | None:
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


def approve(ready: set[str]) -> None:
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


def is_ready(node: dict) -> bool:
    return any(c["type"] == "Ready" and c["status"] == "True" for c in node["status"].get("conditions", []))


def serves(name: str) -> bool:
    """The API server trusts a kubelet only after the second round, and `oc logs` needs that."""
    try:
        if name not in serving:
            oc("get", f"--raw=/api/v1/nodes/{name}/proxy/healthz", seconds=15)
    except NotYet:
        return False
    serving.add(name)
    return True


def all_have_joined() -> None:
    ready = {node["metadata"]["name"] for node in oc_get("nodes")["items"] if is_ready(node)}
    approve(ready)
    missing = [name for name in ADDRESSES if name not in ready or not serves(name)]
    if missing:
        raise NotYet(f"{len(missing)} of {len(ADDRESSES)} are not ready: {', '.join(missing[:10])}")
