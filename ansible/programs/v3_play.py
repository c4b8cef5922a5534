"""Runs the step's own playbook on the machines, with the Ansible that knows their Python 2."""

import json
import os
from pathlib import Path

from steplib import FILES, VARS
from v3lib import has_joined, play

joined = [host["name"] for host in VARS["hosts"] if has_joined(host)]
chosen = [host["name"] for host in VARS["hosts"] if not (VARS.get("only_new") and host["name"] in joined)]
own = {name: value for name, value in VARS.items() if name.startswith("v3_")}
Path("own.json").write_text(json.dumps({**own, "machines": VARS["hosts"], "joined": joined, "step_files": str(FILES)}))
if chosen:
    os.environ["ANSIBLE_ROLES_PATH"] = str(Path("roles").resolve())
    [playbook] = Path("playbooks").resolve().glob("*.yml")
    play(str(playbook), f"--extra-vars=@{Path('own.json').resolve()}", f"--limit={','.join(chosen)}")
