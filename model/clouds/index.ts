import type { NodeRole, Role, ZoneSubnets } from "../plan/addresses";
import type { Cidr } from "../cidr";
import type { Config } from "../config/schema";
import type { Machine } from "../plan";
import type { Rule } from "../rules/rule";
import { aws } from "./aws";
import { gcp } from "./gcp";
import { openstack } from "./openstack";

/** What a machine of some size has. */
export interface Capacity {
  vcpus: number;
  memoryGb: number;
  /** Where the size decides the root disk. */
  diskGb?: number;
}

/** What the model knows of a cloud without asking it. */
export interface CloudProfile {
  rules: Rule[];
  defaultSize: (config: Config, role: Role) => string;
  /** Where a size's name tells. */
  capacityOf?: (size: string) => Capacity | undefined;
  /** Absent if the cloud has a default of its own. */
  defaultVolumeType?: string;
  /** For etcd, where that is another. */
  fastVolumeType?: string;
  /** Where its load balancers connect to the nodes from, unless they are a group of its firewall. */
  balancerSources: (config: Config) => Cidr[] | "group";
  /** What names an existing network. Absent if shiftyard makes the network. */
  existingNetwork: (config: Config) => string | undefined;
  /** The subnets to make, where each zone needs its own. */
  subnets: (config: Config) => ZoneSubnets[];
  /** How many workers have fixed addresses. Undefined in an existing network. */
  room: (config: Config) => number | undefined;
  /** A machine of a named pool has a `name` of its own, and the address of the worker whose index is `seat`. */
  place: (
    config: Config,
    role: Role,
    index: number,
    own?: { name: string; seat: number },
  ) => Pick<Machine, "zone" | "zoneName" | "address">;
  /** What the cloud does for its machines. The bastion does the rest. */
  provides: (config: Config) => { dns: boolean; dhcp: boolean; firewall: boolean };
  /** Whether the cloud puts a name of its own for the bastion's address into its hosts file, where it beats DNS. */
  namesBastion?: boolean;
  /** Whether the nodes of a role have public addresses. */
  exposes: (config: Config, role: NodeRole) => boolean;
  /** The cloud's own services, which machines must reach without the proxy. */
  noProxy: string[];
}

export const CLOUDS: Record<Config["cloud"], CloudProfile> = { aws, openstack, gcp };
