"""Waits until a node that was resized or rebuilt is back in full, so that the next one may go."""

import sys

from etcdlib import await_new_members, forget_replaced, healthy_but
from joinlib import all_have_joined
from nodelib import list_nodes, uncordon
from steplib import VARS, until

if not VARS["active"]:
    sys.exit()
[node] = VARS["nodes"]
forget_replaced({node["name"]: VARS["machine_id"]})
until(f"{node['name']} to join", all_have_joined)
uncordon(list_nodes()[node["name"]])
if node["role"] == "master":
    await_new_members()
    until("etcd", healthy_but)
