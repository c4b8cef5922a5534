"""Checks the cluster's names with the resolver that the nodes get too."""

import socket
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Optional

from ansible.module_utils.basic import AnsibleModule

MOST_SHOWN = 10


def addresses_of(name: str) -> list[str]:
    try:
        return sorted(socket.gethostbyname_ex(f"{name}.")[2])
    except OSError:
        return []


def name_of(address: str) -> str:
    try:
        return socket.gethostbyaddr(address)[0]
    except OSError:
        return "nothing"


def fault_of(record: dict[str, Any], reverse_zones: bool) -> Optional[str]:
    name = record["name"].replace("*", uuid.uuid4().hex)
    address = record["address"]
    found = addresses_of(name)
    if found != [address]:
        return f"{record['name']} should resolve to {address}, but gives {', '.join(found) or 'nothing'}."
    # A host answers for its own address from /etc/hosts, with its short name.
    if reverse_zones and record["reverse"] and name_of(address) not in (name, socket.gethostname()):
        return f"{address} should resolve back to {name}, but gives {name_of(address)}."
    return None


def shadowed(domain: str) -> list[str]:
    lines = [line.split() for line in Path("/etc/resolv.conf").read_text().splitlines()]
    searched = {domain, *(word.rstrip(".") for words in lines if words[:1] == ["search"] for word in words[1:])}
    return [
        f"A wildcard record answers for any name under {suffix}, which pods search. Move it below another label."
        for suffix in sorted(filter(None, searched))
        if addresses_of(f"{uuid.uuid4().hex}.{suffix}")
    ]


def main() -> None:
    module = AnsibleModule(
        {
            "records": {"type": "list", "elements": "dict", "required": True},
            "domain": {"type": "str", "required": True},
            "reverse_zones": {"type": "bool", "required": True},
            "timeout": {"type": "int", "default": 120},
        }
    )
    params = module.params
    end = time.monotonic() + params["timeout"]
    faults = shadowed(params["domain"])
    while not faults:
        with ThreadPoolExecutor(8) as pool:
            wrong = list(
                filter(None, pool.map(lambda record: fault_of(record, params["reverse_zones"]), params["records"]))
            )
        if not wrong:
            module.exit_json()
        # New records take a while to reach the resolver.
        if time.monotonic() > end:
            faults = wrong
        time.sleep(2)
    module.fail_json(msg="\n".join(faults[:MOST_SHOWN]))


if __name__ == "__main__":
    main()
