// What a pool's options can be on GCP.
import { optionsExist, type NewMachineKeys } from "../pool-options";
import type { GcpConfig, GcpRule } from "./settings";

/** Google changes a service account or the GPUs only on a stopped machine, and a boot disk's type not at all. */
export const gcpNewMachineKeys: NewMachineKeys<GcpConfig> = () => [
  "diskGb",
  "diskType",
  "diskIops",
  "serviceAccount",
  "accelerators",
];

export const gcpPoolRules: GcpRule[] = [
  ...optionsExist({
    securityGroups: "is for AWS and OpenStack. On GCP, firewall rules find machines by networkTags: use those.",
    instanceProfile: "is for AWS. On GCP, use serviceAccount.",
  }),
];
