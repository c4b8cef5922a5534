"""Waits until the cloud's load balancer passes on every port, on both its sides, and has done so for a while."""

import time
from typing import Optional

from lib.balancer import answers
from lib.step import step_vars
from lib.wait import NotYet, until

# A new load balancer comes up zone by zone, and may try every member until its probes have found the healthy ones.
STEADY_SECONDS = 60


def main() -> None:
    listeners = step_vars()["listeners"]
    since: Optional[float] = None

    def is_steady() -> None:
        nonlocal since
        began, since = since, None
        for listener in listeners:
            answers(listener["host"], listener["port"], listener.get("path"))
        since = time.monotonic() if began is None else began
        if time.monotonic() - since < STEADY_SECONDS:
            raise NotYet(f"it answers, and must go on doing so for {STEADY_SECONDS} s")

    if listeners:
        until("the cloud's load balancer", is_steady)


if __name__ == "__main__":
    main()
