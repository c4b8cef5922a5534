"""Waits for a nested stack's guest to be a usable cluster, and shows its journal if it does not become one."""

import json
import subprocess
import sys
from pathlib import Path

from await_install import await_install
from steplib import FILES, VARS, mark, marker, oc, run, until

REGISTRY = {"spec": {"managementState": "Managed", "storage": {"emptyDir": {}}}}
PATCH = ["patch", "configs.imageregistry.operator.openshift.io", "cluster", "--type=merge"]
SSH_OPTIONS = ["BatchMode=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=error"]
JOURNAL = "sudo journalctl --no-pager --lines=15 -u release-image -u bootkube -u install-to-disk -u kubelet"


def show_journal():
    print("The end of the guest's journal:")
    options = [f"-o{option}" for option in SSH_OPTIONS]
    subprocess.run(["timeout", "60", "ssh", *options, "-i", FILES / "key", f"core@{VARS['guest']}", JOURNAL])


try:
    # Builds need the registry. It comes before the wait, because it restarts the only API server.
    if not marker("registry").exists():
        until("the registry's operator", lambda: oc(*PATCH, f"--patch={json.dumps(REGISTRY)}"))
        mark("registry")
    await_install()
except SystemExit as failure:
    show_journal()
    sys.exit(f"{failure.code}\nThe host's address is {VARS['host']}.")

# The ISO holds the cluster's keys. An update with no source ejects it, and unlike --eject takes an empty drive.
if Path(VARS["iso"]).exists():
    run("virsh", "--quiet", "change-media", VARS["domain"], "sda", "--update", "--force", "--live")
    Path(VARS["iso"]).unlink()
