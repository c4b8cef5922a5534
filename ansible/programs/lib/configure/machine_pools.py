"""Waits while the nodes take new MachineConfigs, a new proxy or a new trust bundle, one of each pool at a time."""

import sys
import time
from typing import Optional

from lib.oc import POOLS, conditions_of, oc_get
from lib.step import Json
from lib.wait import NotYet, until

ROLE = "machineconfiguration.openshift.io/role"
# A pool gets this long to take a change up. A change that changes nothing on its nodes never shows.
NOTICE_SECONDS = 120
# A pool stays degraded for a while after the cause has been taken back.
DEGRADED_SECONDS = 600


def read_pools() -> dict[str, Json]:
    return {pool["metadata"]["name"]: pool for pool in until("the pools", lambda: oc_get(POOLS))["items"]}


def rendered(pool: Json, part: str) -> Optional[str]:
    return pool.get(part, {}).get("configuration", {}).get("name")


def roles_of(things: list[Json]) -> set[str]:
    return {thing["metadata"]["labels"][ROLE] for thing in things if ROLE in thing["metadata"]["labels"]}


def await_pools(before: Json, roles: set[str]) -> None:
    """`roles` are the pools that have a change to take up."""
    start = time.monotonic()

    def attempt() -> None:
        for pool in oc_get(POOLS)["items"]:
            name = pool["metadata"]["name"]
            status = pool.get("status", {})
            waited = time.monotonic() - start
            if pool["spec"].get("paused"):
                continue
            if name in roles and rendered(pool, "spec") == rendered(before[name], "spec") and waited < NOTICE_SECONDS:
                raise NotYet(f"{name} has not taken the change up")
            if rendered(pool, "spec") == rendered(pool, "status"):
                continue
            degraded = conditions_of(pool).get("NodeDegraded", {})
            if degraded.get("status") == "True" and waited > DEGRADED_SECONDS:
                sys.exit(f"A node of {name} cannot take its settings: {degraded.get('message')}")
            raise NotYet(f"{name} has {status.get('updatedMachineCount')} of {status.get('machineCount')}")

    until("every node to have its settings", attempt)
