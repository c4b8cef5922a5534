"""Waits for the control plane to take over from the bootstrap node, and gathers the nodes' logs if it does not."""

import sys
import time

from steplib import FILES, INSTALL, VARS, installer, mark, marker, wait_for

CERTIFICATE_HOURS = 24
GATHER_SECONDS = 12 * 60


def gather():
    print("Gathering the logs of the bootstrap node and the masters")
    before = set(INSTALL.glob("log-bundle-*.tar.gz"))
    hosts = [f"--bootstrap={VARS['bootstrap']}", *(f"--master={address}" for address in VARS["masters"])]
    installer("gather", "bootstrap", *hosts, f"--key={FILES}/key", seconds=GATHER_SECONDS)
    for bundle in set(INSTALL.glob("log-bundle-*.tar.gz")) - before:
        return f"The nodes' logs are in {bundle}"
    return "The bootstrap node gave no logs, so it may not have booted. Read its console log in the cloud."


if marker("bootstrap-complete").exists():
    sys.exit()
hours = (time.time() - (INSTALL / "bootstrap.ign").stat().st_mtime) / 3600
if hours > CERTIFICATE_HOURS:
    # It may have completed while no step was watching.
    if installer("wait-for", "bootstrap-complete", seconds=60) != 0:
        sys.exit(
            f"The Ignition files are {hours:.0f} hours old, and their certificates last {CERTIFICATE_HOURS}. Reinstall."
        )
elif not wait_for("bootstrap-complete"):
    sys.exit(f"Bootstrap did not complete. {gather()}")
mark("bootstrap-complete")
