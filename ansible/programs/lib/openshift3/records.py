"""The inventory and the records of the machines, which are files on the state volume."""

import json
import os
from pathlib import Path

from lib.step import Json, install_dir, put_private, step_vars


def inventory_file() -> Path:
    return install_dir() / "inventory.yaml"


def ssh_config_file() -> Path:
    return install_dir() / "ssh_config"


def wanted_file() -> Path:
    """This record has the machines of the inventory."""
    return install_dir() / "machines.json"


def joined_file() -> Path:
    """This record has the machines that the playbooks have finished with."""
    return Path(step_vars()["paths"]["done"]) / "machines"


def started_file() -> Path:
    """This record has the machines that a scale-up has begun with. One may be a member though the playbook failed."""
    return joined_file().with_name("started")


def wanted_hosts() -> dict[str, Json]:
    return {host["name"]: host for host in step_vars()["hosts"]}


def read(record: Path) -> dict[str, Json]:
    return json.loads(record.read_text()) if record.exists() else {}


def write(path: Path, text: str) -> None:
    new = path.with_suffix(".new")
    put_private(new, text)
    with open(new) as file:
        os.fsync(file.fileno())
    new.replace(path)


def has_joined(host: Json) -> bool:
    return read(joined_file()).get(host["name"], {}).get("id") == host["id"]
