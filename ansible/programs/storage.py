"""Puts the image registry on NFS, and gives the cluster a default storage class there."""

import json

from steplib import FILES, VARS, NotYet, mark, marker, oc, oc_get, until

CLAIM, PROVISIONER = VARS["registry_claim"], VARS["provisioner"]
REGISTRY = {"spec": {"managementState": "Managed", "storage": {"pvc": {"claim": CLAIM["name"]}}}}


def claim_is_bound():
    phase = oc_get("pvc", CLAIM["name"], f"--namespace={CLAIM['namespace']}")["status"]["phase"]
    if phase != "Bound":
        raise NotYet(f"the claim is {phase}")


def provisioner_runs():
    if not oc_get("deployment", PROVISIONER["name"], f"--namespace={PROVISIONER['namespace']}")["status"].get(
        "readyReplicas"
    ):
        raise NotYet("its pod is not ready")


def registry_uses_claim():
    oc(
        "patch",
        "configs.imageregistry.operator.openshift.io",
        "cluster",
        "--type=merge",
        f"--patch={json.dumps(REGISTRY)}",
    )


# Once only. Afterwards these objects are the administrator's, who may move the registry or pick another default.
if not marker("storage").exists():
    until("the storage objects to be accepted", lambda: oc("apply", f"--filename={FILES}/storage.yaml"))
    until("the registry's claim to bind", claim_is_bound)
    until("the registry's operator", registry_uses_claim)
    until("the NFS provisioner", provisioner_runs)
    mark("storage")
