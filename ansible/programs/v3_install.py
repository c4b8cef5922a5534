"""Runs prerequisites.yml, or that and deploy_cluster.yml, unless that is done. Each can start over after a failure."""

import hashlib
import shutil
import subprocess
from pathlib import Path

from lib.markers import mark, marker
from lib.oc import oc
from lib.openshift3.playbooks import play
from lib.openshift3.records import inventory_file, joined_file, read, ssh_config_file, wanted_file, write
from lib.step import install_dir, step_vars
from lib.wait import until


def prerequisites() -> None:
    """Until the install is done, a new inventory needs them again."""
    prepared = joined_file().with_name("prerequisites")
    digest = hashlib.sha256(inventory_file().read_bytes() + wanted_file().read_bytes()).hexdigest()
    if not prepared.exists() or prepared.read_text() != digest:
        play("playbooks/prerequisites.yml")
        write(prepared, digest)


def from_master(command: str) -> bytes:
    master = next(name for name, host in read(joined_file()).items() if "masters" in host["groups"])
    return subprocess.check_output(["ssh", "-F", ssh_config_file(), master, command], timeout=600)


def fetch_client() -> None:
    """The master's own oc is of the cluster's release."""
    kubeconfig = install_dir() / "auth/kubeconfig"
    if not kubeconfig.exists():
        write(kubeconfig, from_master("sudo -n cat /etc/origin/master/admin.kubeconfig").decode())
    Path("oc").write_bytes(from_master('cat "$(command -v oc)"'))
    Path("oc").chmod(0o755)
    shutil.move("oc", "/usr/bin/oc")
    link = Path("/root/.kube/config")
    link.parent.mkdir(mode=0o700, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(kubeconfig)


def grant_cluster_admin() -> None:
    if not oc("get", "clusterrolebinding", "shiftyard-admin", "--ignore-not-found"):
        oc("create", "clusterrolebinding", "shiftyard-admin", "--clusterrole=cluster-admin", "--user=admin")


def main() -> None:
    if not joined_file().exists():
        machines = wanted_file().read_text()
        prerequisites()
        if step_vars()["step"] == "deploy":
            play("playbooks/deploy_cluster.yml")
            write(joined_file(), machines)
    if step_vars()["step"] == "deploy":
        fetch_client()
        if step_vars()["has_admin"] and not marker("admin").exists():
            until("admin to get its role", grant_cluster_admin)
            mark("admin")


if __name__ == "__main__":
    main()
