"""moto's Network Load Balancers as the `LabListener`s of lab/world.ts. Each has one address, in its first subnet."""

import ipaddress
from collections.abc import Callable, Iterator
from typing import Any

from moto.core import DEFAULT_ACCOUNT_ID
from moto.elbv2.models import elbv2_backends

ELB = elbv2_backends[DEFAULT_ACCOUNT_ID]["us-east-1"]
PUBLIC_ADDRESS = "192.0.2.250"
TTL_SECONDS = 60


def own_address(balancer: Any) -> str:
    first = balancer.mappings[0]
    subnet = ELB.ec2_backend.get_subnet(first["SubnetId"])
    return first.get("PrivateIPv4Address") or str(ipaddress.ip_network(subnet.cidr_block)[-2])


def address_of(balancer: Any) -> str:
    return own_address(balancer) if balancer.scheme == "internal" else PUBLIC_ADDRESS


def addresses_in(group: str) -> list[str]:
    return [own_address(one) for one in ELB.load_balancers.values() if group in one.security_groups]


def resolve(name: str) -> list[str]:
    return [address_of(one) for one in ELB.load_balancers.values() if one.dns_name == name]


def listeners(
    openings: Callable[[list[Any]], Iterator[dict[str, Any]]], is_public: Callable[[Any], bool]
) -> Iterator[dict[str, Any]]:
    for balancer in ELB.load_balancers.values():
        is_internal = balancer.scheme == "internal"
        groups = [ELB.ec2_backend.get_security_group_from_id(group) for group in balancer.security_groups]
        for listener in balancer.listeners.values() if is_internal or all(map(is_public, balancer.subnets)) else []:
            port = int(listener.port)
            action = listener.default_actions[0].data
            pool = ELB.target_groups[action["TargetGroupArn"]]
            rules = [rule for rule in openings(groups) if rule["fromPort"] <= port <= rule["toPort"]]
            has_header = str(pool.attributes.get("proxy_protocol_v2.enabled")).lower() == "true"
            yield {
                "name": balancer.dns_name,
                "address": address_of(balancer),
                "port": port,
                "isInternal": is_internal,
                "sources": [source for rule in rules for source in rule["sources"]],
                "from": own_address(balancer),
                "members": [{"address": t["Id"], "port": int(t["Port"])} for t in pool.targets.values()],
                "proxyHeader": {"version": 2, "inProbes": True} if has_header else None,
                "probe": {
                    "tls": pool.health_check_protocol == "HTTPS",
                    "port": int(pool.health_check_port),
                    "path": pool.health_check_path,
                },
            }
