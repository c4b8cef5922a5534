"""Waits until a node that was resized or rebuilt is back in full, so that the next one may go."""

from lib.etcd import await_new_members, forget_replaced, require_healthy_members
from lib.join import all_have_joined
from lib.markers import recall, remember
from lib.node_pools import mark_nodes
from lib.nodes import list_nodes, uncordon
from lib.step import say, step_vars
from lib.wait import until


def main() -> None:
    [node] = step_vars()["nodes"]
    name = node["name"]
    if not step_vars()["goal"] or recall(f"rejoined-{name}", None) == step_vars()["goal"]:
        return
    forget_replaced({name: step_vars()["machine_id"]})
    until(f"{name} to join", all_have_joined)
    say(f"{name} has joined")
    mark_nodes()
    uncordon(list_nodes()[name])
    if node["role"] == "master":
        await_new_members()
        until("etcd", require_healthy_members)
    remember(f"rejoined-{name}", step_vars()["goal"])


if __name__ == "__main__":
    main()
