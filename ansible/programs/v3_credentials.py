"""Hands the administrator's kubeconfig to Pulumi, with the API's public name in it."""

import json
from pathlib import Path

import yaml
from steplib import VARS, oc

config = json.loads(oc("config", "view", "--minify", "--flatten", "--output=json"))
config["clusters"][0]["cluster"]["server"] = VARS["server"]
Path("result").write_text(json.dumps({"kubeconfig": yaml.safe_dump(config)}))
