"""Gives a nested stack's host its resolvers, its trusted authorities and its packages."""

import shutil
import sys
from pathlib import Path

import prepare_debian as debian
import prepare_network
import prepare_updates
from steplib import FILES, VARS, put_private, run

PACKAGES = ["ansible-core", "curl", "xorriso", "cpio", "libvirt-daemon-system", "libvirt-clients", "dnsmasq-base"]
PACKAGES += ["iptables", "qemu-system-x86", "qemu-utils"]

if not shutil.which(debian.PACKAGE_MANAGER):
    sys.exit("This is not Debian. Change nested.host.image, then run pulumi destroy and pulumi up.")
# The guest network's DNS server answers the host too, and forwards all else.
prepare_network.set_resolvers([], None, serves_dns=True)
for scheme in ("http", "https"):
    put_private(Path(VARS["paths"]["curlConfigs"], scheme), (FILES / f"curl-{scheme}").read_text())
(debian.AUTHORITIES / "shiftyard.crt").write_text((FILES / "trust-bundle.pem").read_text())
run(*debian.UPDATE_TRUST)
# Google's image turns it off, whenever the kernel's settings are loaded again.
Path("/etc/sysctl.d/99-shiftyard.conf").write_text("net.ipv4.ip_forward = 1\n")

with prepare_updates.paused():
    debian.reach_mirrors()
    print(f"Installing {', '.join(PACKAGES)}")
    debian.install(PACKAGES)
    prepare_updates.schedule()
