"""Hands Pulumi the administrator's credentials, and what else a new state volume would need."""

import json
from pathlib import Path

from steplib import INSTALL, VARS


def main() -> None:
    state, ignition = Path(VARS["paths"]["state"]), Path(VARS["paths"]["ignition"])
    pointers = [file for role in ("master", "worker") if (file := ignition / f"{role}.ign").exists()]
    result = {
        "kubeconfig": (INSTALL / "auth/kubeconfig").read_text(),
        "password": (INSTALL / "auth/kubeadmin-password").read_text().strip(),
        "files": {str(file.relative_to(state)): file.read_text() for file in pointers},
    }
    Path("result").write_text(json.dumps(result))


if __name__ == "__main__":
    main()
