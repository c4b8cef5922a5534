"""Runs PowerVC's management daemon on every node."""

from lib.oc import oc, oc_get
from lib.step import files_dir, step_vars
from lib.wait import NotYet, until


def runs_everywhere() -> None:
    daemon_set = step_vars()["daemon_set"]
    status = oc_get("daemonset", daemon_set["name"], f"--namespace={daemon_set['namespace']}")["status"]
    if status["numberReady"] < len(step_vars()["machines"]):
        raise NotYet(f"it is ready on {status['numberReady']} of {len(step_vars()['machines'])} nodes")


def main() -> None:
    until("the daemon set to be accepted", lambda: oc("apply", f"--filename={files_dir()}/rmc.yaml"))
    until("the RMC daemon", runs_everywhere)


if __name__ == "__main__":
    main()
