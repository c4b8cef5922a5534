// The firewall rules of OpenShift 4, which follow from the ports that are served.
import type { Cidr } from "../cidr";
import { PORTS, SERVICES, type FirewallRule, type Group, type Service } from "./ports";

/** What the rules depend on. All but `adminCidrs` is off by default. */
export interface Traffic {
  adminCidrs: Cidr[];
  /** These lists take the place of `adminCidrs` for the API and the applications. */
  allow?: { api?: Cidr[]; apps?: Cidr[] };
  /** Where a load balancer connects from, which takes the bastion's place. Or it is a group of the firewall itself. */
  balancerCidrs?: Cidr[] | "group";
  /** What the bastion serves. */
  dns?: boolean;
  dhcp?: boolean;
  withoutNfs?: boolean;
  proxy?: boolean;
  registry?: boolean;
  time?: boolean;
  /** Whether there are two bastions. */
  standby?: boolean;
  /** Whether PowerVC manages the machines. */
  rmc?: boolean;
  /** Whether admins reach the nodes' SSH directly. */
  exposedNodes?: boolean;
}

const ANYWHERE = { cidr: "0.0.0.0/0" };

/** The networks from which people may reach a service. */
export function allowedSources(
  { exposed, servedBy }: Service,
  { adminCidrs, allow }: Pick<Traffic, "adminCidrs" | "allow">,
): Cidr[] {
  return exposed ? (allow?.[servedBy === "routers" ? "apps" : "api"] ?? adminCidrs) : [];
}

export function firewallRules(traffic: Traffic): FirewallRule[] {
  const { adminCidrs, balancerCidrs, dns, dhcp, rmc, exposedNodes } = traffic;
  const onBastion = balancerCidrs ? [] : SERVICES;
  const portsOf = (services: Service[]): number[] => services.map(({ port }) => port);
  const withProbes = (services: Service[]): number[] => [
    ...portsOf(services),
    ...services.map(({ probe }) => probe.port),
  ];
  const both = (from: FirewallRule["from"], to: Group, port: number): FirewallRule[] => [
    ...allow(from, to, [port]),
    ...allow(from, to, [port], "udp"),
  ];
  const people = [...new Set([...adminCidrs, ...SERVICES.flatMap((service) => allowedSources(service, traffic))])];
  const openTo = (cidr: Cidr, services: Service[]): number[] =>
    portsOf(services.filter((service) => allowedSources(service, traffic).includes(cidr)));
  const served = [
    ...portsOf(onBastion),
    PORTS.ignition,
    !traffic.withoutNfs && PORTS.nfs,
    traffic.proxy && PORTS.proxy,
    traffic.registry && PORTS.registry,
  ].filter((port) => typeof port === "number");
  const balanced =
    balancerCidrs === "group"
      ? [
          ...people.flatMap((cidr) => allow({ cidr }, "balancer", openTo(cidr, SERVICES))),
          ...(["nodes", "bastion"] as const).flatMap((group) => allow({ group }, "balancer", portsOf(SERVICES))),
          ...allow({ group: "balancer" }, "nodes", withProbes(SERVICES)),
        ]
      : (balancerCidrs ?? []).flatMap((cidr) => allow({ cidr }, "nodes", withProbes(SERVICES)));
  const paired: FirewallRule[] = [
    ...allow({ group: "bastion" }, "bastion", served),
    { name: "bastion-vrrp-from-bastion", to: "bastion", from: { group: "bastion" }, protocol: "vrrp" },
  ];
  const rules: FirewallRule[] = [
    ...people.flatMap((cidr) =>
      allow({ cidr }, "bastion", [...(adminCidrs.includes(cidr) ? [PORTS.ssh] : []), ...openTo(cidr, onBastion)]),
    ),
    ...(exposedNodes ? adminCidrs.flatMap((cidr) => allow({ cidr }, "nodes", [PORTS.ssh])) : []),
    ...allow({ group: "nodes" }, "bastion", served),
    ...allow({ group: "bastion" }, "nodes", [PORTS.ssh, ...withProbes(onBastion)]),
    ...balanced,
    ...(traffic.standby ? paired : []),
    ...(traffic.time ? allow({ group: "nodes" }, "bastion", [PORTS.ntp], "udp") : []),
    ...(dns ? both({ group: "nodes" }, "bastion", PORTS.dns) : []),
    // A machine that asks for an address has none yet.
    ...(dhcp ? allow(ANYWHERE, "bastion", [PORTS.dhcp], "udp") : []),
    // The management consoles' addresses are not known here. RMC has keys of its own.
    ...(rmc ? [...both(ANYWHERE, "bastion", PORTS.rmc), ...both(ANYWHERE, "nodes", PORTS.rmc)] : []),
    // Nodes use more ports among themselves than Red Hat lists, and the list changes between releases.
    { name: "nodes-from-nodes", to: "nodes", from: { group: "nodes" } },
  ];
  return [...new Map(rules.map((rule) => [rule.name, rule])).values()];
}

export function allow(from: FirewallRule["from"], to: Group, ports: number[], protocol?: "udp"): FirewallRule[] {
  const source = "group" in from ? from.group : from.cidr.replace("/", "-");
  return ports.map((port) => ({ name: `${to}-${port}${protocol ?? ""}-from-${source}`, to, from, port, protocol }));
}
