"""Runs every test of this folder, and prints as JSON what went wrong in each, for test/unit/python.test.ts."""

import json
import unittest
from pathlib import Path


class Result(unittest.TestResult):
    def __init__(self):
        super().__init__()
        self.started = []

    def startTest(self, test):
        super().startTest(test)
        self.started.append(test.id())


if __name__ == "__main__":
    result = Result()
    unittest.defaultTestLoader.discover(str(Path(__file__).parent)).run(result)
    faults = dict.fromkeys(result.started, "")
    for test, text in result.errors + result.failures + result.skipped:
        faults[test.id()] = text or "It was skipped."
    print(json.dumps(faults))
