import type { Addresses, Plan, AssignedAddresses } from "../plan";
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

/** The same for the servers that a site adds, on one of its bastions. */
export function renderSiteServices(plan: Plan, addresses: Addresses, bastion: string): Record<string, string> {
  const { squid, balancer } = plan.site;
  return {
    ...(squid && { "squid.conf": renderSquid(plan, squid) }),
    ...(balancer?.kind === "keepalived" && { "keepalived.conf": renderKeepalived(plan, addresses, bastion) }),
  };
}
