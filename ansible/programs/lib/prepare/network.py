"""The bastion's own MTU and resolvers."""

import json
import re
import socket
import subprocess
import sys
from pathlib import Path
from typing import Optional

from lib.step import run

MTU_UNIT = Path("/etc/systemd/system/shiftyard-mtu.service")
RESOLV_CONF = Path("/etc/resolv.conf")
FIRST_RESOLVERS = Path("/etc/shiftyard/first-resolvers")
# Without these settings, NetworkManager and dhclient would write resolv.conf again at the next lease.
HANDS_OFF = {
    "/etc/NetworkManager/conf.d/90-shiftyard.conf": "[main]\ndns=none\n",
    "/etc/dhcp/dhclient-enter-hooks.d/shiftyard": "make_resolv_conf() { :; }\n",
}


def set_mtu(mtu: Optional[int]) -> None:
    if mtu is None:
        if MTU_UNIT.exists():
            run("systemctl", "--quiet", "disable", MTU_UNIT.name)
        return
    device = json.loads(subprocess.check_output(["ip", "-json", "route", "list"]))[0]["dev"]
    MTU_UNIT.write_text(
        "[Unit]\nWants=network-online.target\nAfter=network-online.target\n"
        f"[Service]\nType=oneshot\nExecStart=ip link set dev {device} mtu {mtu}\n"
        "[Install]\nWantedBy=multi-user.target\n"
    )
    run("systemctl", "--quiet", "enable", "--now", MTU_UNIT.name)


def first_resolvers() -> list[str]:
    if not FIRST_RESOLVERS.exists():
        # Behind systemd-resolved, resolv.conf names only that.
        source = next(path for path in (Path("/run/systemd/resolve/resolv.conf"), RESOLV_CONF) if path.exists())
        FIRST_RESOLVERS.parent.mkdir(exist_ok=True)
        FIRST_RESOLVERS.write_text(" ".join(re.findall(r"(?m)^nameserver\s+([\d.]+)\s*$", source.read_text())))
    return FIRST_RESOLVERS.read_text().split()


def set_resolvers(given: list[str], own_address: Optional[str], serves_dns: bool) -> None:
    first = first_resolvers()
    upstream = [address for address in given or first if address != own_address and not address.startswith("127.")]
    if not upstream:
        sys.exit("The bastion knows no DNS server but itself. Name one in network.resolvers.")
    for path, text in HANDS_OFF.items():
        if Path(path).parent.exists():
            Path(path).write_text(text)
    # systemd-resolved would ask the cloud's resolvers too. A system may lack either unit, so failures are ignored.
    for command in ("disable --now systemd-resolved", "try-reload-or-restart NetworkManager"):
        subprocess.run(["systemctl", *command.split()], capture_output=True)
    # Until the bastion's own server runs, its closed port passes each question on at once.
    resolvers = ["127.0.0.1"] * serves_dns + upstream
    new = RESOLV_CONF.with_suffix(".new")
    new.write_text("# Written by shiftyard.\n" + "".join(f"nameserver {address}\n" for address in resolvers))
    new.replace(RESOLV_CONF)
    if Path("/sys/fs/selinux/enforce").exists():
        run("restorecon", str(RESOLV_CONF))


def require_resolves(name: str) -> None:
    """Neutron's DHCP agent offers itself as the resolver, and by default forwards nowhere."""
    try:
        socket.getaddrinfo(name, None)
    except socket.gaierror:
        sys.exit(f"The cloud's own DNS server does not resolve {name}. Name one that does in network.resolvers.")
