"""Gives a running cluster the approver of the nodes' certificate requests, which a new one gets at its install."""

import json
from pathlib import Path

from lib.oc import find
from lib.openshift3.playbooks import play
from lib.step import Json, step_vars
from lib.wait import until

PLAYBOOKS = Path("/opt/openshift-ansible")
APPROVER = ("statefulset", "bootstrap-autoapprover", "--namespace=openshift-infra")


def ensure_approver(variables: Json) -> None:
    """openshift-ansible's own playbook for this would also set up the masters' nodes again."""
    is_wanted = str(variables["openshift_master_bootstrap_auto_approve"]).lower() in ("true", "yes", "on", "1")
    if not is_wanted or until("the cluster", lambda: find(*APPROVER)):
        return
    source = PLAYBOOKS / step_vars()["playbooks_version"]
    role = {"role": f"{source}/roles/openshift_bootstrap_autoapprover"}
    plays = [
        {"import_playbook": f"{source}/playbooks/init/main.yml"},
        {"name": "Install the approver", "hosts": "oo_first_master", "roles": [role]},
    ]
    playbook = Path("approver.yml").resolve()
    playbook.write_text(json.dumps(plays))
    play(str(playbook))
