import type { Plan, Wiring } from "../plan";
import { renderBind } from "./bind";
import { renderDnsmasq } from "./dnsmasq";
import { renderFirewalldZone } from "./firewalld";
import { renderHaproxy } from "./haproxy";
import { renderIgnitionServer } from "./ignition";

/** The settings of the servers on the bastion, by file name. */
export function renderServices(plan: Plan, wiring: Wiring): Record<string, string> {
  const { services } = plan;
  return {
    ...(plan.release.major > 3 && { "nginx.conf": renderIgnitionServer(plan, wiring.addresses) }),
    "firewalld.xml": renderFirewalldZone(plan),
    ...(services.balancer && { "haproxy.cfg": renderHaproxy(plan, wiring.addresses) }),
    ...(services.dns && renderBind(plan, wiring.addresses)),
    ...(services.dhcp && { "dnsmasq.conf": renderDnsmasq(plan, wiring) }),
  };
}
