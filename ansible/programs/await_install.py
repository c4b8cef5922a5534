"""Waits for the cluster's operators to settle."""

import sys

from steplib import NotYet, mark, marker, oc_get, wait_for

HEALTHY = {"Available": "True", "Degraded": "False", "Progressing": "False"}


def print_unsettled():
    for operator in oc_get("clusteroperators")["items"]:
        for condition in operator.get("status", {}).get("conditions", []):
            if HEALTHY.get(condition["type"], condition["status"]) != condition["status"]:
                state = f"{condition['type']}={condition['status']}"
                print(f"{operator['metadata']['name']} {state}: {condition.get('message', '').strip()}")


def await_install() -> None:
    if marker("install-complete").exists():
        return
    if not wait_for("install-complete"):
        try:
            print_unsettled()
        except NotYet as reason:
            print(reason)
        sys.exit("The install did not complete.")
    mark("install-complete")


if __name__ == "__main__":
    await_install()
