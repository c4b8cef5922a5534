"""Empties one node before its machine is resized or rebuilt. It runs again before every attempt at that."""

from lib.etcd import back_up, require_quorum_without
from lib.markers import marker, recall
from lib.nodes import cordon, drain, list_nodes, uncordon
from lib.step import step_vars


def main() -> None:
    [node] = step_vars()["nodes"]
    name = node["name"]
    is_master = node["role"] == "master"
    if not step_vars()["goal"] or recall(f"rejoined-{name}", None) == step_vars()["goal"]:
        return
    marker(f"rejoined-{name}").unlink(missing_ok=True)
    if is_master:
        require_quorum_without(name)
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
        require_quorum_without(name)


if __name__ == "__main__":
    main()
