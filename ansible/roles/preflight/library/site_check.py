"""Checks the servers that a node would wait for in vain: key servers, an existing NFS server, and the way out."""

import base64
import hashlib
import json
import socket
import subprocess
from typing import Any, Optional

from ansible.module_utils.basic import AnsibleModule

# RFC 7638: the members of a key that its thumbprint covers.
MEMBERS = {"EC": ("crv", "kty", "x", "y"), "RSA": ("e", "kty", "n")}


def curl(url: str, *options: str) -> str:
    command = ["curl", "--silent", "--show-error", "--max-time", "20", "--retry", "2", *options, "--url", url]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        raise OSError(done.stderr.strip().rpartition("\n")[2])
    return done.stdout


def thumbprint_of(key: dict[str, Any], algorithm: str) -> str:
    text = json.dumps({name: key[name] for name in MEMBERS[key["kty"]]}, separators=(",", ":"))
    return base64.urlsafe_b64encode(hashlib.new(algorithm, text.encode()).digest()).decode().rstrip("=")


def tang_fault(url: str, thumbprint: str) -> Optional[str]:
    try:
        advertised = json.loads(base64.urlsafe_b64decode(json.loads(curl(f"{url}/adv", "--fail"))["payload"] + "=="))
        signing = [key for key in advertised["keys"] if "verify" in key["key_ops"]]
    except OSError as error:
        return f"The Tang server {url} does not answer: {error}"
    except (ValueError, KeyError, TypeError):
        return f"{url} is no Tang server: it advertises no keys."
    if thumbprint not in [thumbprint_of(key, algorithm) for key in signing for algorithm in ("sha256", "sha1")]:
        return f"The Tang server {url} has no key with the thumbprint {thumbprint}. Run tang-show-keys there."
    return None


def nfs_fault(host: str, port: int) -> Optional[str]:
    try:
        socket.create_connection((host, port), timeout=15).close()
    except OSError as error:
        return f"nfs.server is {host}, which does not answer on port {port}: {error}"
    return None


def proxy_fault(proxy: str, registry: str) -> Optional[str]:
    try:
        curl(f"https://{registry}/v2/", "--proxy", proxy, "--output", "/dev/null")
    except OSError as error:
        return f"The nodes could not reach {registry} through Squid: {error}\nCheck proxy.allowedDomains."
    return None


def main() -> None:
    module = AnsibleModule({"checks": {"type": "dict", "required": True}})
    checks = module.params["checks"]
    faults = [tang_fault(**server) for server in checks.get("tang", [])]
    if "nfs" in checks:
        faults.append(nfs_fault(**checks["nfs"]))
    if "proxied" in checks:
        faults.append(proxy_fault(**checks["proxied"]))
    if any(faults):
        module.fail_json(msg="\n".join(filter(None, faults)))
    module.exit_json()


if __name__ == "__main__":
    main()
