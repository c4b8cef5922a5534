"""A step's variables, folders and progress, and its commands on the host."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

# A JSON object, such as one of the cluster's.
Json = dict[str, Any]


@cache
def step_vars() -> Json:
    return json.loads(Path("vars.json").read_text())


def install_dir() -> Path:
    """Returns the installer's folder, which is on the state volume."""
    return Path(step_vars()["paths"]["install"])


def files_dir() -> Path:
    """Returns the folder of the files that came with the step, which is in memory."""
    return Path("files").resolve()


def say(line: str) -> None:
    """Pulumi shows these lines. All else that a step prints is for its log, whose end is shown after a failure."""
    print(f"==> {line}")


def set_status(line: str) -> None:
    """Pulumi shows the newest of these lines when the step has said nothing for a while."""
    print(f"--> {line}")


def run(*command: str) -> None:
    if subprocess.run(command).returncode != 0:
        sys.exit(f"{' '.join(command)} failed.")


def put_private(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    path.chmod(0o600)
    path.write_text(text)
