import type { Cidr } from "../cidr";
import type { Pool } from "../names";

export const PORTS = {
  ssh: 22,
  dns: 53,
  dhcp: 67,
  http: 80,
  ntp: 123,
  https: 443,
  rmc: 657,
  routerHealth: 1936,
  nfs: 2049,
  proxy: 3128,
  registry: 5000,
  api: 6443,
  ignition: 8080,
  /** The API of 3.11. */
  master: 8443,
  machineConfig: 22623,
} as const;

/** The nodes of OpenShift 4 are one group. On 3.11 each pool is one. */
export type Group = "bastion" | "nodes" | "balancer" | Pool;

/** A port that the load balancer passes on to nodes. */
export interface Service {
  name: string;
  port: number;
  servedBy: "controlPlane" | "routers";
  /** Whether people may reach it. */
  exposed: boolean;
  probe: { path: string; port: number; tls: boolean };
}

/** Lets traffic into a group of machines. Everything else is refused. */
export interface FirewallRule {
  name: string;
  to: Group;
  from: { group: Group } | { cidr: Cidr };
  port?: number;
  /** Default: TCP, but without a port every protocol. */
  protocol?: "udp" | "icmp" | "vrrp";
}

/** What the rules depend on. All but `adminCidrs` is off by default. */
export interface Traffic {
  adminCidrs: Cidr[];
  /** They take the place of `adminCidrs`. */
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

export function routerServices(healthPath: string): Service[] {
  const probe = { path: healthPath, port: PORTS.routerHealth, tls: false };
  return (["http", "https"] as const).map((name) => ({
    name,
    port: PORTS[name],
    servedBy: "routers",
    exposed: true,
    probe,
  }));
}

export const SERVICES: Service[] = [
  {
    name: "api",
    port: PORTS.api,
    servedBy: "controlPlane",
    exposed: true,
    probe: { path: "/readyz", port: PORTS.api, tls: true },
  },
  {
    // It hands the credentials of a new node to whoever asks.
    name: "machine-config",
    port: PORTS.machineConfig,
    servedBy: "controlPlane",
    exposed: false,
    probe: { path: "/healthz", port: PORTS.machineConfig, tls: true },
  },
  ...routerServices("/healthz/ready"),
];

const ANYWHERE = { cidr: "0.0.0.0/0" };

/** The networks from which people may reach a service. */
export function admittedTo(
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
  const people = [...new Set([...adminCidrs, ...SERVICES.flatMap((service) => admittedTo(service, traffic))])];
  const openTo = (cidr: Cidr, services: Service[]): number[] =>
    portsOf(services.filter((service) => admittedTo(service, traffic).includes(cidr)));
  const served = [
    ...[...portsOf(onBastion), PORTS.ignition],
    ...[!traffic.withoutNfs && PORTS.nfs, traffic.proxy && PORTS.proxy, traffic.registry && PORTS.registry],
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
