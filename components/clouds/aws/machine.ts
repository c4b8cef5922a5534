import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";
import { CLUSTER_TAG, clusterLabel, GENERATION_TAG } from "../../../model/names";
import type { Machine, Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import type { CloudMachine, FoundMachine, MachineSpec, MakeMachine, PoolChild } from "../cloud";
import { userDataOf } from "../user-data";
import { createRole } from "./role";
import { cloudProviderTags, tagsFor } from "./tags";

type FindMachine = (name: string, generation: number) => Promise<FoundMachine | undefined>;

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

export function createPool(
  plan: Plan,
  find: FindMachine,
  pool: string,
  sample: Machine,
  child: ChildOptions<PoolChild>,
): MakeMachine {
  const profile =
    plan.release.major === 3 && sample.role !== "bastion" ? createRole(plan, pool, sample, child) : undefined;
  return (name, spec, opts) => ({
    ...createMachine(plan, profile, name, spec, opts),
    find: () => find(name, spec.generation),
  });
}

/** Only the machines of 3.11 have a `profile`. */
function createMachine(
  plan: Plan,
  profile: pulumi.Output<string> | undefined,
  name: string,
  { machine, port, image, boot, generation, running }: MachineSpec,
  opts: pulumi.CustomResourceOptions,
): Omit<CloudMachine, "find"> {
  const tags = tagsFor(plan, name);
  const resource = new aws.ec2.Instance(
    name,
    {
      ami: image,
      instanceType: machine.size,
      primaryNetworkInterface: { networkInterfaceId: port.id },
      userData: userDataOf(boot),
      rootBlockDevice: {
        volumeType: "gp3",
        volumeSize: machine.diskGb,
        encrypted: true,
        kmsKeyId: plan.aws.kmsKeyId,
        tags,
      },
      // IMDSv2 alone, and one hop, so that pods cannot read the metadata. 3.11 knows only IMDSv1.
      metadataOptions: {
        httpEndpoint: "enabled",
        httpTokens: profile ? "optional" : "required",
        httpPutResponseHopLimit: 1,
      },
      iamInstanceProfile: profile,
      tags: { ...tags, ...(profile && cloudProviderTags(plan)), [GENERATION_TAG]: String(generation) },
    },
    opts,
  );
  if (running !== undefined) {
    // The SDK files this resource under transit gateways, though it has nothing to do with them.
    const power = { instanceId: resource.id, state: running ? "running" : "stopped" };
    new aws.ec2transitgateway.InstanceState(name, power, { parent: opts.parent, deletedWith: resource });
  }
  return {
    resource,
    id: resource.id,
    size: resource.instanceType,
    zone: resource.availabilityZone,
    generation: resource.tags.apply((actual) => Number(actual?.[GENERATION_TAG])),
  };
}

export function machineFinder(plan: Plan, region: string, opts: pulumi.InvokeOptions): FindMachine {
  return async (name, generation) => {
    const instanceTags = { Name: name, [CLUSTER_TAG]: clusterLabel(plan), [GENERATION_TAG]: String(generation) };
    const instanceStateNames = ["pending", "running", "stopping", "stopped"];
    const [id] = (await aws.ec2.getInstances({ instanceTags, instanceStateNames }, opts)).ids;
    return id
      ? { id, deleteCommand: `aws ec2 terminate-instances --region ${region} --instance-ids ${id}` }
      : undefined;
  };
}
