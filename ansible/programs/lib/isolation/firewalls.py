"""Before 4.16 no policy covers the whole cluster, so each project gets an egress firewall."""

import json

from lib.isolation.common import NAME, Server, send
from lib.oc import find, oc, oc_get
from lib.step import Json
from lib.wait import until

PROJECT_CONFIG = ("projects.config.openshift.io", "cluster")
TEMPLATE_NAMESPACE = "openshift-config"


def rules_for(servers: list[Server]) -> list[Json]:
    return [
        {
            "type": "Deny",
            "to": {"cidrSelector": f"{address}/32"},
            "ports": [{"protocol": "TCP", "port": port} for port in server.ports],
        }
        for server in servers
        for address in server.addresses
    ]


def empty_firewall(namespace: str) -> Json:
    """A project can have one alone, and by this name."""
    metadata = {"name": "default", "namespace": namespace}
    return {"apiVersion": "k8s.ovn.org/v1", "kind": "EgressFirewall", "metadata": metadata, "spec": {"egress": []}}


def put_first(rules: list[Json], firewall: Json) -> bool:
    """The first rule that matches decides, and the administrator's own stay. Returns whether that was a change."""
    before = firewall["spec"]["egress"]
    firewall["spec"]["egress"] = rules + [rule for rule in before if rule not in rules]
    return firewall["spec"]["egress"] != before


def guard_new_projects(rules: list[Json]) -> None:
    configured = oc_get(*PROJECT_CONFIG)["spec"].get("projectRequestTemplate", {}).get("name")
    name = configured or NAME
    existing = find("templates.template.openshift.io", name, f"--namespace={TEMPLATE_NAMESPACE}")
    template = existing or json.loads(oc("adm", "create-bootstrap-project-template", "--output=json"))
    template["metadata"].update(name=name, namespace=TEMPLATE_NAMESPACE)
    firewall = next((thing for thing in template["objects"] if thing["kind"] == "EgressFirewall"), None)
    if not firewall:
        firewall = empty_firewall("${PROJECT_NAME}")
        # The objects are made in order, and the firewall must be there before the role binding that lets the user in.
        template["objects"].insert(1, firewall)
    if put_first(rules, firewall):
        send("replace" if existing else "create", template)
    if not configured:
        patch = {"spec": {"projectRequestTemplate": {"name": name}}}
        oc("patch", *PROJECT_CONFIG, "--type=merge", f"--patch={json.dumps(patch)}")


def guard_existing_projects(rules: list[Json]) -> None:
    found = oc_get("egressfirewalls.k8s.ovn.org", "--all-namespaces")["items"]
    firewalls = {firewall["metadata"]["namespace"]: firewall for firewall in found}
    for namespace in oc_get("namespaces")["items"]:
        name = namespace["metadata"]["name"]
        # No user can ask for a project with such a name.
        is_platform = name.startswith(("openshift-", "kube-"))
        if is_platform or namespace["metadata"].get("deletionTimestamp"):
            continue
        firewall = firewalls.get(name) or empty_firewall(name)
        if put_first(rules, firewall):
            send("replace" if name in firewalls else "create", firewall)


def guard_projects(servers: list[Server]) -> None:
    rules = rules_for(servers)
    until("the template for new projects", lambda: guard_new_projects(rules))
    until("each project's egress firewall", lambda: guard_existing_projects(rules))
