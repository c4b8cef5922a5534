// Where a cluster's subnets and machines lie. An update starts from the layout that the last one has left.
import type { Cidr, ZoneSubnets } from "../cidr";
import type { Placement } from "../clouds/profile";

export interface RememberedPlace extends Placement {
  /** The machine has gone. It gets this place back, unless the network runs out of others. */
  left?: boolean;
}

export interface Layout {
  /** The zones that the network is built on, by the machines' indexes. */
  zones: string[];
  machineCidr: Cidr;
  existingNetwork?: string;
  /** The first machine network, and the blocks by which it was widened. */
  cidrs: Cidr[];
  subnets: ZoneSubnets[];
  /** The first machine network was shared out among this many zones. */
  firstZoneCount: number;
  /** By node name. */
  places: Record<string, RememberedPlace>;
}

/** What the settings do not tell about where machines can go. Without it, a plan is that of a new cluster. */
export interface History {
  layout?: Layout;
  /** The zones' names, where the settings leave them to the cloud. */
  zones?: string[];
  /** The machines that the last whole update has left. */
  machines?: string[];
  /** The zone of each machine's data volumes, whether or not the machine is there. */
  volumeZones?: Record<string, string>;
}
