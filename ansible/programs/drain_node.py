"""Empties one node before its machine is resized or rebuilt. It runs again before every attempt at that."""

from etcdlib import demand_quorum_without
from nodelib import back_up, cordon, drain, list_nodes, recall, uncordon
from steplib import VARS, marker


def main() -> None:
    [node] = VARS["nodes"]
    name, is_master = node["name"], node["role"] == "master"
    if not VARS["goal"] or recall(f"rejoined-{name}", None) == VARS["goal"]:
        return
    marker(f"rejoined-{name}").unlink(missing_ok=True)
    if is_master:
        demand_quorum_without(name)
        back_up()
    present = list_nodes()
    # The pods of a cluster's only node have nowhere to go.
    if name in present and len(present) > 1:
        cordon(present[name])
        try:
            drain(name)
        except SystemExit:
            uncordon(list_nodes()[name])
            raise
    # A backup and a drain take long enough for another member to fail.
    if is_master:
        demand_quorum_without(name)


if __name__ == "__main__":
    main()
