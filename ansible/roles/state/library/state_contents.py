"""Fills a new state volume from Pulumi's state, and sets an earlier cluster's files aside."""

import json
import os
import time
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

FOLDERS = ("install", "ignition", "backups", "done")


def restore(root: Path, files: dict[str, str]) -> None:
    """The installer's folder comes last and whole, since it is the sign that the volume holds a cluster."""
    draft = root / "install.restored"
    draft.mkdir(mode=0o700, exist_ok=True)
    for name, text in files.items():
        folder, _, rest = name.partition("/")
        path = (draft if folder == "install" else root / folder) / rest
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_text(text)
        # The Ignition server's account gets its folder from the step services.
        path.chmod(0o644 if folder == "ignition" else 0o600)
    os.sync()
    draft.rename(root / "install")


def set_aside(root: Path) -> None:
    earlier = root / time.strftime("earlier-%Y%m%dT%H%M%SZ", time.gmtime())
    earlier.mkdir(mode=0o700)
    for folder in FOLDERS:
        if (root / folder).exists():
            (root / folder).rename(earlier / folder)


def main() -> None:
    module = AnsibleModule(
        {
            "root": {"type": "path", "required": True},
            "owner": {"type": "str", "required": True},
            "installed": {"type": "bool", "required": True},
            "recovery": {"type": "path", "required": True},
        }
    )
    root = Path(module.params["root"])
    owner = module.params["owner"]
    owner_file = root / "done/owner"
    changed = False
    if module.params["installed"] and not (root / "install").exists():
        files = json.loads(Path(module.params["recovery"]).read_text())
        if files is None:
            module.fail_json(msg="The state volume is empty, and Pulumi's state has too little to fill it again.")
        restore(root, files)
        changed = True
    elif not module.params["installed"] and owner_file.exists() and owner_file.read_text() != owner:
        set_aside(root)
        changed = True
    owner_file.parent.mkdir(mode=0o700, exist_ok=True)
    owner_file.with_suffix(".new").write_text(owner)
    os.sync()
    owner_file.with_suffix(".new").replace(owner_file)
    module.exit_json(changed=changed)


if __name__ == "__main__":
    main()
