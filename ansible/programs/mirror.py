"""Copies a release into the bastion's registry, or checks that an existing mirror has it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from steplib import FILES, INSTALL, VARS

# oc takes a proxy from its environment alone, which only root can read.
ENVIRONMENT = {**os.environ, **json.loads((FILES / "proxy.json").read_text())}
LOGINS = f"--registry-config={FILES}/pull-secret"


def oc(*arguments, quiet=False):
    output = subprocess.DEVNULL if quiet else None
    return subprocess.run(["oc", *arguments, LOGINS], env=ENVIRONMENT, stdout=output).returncode == 0


def release_of_installer():
    said = subprocess.run(["openshift-install", "version"], capture_output=True, text=True, check=True).stdout
    found = re.search(r"(?m)^release image (\S+@sha256:\w+)$", said)
    return found[1] if found else sys.exit(f"The installer names no release image by its digest:\n{said}")


def for_push(name: str) -> str:
    """The address that the nodes pull from takes no push. The other one leads to the same images."""
    return f"{VARS['pushHost']}/{name.partition('/')[2]}"


def copy_release(release: str, digest: str) -> None:
    """Blobs that are there already are skipped, so a second run goes on where the first stopped."""
    release_repository = for_push(VARS["releaseRepository"])
    to = [f"--to={for_push(VARS['repository'])}", f"--to-release-image={release_repository}:{VARS['version']}"]
    # A running cluster takes a release only with its signature, which it may have no way to fetch.
    upgrade = ["--apply-release-image-signature", "--overwrite", f"--kubeconfig={INSTALL}/auth/kubeconfig"]
    if not oc("adm", "release", "mirror", f"--from={release}", *to, *(upgrade if "release" in VARS else [])):
        sys.exit(f"{release} could not be mirrored.")
    # From 4.21 on, a node pulls the release only with its Sigstore signature beside it.
    tag = f"{digest.replace(':', '-')}.sig"
    is_needed = [int(part) for part in VARS["version"].split(".")[:2]] >= [4, 21]
    signature = [f"{release.partition('@')[0]}:{tag}", f"{release_repository}:{tag}"]
    if VARS["signed"] and is_needed and not oc("image", "mirror", *signature):
        sys.exit(f"The signature of {release} could not be mirrored.")


def main() -> None:
    release = VARS.get("release") or release_of_installer()
    digest = release.partition("@")[2]
    done = VARS["folder"] and Path(VARS["folder"], f"mirrored-{digest.partition(':')[2]}")
    if done and not done.exists():
        copy_release(release, digest)
        os.sync()
        done.touch()
    for image in VARS.get("images", []) if done else []:
        copy = for_push(image["name"])
        if not oc("image", "mirror", "--keep-manifest-list", "--filter-by-os=.*", image["source"], copy):
            sys.exit(f"{image['source']} could not be mirrored.")
    if not oc("adm", "release", "info", f"{VARS['releaseRepository']}@{digest}", quiet=True):
        sys.exit(f"{VARS['releaseRepository']} does not serve {VARS['version']}, which is {digest}.")


if VARS["active"]:
    main()
