"""Makes a 3.11 cluster match the stack's machines: scales up for new ones, and drains those that are about to go."""

import json
from functools import partial
from pathlib import Path

import yaml
from nodelib import cordon, drain, list_nodes, uncordon
from steplib import VARS, oc, until
from v3lib import INVENTORY, JOINED, STARTED, has_joined, play, read, write

HOSTS = {host["name"]: host for host in VARS["hosts"]}
# As the oc of 3.11 spells them.
DRAIN_OPTIONS = ("--ignore-daemonsets", "--delete-local-data")


class Unsafe(str):
    """Text that Ansible must not take for a template."""


yaml.SafeLoader.add_constructor("!unsafe", lambda _, node: Unsafe(node.value))
yaml.SafeDumper.add_representer(Unsafe, lambda dumper, text: dumper.represent_scalar("!unsafe", str(text)))


def lacking(group):
    """The machines that belong in a group, and have yet to be added to it."""
    joined = read(JOINED)
    members = [name for name, host in HOSTS.items() if group in host["groups"]]
    return [name for name in members if not (has_joined(HOSTS[name]) and group in joined[name]["groups"])]


def scale_up(playbook, names, groups):
    """The playbook sees the cluster as it is, with `names` in the new_ form of `groups`."""
    if not names:
        return
    inventory = yaml.safe_load(INVENTORY.read_text())
    children = inventory["OSEv3"]["children"]
    for group in list(children):
        waiting = {name: children[group]["hosts"].pop(name) for name in lacking(group)}
        if group in groups:
            children[f"new_{group}"] = {"hosts": {name: waiting[name] for name in names}}
    Path("scale-up.yaml").write_text(yaml.safe_dump(inventory, sort_keys=False, allow_unicode=True))
    write(STARTED, json.dumps({**read(STARTED), **{name: HOSTS[name] for name in names}}))
    play(f"playbooks/{playbook}/scaleup.yml", inventory=Path("scale-up.yaml").resolve())
    joined = read(JOINED)
    for name in names:
        had = joined[name]["groups"] if has_joined(HOSTS[name]) else []
        joined[name] = {**HOSTS[name], "groups": had + groups}
    write(JOINED, json.dumps(joined))


def forget(name):
    until(f"{name} to leave the cluster", partial(oc, "delete", "node", name, "--ignore-not-found"))
    for record in (JOINED, STARTED):
        write(record, json.dumps({other: host for other, host in read(record).items() if other != name}))


def scale_down() -> None:
    present = list_nodes()
    leaving = sorted({*read(JOINED), *read(STARTED)} - set(HOSTS))
    for name, node in present.items():
        if name in leaving:
            cordon(node)
        elif name in HOSTS:
            uncordon(node)
    for name in filter(present.get, leaving):
        drain(name, VARS["drain_seconds"], DRAIN_OPTIONS)
    # Only after every drain: a deleted node does not come back if a later drain fails and the edit is reverted.
    for name in leaving:
        forget(name)


for rebuilt in set(read(JOINED)) & set(lacking("nodes")):
    forget(rebuilt)
scale_up("openshift-master", lacking("masters"), ["masters", "nodes"])
# One by one, because the playbook fails on a member that it has added before.
for member in lacking("etcd"):
    scale_up("openshift-etcd", [member], ["etcd"])
scale_up("openshift-node", lacking("nodes"), ["nodes"])
scale_down()
# Pulumi keeps it for a new state volume.
Path("result").write_text(JOINED.read_text())
