"""Asks the lab to run this host's part of the cluster, and waits until that has reached what it needs."""

import json
import os
import time

from ansible.module_utils.basic import AnsibleModule

WAIT_SECONDS = 200
module = AnsibleModule({"part": {"type": "dict"}})
if not os.path.exists("/etc/origin/received.json"):
    module.fail_json(msg="prerequisites.yml has not run on this host.")

with open("/etc/origin/journal", "w"), open("/etc/origin/part.new", "w") as request:
    json.dump(dict(module.params["part"], asked=time.time()), request)
os.rename("/etc/origin/part.new", "/etc/origin/part.json")
end = time.time() + WAIT_SECONDS
while time.time() < end:
    with open("/etc/origin/journal") as journal:
        lines = journal.read().splitlines() or ["The lab has not started it."]
    if "Joined" in lines:
        module.exit_json(changed=True)
    time.sleep(0.5)
module.fail_json(msg=lines[-1])
