"""Waits that show their progress and end at the step's deadline."""

import os
import sys
import time
from typing import Callable, TypeVar

T = TypeVar("T")

PAUSE_SECONDS = 3


class NotYet(Exception):
    """Something that may pass, such as an API server that is restarting."""


started = time.monotonic()


def seconds_left() -> float:
    return started + int(os.environ["STEP_DEADLINE"]) - time.monotonic()


def renew_deadline() -> None:
    """Gives the next phase of a step the whole deadline again. The step's grace must cover the later phases."""
    global started
    started = time.monotonic()


def until(goal: str, attempt: Callable[[], T]) -> T:
    """Repeats an attempt until it raises nothing, and prints each new reason for the wait."""
    print(f"Waiting for {goal}")
    last = None
    while True:
        try:
            return attempt()
        except NotYet as reason:
            if seconds_left() <= 0:
                sys.exit(f"The deadline passed while waiting for {goal}: {reason}")
            if str(reason) != last:
                last = str(reason)
                print(f"Not yet: {last}")
        time.sleep(PAUSE_SECONDS)


def within(seconds: int, goal: str, attempt: Callable[[], T]) -> T:
    """Works like `until`, but gives up after `seconds`. It suits what is either soon there or never."""
    end = time.monotonic() + seconds

    def attempt_in_time() -> T:
        try:
            return attempt()
        except NotYet as reason:
            if time.monotonic() > end:
                sys.exit(f"Gave up after {seconds} s waiting for {goal}: {reason}")
            raise

    return until(goal, attempt_in_time)
