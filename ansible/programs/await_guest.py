"""Waits for a nested stack's guest to be a usable cluster, and shows its journal if it does not become one."""

import json
import subprocess
import sys
from pathlib import Path

from lib.installer import await_install
from lib.markers import mark, marker
from lib.oc import oc
from lib.ssh import ssh_command
from lib.step import run, step_vars
from lib.wait import until

REGISTRY = {"spec": {"managementState": "Managed", "storage": {"emptyDir": {}}}}
PATCH = ["patch", "configs.imageregistry.operator.openshift.io", "cluster", "--type=merge"]
JOURNAL = "sudo journalctl --no-pager --lines=15 -u release-image -u bootkube -u install-to-disk -u kubelet"


def show_journal() -> None:
    print("The end of the guest's journal:")
    subprocess.run(["timeout", "60", *ssh_command(step_vars()["guest"], JOURNAL)])


def main() -> None:
    try:
        # Builds need the registry. It comes before the wait, because it restarts the only API server.
        if not marker("registry").exists():
            until("the registry's operator", lambda: oc(*PATCH, f"--patch={json.dumps(REGISTRY)}"))
            mark("registry")
        await_install()
    except SystemExit as failure:
        show_journal()
        sys.exit(f"{failure.code}\nThe host's address is {step_vars()['host']}.")

    # The ISO holds the cluster's keys. An update with no source ejects it, and unlike --eject takes an empty drive.
    if Path(step_vars()["iso"]).exists():
        run("virsh", "--quiet", "change-media", step_vars()["domain"], "sda", "--update", "--force", "--live")
        Path(step_vars()["iso"]).unlink()


if __name__ == "__main__":
    main()
