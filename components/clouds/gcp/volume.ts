import * as gcp from "@pulumi/gcp";
import * as pulumi from "@pulumi/pulumi";
import type { VolumeFacts } from "../../../model/changes";
import { DISK_ID } from "../../../model/clouds/gcp-rules";
import type { Plan } from "../../../model/plan";
import type { AttachmentSpec, CloudVolume, VolumeSpec } from "../cloud";
import { ifFound } from "./lookup";
import { described, labelsFor } from "./tags";

type Input = keyof gcp.compute.DiskArgs;

/** A change of any of these replaces the disk, even of its description. */
export const VOLUME_CREATE_ONLY: Input[] = [
  "architecture",
  "asyncPrimaryDisk",
  "description",
  "diskEncryptionKey",
  "enableConfidentialCompute",
  "guestOsFeatures",
  "image",
  "interface",
  "licenses",
  "multiWriter",
  "name",
  "params",
  "physicalBlockSizeBytes",
  "project",
  "snapshot",
  "sourceDisk",
  "sourceImageEncryptionKey",
  "sourceInstantSnapshot",
  "sourceSnapshotEncryptionKey",
  "sourceStorageObject",
  "storagePool",
  "type",
  "zone",
];

export const VOLUME_UPDATABLE: (keyof gcp.compute.Disk)[] = [
  "size",
  "labels",
  "effectiveLabels",
  "pulumiLabels",
  "provisionedIops",
  "provisionedThroughput",
];

export function createVolume(
  plan: Plan,
  name: string,
  { zone, type, sizeGb, serial }: VolumeSpec,
  opts: pulumi.CustomResourceOptions,
): CloudVolume {
  const { kmsKey } = plan.gcp;
  const named = described(plan, name);
  const resource = new gcp.compute.Disk(
    name,
    {
      ...named,
      ...(serial && { name: pulumi.interpolate`${named.name}-${serial}` }),
      ...{ zone, type, size: sizeGb, labels: labelsFor(plan) },
      diskEncryptionKey: kmsKey ? { kmsKeySelfLink: kmsKey } : undefined,
    },
    opts,
  );
  return { resource, devicePaths: resource.id.apply((id) => [`/dev/disk/by-id/google-${deviceName(id)}`]) };
}

/** The guest knows a disk by the name that its attachment gives it. */
function deviceName(diskId: string): string {
  return diskId.slice(diskId.lastIndexOf("/") + 1);
}

/** A disk of another project counts as missing, since no machine of this one could take it. */
export async function findVolume(
  own: string,
  id: string,
  opts: pulumi.InvokeOptions,
): Promise<VolumeFacts | undefined> {
  const [, project, zone = "", name = ""] = DISK_ID.exec(id) ?? [];
  const disk = project === own ? await ifFound(gcp.compute.getDisk({ project, zone, name }, opts)) : undefined;
  return disk && { zone, type: disk.type, sizeGb: disk.size };
}

export function createAttachment(
  name: string,
  { volume, machine }: AttachmentSpec,
  opts: pulumi.CustomResourceOptions,
): pulumi.CustomResource {
  const disk = volume.resource.id;
  const args = { disk, deviceName: disk.apply(deviceName), instance: machine.resource.id };
  // A detach would pull a mounted disk. A deleted instance shuts down, and lets go by itself.
  return new gcp.compute.AttachedDisk(name, args, { ...opts, deletedWith: machine.resource });
}
