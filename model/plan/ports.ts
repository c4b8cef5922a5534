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

/** For a load balancer whose probes have the PROXY header too, which the routers' port for probes does not take. */
export const PROXIED_ROUTER_PROBE: Service["probe"] = {
  path: "/_______internal_router_healthz",
  port: PORTS.http,
  tls: false,
};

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
