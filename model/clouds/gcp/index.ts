import type { CloudProfile } from "..";
import { flatAddress, flatWorkerCapacity, zoneOf } from "../../plan/addresses";
import { machineCidrOf } from "../../config/schema";
import { capacityOf } from "./machine-types";
import { gcpRules } from "./rules";
import { proxyCidrOf } from "./settings";

export const DEFAULT_ZONE_COUNT = 3;

/** Where the probes come from, and the connections of a global load balancer. */
export const GOOGLE_FRONT_ENDS = ["35.191.0.0/16", "130.211.0.0/22"];

export const gcp: CloudProfile = {
  rules: gcpRules,
  capacityOf,
  defaultSize({ architecture, masters }, role) {
    const vcpus = role === "bastion" ? 2 : role === "master" && masters.count === 1 ? 8 : 4;
    return `${architecture === "arm64" ? "t2a" : "n2"}-standard-${vcpus}`;
  },
  defaultVolumeType: "pd-balanced",
  fastVolumeType: "pd-ssd",
  balancerSources: (config) => [...GOOGLE_FRONT_ENDS, proxyCidrOf(config)],
  existingNetwork: ({ gcp: { subnet, networkProject } }) =>
    networkProject ? `${subnet} of ${networkProject}` : subnet,
  subnets: () => [],
  room: (config) => (config.gcp.subnet ? undefined : flatWorkerCapacity(machineCidrOf(config))),
  place: (config, role, index, own) => ({
    zone: zoneOf(index, config.zones?.length ?? DEFAULT_ZONE_COUNT),
    address: config.gcp.subnet ? null : flatAddress(machineCidrOf(config), role, own?.seat ?? index),
  }),
  provides: () => ({ dns: true, dhcp: true, firewall: true }),
  namesBastion: true,
  exposes: () => false,
  noProxy: ["169.254.169.254", "metadata", "metadata.google.internal"],
};
