"""Checks the OpenPGP signature of a list of checksums, and leaves in the list only what was signed."""

import base64
import re
import tempfile
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

ARMOUR = re.compile(r"-----BEGIN PGP PUBLIC KEY BLOCK-----(.*?)-----END PGP PUBLIC KEY BLOCK-----", re.DOTALL)


def dearmour(text: str) -> bytes:
    """gpgv reads keys only in binary. Headers have a colon, and the armour's checksum starts with an equals sign."""
    bodies = [
        "".join(line for line in block.splitlines() if ":" not in line and not re.fullmatch(r"=.{4}", line.strip()))
        for block in ARMOUR.findall(text)
    ]
    if not bodies:
        raise ValueError("it has no PGP PUBLIC KEY BLOCK")
    return b"".join(base64.b64decode(body) for body in bodies)


def main() -> None:
    module = AnsibleModule(
        {
            "checksums": {"type": "path", "required": True},
            "signature": {"type": "path", "required": True},
            "detached": {"type": "bool", "required": True},
            "public_keys": {"type": "list", "elements": "str", "required": True},
            "key_folder": {"type": "path", "required": True},
        }
    )
    checksums = Path(module.params["checksums"])
    signature = module.params["signature"]
    key_folder = module.params["key_folder"]
    try:
        keys = b"".join(dearmour(key) for key in module.params["public_keys"])
    except ValueError as error:
        module.fail_json(msg=f"A file in {key_folder} is not an armoured OpenPGP key: {error}.")

    with tempfile.TemporaryDirectory() as home:
        keyring = Path(home, "keyring.gpg")
        keyring.write_bytes(keys)
        signed = checksums if module.params["detached"] else Path(home, "signed")
        files = [signature, str(signed)] if module.params["detached"] else [f"--output={signed}", signature]
        gpgv = [module.get_bin_path("gpgv", required=True), f"--homedir={home}", f"--keyring={keyring}"]
        code, status, complaint = module.run_command([*gpgv, "--status-fd=1", *files])
        signers = re.findall(r"^\[GNUPG:\] VALIDSIG (\w+)", status, re.MULTILINE)
        if code != 0 or not signers:
            module.fail_json(
                msg="sha256sum.txt has no good signature by a trusted key, so nothing was installed. "
                f"More keys can be trusted in {key_folder}. {' '.join(complaint.split())}"
            )
        # A signed message holds its own copy of the list, and says nothing of the file beside it.
        checksums.write_bytes(signed.read_bytes())
    module.exit_json(changed=False, signers=signers)


if __name__ == "__main__":
    main()
