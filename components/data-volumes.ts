import * as pulumi from "@pulumi/pulumi";
import type { VolumeFacts } from "../model/state/nfs-volume";
import type { OnDestroy } from "../model/config/machine-settings";
import { entryOf, volumesOf, type Machine, type Plan } from "../model/plan";
import type { DataVolume } from "../model/state/schema";
import { volumeName } from "../model/state/volumes";
import { dependenciesOf, type After } from "./after";
import { childOptions, type ChildOptions, type Transforms } from "./children";
import type { Cloud, CloudMachine, CloudVolume } from "./clouds/cloud";
import { confirmGrowth } from "./confirm";
import { onDestroyOptions } from "./on-destroy";

export interface DataVolumesArgs {
  cloud: Cloud;
  plan: Plan;
  machines: Machine[];
  /** Volumes whose machines have gone. They stay, detached, and a machine that comes back finds its own. */
  kept?: DataVolume[];
  /** The volumes as the last update has left them. */
  known?: DataVolume[];
  /** Keeps the names of kept volumes apart from the next stack's. */
  serial?: pulumi.Input<string>;
  transform?: Transforms<"volume" | "attachment">;
}

/** The nodes' own blank volumes. Each outlives a rebuild of its machine, and then goes by its `onDestroy`. */
export class DataVolumes extends pulumi.ComponentResource {
  /** By machine name. */
  readonly volumes: Record<string, CloudVolume[]> = {};
  /** By their own names, the kept ones included. */
  readonly byName: Record<string, CloudVolume> = {};
  private readonly child: ChildOptions<"volume" | "attachment">;

  constructor(
    name: string,
    private readonly args: DataVolumesArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    super("shiftyard:index:DataVolumes", name, {}, opts);
    const { cloud, plan } = args;
    this.child = childOptions(this, args.transform);
    for (const machine of args.machines) {
      const zone = cloud.volumeZone(machine);
      this.volumes[machine.name] = volumesOf(plan, machine).map((volume) =>
        this.create(volume.name, { ...volume, zone }),
      );
    }
    for (const volume of args.kept ?? []) this.create(volumeName(plan, volume), volume);
    this.registerOutputs();
  }

  /** Returns the attachments. */
  attach(machines: Record<string, CloudMachine>, after: After = []): pulumi.Resource[] {
    const { cloud, plan } = this.args;
    return this.args.machines.flatMap((planned) => {
      const machine = entryOf(machines, planned.name);
      const names = volumesOf(plan, planned).map(({ name }) => name);
      return entryOf(this.volumes, planned.name).map((volume, slot) => {
        const options = this.child("attachment", { deleteBeforeReplace: true, dependsOn: dependenciesOf(after) });
        return cloud.attachment(names[slot] ?? "", { volume, machine, slot }, options);
      });
    });
  }

  private create(name: string, volume: VolumeFacts & { onDestroy?: OnDestroy }): CloudVolume {
    const { cloud, plan, serial, known = [] } = this.args;
    const { zone, sizeGb, type = plan.defaultVolumeType, onDestroy } = volume;
    const guards = { ignoreChanges: cloud.createOnly.volume, ...onDestroyOptions(onDestroy) };
    const made = cloud.volume(name, { zone, type, sizeGb, serial: onDestroy && serial }, this.child("volume", guards));
    const lastGb = known.find((last) => volumeName(plan, last) === name)?.sizeGb;
    return (this.byName[name] = confirmGrowth(name, made, { lastGb, wantedGb: sizeGb }, cloud));
  }
}
