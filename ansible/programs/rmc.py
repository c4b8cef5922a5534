"""Runs PowerVC's management daemon on every node."""

from steplib import FILES, VARS, NotYet, oc, oc_get, until

DAEMON_SET = VARS["daemon_set"]


def runs_everywhere():
    status = oc_get("daemonset", DAEMON_SET["name"], f"--namespace={DAEMON_SET['namespace']}")["status"]
    if status["numberReady"] < len(VARS["machines"]):
        raise NotYet(f"it is ready on {status['numberReady']} of {len(VARS['machines'])} nodes")


until("the daemon set to be accepted", lambda: oc("apply", f"--filename={FILES}/rmc.yaml"))
until("the RMC daemon", runs_everywhere)
