import { addressAt, bitsFor, blockOf, sizeOf, type Cidr, type ZoneSubnets } from "../cidr";
import type { Role } from "../names";

export interface Place {
  /** An index into the cluster's zones. */
  zone: number;
  address: string;
}

// Clouds keep the first four addresses of a subnet and the last two for themselves. Existing machines have these
// addresses, so the offsets can never change.
const FIRST_OFFSET: Record<Role, number> = { bastion: 4, bootstrap: 4, master: 5, etcd: 10, infra: 15, worker: 20 };
/** A pool whose addresses lie before the workers' has at most this many machines. */
export const LARGEST_SMALL_POOL = 5;
const RESERVED_AT_END = 2;
const LONGEST_SUBNET_PREFIX = 28;

/** One block per zone for nodes; the block after them is shared out among the public subnets. */
export function zoneSubnets(machineCidr: Cidr, zones: number, zone: number): ZoneSubnets {
  return {
    private: blockOf(machineCidr, zones + 1, zone),
    public: blockOf(blockOf(machineCidr, zones + 1, zones), zones, zone),
  };
}

/** The longest prefix of a machine network that still gives every zone its two subnets. */
export function longestMachinePrefix(zones: number): number {
  return Math.min(LONGEST_SUBNET_PREFIX - bitsFor(zones), 27) - bitsFor(zones + 1);
}

export function workerCapacity(machineCidr: Cidr, zones: number): number {
  return zones * (sizeOf(zoneSubnets(machineCidr, zones, 0).private) - FIRST_OFFSET.worker - RESERVED_AT_END);
}

export function zoneOf(index: number, zones: number): number {
  return index % zones;
}

/** A machine's place follows from its role and index alone, so no other machine's arrival can move it. */
export function placeOf(machineCidr: Cidr, zones: number, role: Role, index: number): Place {
  const zone = zoneOf(index, zones);
  const subnet = zoneSubnets(machineCidr, zones, zone)[role === "bastion" ? "public" : "private"];
  return { zone, address: addressAt(subnet, FIRST_OFFSET[role] + Math.floor(index / zones)) };
}

/** The load balancer takes an address that only 3.11 gives to a machine. The cloud might pick a later worker's. */
export function zonalBalancerAddress(subnet: ZoneSubnets): string {
  return addressAt(subnet.private, FIRST_OFFSET.etcd);
}

// One subnet for every zone. The addresses below the bastion's are the cloud's to hand out: to the gateway, its DHCP
// servers and the like. These offsets can never change either.
const FLAT_OFFSET: Record<Role, number> = { bastion: 16, bootstrap: 19, master: 20, etcd: 25, infra: 30, worker: 40 };

export const LONGEST_FLAT_PREFIX = 26;

export function flatAddress(machineCidr: Cidr, role: Role, index: number): string {
  return addressAt(machineCidr, FLAT_OFFSET[role] + index);
}

/** The load balancer's address lies between the second bastion's and the bootstrap node's. */
export function flatBalancerAddress(machineCidr: Cidr): string {
  return addressAt(machineCidr, FLAT_OFFSET.bastion + 2);
}

export function flatCloudRange(machineCidr: Cidr): { start: string; end: string } {
  return { start: addressAt(machineCidr, 2), end: addressAt(machineCidr, FLAT_OFFSET.bastion - 1) };
}

export function flatWorkerCapacity(machineCidr: Cidr): number {
  return sizeOf(machineCidr) - FLAT_OFFSET.worker - RESERVED_AT_END;
}
