// What the nodes may reach and their pods may not. A pod sends from its node's address, so no firewall outside the
// node can tell them apart.
import { LOAD_BALANCER } from "./names";
import { entryOf, machinesOf, type Addresses, type Plan } from "./plan";
import { PORTS } from "./plan/ports";

export interface PortRange {
  protocol: "TCP" | "UDP";
  start: number;
  end: number;
}

export interface PrivateServer {
  name: string;
  /** Addresses and host names. */
  hosts: string[];
  /** All that is closed to pods. */
  ranges: PortRange[];
  /** The TCP ports in those ranges that have a server, for the filters that take no range. */
  ports: number[];
}

const LAST_PORT = 65535;
const FOR_PODS = {
  TCP: [PORTS.dns, PORTS.http, PORTS.https, PORTS.proxy, PORTS.registry, PORTS.api],
  UDP: [PORTS.dns],
};

export const BASTION_PRIVATE_PORTS = [PORTS.ssh, PORTS.nfs, PORTS.ignition, PORTS.machineConfig];

/** Whoever holds the address that two bastions share answers on it with every server. */
export function bastionNames(plan: Plan): string[] {
  const shared = plan.balancer?.kind === "keepalived" ? [LOAD_BALANCER] : [];
  return [...machinesOf(plan, "bastion").map(({ name }) => name), ...shared];
}

/** `addresses` needs those of `bastionNames` alone. */
export function privateServers(plan: Plan, addresses: Addresses): PrivateServer[] {
  const bastions = {
    name: "bastion",
    hosts: bastionNames(plan).map((name) => entryOf(addresses, name)),
    ranges: [...rangesAround("TCP"), ...rangesAround("UDP")],
    ports: BASTION_PRIVATE_PORTS,
  };
  if (!plan.nfs.server) return [bastions];
  const range: PortRange = { protocol: "TCP", start: PORTS.nfs, end: PORTS.nfs };
  return [bastions, { name: "nfs", hosts: [plan.nfs.server], ranges: [range], ports: [PORTS.nfs] }];
}

/** A rule that let the open ports pass would also take them past the administrator's own policies. */
function rangesAround(protocol: PortRange["protocol"]): PortRange[] {
  const edges = [0, ...FOR_PODS[protocol].toSorted((a, b) => a - b)];
  return edges.map((edge, index) => ({ protocol, start: edge + 1, end: (edges[index + 1] ?? LAST_PORT + 1) - 1 }));
}
