"""Finds a cloud volume by its identity, and says what is on it. It never writes to the disk."""

import contextlib
import glob
import json
import os
import time
from pathlib import Path
from typing import Optional

from ansible.module_utils.basic import AnsibleModule

FILE_SYSTEMS = ("xfs", "ext4")
SYSFS = Path("/sys/class")


def size_of(device: str) -> int:
    with open(device, "rb") as disk:
        return disk.seek(0, os.SEEK_END)


def rescan() -> None:
    """Fibre Channel and virtual SCSI do not announce a new disk or a new size."""
    for pattern, word in (("scsi_host/*/scan", "- - -"), ("block/sd*/device/rescan", "1")):
        for trigger in SYSFS.glob(pattern):
            with contextlib.suppress(OSError):
                trigger.write_text(word)


def whole_device(module: AnsibleModule, path: str) -> Optional[str]:
    """The multipath device that holds a path, or the path's own. None while multipathd has yet to take it."""
    device = Path(path).resolve()
    for holder in [SYSFS / "block" / device.name, *SYSFS.glob(f"block/{device.name}/holders/*")]:
        if (holder / "dm/uuid").exists() and (holder / "dm/uuid").read_text().startswith("mpath-"):
            module.run_command(["multipathd", "resize", "map", (holder / "dm/name").read_text().strip()])
            return str(device.with_name(holder.name))
    multipath = module.get_bin_path("multipath")
    return None if multipath and module.run_command([multipath, "-c", str(device)])[0] == 0 else str(device)


def wait_for_device(module: AnsibleModule) -> str:
    """A link appears some time after the attachment, and a new size some time after the growth."""
    paths = module.params["paths"]
    wanted = module.params["gb"] * 2**30
    end = time.monotonic() + module.params["timeout"]
    while True:
        found = {whole_device(module, path) for path in paths if os.path.exists(path)}
        devices = sorted(filter(None, found))
        if len(devices) > 1:
            module.fail_json(msg=f"Several disks claim to be this volume: {', '.join(devices)}")
        if devices and size_of(devices[0]) >= wanted:
            return devices[0]
        if time.monotonic() > end:
            if devices:
                module.fail_json(msg=f"{devices[0]} has {size_of(devices[0])} bytes, and should have {wanted}.")
            seen = ", ".join(sorted(glob.glob("/dev/disk/by-id/*"))) or "none"
            module.fail_json(msg=f"The volume did not appear as {' or '.join(paths)}. Disks seen: {seen}")
        rescan()
        time.sleep(1)


def main() -> None:
    module = AnsibleModule(
        {
            "paths": {"type": "list", "elements": "str", "required": True},
            "gb": {"type": "int", "required": True},
            "history": {"type": "str", "choices": ["new", "adopted", "used"], "default": "adopted"},
            "timeout": {"type": "int", "default": 75},
        }
    )
    device = wait_for_device(module)
    # A disk that cannot be read must not pass for a blank one. A new encrypted volume reads as noise.
    with open(device, "rb") as disk:
        zeros = not any(disk.read(2**20))
    listing = module.run_command(["wipefs", "--no-act", "--json", device], check_rc=True)[1]
    signatures = json.loads(listing or "{}").get("signatures", [])
    kinds = sorted({signature["type"] for signature in signatures})
    if not kinds and {"new": True, "adopted": zeros, "used": False}[module.params["history"]]:
        module.exit_json(device=device, blank=True)
    if not kinds:
        advice = "Try xfs_repair, or mkfs.xfs if it holds nothing of yours."
        module.fail_json(msg=f"{device} has no file system, but may hold data. It was left as it is. {advice}")
    if len(kinds) > 1 or kinds[0] not in FILE_SYSTEMS:
        module.fail_json(msg=f"{device} holds {', '.join(kinds)}, and not XFS or ext4 alone. It was left as it is.")
    module.exit_json(device=device, blank=False, type=kinds[0], uuid=signatures[0]["uuid"])


if __name__ == "__main__":
    main()
