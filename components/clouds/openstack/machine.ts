import * as openstack from "@pulumi/openstack";
import * as pulumi from "@pulumi/pulumi";
import { antiAffinityOf } from "../../../model/clouds/openstack/options";
import { CLUSTER_TAG, clusterLabel, GENERATION_TAG } from "../../../model/names";
import type { Machine, Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import { awaitOutput } from "../../outputs";
import type { FoundMachine, MachineSpec, MakeMachine, PoolChild } from "../cloud";
import { userDataOf } from "../user-data";
import { flavorFor } from "./flavor";
import type { Server } from "./inventory";
import type { Lookups } from "./lookups";
import { policiesOf } from "./sdk";
import { metadataFor } from "./tags";

type InstanceArgs = openstack.compute.InstanceArgs;

export const GENERATION_INPUT = `metadata["${GENERATION_TAG}"]`;

/**
 * It also lists inputs that only a transform would set. Three kinds show as a mere update: a new image wipes the root
 * disk, a new flavor restarts the machine, and the power state would start the retired bootstrap node again.
 */
export const MACHINE_CREATE_ONLY: (keyof InstanceArgs)[] = [
  "availabilityZone",
  "availabilityZoneHints",
  "blockDevices",
  "configDrive",
  "flavorId",
  "flavorName",
  "imageId",
  "imageName",
  "keyPair",
  "networkMode",
  "networks",
  "personalities",
  "powerState",
  "region",
  "schedulerHints",
  "userData",
];

export function createPool(
  plan: Plan,
  lookups: Lookups,
  pool: string,
  { role, size }: Machine,
  child: ChildOptions<PoolChild>,
): MakeMachine {
  const poolFlavor = flavorFor(plan, lookups, pool, size, child);
  const isSpread = role === "master" || (role === "bastion" && plan.balancer?.kind === "keepalived");
  const group = isSpread ? createGroup(plan, pool, child) : undefined;

  return (name, { machine, port, image, boot, generation, running }, opts) => {
    const resource = new openstack.compute.Instance(
      name,
      {
        name,
        ...rootDisk(plan, machine, image),
        flavorId: poolFlavor,
        powerState: running === undefined ? undefined : running ? "active" : "shutoff",
        availabilityZone: machine.zoneName,
        networks: [{ port: port.id }],
        schedulerHints: group && [{ group: group.id }],
        userData: userDataOf(boot),
        // It works where there is no metadata service, and gives the bastion its address where there is no DHCP.
        configDrive: true,
        // A clean shutdown lets the bastion unmount a volume that is to be kept.
        stopBeforeDestroy: role === "bastion",
        // With soft delete, a deleted server would hold on to its port and volumes. PowerVC may lack this action.
        forceDelete: plan.openstack.powervc ? undefined : true,
        metadata: { ...metadataFor(plan), [GENERATION_TAG]: String(generation) },
      },
      opts,
    );
    const actualSize = pulumi
      .all([resource.flavorId, resource.flavorName, poolFlavor])
      .apply(([id, flavorName, wanted]) => (id === wanted || !flavorName ? size : flavorName));
    return {
      resource,
      id: resource.id,
      size: actualSize,
      zone: resource.availabilityZone,
      generation: resource.metadata.apply((actual) => Number(actual?.[GENERATION_TAG])),
      find: () => findMachine(plan, lookups, name, generation),
      async observe(id): Promise<{ size: string; running: boolean }> {
        const server = await lookups.api.find<Server>("compute", `/servers/${id}`, "server");
        const flavor = server?.flavor.id;
        const other = lookups.flavors.find((known) => known.id === flavor)?.name ?? `the flavor ${flavor}`;
        return {
          size: flavor === (await awaitOutput(pulumi.output(poolFlavor))) ? size : other,
          running: server?.status !== "SHUTOFF",
        };
      },
    };
  };
}

async function findMachine(
  plan: Plan,
  { api }: Lookups,
  name: string,
  generation: number,
): Promise<FoundMachine | undefined> {
  // Nova takes the name for a pattern.
  const servers = await api.list<Server>("compute", `/servers/detail?name=${name}`, "servers");
  const found = servers.find(
    ({ name: actual, metadata }) =>
      actual === name &&
      metadata[CLUSTER_TAG] === clusterLabel(plan) &&
      metadata[GENERATION_TAG] === String(generation),
  );
  return found && { id: found.id, deleteCommand: `openstack server delete --wait ${found.id}` };
}

function createGroup(
  plan: Plan,
  name: string,
  child: ChildOptions<PoolChild>,
): openstack.compute.ServerGroup | undefined {
  const policy = { soft: "soft-anti-affinity", strict: "anti-affinity", none: undefined }[antiAffinityOf(plan)];
  if (!policy) return undefined;
  return new openstack.compute.ServerGroup(name, { name, policies: policiesOf(policy) }, child("group"));
}

function rootDisk(
  { openstack: settings }: Plan,
  { diskGb, diskType }: Machine,
  image: MachineSpec["image"],
): InstanceArgs {
  if (!settings.bootFromVolume) return { imageId: image };
  const source = {
    uuid: image,
    sourceType: "image",
    destinationType: "volume",
    bootIndex: 0,
    deleteOnTermination: true,
  };
  return { blockDevices: [{ ...source, volumeSize: diskGb, volumeType: diskType ?? settings.bootVolumeType }] };
}
