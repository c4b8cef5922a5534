import fcntl
import tempfile
import unittest
from pathlib import Path

ATTACH = Path(__file__).resolve().parents[2] / "ansible/runner/attach.py"


class Starts(unittest.TestCase):
    def test_no_other_step_starts_while_the_files_of_one_are_half_written(self):
        runner = {"__name__": "attach", "job": {"step": "nodes", "run": "first"}}
        exec(ATTACH.read_text(), runner)
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder) / "nodes"

            def start_another():
                with open(home.parent / "starting.lock", "w") as lock:
                    fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)

            runner.update(HOME=home, OUTCOME=home / "outcome.json", systemctl=lambda _: False, start=start_another)
            self.assertRaises(BlockingIOError, runner["start_or_attach"])
