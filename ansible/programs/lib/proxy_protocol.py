"""Makes the routers expect the PROXY protocol, or no longer. If the stack never set it, it is the administrator's."""

from lib.balancer import answers
from lib.markers import recall, remember
from lib.oc import oc_get, patch
from lib.step import step_vars
from lib.wait import NotYet, until

MARKER = "proxy-protocol"
ROUTER_PORTS = (80, 443)


def have_restarted(wanted: bool) -> None:
    deployment = oc_get("deployment", "router-default", "--namespace=openshift-ingress")
    spec, status = deployment["spec"], deployment.get("status", {})
    variables = [one for container in spec["template"]["spec"]["containers"] for one in container.get("env", [])]
    expects = {"name": "ROUTER_USE_PROXY_PROTOCOL", "value": "true"} in variables
    if expects != wanted or status.get("observedGeneration") != deployment["metadata"]["generation"]:
        raise NotYet("the ingress operator has not taken the setting")
    counts = [status.get(key, 0) for key in ("replicas", "updatedReplicas", "availableReplicas")]
    if counts != [spec["replicas"]] * len(counts):
        raise NotYet(f"{counts[1]} of {spec['replicas']} have it, and {counts[2]} are available")


def agree_with_balancer() -> None:
    for port in ROUTER_PORTS:
        answers(f"console-openshift-console.{step_vars()['apps_domain']}.", port)


def set_protocol() -> None:
    wanted = step_vars()["proxy_protocol"]
    if recall(MARKER, step_vars()["earlier_proxy_protocol"]) == wanted:
        return
    # This equals neither setting, so that an edit which is taken back halfway is undone.
    remember(MARKER, "changing")
    strategy = {"type": "HostNetwork", "hostNetwork": {"protocol": "PROXY" if wanted else "TCP"}}
    where = "--namespace=openshift-ingress-operator"
    patch("ingresscontrollers.operator.openshift.io", "default", {"endpointPublishingStrategy": strategy}, where)
    until("the routers to restart", lambda: have_restarted(wanted))
    until(
        f"the load balancer to {'send' if wanted else 'leave out'} the PROXY header "
        "(after a failed edit of the cloud's, run pulumi up --refresh)",
        agree_with_balancer,
    )
    remember(MARKER, wanted)
