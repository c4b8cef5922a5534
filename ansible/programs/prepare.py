"""Gives a new bastion its proxy settings, its trusted authorities and Ansible."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from steplib import FILES, VARS

AUTHORITIES = Path("/usr/local/share/ca-certificates/shiftyard")
END = "-----END CERTIFICATE-----\n"


def run(*command):
    if subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}).returncode != 0:
        sys.exit(f"{' '.join(command)} failed.")


def put(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    with open(target, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write((FILES / source).read_text())


def trust():
    certificates = (FILES / "trust-bundle.pem").read_text().split(END)[:-1]
    if not certificates and not AUTHORITIES.exists():
        return
    shutil.rmtree(AUTHORITIES, ignore_errors=True)
    AUTHORITIES.mkdir(parents=True)
    for number, certificate in enumerate(certificates):
        (AUTHORITIES / f"{number}.crt").write_text(certificate + END)
    run("update-ca-certificates", "--fresh")


print("Waiting for cloud-init")
subprocess.run(["cloud-init", "status", "--wait"], stdout=subprocess.DEVNULL)
if not shutil.which("apt-get"):
    sys.exit("The bastion's image is not based on Debian. Set bastion.image to debian-12.")

put("apt.conf", Path("/etc/apt/apt.conf.d/90shiftyard"))
for scheme in ("http", "https"):
    put(f"curl-{scheme}", Path(VARS["paths"]["curlConfigs"]) / scheme)
trust()

print("Installing Ansible")
# A step that was stopped may have left a package half installed.
subprocess.run(["dpkg", "--configure", "--pending"], env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
run("apt-get", "-qq", "--error-on=any", "update")
packages = ["ansible-core", "python3-apt", "python3-cryptography", "curl"]
run("apt-get", "-qq", "--option=Dpkg::Use-Pty=0", "install", "--no-install-recommends", *packages)
