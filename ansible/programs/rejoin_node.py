"""Waits until a node that was resized or rebuilt is back in full, so that the next one may go."""

from etcdlib import await_new_members, forget_replaced, healthy_but
from joinlib import all_have_joined
from nodelib import list_nodes, recall, remember, uncordon
from steplib import VARS, until


def main() -> None:
    [node] = VARS["nodes"]
    name = node["name"]
    if not VARS["goal"] or recall(f"rejoined-{name}", None) == VARS["goal"]:
        return
    forget_replaced({name: VARS["machine_id"]})
    until(f"{name} to join", all_have_joined)
    uncordon(list_nodes()[name])
    if node["role"] == "master":
        await_new_members()
        until("etcd", healthy_but)
    remember(f"rejoined-{name}", VARS["goal"])


if __name__ == "__main__":
    main()
