"""Moves the routers between the masters and the workers. It leaves alone what no change of the stack asks for."""

from lib.markers import recall, remember
from lib.nodes import list_nodes
from lib.oc import conditions_of, oc, oc_get, patch
from lib.step import Json, say, step_vars
from lib.wait import NotYet, until

NAMESPACE = "--namespace=openshift-ingress"
DEFAULT = "--selector=ingresscontroller.operator.openshift.io/deployment-ingresscontroller=default"


def move_to(state: Json, now: Json) -> None:
    if state["onMasters"] != now["onMasters"]:
        patch("schedulers.config.openshift.io", "cluster", {"mastersSchedulable": state["onMasters"]})
    if state["replicas"] != now["replicas"]:
        where = "--namespace=openshift-ingress-operator"
        patch("ingresscontrollers.operator.openshift.io", "default", {"replicas": state["replicas"]}, where)


def make_room() -> None:
    """It runs before the drains, because a router with nowhere to go would hold them up."""
    wanted = step_vars()["routers"]
    now = recall("routers", step_vars()["earlier_routers"])
    between = {
        "onMasters": now["onMasters"] or wanted["onMasters"],
        "replicas": min(now["replicas"], wanted["replicas"]),
    }
    move_to(between, now)
    remember("routers", between)


def all_run_beside(masters: list[str]) -> None:
    """Takes the routers off `masters` one at a time, since a taint moves no running pod."""
    wanted = step_vars()["routers"]
    pods = oc_get("pods", NAMESPACE, DEFAULT)["items"]
    ready = [pod for pod in pods if conditions_of(pod).get("Ready", {}).get("status") == "True"]
    if any(pod["metadata"].get("deletionTimestamp") for pod in pods) or len(ready) < wanted["replicas"]:
        raise NotYet(f"{len(ready)} of {wanted['replicas']} are ready")
    for pod in ready:
        if pod["spec"]["nodeName"] in masters:
            oc("delete", "pod", pod["metadata"]["name"], NAMESPACE, "--wait=false")
            raise NotYet(f"one is leaving {pod['spec']['nodeName']}")


def are_tainted(masters: list[str]) -> None:
    if any("node-role.kubernetes.io/worker" in list_nodes()[name]["metadata"]["labels"] for name in masters):
        raise NotYet("the masters still count as workers")


def finish_move() -> None:
    wanted = step_vars()["routers"]
    now = recall("routers", wanted)
    if now == wanted:
        return
    move_to(wanted, now)
    say(f"Routers: {wanted['replicas']}, on the {'masters' if wanted['onMasters'] else 'workers'}")
    masters = [node["name"] for node in step_vars()["nodes"] if node["role"] == "master" and not wanted["onMasters"]]
    until("the masters to take no more pods", lambda: are_tainted(masters))
    until("the routers", lambda: all_run_beside(masters))
    remember("routers", wanted)
