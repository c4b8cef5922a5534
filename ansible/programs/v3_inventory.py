"""Keeps the inventory and the way to its machines on the state volume, and waits until the new ones have booted."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from steplib import FILES, INSTALL, PAUSE_SECONDS, VARS
from v3lib import INVENTORY, JOINED, SSH_CONFIG, STARTED, WANTED, has_joined, read, write

# A machine's user data holds no host key, so its first one is trusted. Under its ID, a new machine starts anew.
SHARED = f"""Host *
  User shiftyard
  IdentityFile {INSTALL}/key
  UserKnownHostsFile {INSTALL}/known_hosts
  StrictHostKeyChecking accept-new
  CheckHostIP no
  BatchMode yes
  LogLevel error
  ConnectTimeout 10
  ServerAliveInterval 30
"""
HOSTS = {host["name"]: host for host in VARS["hosts"]}


def refuse_losses():
    """The playbooks can add a master or an etcd member, and cannot remove or replace one."""
    for record in (JOINED, STARTED):
        for name, was in read(record).items():
            if {"masters", "etcd"} & set(was["groups"]) and HOSTS.get(name, {}).get("id") != was["id"]:
                sys.exit(
                    f"{name} may be a master or an etcd member, and its machine would go or is new. Put the count back."
                    f"\nOr remove it from the cluster and from etcd by hand, and then from {record}."
                )


def await_boot(name):
    """Returns a complaint, or None."""
    end = time.monotonic() + VARS["ssh_seconds"]
    command = ["timeout", "30", "ssh", "-F", SSH_CONFIG, name, "sudo -n test -e /var/lib/cloud/instance/boot-finished"]
    while (done := subprocess.run(command, capture_output=True, text=True)).returncode != 0:
        if time.monotonic() > end:
            return f"{name} has not booted in {VARS['ssh_seconds']} s: {done.stderr.strip() or 'cloud-init still runs'}"
        time.sleep(PAUSE_SECONDS)
    return None


refuse_losses()
for folder in (INSTALL, Path(VARS["paths"]["done"])):
    folder.mkdir(mode=0o700, exist_ok=True)
entries = [f"Host {name}\n  HostName {host['address']}\n  HostKeyAlias {host['id']}\n" for name, host in HOSTS.items()]
write(INSTALL / "key", (FILES / "key").read_text())
write(SSH_CONFIG, "".join(entries) + SHARED)
write(INVENTORY, (FILES / "inventory.yaml").read_text())
write(WANTED, json.dumps(HOSTS))

new = [name for name, host in HOSTS.items() if not has_joined(host)]
print(f"Waiting for {len(new)} new machines")
with ThreadPoolExecutor(50) as pool:
    complaints = list(filter(None, pool.map(await_boot, new)))
sys.exit("\n".join(complaints[:10]) or 0)
