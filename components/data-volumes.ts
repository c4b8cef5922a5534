import * as pulumi from "@pulumi/pulumi";
import { entryOf, volumesOf, type Machine, type Plan } from "../model/plan";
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
      this.volumes[machine.name] = volumesOf(plan, machine).map(({ name, sizeGb, type = plan.defaultVolumeType }) => {
        const spec = { zone: cloud.volumeZone(machine), type, sizeGb };
        return cloud.volume(name, spec, this.child("volume", { ignoreChanges: cloud.createOnly.volume }));
      });
    }
    this.registerOutputs();
  }

  /** Returns the attachments. */
  attach(machines: Record<string, CloudMachine>, after: pulumi.Resource[] = []): pulumi.Resource[] {
    const { cloud, plan } = this.args;
    return this.args.machines.flatMap((planned) => {
      const [machine, names] = [entryOf(machines, planned.name), volumesOf(plan, planned).map(({ name }) => name)];
      return entryOf(this.volumes, planned.name).map((volume, slot) => {
        const options = this.child("attachment", { deleteBeforeReplace: true, dependsOn: after });
        return cloud.attachment(names[slot] ?? "", { volume, machine, slot }, options);
      });
    });
  }
}
