#!/usr/bin/env python3
"""Backs up etcd from the first master that can, checks the copy, and only then removes the oldest. Prints its path."""

import fcntl
import hashlib
import json
import os
import shlex
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from typing import Optional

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


def check(draft: Path) -> None:
    """A snapshot ends with the SHA-256 of what comes before."""
    with tarfile.open(draft) as archive:
        members = {Path(member.name).name.split("_")[0]: member for member in archive}
        if not {"snapshot", "static"} <= set(members):
            raise ValueError("its backup lacks the snapshot or the static pods' resources")
        snapshot = archive.extractfile(members["snapshot"])
        if snapshot is None:
            raise ValueError("its snapshot is not a file")
        digest = hashlib.sha256()
        for left in range(members["snapshot"].size - digest.digest_size, 0, -(2**20)):
            digest.update(snapshot.read(min(left, 2**20)))
        if snapshot.read() != digest.digest():
            raise ValueError("its snapshot does not match its checksum")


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
