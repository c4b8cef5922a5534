"""Checks that yum has the release, and hands the machine's interface to NetworkManager. It runs on Python 2."""

import fnmatch
import re
import time

from ansible.module_utils.basic import AnsibleModule

WAIT_SECONDS = 60
# cloud-init would take the interface back at the next boot.
HANDS_OFF = ("/etc/cloud/cloud.cfg.d/99-shiftyard.cfg", "network: {config: disabled}\npreserve_hostname: true\n")


def check_release(module, package, version, has_repositories):
    # type: (AnsibleModule, str, str, bool) -> None
    code, installed, _ = module.run_command(["rpm", "--query", "--queryformat=-%{VERSION}", package])
    if code == 0 and not fnmatch.fnmatch(installed, version):
        module.fail_json(msg="The image has %s%s, but version asks for %s." % (package, installed, version[1:]))
    if has_repositories:
        code, _, error = module.run_command(["yum", "--quiet", "--showduplicates", "list", package + version])
        if code != 0:
            module.fail_json(msg="yum has no %s%s, which version asks for: %s" % (package, version, error.strip()))


def hand_over(device):
    # type: (str) -> None
    path = "/etc/sysconfig/network-scripts/ifcfg-" + device
    with open(path) as settings:
        kept = [line for line in settings if not line.startswith("NM_CONTROLLED=")]
    for name, text in ((path, "".join(kept).rstrip("\n") + "\nNM_CONTROLLED=yes\n"), HANDS_OFF):
        with open(name, "w") as settings:
            settings.write(text)


def start_network_manager(module):
    # type: (AnsibleModule) -> None
    if module.run_command(["rpm", "--query", "NetworkManager"])[0] != 0:
        module.run_command(["yum", "--assumeyes", "--quiet", "install", "NetworkManager"], check_rc=True)
    device = re.findall(r"dev (\S+)", module.run_command("ip route list 0.0.0.0/0", check_rc=True)[1])[0]
    hand_over(device)
    for verb in ("enable", "restart"):
        module.run_command(["systemctl", verb, "NetworkManager"], check_rc=True)
    end = time.time() + WAIT_SECONDS
    while device + ":connected" not in module.run_command("nmcli --terse --fields DEVICE,STATE device")[1].split():
        if time.time() > end:
            module.fail_json(msg="NetworkManager does not control %s. On that machine, see: nmcli device" % device)
        time.sleep(1)


def main():
    # type: () -> None
    kinds = {"package": "str", "version": "str", "has_repositories": "bool"}
    module = AnsibleModule(dict((name, {"type": kind, "required": True}) for name, kind in kinds.items()))
    check_release(module, **module.params)
    start_network_manager(module)
    module.exit_json(changed=True)


if __name__ == "__main__":
    main()
