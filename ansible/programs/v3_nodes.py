"""Makes a 3.11 cluster match the stack's machines: scales up for new ones, and drains those that are about to go."""

import json
from pathlib import Path

import yaml

from lib.nodes import delete_node, drain_leaving, list_nodes
from lib.openshift3.approver import ensure_approver
from lib.openshift3.playbooks import play
from lib.openshift3.records import has_joined, inventory_file, joined_file, read, started_file, wanted_hosts, write
from lib.step import step_vars

# The oc of 3.11 has other names for the options.
DRAIN_OPTIONS = ("--ignore-daemonsets", "--delete-local-data")


class Unsafe(str):
    """Text that Ansible must not take for a template."""


def keep_unsafe_tags() -> None:
    """Lets the inventory be read and written again with its !unsafe tags."""
    yaml.SafeLoader.add_constructor("!unsafe", lambda _, node: Unsafe(node.value))
    yaml.SafeDumper.add_representer(Unsafe, lambda dumper, text: dumper.represent_scalar("!unsafe", str(text)))


def lacking(group: str) -> list[str]:
    """Returns the machines that belong in a group, and have yet to be added to it."""
    hosts = wanted_hosts()
    joined = read(joined_file())
    members = [name for name, host in hosts.items() if group in host["groups"]]
    return [name for name in members if not (has_joined(hosts[name]) and group in joined[name]["groups"])]


def scale_up(playbook: str, names: list[str], groups: list[str]) -> None:
    """The playbook sees the cluster as it is, with `names` in the new_ form of `groups`."""
    if not names:
        return
    hosts = wanted_hosts()
    inventory = yaml.safe_load(inventory_file().read_text())
    children = inventory["OSEv3"]["children"]
    for group in list(children):
        waiting = {name: children[group]["hosts"].pop(name) for name in lacking(group)}
        if group in groups:
            children[f"new_{group}"] = {"hosts": {name: waiting[name] for name in names}}
    Path("scale-up.yaml").write_text(yaml.safe_dump(inventory, sort_keys=False, allow_unicode=True))
    write(started_file(), json.dumps({**read(started_file()), **{name: hosts[name] for name in names}}))
    play(f"playbooks/{playbook}/scaleup.yml", inventory=Path("scale-up.yaml").resolve())
    joined = read(joined_file())
    for name in names:
        had = joined[name]["groups"] if has_joined(hosts[name]) else []
        joined[name] = {**hosts[name], "groups": had + groups}
    write(joined_file(), json.dumps(joined))


def forget(name: str) -> None:
    delete_node(name)
    for record in (joined_file(), started_file()):
        write(record, json.dumps({other: host for other, host in read(record).items() if other != name}))


def scale_down() -> None:
    hosts = wanted_hosts()
    present = list_nodes()
    leaving = sorted({*read(joined_file()), *read(started_file())} - set(hosts))
    drain_leaving(present, leaving, hosts, step_vars()["drain_seconds"], DRAIN_OPTIONS)
    # Nodes are deleted after the last drain, since one would not come back if a drain failed and the edit was reverted.
    for name in leaving:
        forget(name)


def main() -> None:
    keep_unsafe_tags()
    for rebuilt in set(read(joined_file())) & set(lacking("nodes")):
        forget(rebuilt)
    scale_up("openshift-master", lacking("masters"), ["masters", "nodes"])
    # Members are added one by one, because the playbook fails on a member that it has added before.
    for member in lacking("etcd"):
        scale_up("openshift-etcd", [member], ["etcd"])
    scale_up("openshift-node", lacking("nodes"), ["nodes"])
    scale_down()
    ensure_approver(yaml.safe_load(inventory_file().read_text())["OSEv3"]["vars"])
    # Pulumi keeps it for a new state volume.
    Path("result").write_text(joined_file().read_text())


if __name__ == "__main__":
    main()
