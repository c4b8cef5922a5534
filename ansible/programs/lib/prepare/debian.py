"""Packages on Debian."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from lib.step import files_dir, put_private, run

PACKAGE_MANAGER = "apt-get"
PACKAGES = ["ansible-core", "python3-cryptography", "curl", "xfsprogs", "nginx", "nfs-kernel-server"]
SERVERS = {
    "balancer": ["haproxy"],
    "dns": ["bind9"],
    "dhcp": ["dnsmasq"],
    "firewall": ["firewalld"],
    "squid": ["squid"],
    "chrony": ["chrony"],
    "keepalived": ["keepalived", "procps"],
    "registry": ["docker-registry"],
}
AUTHORITIES = Path("/usr/local/share/ca-certificates")
UPDATE_TRUST = ["update-ca-certificates", "--fresh"]

START_POLICY = Path("/usr/sbin/policy-rc.d")
APT = Path("/etc/apt")


def without_backports(stanza: str) -> str:
    """Takes a stanza of a .sources file."""
    suites = re.search(r"(?mi)^Suites:(.*)$", stanza)
    if not suites or "-backports" not in suites[1]:
        return stanza
    others = [suite for suite in suites[1].split() if "-backports" not in suite]
    if not others:
        return re.sub(r"(?m)^(?=[^#\n])", "# ", stanza)
    return stanza.replace(suites[0], f"Suites: {' '.join(others)}")


def turn_backports_off() -> None:
    """Cloud images list them, and they leave the mirrors years before the release does. No package here needs them."""
    for path in [*APT.glob("sources.list"), *APT.glob("sources.list.d/*.list")]:
        path.write_text(re.sub(r"(?m)^(?=[ \t]*deb[^#\n]*\s\w+-backports\b)", "# ", path.read_text()))
    for path in APT.glob("sources.list.d/*.sources"):
        path.write_text("\n\n".join(map(without_backports, path.read_text().split("\n\n"))))


def reach_mirrors() -> None:
    if "subscription" in json.loads((files_dir() / "redhat.json").read_text()):
        sys.exit("bastion.subscription is set, but the bastion's image is based on Debian. Remove it.")
    put_private(APT / "apt.conf.d/90shiftyard", (files_dir() / "apt.conf").read_text())
    turn_backports_off()
    run("apt-get", "-qq", "--error-on=any", "update")


def install(packages: list[str]) -> None:
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    # Debian would start each server with its own settings, under which nginx takes the load balancer's port.
    START_POLICY.write_text("#!/bin/sh\nexit 101\n")
    START_POLICY.chmod(0o755)
    try:
        # A step that was stopped may have left a package half installed.
        subprocess.run(["dpkg", "--configure", "--pending"])
        run(
            "apt-get",
            "-qq",
            "--option=Dpkg::Use-Pty=0",
            "install",
            "--no-install-recommends",
            "--no-upgrade",
            *packages,
        )
    finally:
        START_POLICY.unlink()
    # D-Bus may have read polkit's policy before its account existed, and then firewalld answers nobody.
    run("systemctl", "try-reload-or-restart", "dbus")
