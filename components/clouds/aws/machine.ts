import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";
import { GENERATION_TAG } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import { renderCloudInit } from "../../../model/render/cloud-init";
import type { CloudMachine, MachineSpec } from "../cloud";
import { tagsFor } from "./tags";

export const GENERATION_INPUT = `tags["${GENERATION_TAG}"]`;

/** It also lists inputs that only a transform would set. A new type or user data would stop and start the machine. */
export const MACHINE_CREATE_ONLY: (keyof aws.ec2.InstanceArgs)[] = [
  "ami",
  "associatePublicIpAddress",
  "availabilityZone",
  "cpuOptions",
  "ebsBlockDevices",
  "ebsOptimized",
  "enablePrimaryIpv6",
  "enclaveOptions",
  "ephemeralBlockDevices",
  "hibernation",
  "hostId",
  "hostResourceGroupArn",
  "instanceMarketOptions",
  "instanceType",
  "ipv6Addresses",
  "keyName",
  "launchTemplate",
  "networkInterfaces",
  "placementGroup",
  "placementGroupId",
  "placementPartitionNumber",
  "primaryNetworkInterface",
  "privateIp",
  "rootBlockDevice",
  "secondaryNetworkInterfaces",
  "securityGroups",
  "subnetId",
  "tenancy",
  "userData",
  "userDataBase64",
];

export function createMachine(
  plan: Plan,
  name: string,
  { machine, port, image, boot, generation }: MachineSpec,
  opts: pulumi.CustomResourceOptions,
): CloudMachine {
  const tags = tagsFor(plan, name);
  const resource = new aws.ec2.Instance(
    name,
    {
      ami: image,
      instanceType: machine.size,
      primaryNetworkInterface: { networkInterfaceId: port.id },
      userData: "ignition" in boot ? boot.ignition : boot.firstBoot.apply(renderCloudInit),
      rootBlockDevice: {
        volumeType: "gp3",
        volumeSize: machine.diskGb,
        encrypted: true,
        kmsKeyId: plan.aws.kmsKeyId,
        tags,
      },
      // IMDSv2 alone, and one hop, so that pods cannot read the metadata.
      metadataOptions: { httpEndpoint: "enabled", httpTokens: "required", httpPutResponseHopLimit: 1 },
      tags: { ...tags, [GENERATION_TAG]: String(generation) },
    },
    opts,
  );
  return { resource, id: resource.id, size: resource.instanceType, zone: resource.availabilityZone };
}
