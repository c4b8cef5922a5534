import * as pulumi from "@pulumi/pulumi";
import { resourceName } from "../model/names";
import { entryOf, type Plan } from "../model/plan";
import { childOptions, type Transforms } from "./children";
import type { CloudMachine } from "./clouds/cloud";
import type { Network } from "./network";

export interface BalancerMembersArgs {
  plan: Plan;
  network: Network;
  /** By name. */
  machines: Record<string, CloudMachine>;
  transform?: Transforms<"member">;
}

/** Puts nodes behind the cloud's load balancer. Pulumi deletes last, so a member stays until the routers have moved. */
export class BalancerMembers extends pulumi.ComponentResource {
  constructor(name: string, args: BalancerMembersArgs, opts?: pulumi.ComponentResourceOptions) {
    super("shiftyard:index:BalancerMembers", name, {}, opts);
    const { plan, network, machines } = args;
    const child = childOptions(this, args.transform);
    for (const planned of plan.machines) {
      for (const listener of plan.listeners.filter(({ members }) => members.includes(planned.name))) {
        const machine = entryOf(machines, planned.name);
        const address = entryOf(network.addresses, planned.name);
        network.balancer?.join?.(
          resourceName(plan, planned.name, listener.name),
          { listener, planned, machine, address },
          child("member", { deleteBeforeReplace: true }),
        );
      }
    }
    this.registerOutputs();
  }
}
