import * as pulumi from "@pulumi/pulumi";
import type { Machine, Plan } from "../model/plan";
import { renderPointer } from "../model/render/ignition";
import { childOptions, type Transforms } from "./children";
import type { Cloud, CloudMachine } from "./clouds/cloud";
import { createMachine } from "./machine";
import type { Network } from "./network";
import { detached } from "./settled";

export interface NodePoolArgs {
  cloud: Cloud;
  plan: Plan;
  network: Network;
  machines: Machine[];
  image: pulumi.Input<string>;
  /** The SHA-512 of the Ignition file that these nodes fetch, if it is to be verified. */
  ignitionSha512?: pulumi.Input<string>;
  /** A new number rebuilds every machine of the pool. Default: 0. */
  generation?: number;
  /** What must be in place before a node boots. Ignition gives up for good on a missing file. */
  after?: pulumi.Resource[];
  transform?: Transforms<"machine">;
}

/** CoreOS machines that boot from the bastion's Ignition server. */
export class NodePool extends pulumi.ComponentResource {
  /** By machine name. */
  readonly machines: Record<string, CloudMachine> = {};

  constructor(name: string, args: NodePoolArgs, opts?: pulumi.ComponentResourceOptions) {
    super("shiftyard:index:NodePool", name, {}, opts);
    const child = childOptions(this, args.transform);
    // Both come from steps. Left attached, they would take the nodes down with a rebuilt bastion.
    const image = detached(pulumi.output(args.image));
    const sha512 = detached(pulumi.output(args.ignitionSha512 ?? ""));
    for (const machine of args.machines) {
      const boot = { ignition: sha512.apply((hash) => renderPointer(args.plan, machine, hash)) };
      const spec = { machine, image, boot, generation: args.generation ?? 0 };
      this.machines[machine.name] = createMachine(args, spec, child, args.after);
    }
    this.registerOutputs();
  }
}
