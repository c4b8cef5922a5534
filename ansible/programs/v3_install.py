"""Runs prerequisites.yml, or that and deploy_cluster.yml, unless that is done. Each can start over after a failure."""

import hashlib
import shutil
import subprocess
from pathlib import Path

from steplib import INSTALL, VARS, mark, marker, oc, until
from v3lib import INVENTORY, JOINED, SSH_CONFIG, WANTED, play, read, write

PREPARED = JOINED.with_name("prerequisites")
KUBECONFIG = INSTALL / "auth/kubeconfig"


def prerequisites():
    """Until the install is done, a new inventory needs them again."""
    digest = hashlib.sha256(INVENTORY.read_bytes() + WANTED.read_bytes()).hexdigest()
    if not PREPARED.exists() or PREPARED.read_text() != digest:
        play("playbooks/prerequisites.yml")
        write(PREPARED, digest)


def from_master(command):
    master = next(name for name, host in read(JOINED).items() if "masters" in host["groups"])
    return subprocess.check_output(["ssh", "-F", SSH_CONFIG, master, command], timeout=600)


def fetch_client():
    """The master's own oc is of the cluster's release."""
    if not KUBECONFIG.exists():
        write(KUBECONFIG, from_master("sudo -n cat /etc/origin/master/admin.kubeconfig").decode())
    Path("oc").write_bytes(from_master('cat "$(command -v oc)"'))
    Path("oc").chmod(0o755)
    shutil.move("oc", "/usr/bin/oc")
    link = Path("/root/.kube/config")
    link.parent.mkdir(mode=0o700, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(KUBECONFIG)


def empower_admin():
    if not oc("get", "clusterrolebinding", "shiftyard-admin", "--ignore-not-found"):
        oc("create", "clusterrolebinding", "shiftyard-admin", "--clusterrole=cluster-admin", "--user=admin")


if not JOINED.exists():
    machines = WANTED.read_text()
    prerequisites()
    if VARS["step"] == "deploy":
        play("playbooks/deploy_cluster.yml")
        write(JOINED, machines)
if VARS["step"] == "deploy":
    fetch_client()
    if VARS["has_admin"] and not marker("admin").exists():
        until("admin to get its role", empower_admin)
        mark("admin")
