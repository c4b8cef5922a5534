// What `lookUp` has found in the cloud.
import type { Api } from "./api";
import type { Inventory, Named, Subnet } from "./inventory";

/** What the settings name, as the cloud knows it. */
export interface Resolved {
  /** An image's ID, or the setting itself if the image is gone and no new machine needs it. */
  bastionImage: string;
  coreosImage?: string;
  /** The name of the image that new nodes boot, be it the user's or the stack's upload. */
  coreosImageName: string;
  nodeImage?: string;
  external?: Named;
  existingSubnet?: Subnet;
  publicZoneId?: string;
  balancerProvider?: string;
  /** The IDs of the pools' own security groups, by what the settings call them. */
  securityGroups: Map<string, string>;
}

export interface Lookups extends Inventory, Resolved {
  api: Api;
  /** Whether the release's image is in Glance and in use. */
  uploaded: boolean;
  /** Octavia's provider for LoadBalancer services, if the cluster is to have those. */
  serviceProvider?: string;
}
