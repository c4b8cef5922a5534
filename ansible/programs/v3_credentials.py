"""Hands the administrator's kubeconfig to Pulumi, with the API's public name in it."""

import json
from pathlib import Path

import yaml

from lib.oc import oc
from lib.step import step_vars


def main() -> None:
    config = json.loads(oc("config", "view", "--minify", "--flatten", "--output=json"))
    config["clusters"][0]["cluster"]["server"] = step_vars()["server"]
    Path("result").write_text(json.dumps({"kubeconfig": yaml.safe_dump(config)}))


if __name__ == "__main__":
    main()
