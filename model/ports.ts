import type { Cidr } from "./cidr";

export const PORTS = {
  ssh: 22,
  http: 80,
  https: 443,
  routerHealth: 1936,
  nfs: 2049,
  api: 6443,
  ignition: 8080,
  machineConfig: 22623,
} as const;

export type Group = "bastion" | "nodes";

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
  /** A TCP port. Without one, the rule covers every protocol. */
  port?: number;
}

const ROUTER_PROBE: Service["probe"] = { path: "/healthz/ready", port: PORTS.routerHealth, tls: false };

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
  { name: "http", port: PORTS.http, servedBy: "routers", exposed: true, probe: ROUTER_PROBE },
  { name: "https", port: PORTS.https, servedBy: "routers", exposed: true, probe: ROUTER_PROBE },
];

export function firewallRules(adminCidrs: Cidr[]): FirewallRule[] {
  const balanced = SERVICES.map(({ port }) => port);
  const exposed = SERVICES.filter((service) => service.exposed).map(({ port }) => port);
  const probed = SERVICES.map(({ probe }) => probe.port);
  return [
    ...adminCidrs.flatMap((cidr) => allow({ cidr }, "bastion", [PORTS.ssh, ...exposed])),
    ...allow({ group: "nodes" }, "bastion", [...balanced, PORTS.ignition, PORTS.nfs]),
    ...allow({ group: "bastion" }, "nodes", [PORTS.ssh, ...balanced, ...probed]),
    // Nodes use more ports among themselves than Red Hat lists, and the list changes between releases.
    { name: "nodes-from-nodes", to: "nodes", from: { group: "nodes" } },
  ];
}

function allow(from: FirewallRule["from"], to: Group, ports: number[]): FirewallRule[] {
  const source = "group" in from ? from.group : from.cidr.replace("/", "-");
  return [...new Set(ports)].map((port) => ({ name: `${to}-${port}-from-${source}`, to, from, port }));
}
