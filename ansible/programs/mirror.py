"""Copies a release into the bastion's registry, or checks that an existing mirror has it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from lib.step import files_dir, install_dir, step_vars


def oc(*arguments: str, quiet: bool = False) -> bool:
    # oc takes a proxy from its environment alone, which only root can read.
    environment = {**os.environ, **json.loads((files_dir() / "proxy.json").read_text())}
    logins = f"--registry-config={files_dir()}/pull-secret"
    output = subprocess.DEVNULL if quiet else None
    return subprocess.run(["oc", *arguments, logins], env=environment, stdout=output).returncode == 0


def release_of_installer() -> str:
    said = subprocess.run(["openshift-install", "version"], capture_output=True, text=True, check=True).stdout
    found = re.search(r"(?m)^release image (\S+@sha256:\w+)$", said)
    return found[1] if found else sys.exit(f"The installer names no release image by its digest:\n{said}")


def for_push(name: str) -> str:
    """The address that the nodes pull from takes no push. The other one leads to the same images."""
    return f"{step_vars()['pushHost']}/{name.partition('/')[2]}"


def copy_release(release: str, digest: str) -> None:
    """Blobs that are there already are skipped, so a second run goes on where the first stopped."""
    release_repository = for_push(step_vars()["releaseRepository"])
    to = [
        f"--to={for_push(step_vars()['repository'])}",
        f"--to-release-image={release_repository}:{step_vars()['version']}",
    ]
    # A running cluster takes a release only with its signature, which it may have no way to fetch.
    upgrade = ["--apply-release-image-signature", "--overwrite", f"--kubeconfig={install_dir()}/auth/kubeconfig"]
    if not oc("adm", "release", "mirror", f"--from={release}", *to, *(upgrade if "release" in step_vars() else [])):
        sys.exit(f"{release} could not be mirrored.")
    # From 4.21 on, a node pulls the release only with its Sigstore signature beside it.
    tag = f"{digest.replace(':', '-')}.sig"
    is_needed = [int(part) for part in step_vars()["version"].split(".")[:2]] >= [4, 21]
    signature = [f"{release.partition('@')[0]}:{tag}", f"{release_repository}:{tag}"]
    if step_vars()["signed"] and is_needed and not oc("image", "mirror", *signature):
        sys.exit(f"The signature of {release} could not be mirrored.")


def main() -> None:
    if not step_vars()["active"]:
        return
    release = step_vars().get("release") or release_of_installer()
    digest = release.partition("@")[2]
    done = step_vars()["folder"] and Path(step_vars()["folder"], f"mirrored-{digest.partition(':')[2]}")
    if done and not done.exists():
        copy_release(release, digest)
        os.sync()
        done.touch()
    for image in step_vars().get("images", []) if done else []:
        copy = for_push(image["name"])
        if not oc("image", "mirror", "--keep-manifest-list", "--filter-by-os=.*", image["source"], copy):
            sys.exit(f"{image['source']} could not be mirrored.")
    if not oc("adm", "release", "info", f"{step_vars()['releaseRepository']}@{digest}", quiet=True):
        sys.exit(f"{step_vars()['releaseRepository']} does not serve {step_vars()['version']}, which is {digest}.")


if __name__ == "__main__":
    main()
