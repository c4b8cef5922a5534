"""Gives a test a step's folder, a clock that only sleeping moves, and a stand-in for every command."""

import contextlib
import io
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "ansible/programs"))

from lib import csr, nodes, step, wait  # noqa: E402

DEADLINE_SECONDS = 900


class Failed(Exception):
    """A handler raises it to make its command fail."""


def node(name, cordoned_by=None):
    annotations = {nodes.OUR_CORDON: "true"} if cordoned_by == "shiftyard" else {}
    return {"metadata": {"name": name, "annotations": annotations}, "spec": {"unschedulable": bool(cordoned_by)}}


class StepTest(unittest.TestCase):
    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.callback(os.chdir, os.getcwd())
        os.chdir(self.folder)
        for name in ("install/auth", "done", "files"):
            Path(name).mkdir(parents=True)
        Path("install/auth/kubeconfig").touch()

        self.now = 0
        self.commands = []
        self.handlers = {}
        self.printed = stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        stack.enter_context(mock.patch.dict(os.environ, STEP_DEADLINE=str(DEADLINE_SECONDS)))
        stack.enter_context(mock.patch("time.monotonic", lambda: self.now))
        stack.enter_context(mock.patch("time.sleep", self.sleep))
        stack.enter_context(mock.patch("shutil.which", lambda name: f"/usr/bin/{name}"))
        stack.enter_context(mock.patch("subprocess.run", self.run_command))
        wait.renew_deadline()
        nodes.serving.clear()
        csr.declined.clear()

        self.vars = {"paths": {name: str(self.folder / name) for name in ("install", "done")}}
        self.set_vars(backup_program="backup")
        self.on("backup", "")

    def sleep(self, seconds):
        self.now += seconds

    def set_vars(self, **more):
        self.vars.update(more)
        Path("vars.json").write_text(json.dumps(self.vars))
        step.step_vars.cache_clear()

    def on(self, start, answer):
        """Answers the commands that start so. A function gets the rest of the command. The longest match wins."""
        self.handlers[start] = answer

    def fail_on(self, start, complaint="it failed"):
        def handler(_):
            raise Failed(complaint)

        self.on(start, handler)

    def ran(self, *starts):
        return [line for line in self.commands if line.startswith(starts)]

    def run_command(self, command, **_):
        if command[0] == "ssh":
            line = f"etcdctl {command[-1].rpartition(' etcdctl ')[2]} {command[-2]}"
        else:
            line = " ".join(word for word in command if not word.startswith("--kubeconfig="))
        self.commands.append(line)
        matches = [start for start in self.handlers if line.startswith(start)]
        self.assertTrue(matches, f"The test expects no such command: {line}")
        start = max(matches, key=len)
        answer = self.handlers[start]
        try:
            answer = answer(line[len(start) :].strip()) if callable(answer) else answer
        except Failed as failure:
            return subprocess.CompletedProcess(command, 1, "", str(failure))
        return subprocess.CompletedProcess(command, 0, answer if isinstance(answer, str) else json.dumps(answer), "")

    def given_nodes(self, *items):
        self.nodes = {item["metadata"]["name"]: item for item in items}

        def patch(rest):
            name, _, text = rest.partition(" --patch=")
            change = json.loads(text)
            self.nodes[name]["spec"].update(change["spec"])
            annotations = {**self.nodes[name]["metadata"]["annotations"], **change["metadata"]["annotations"]}
            self.nodes[name]["metadata"]["annotations"] = {key: value for key, value in annotations.items() if value}

        self.on("oc get nodes", lambda _: {"items": list(self.nodes.values())})
        self.on("oc patch node", patch)
        self.on("oc adm drain", "")
        self.on("oc get pods", {"items": []})

    def cordoned(self):
        return [name for name, item in self.nodes.items() if item["spec"]["unschedulable"]]

    def given_etcd(self, count=3, down=(), learners=()):
        """The member of master-N has the ID 0xaN. A test may change `self.down` at any time."""
        names = [f"master-{index}" for index in range(count)]
        self.down = set(down)
        self.set_vars(masters=[f"192.0.2.{index}" for index in range(count)])
        members = [
            {"ID": 0xA0 + index, "name": name, "clientURLs": [name], "isLearner": name in learners}
            for index, name in enumerate(names)
        ]
        self.on("etcdctl member list", {"members": members})
        self.on("etcdctl endpoint health", lambda _: [{"endpoint": n, "health": n not in self.down} for n in names])
        self.on("etcdctl member remove", {})
        self.operator = {"spec": {}}

        def patch(rest):
            spec = self.operator["spec"]
            for name, value in json.loads(rest.partition("--patch=")[2])["spec"].items():
                if isinstance(value, dict):
                    value = {key: part for key, part in {**spec.get(name, {}), **value}.items() if part is not None}
                spec[name] = value
            self.operator["spec"] = {name: value for name, value in spec.items() if value is not None}

        self.on("oc get etcds", lambda _: self.operator)
        self.on("oc patch etcds", patch)
