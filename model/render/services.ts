import type { Addresses, AssignedAddresses, Plan } from "../plan";
import { renderBind } from "./bind";
import { renderDnsmasq } from "./dnsmasq";
import { renderFirewalldZone } from "./firewalld";
import { renderHaproxy } from "./haproxy";
import { renderIgnitionServer } from "./ignition";
import { renderKeepalived } from "./keepalived";
import { renderSquid } from "./squid";

/** The settings of the servers on the bastion, by file name. */
export function renderServices(plan: Plan, assigned: AssignedAddresses): Record<string, string> {
  const { services } = plan;
  return {
    ...(plan.release.major > 3 && { "nginx.conf": renderIgnitionServer(plan, assigned.addresses) }),
    "firewalld.xml": renderFirewalldZone(plan, assigned.addresses),
    ...(services.balancer && { "haproxy.cfg": renderHaproxy(plan, assigned.addresses) }),
    ...(services.dns && renderBind(plan, assigned.addresses)),
    ...(services.dhcp && { "dnsmasq.conf": renderDnsmasq(plan, assigned) }),
  };
}

/** The settings of Squid and keepalived on one of the bastions, by file name. */
export function renderProxyAndKeepalived(plan: Plan, addresses: Addresses, bastion: string): Record<string, string> {
  const { proxy, balancer } = plan;
  return {
    ...(proxy && { "squid.conf": renderSquid(plan, proxy) }),
    ...(balancer?.kind === "keepalived" && { "keepalived.conf": renderKeepalived(plan, addresses, bastion) }),
  };
}
