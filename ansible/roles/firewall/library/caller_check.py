"""Checks that someone who is logged in now could log in again from the given networks."""

from ipaddress import ip_address, ip_network

from ansible.module_utils.basic import AnsibleModule


def main() -> None:
    module = AnsibleModule({"networks": {"type": "list", "elements": "str", "required": True}})
    command = "ss --no-header --tcp --ipv4 --numeric state established sport = :22"
    listing = module.run_command(command, check_rc=True)[1]
    callers = sorted({line.split()[-1].rpartition(":")[0] for line in listing.splitlines()})
    if any(ip_address(caller) in ip_network(network) for caller in callers for network in module.params["networks"]):
        module.exit_json()
    module.fail_json(msg=f"adminCidrs would lock out this update, which comes from {', '.join(callers) or 'nowhere'}.")


if __name__ == "__main__":
    main()
