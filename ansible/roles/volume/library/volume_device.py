"""Finds a cloud volume by its identity, and says what is on it. It never writes to the disk."""

import glob
import json
import os
import time

from ansible.module_utils.basic import AnsibleModule

FILE_SYSTEMS = ("xfs", "ext4")


def size_of(device):
    with open(device, "rb") as disk:
        return disk.seek(0, os.SEEK_END)


def wait_for_device(module):
    """A link appears some time after the attachment, and a new size some time after the growth."""
    paths, wanted = module.params["paths"], module.params["gb"] * 2**30
    end = time.monotonic() + module.params["timeout"]
    while True:
        devices = sorted({os.path.realpath(path) for path in paths if os.path.exists(path)})
        if len(devices) > 1:
            module.fail_json(msg=f"Several disks claim to be this volume: {', '.join(devices)}")
        if devices and size_of(devices[0]) >= wanted:
            return devices[0]
        if time.monotonic() > end:
            if devices:
                module.fail_json(msg=f"{devices[0]} has {size_of(devices[0])} bytes, and should have {wanted}.")
            seen = ", ".join(sorted(glob.glob("/dev/disk/by-id/*"))) or "none"
            module.fail_json(msg=f"The volume did not appear as {' or '.join(paths)}. Disks seen: {seen}")
        time.sleep(1)


def main():
    module = AnsibleModule(
        {
            "paths": {"type": "list", "elements": "str", "required": True},
            "gb": {"type": "int", "required": True},
            "timeout": {"type": "int", "default": 100},
        }
    )
    device = wait_for_device(module)
    # A disk that cannot be read must not pass for a blank one.
    with open(device, "rb") as disk:
        disk.read(2**20)
    listing = module.run_command(["wipefs", "--no-act", "--json", device], check_rc=True)[1]
    signatures = json.loads(listing or "{}").get("signatures", [])
    kinds = sorted({signature["type"] for signature in signatures})
    if not kinds:
        module.exit_json(device=device, blank=True)
    if len(kinds) > 1 or kinds[0] not in FILE_SYSTEMS:
        module.fail_json(msg=f"{device} holds {', '.join(kinds)}, and not XFS or ext4 alone. It was left as it is.")
    module.exit_json(device=device, blank=False, type=kinds[0], uuid=signatures[0]["uuid"])


if __name__ == "__main__":
    main()
