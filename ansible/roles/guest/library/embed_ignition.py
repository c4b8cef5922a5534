"""Copies a CoreOS live ISO, and writes an Ignition config into the space that the ISO keeps for one.

Debian has no coreos-installer. The format is in that program's docs/iso-embed-ignition.md.
"""

import lzma
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

AREA = "/images/ignition.img"
SECTOR_BYTES = 2048


def find_area(module: AnsibleModule, iso: str) -> tuple[int, int]:
    """Returns the area's offset and its length."""
    listing = module.run_command(["xorriso", "-indev", iso, "-find", AREA, "-exec", "report_lba"])[1]
    found = re.search(r"(?m)^File data lba: *0 *, *(\d+) *, *\d+ *, *(\d+) *,", listing)
    if not found:
        module.fail_json(msg=f"{iso} has no {AREA}, so it is not a CoreOS live ISO.")
    return int(found[1]) * SECTOR_BYTES, int(found[2])


def initrd_of(ignition: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ignition, Path(folder, "config.ign"))
        command = ["cpio", "--create", "--format=newc", "--quiet"]
        archive = subprocess.check_output(command, input=b"config.ign\n", cwd=folder)
    # The kernel knows no other kind of check.
    return lzma.compress(archive, check=lzma.CHECK_CRC32)


def main() -> None:
    module = AnsibleModule({name: {"type": "path", "required": True} for name in ("iso", "ignition", "dest")})
    offset, length = find_area(module, module.params["iso"])
    initrd = initrd_of(module.params["ignition"])
    if len(initrd) > length:
        sizes = f"takes {len(initrd)} bytes when compressed, and the ISO has room for {length}"
        module.fail_json(msg=f"The Ignition file {sizes}. Apply the largest of nested.manifests after the install.")
    os.umask(0o077)
    shutil.copyfile(module.params["iso"], module.params["dest"])
    with open(module.params["dest"], "r+b") as iso:
        iso.seek(offset)
        iso.write(initrd.ljust(length, b"\0"))
    module.exit_json(changed=True)


if __name__ == "__main__":
    main()
