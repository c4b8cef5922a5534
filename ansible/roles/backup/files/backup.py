#!/usr/bin/env python3
"""Backs up etcd from the first master that can, checks the copy, and only then removes the oldest. Prints its path."""

import fcntl
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from typing import IO, Optional

SETTINGS_FILE = Path("/etc/shiftyard/backup.json")
SECONDS_FOR_A_MASTER = 15 * 60
# A node's host key is made at its first boot and cannot be known.
SSH = "ssh -i/etc/shiftyard/backup.key -oBatchMode=yes -oConnectTimeout=10 -oServerAliveInterval=15 -oLogLevel=error"
SSH += " -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null"
ON_A_MASTER = """
folder=$(mktemp -d -p /var/tmp)
trap 'rm -rf "$folder"' EXIT
if [ -f /etc/mco/proxy.env ]; then set -a; . /etc/mco/proxy.env; set +a; fi
/usr/local/bin/cluster-backup.sh "$folder" >&2
tar -czf - -C "$folder" .
"""
# A Secret as etcd stores it: its path, three counters, the value's length, and the number of the key that encrypts it.
ENCRYPTED_SECRET = re.compile(
    rb"/kubernetes\.io/secrets/[\w./-]{1,320}(?:[\x10\x18\x20\x2a][\x80-\xff]{0,9}[\x00-\x7f]){4}k8s:enc:aes\w+:v1:(\d+):"
)
LONGEST_MATCH = 512


def fetch(master: str, draft: Path) -> None:
    with open(draft, "wb") as file:
        command = [*SSH.split(), f"core@{master}", f"sudo bash -ec {shlex.quote(ON_A_MASTER)}"]
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=subprocess.PIPE,
            text=True,
            timeout=SECONDS_FOR_A_MASTER,
        )
        if done.returncode != 0:
            raise ValueError(" ".join(done.stderr.strip().splitlines()[-3:]))
        os.fsync(file.fileno())


def scan_snapshot(snapshot: IO[bytes], size: int) -> int:
    """Returns the number of the newest key that it needs, or 0. It ends with the SHA-256 of what comes before."""
    digest = hashlib.sha256()
    newest = 0
    window = b""
    for left in range(size - digest.digest_size, 0, -(2**20)):
        chunk = snapshot.read(min(left, 2**20))
        digest.update(chunk)
        window = window[-LONGEST_MATCH:] + chunk
        newest = max([newest, *map(int, ENCRYPTED_SECRET.findall(window))])
    if snapshot.read() != digest.digest():
        raise ValueError("its snapshot does not match its checksum")
    return newest


def newest_key_in(resources: IO[bytes]) -> int:
    """The other API servers' keys are Secrets, so those of kube-apiserver open them all."""
    numbers = [0]
    with tarfile.open(fileobj=resources, mode="r|*") as archive:
        for member in archive:
            if Path(member.name).name == "encryption-config" and member.isfile():
                config = archive.extractfile(member)
                numbers += map(int, re.findall(rb'name"?: ?"(\d+)"', config.read() if config else b""))
    return max(numbers)


def check(draft: Path) -> None:
    with tarfile.open(draft) as archive:
        members = {Path(member.name).name.split("_")[0]: member for member in archive}
        if not {"snapshot", "static"} <= set(members):
            raise ValueError("its backup lacks the snapshot or the static pods' resources")
        snapshot = archive.extractfile(members["snapshot"])
        resources = archive.extractfile(members["static"])
        if snapshot is None or resources is None:
            raise ValueError("a part of its backup is not a file")
        # The keys are copied before the snapshot, so a new one can be missing. An older one may be, too, but rightly:
        # etcd's free pages still hold values that were rewritten long ago.
        needed = scan_snapshot(snapshot, members["snapshot"].size)
        if needed and needed > newest_key_in(resources):
            raise ValueError(f"its backup lacks the encryption key {needed}, which its snapshot needs")


def prune(folder: Path, keep: int, but: Optional[Path] = None) -> None:
    for old in sorted(set(folder.glob("etcd-*.tar.gz")) - {but}, reverse=True)[keep:]:
        old.unlink()


def main() -> None:
    settings = json.loads(SETTINGS_FILE.read_text())
    folder = Path(settings["folder"])
    if not folder.parent.is_mount():
        sys.exit(f"{folder.parent} is not mounted.")
    os.umask(0o077)
    folder.mkdir(exist_ok=True)
    lock = open(folder / ".lock", "w")
    fcntl.flock(lock, fcntl.LOCK_EX)
    # Old backups are pruned first too, so that a lower backup.keep makes room on a full volume.
    prune(folder, settings["keep"])
    draft = folder / ".draft"
    for master in settings["masters"]:
        try:
            fetch(master, draft)
            check(draft)
            break
        except (ValueError, OSError, EOFError, tarfile.TarError, subprocess.TimeoutExpired) as error:
            print(f"No backup from {master}: {error}", file=sys.stderr)
    else:
        draft.unlink(missing_ok=True)
        sys.exit(f"No master gave a backup. The earlier ones stay. If {folder.parent} is full, lower backup.keep.")
    backup = folder / time.strftime("etcd-%Y%m%dT%H%M%SZ.tar.gz", time.gmtime())
    draft.replace(backup)
    prune(folder, settings["keep"] - 1, backup)
    print(backup)


if __name__ == "__main__":
    main()
