"""Fails on a host on which the real playbooks would."""

import os
import re
import socket
import sys

from ansible.module_utils.basic import AnsibleModule

NAMES = ("name", "node_group", "package", "epel", "proxy")
module = AnsibleModule(dict(dict.fromkeys(NAMES, {}), groups={"type": "list"}, on_aws={"type": "bool"}))
given = module.params
groups = [group.replace("new_", "") for group in given["groups"]]


def demand(fact, complaint):
    # type: (object, str) -> None
    if not fact:
        module.fail_json(msg=complaint)


demand(sys.version_info[0] == 2 and os.getuid() == 0, "It does not run as root on Python 2.")
demand(socket.gethostname() == given["name"], "Its host name is " + socket.gethostname())
demand(not given["on_aws"] or given["name"].endswith(".internal"), "The cloud provider knows no node of this name.")
demand(module.run_command("nmcli device")[1].strip() == "eth0:connected", "NetworkManager must be enabled.")
for group, folder in (("nodes", "/var/lib/docker"), ("etcd", "/var/lib/etcd")):
    demand(group not in groups or os.path.ismount(folder), folder + " is not a volume of its own.")
if "nodes" in groups:
    kinds = "master|master-infra|all-in-one" if "masters" in groups else "infra|compute"
    demand(re.match("node-config-(%s)$" % kinds, given["node_group"]), "Its openshift_node_group_name is wrong.")
module.run_command(["yum", "install", given["package"]], check_rc=True)
# Like the real ones, it puts the proxy into a shell command without quotes.
script = "HTTPS_PROXY=%s curl --silent --show-error --fail %s" % (given["proxy"], given["epel"])
module.run_command(["sh"], data=script, check_rc=True)
module.run_command("mkdir -p /etc/origin/master", check_rc=True)
module.exit_json(changed=True)
