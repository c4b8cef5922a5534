import * as pulumi from "@pulumi/pulumi";
import { volumeChanges, volumeRecordChanges, volumeRecordOf, type KnownVolume } from "../model/changes";
import { PATHS, resourceName } from "../model/names";
import type { Plan } from "../model/plan";
import type { Problem } from "../model/problems";
import type { Bastion } from "./bastion";
import { childOptions, type Transforms } from "./children";
import type { Cloud, CloudVolume } from "./clouds/cloud";
import { fixFacts } from "./fixed-facts";
import { refuseAny } from "./refusal";
import type { RemoteStep } from "./remote-step";

/** What `vetVolume` found. */
export interface VettedVolume {
  record: pulumi.Resource;
  /** Absent until the first update has succeeded, unless a volume is adopted. */
  known?: KnownVolume;
  adopting: boolean;
  /** To be refused before any other resource is declared. */
  problems: Problem[];
}

export interface NfsVolumeArgs {
  cloud: Cloud;
  plan: Plan;
  bastion: Bastion;
  vetted: VettedVolume;
  transform?: Transforms<"volume" | "attachment">;
}

/** Finds the edits that would replace, shrink or drop the volume. `ownId` is `NfsVolume.id` of the last update. */
export async function vetVolume(name: string, cloud: Cloud, plan: Plan, ownId?: string): Promise<VettedVolume> {
  const find = async (id?: string): Promise<KnownVolume | undefined> =>
    id === undefined ? undefined : { id, facts: await cloud.findVolume(id) };
  const [own, named] = await Promise.all([find(ownId), find(plan.nfs.volumeId)]);
  // A wrong ID must not get into the record, which would then refuse its correction.
  refuseAny([...volumeChanges(plan, cloud.bastionZone, own, named)]);

  const wanted = volumeRecordOf(plan, cloud.bastionZone);
  const { resource, recorded } = await fixFacts(name, wanted);
  return {
    record: resource,
    known: named ?? own,
    adopting: named !== undefined && named.id !== ownId,
    problems: [...volumeRecordChanges(recorded, wanted, own !== undefined)],
  };
}

/** The data volume, mounted on the bastion and exported to the machine network. No update ever deletes it. */
export class NfsVolume extends pulumi.ComponentResource {
  readonly id: pulumi.Input<string>;
  readonly volume: CloudVolume;
  readonly exported: RemoteStep;

  constructor(name: string, args: NfsVolumeArgs, opts?: pulumi.ComponentResourceOptions) {
    super("shiftyard:index:NfsVolume", name, {}, opts);
    const { cloud, plan, bastion, vetted } = args;
    const child = childOptions(this, args.transform);
    const volumeName = resourceName(plan, "nfs");
    // An import takes the volume as it is. The next update grows and tags it.
    const adopted = vetted.adopting ? vetted.known?.facts : undefined;
    const spec = adopted ?? { zone: cloud.bastionZone, type: plan.nfs.type, sizeGb: plan.nfs.sizeGb };

    this.volume = cloud.volume(
      volumeName,
      spec,
      child("volume", {
        dependsOn: vetted.record,
        ignoreChanges: [...cloud.createOnly.volume, ...(adopted ? cloud.volumeUpdatable : [])],
        // The engine refuses to replace a resource that names its own ID as an import.
        import: vetted.known?.id,
        retainOnDelete: plan.nfs.onDestroy === "keep",
        protect: plan.nfs.onDestroy === "refuse",
      }),
    );
    this.id = vetted.known?.id ?? this.volume.resource.id;

    const mount = bastion.attach(
      volumeName,
      { volume: this.volume, slot: 1, path: PATHS.nfs, sizeGb: spec.sizeGb },
      child,
    );
    this.exported = bastion.run(
      "nfs",
      {
        work: { playbook: "nfs" },
        vars: { ...mount, nfs_clients: plan.network.machineCidr },
        after: [bastion.prepared, this.volume.resource],
        advice: `Check in the cloud's console that the volume ${volumeName} is attached to the bastion.`,
      },
      this,
    );
    this.registerOutputs();
  }
}
