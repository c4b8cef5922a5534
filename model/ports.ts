import type { Cidr } from "./cidr";
import type { Pool } from "./names";

export const PORTS = {
  ssh: 22,
  dns: 53,
  dhcp: 67,
  http: 80,
  https: 443,
  rmc: 657,
  routerHealth: 1936,
  nfs: 2049,
  api: 6443,
  ignition: 8080,
  /** The API of 3.11. */
  master: 8443,
  machineConfig: 22623,
} as const;

/** The nodes of OpenShift 4 are one group. On 3.11 each pool is one. */
export type Group = "bastion" | "nodes" | Pool;

/** A port that the load balancer passes on to nodes. */
export interface Service {
  name: string;
  port: number;
  servedBy: "controlPlane" | "routers";
  /** Whether `adminCidrs` may reach it. */
  exposed: boolean;
  probe: { path: string; port: number; tls: boolean };
}

/** Lets traffic into a group of machines. Everything else is refused; traffic out is free. */
export interface FirewallRule {
  name: string;
  to: Group;
  from: { group: Group } | { cidr: Cidr };
  port?: number;
  /** Default: TCP, but without a port every protocol. */
  protocol?: "udp" | "icmp";
}

/** What the rules depend on. All but `adminCidrs` is off by default. */
export interface Traffic {
  adminCidrs: Cidr[];
  /** Where an existing load balancer connects from. It then takes the bastion's place. */
  balancerCidrs?: Cidr[];
  /** What the bastion serves. */
  dns?: boolean;
  dhcp?: boolean;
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

export function firewallRules({ adminCidrs, balancerCidrs, dns, dhcp, rmc, exposedNodes }: Traffic): FirewallRule[] {
  const onBastion = balancerCidrs ? [] : SERVICES;
  const portsOf = (services: Service[]): number[] => services.map(({ port }) => port);
  const withProbes = (services: Service[]): number[] => [
    ...portsOf(services),
    ...services.map(({ probe }) => probe.port),
  ];
  const exposed = portsOf(onBastion.filter((service) => service.exposed));
  const both = (from: FirewallRule["from"], to: Group, port: number): FirewallRule[] => [
    ...allow(from, to, [port]),
    ...allow(from, to, [port], "udp"),
  ];
  const rules: FirewallRule[] = [
    ...adminCidrs.flatMap((cidr) => allow({ cidr }, "bastion", [PORTS.ssh, ...exposed])),
    ...(exposedNodes ? adminCidrs.flatMap((cidr) => allow({ cidr }, "nodes", [PORTS.ssh])) : []),
    ...allow({ group: "nodes" }, "bastion", [...portsOf(onBastion), PORTS.ignition, PORTS.nfs]),
    ...allow({ group: "bastion" }, "nodes", [PORTS.ssh, ...withProbes(onBastion)]),
    ...(balancerCidrs ?? []).flatMap((cidr) => allow({ cidr }, "nodes", withProbes(SERVICES))),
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
