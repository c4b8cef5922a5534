"""Mounts a machine's Docker and etcd volumes, each found by its identity in the cloud. It runs on Python 2."""

import os
import time

from ansible.module_utils.basic import AnsibleModule

# Python 2 has no typing module, and mypy takes this name for true.
MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

WAIT_SECONDS = 75
NOTHING_FOUND = 2


def wait_for_device(module, disk):
    # type: (AnsibleModule, dict[str, Any]) -> str
    """A link appears some time after the attachment, and a new size some time after the growth."""
    end = time.time() + WAIT_SECONDS
    while time.time() < end:
        for path in filter(os.path.exists, disk["paths"]):
            with open(path, "rb") as device:
                # A disk that cannot be read must not pass for a blank one.
                device.read(4096)
                device.seek(0, os.SEEK_END)
                if device.tell() >= disk["gb"] * 2**30:
                    return os.path.realpath(path)
        time.sleep(1)
    names = " or ".join(disk["paths"])
    module.fail_json(msg="The volume for %s did not appear with %d GB as %s." % (disk["mount"], disk["gb"], names))


def probe(module, device):
    # type: (AnsibleModule, str) -> dict[str, str]
    code, listing, error = module.run_command(["blkid", "-p", "-o", "export", device])
    if code not in (0, NOTHING_FOUND):
        module.fail_json(msg="blkid cannot tell what %s holds: %s" % (device, error))
    return dict(line.split("=", 1) for line in listing.splitlines())


def append_once(path, line):
    # type: (str, str) -> None
    if not os.path.isdir(os.path.dirname(path)):
        os.makedirs(os.path.dirname(path))
    with open(path, "a+") as text:
        text.seek(0)
        if line not in text.read():
            text.write(line)


def mount(module, device, path):
    # type: (AnsibleModule, str, str) -> None
    if os.path.isdir(path) and os.listdir(path):
        module.fail_json(msg="%s has files already, which its volume would hide." % path)
    if not probe(module, device) and module.params["may_format"]:
        # Docker's overlay2 needs ftype.
        module.run_command(["mkfs.xfs", "-q", "-n", "ftype=1", device], check_rc=True)
    found = probe(module, device)
    if found.get("TYPE") != "xfs":
        module.fail_json(msg="%s, the volume for %s, does not hold XFS. It was left as it is." % (device, path))
    append_once("/etc/fstab", "UUID=%s %s xfs defaults,nofail 0 0\n" % (found["UUID"], path))
    # Neither may start on the root disk if the volume is missing. On a master, Docker runs etcd.
    for unit in ("docker", "etcd"):
        append_once("/etc/systemd/system/%s.service.d/shiftyard.conf" % unit, "[Unit]\nRequiresMountsFor=%s\n" % path)
    module.run_command(["mkdir", "-p", path], check_rc=True)
    module.run_command(["mount", device, path], check_rc=True)
    if os.path.exists("/sys/fs/selinux/enforce"):
        module.run_command(["restorecon", path], check_rc=True)


def main():
    # type: () -> None
    module = AnsibleModule({"disks": {"type": "list", "required": True}, "may_format": {"type": "bool"}})
    for disk in module.params["disks"]:
        device = wait_for_device(module, disk)
        if not os.path.ismount(disk["mount"]):
            mount(module, device, disk["mount"])
        module.run_command(["xfs_growfs", disk["mount"]], check_rc=True)
    module.exit_json(changed=True)


if __name__ == "__main__":
    main()
