"""Hands the administrator's credentials to Pulumi."""

import json
from pathlib import Path

from steplib import INSTALL

kubeconfig = (INSTALL / "auth/kubeconfig").read_text()
password = (INSTALL / "auth/kubeadmin-password").read_text().strip()
Path("result").write_text(json.dumps({"kubeconfig": kubeconfig, "password": password}))
