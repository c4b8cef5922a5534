import type * as pulumi from "@pulumi/pulumi";
import type { Plan } from "../../../model/plan";
import type { Cloud } from "../cloud";
import { createDns } from "./dns";
import { coreosImage } from "./image";
import { createPool, GENERATION_INPUT, MACHINE_CREATE_ONLY, machineFinder } from "./machine";
import { createNetwork } from "./network";
import { survey, zoneOf } from "./look-up";
import { createAttachment, createVolume, findVolume, VOLUME_CREATE_ONLY, VOLUME_UPDATABLE } from "./volume";

export async function open(plan: Plan, opts: pulumi.InvokeOptions): Promise<Cloud> {
  const site = await survey(plan, opts);
  return {
    zones: site.zones,
    bastionImage: site.bastionImage,
    nodeImage: site.nodeImage,
    createOnly: { machine: MACHINE_CREATE_ONLY, volume: VOLUME_CREATE_ONLY },
    sizeInputs: ["instanceType"],
    powerInputs: [],
    volumeUpdatable: VOLUME_UPDATABLE,
    generationInput: GENERATION_INPUT,
    attachesThroughGuest: false,
    network: (current, child) => createNetwork(current, site, child),
    dns: (current, network, foreign, child) => createDns(current, site, network, foreign, child),
    coreosImage: (stream) => ({
      id: plan.coreosImage ?? stream.apply((images) => coreosImage(plan, site.region, images)),
      ready: [],
    }),
    pool: (name, sample, child) => createPool(plan, machineFinder(plan, site.region, opts), name, sample, child),
    volumeZone: (machine) => zoneOf(site, machine),
    isSameVolumeType: (a, b) => a === b,
    volume: (name, spec, options) => createVolume(plan, name, spec, options),
    findVolume: (id) => findVolume(id, opts),
    attachment: createAttachment,
    startCommand: (_name, _machine, id) => `aws ec2 start-instances --region ${site.region} --instance-ids ${id}`,
  };
}
