"""Reaches a CoreOS node with the step's key."""

from lib.step import files_dir

# A node's host key is made at its first boot and cannot be known.
OPTIONS = ("-oBatchMode=yes", "-oLogLevel=error", "-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null")


def ssh_command(address: str, command: str, *options: str) -> list[str]:
    return ["ssh", f"-i{files_dir()}/key", *OPTIONS, *options, f"core@{address}", command]
