"""A company's own DNS server, a real BIND. One zone takes signed updates, and one takes any, as Microsoft DNS can."""

import subprocess
from pathlib import Path

ZONES = {"corp.example.org": "key update-key", "open.example.org": "any"}


def start(address: str, upstream: str, secret: str) -> None:
    folder = Path("/tmp/named")
    folder.mkdir()
    lines = [
        f'options {{ directory "{folder}"; listen-on {{ {address}; }}; listen-on-v6 {{ none; }};',
        "  allow-query { any; };",
        f"  forwarders {{ {upstream}; }}; forward only; dnssec-validation no; max-ncache-ttl 1; }};",
        "controls { };",
        f'key update-key {{ algorithm hmac-sha256; secret "{secret}"; }};',
    ]
    for zone, updaters in ZONES.items():
        (folder / zone).write_text(f"$TTL 1\n@ SOA ns admin 1 1 1 1 1\n@ NS ns\nns A {address}\n")
        lines.append(f'zone "{zone}" {{ type primary; file "{zone}"; allow-update {{ {updaters}; }}; }};')
    (folder / "named.conf").write_text("\n".join(lines))
    subprocess.Popen(["named", "-g", "-n1", "-c", folder / "named.conf"])
