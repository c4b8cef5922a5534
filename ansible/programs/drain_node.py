"""Empties one node before its machine is resized or rebuilt."""

import sys

from etcdlib import demand_quorum_without
from nodelib import cordon, drain, list_nodes, uncordon
from steplib import VARS

if not VARS["active"]:
    sys.exit()
[node] = VARS["nodes"]
name = node["name"]
if node["role"] == "master":
    demand_quorum_without(name)
present = list_nodes()
# The pods of a cluster's only node have nowhere to go.
if name in present and len(present) > 1:
    cordon(present[name])
    try:
        drain(name)
    except SystemExit:
        uncordon(list_nodes()[name])
        raise
    # A drain takes long enough for another member to fail.
    if node["role"] == "master":
        demand_quorum_without(name)
