"""Removes the ISO, which holds the cluster's keys, and gives the image registry storage so that builds work."""

import json
from pathlib import Path

from steplib import VARS, mark, marker, oc, run, until

REGISTRY = {"spec": {"managementState": "Managed", "storage": {"emptyDir": {}}}}
PATCH = ["patch", "configs.imageregistry.operator.openshift.io", "cluster", "--type=merge"]

iso = Path(VARS["iso"])
if iso.exists():
    # An update with no source ejects, and unlike --eject it takes an empty drive.
    run("virsh", "--quiet", "change-media", VARS["domain"], "sda", "--update", "--force", "--live")
    iso.unlink()
if not marker("registry").exists():
    until("the registry's operator", lambda: oc(*PATCH, f"--patch={json.dumps(REGISTRY)}"))
    mark("registry")
