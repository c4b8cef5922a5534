// What `lookUp` has found in the cloud.
import type { FoundPolicy } from "./policy-lookup";
import type { MachineSubnet } from "./subnet";

export interface Lookups {
  accessToken: string;
  project: string;
  region: string;
  zones: string[];
  /** The managed zone's name. */
  publicZone?: string;
  existing?: MachineSubnet & { network: string };
  /** The network's firewall policy in this region. It is looked up only for a load balancer. */
  firewallPolicy?: FoundPolicy;
}
