"""Runs the step's own playbook on the machines, with the Ansible that knows their Python 2."""

import json
import os
from pathlib import Path

from lib.openshift3.playbooks import play
from lib.openshift3.records import has_joined
from lib.step import files_dir, step_vars


def main() -> None:
    joined = [host["name"] for host in step_vars()["hosts"] if has_joined(host)]
    chosen = [
        host["name"] for host in step_vars()["hosts"] if not (step_vars().get("only_new") and host["name"] in joined)
    ]
    own = {name: value for name, value in step_vars().items() if name.startswith("v3_")}
    Path("own.json").write_text(
        json.dumps({**own, "machines": step_vars()["hosts"], "joined": joined, "step_files": str(files_dir())})
    )
    if chosen:
        os.environ["ANSIBLE_ROLES_PATH"] = str(Path("roles").resolve())
        [playbook] = Path("playbooks").resolve().glob("*.yml")
        play(str(playbook), f"--extra-vars=@{Path('own.json').resolve()}", f"--limit={','.join(chosen)}")


if __name__ == "__main__":
    main()
