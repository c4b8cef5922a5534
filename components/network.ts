import * as pulumi from "@pulumi/pulumi";
import type { Addresses, Plan } from "../model/plan";
import { childOptions, type Transforms } from "./children";
import type { Cloud, CloudNetwork, NetworkChild, Port } from "./clouds/cloud";

export interface NetworkArgs {
  cloud: Cloud;
  plan: Plan;
  transform?: Transforms<NetworkChild>;
}

/** The machine network, its firewall, and an address for each machine. Addresses come first and outlive machines. */
export class Network extends pulumi.ComponentResource implements CloudNetwork {
  readonly id: pulumi.Input<string>;
  readonly ports: Record<string, Port>;
  readonly publicAddress: pulumi.Output<string>;
  readonly ready: pulumi.CustomResource[];
  readonly addresses: pulumi.Output<Addresses>;

  constructor(name: string, { cloud, plan, transform }: NetworkArgs, opts?: pulumi.ComponentResourceOptions) {
    super("shiftyard:index:Network", name, {}, opts);
    const network = cloud.network(plan, childOptions(this, transform));
    this.id = network.id;
    this.ports = network.ports;
    this.publicAddress = network.publicAddress;
    this.ready = network.ready;
    this.addresses = pulumi.all(
      Object.fromEntries(Object.entries(network.ports).map(([machine, { address }]) => [machine, address])),
    );
    this.registerOutputs();
  }
}
