import * as z from "zod";
import type { ReportProfile } from "../profile";

/** On PowerVC a pool has a copy of its flavor, whose name is the original's with this ending. */
const COPY_SUFFIX = /\.[a-z\d-]+-[\da-f]{8}\..+$/;

export const openstackReport: ReportProfile = {
  provider: "openstack",
  types: {
    machine: /^openstack:compute\/instance:/,
    volume: /^openstack:blockstorage\/volume:/,
    attachment: /:VolumeAttach$/,
    address: /:(Port|FloatingIp)$/,
    rule: /:SecGroupRule$/,
    member: /:Member$/,
    record: /^openstack:dns\//,
    shared: /:(ServerGroup|Flavor|FlavorAccess|Image)$/,
  },
  newMachineSettings: ["openstack.bootFromVolume", "openstack.bootVolumeType"],
  tagInputs: ["tags", "metadata"],
  optionInputs: { securityGroupIds: "securityGroups" },
  sizeInputs: ["flavorId", "flavorName"],
  imageInputs: ["imageId", "imageName"],
  harmlessInputs: ["forceDelete"],
  power: { input: "powerState", stopped: "shutoff" },
  // A new server's inputs have only its flavor's ID, so the plan must give the name.
  sizeOf: ({ flavorName }, planned) =>
    planned ?? (typeof flavorName === "string" && flavorName.replace(COPY_SUFFIX, "")),
  rootDiskGb: z
    .object({ blockDevices: z.tuple([z.object({ volumeSize: z.number() })]) })
    .transform(({ blockDevices }) => blockDevices[0].volumeSize),
  addressSettings: ["openstack.floatingIps"],
  otherSettings: ["openstack"],
};
