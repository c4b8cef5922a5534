import * as pulumi from "@pulumi/pulumi";
import { dataVolumeName } from "../model/names";
import { entryOf, type Machine, type Plan } from "../model/plan";
import { childOptions, type ChildOptions, type Transforms } from "./children";
import type { Cloud, CloudMachine, CloudVolume } from "./clouds/cloud";

export interface DataVolumesArgs {
  cloud: Cloud;
  plan: Plan;
  machines: Machine[];
  transform?: Transforms<"volume" | "attachment">;
}

/** The nodes' own blank volumes. Each outlives a rebuild of its machine, and goes when the machine goes for good. */
export class DataVolumes extends pulumi.ComponentResource {
  /** By machine name. */
  readonly volumes: Record<string, CloudVolume[]> = {};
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
      const { count = 0, sizeGb = 0, type = plan.defaultVolumeType } = machine.dataVolumes ?? {};
      const spec = { zone: cloud.volumeZone(machine), type, sizeGb };
      this.volumes[machine.name] = Array.from({ length: count }, (_, slot) =>
        cloud.volume(
          dataVolumeName(plan, machine.name, slot),
          spec,
          this.child("volume", { ignoreChanges: cloud.createOnly.volume }),
        ),
      );
    }
    this.registerOutputs();
  }

  attach(machines: Record<string, CloudMachine>, after: pulumi.Resource[] = []): void {
    const { cloud, plan } = this.args;
    for (const [name, volumes] of Object.entries(this.volumes)) {
      for (const [slot, volume] of volumes.entries()) {
        const options = this.child("attachment", { deleteBeforeReplace: true, dependsOn: after });
        cloud.attachment(dataVolumeName(plan, name, slot), { volume, machine: entryOf(machines, name), slot }, options);
      }
    }
  }
}
