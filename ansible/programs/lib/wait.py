"""Waits that show their progress and end at the step's deadline."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Callable, TypeVar

from lib.step import say, set_status

T = TypeVar("T")

# Most waits are short, so each looks every second at first.
EAGER_SECONDS = 12
PAUSE_SECONDS = 3
REPORT_SECONDS = 10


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
    """Repeats an attempt until it raises nothing. Most succeed at once, and Pulumi shows only those that do not."""
    set_status(f"Waiting for {goal}")
    last = None
    eager_until = time.monotonic() + EAGER_SECONDS
    while True:
        try:
            return attempt()
        except NotYet as reason:
            if seconds_left() <= 0:
                sys.exit(f"The deadline passed while waiting for {goal}: {reason}")
            if last is None:
                say(f"Waiting for {goal}")
            if str(reason) != last:
                last = str(reason)
                set_status(f"Not yet: {last}")
        time.sleep(1 if time.monotonic() < eager_until else PAUSE_SECONDS)


@contextmanager
def reporting(goal: str, describe: Callable[[], str]) -> Iterator[None]:
    """Says how far things are while another program does the waiting."""
    ended = threading.Event()

    def report() -> None:
        last = None
        while not ended.wait(REPORT_SECONDS):
            try:
                now = describe()
            except NotYet:
                now = "the API does not answer"
            if now != last:
                set_status(f"Not yet: {now}")
            last = now

    say(f"Waiting for {goal}")
    reporter = threading.Thread(target=report)
    reporter.start()
    try:
        yield
    finally:
        ended.set()
        reporter.join()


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
