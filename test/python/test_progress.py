import contextlib
import io
import tempfile
import threading
import unittest
from pathlib import Path
from unittest import mock

from support import StepTest

from lib import installer, wait

ATTACH = Path(__file__).resolve().parents[2] / "ansible/runner/attach.py"


class ShownLines(unittest.TestCase):
    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.shown = stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
        self.now = 0
        stack.enter_context(mock.patch("time.monotonic", lambda: self.now))

    def follow(self, step="nodes", **job):
        runner = {"__name__": "attach", "job": {"step": step, "deadline": 1800, **job}}
        exec(ATTACH.read_text(), runner)
        runner["ORDER"] = self.folder / "order"
        return runner["Progress"](self.now)

    def lines(self):
        return self.shown.getvalue().splitlines()

    def test_only_what_a_program_says_is_shown(self):
        progress = self.follow()
        for line in ("Unpacking nginx ...\n", "==> Draining worker-1\n", "level=debug msg=Loading\n"):
            progress.read(line)
        self.assertEqual(self.lines(), ["Draining worker-1"])

    def test_a_task_is_shown_only_if_it_is_running_when_the_step_has_been_silent(self):
        progress = self.follow()
        for task in ("dhcp : Serve DHCP", "tools : Download oc"):
            progress.read(f"TASK [{task}] *****\n")
            progress.tick()
        self.now = 25
        progress.tick()
        self.assertEqual(self.lines(), ["Download oc (25 s so far)"])

    def test_a_wait_of_half_an_hour_takes_few_lines_with_the_newest_reason(self):
        progress = self.follow()
        for self.now in range(1800):
            progress.read(f"--> Not yet: {self.now // 60} of 33 operators are available\n")
            progress.tick()
        self.assertIn(len(self.lines()), range(10, 20))
        self.assertRegex(self.lines()[-1], r"^Not yet: 2[7-9] of 33 operators are available \(\d\d min so far\)$")

    def test_an_install_numbers_its_steps_as_they_start_and_a_retry_keeps_its_number(self):
        for step in ("prepare", "tools", "state", "tools"):
            self.follow(step, steps=["prepare", "state", "tools", "nodes"])
        started = "Started, with a deadline of 30 min"
        self.assertEqual(self.lines(), [f"[{number} of 4] {started}" for number in (1, 2, 3, 2)])


class Reports(StepTest):
    def shown(self):
        return [line for line in self.printed.getvalue().splitlines() if line.startswith("==> ")]

    def test_what_needs_no_waiting_is_not_shown_however_many_nodes_there_are(self):
        for index in range(500):
            wait.until(f"worker-{index} to take its labels", lambda: None)
        self.assertEqual(self.shown(), [])

    def test_a_wait_is_shown_once(self):
        wait.until("the nodes to join", mock.Mock(side_effect=[wait.NotYet("1 of 3"), wait.NotYet("2 of 3"), None]))
        self.assertEqual(self.shown(), ["==> Waiting for the nodes to join"])

    def test_operators_are_counted_while_the_installer_waits(self):
        states = [[{"type": "Available", "status": status}] for status in ("True", "False", "True")] + [[]]
        self.on("oc get clusteroperators", {"items": [{"status": {"conditions": each}} for each in states]})
        asked = threading.Semaphore(0)

        def count():
            asked.release()
            return installer.count_operators()

        with mock.patch.object(wait, "REPORT_SECONDS", 0), wait.reporting("the operators", count):
            for _ in range(3):
                asked.acquire(timeout=30)
        self.assertEqual(
            self.printed.getvalue(), "==> Waiting for the operators\n--> Not yet: 2 of 4 operators are available\n"
        )
