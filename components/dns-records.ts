import * as pulumi from "@pulumi/pulumi";
import type { Plan } from "../model/plan";
import { childOptions, type Transforms } from "./children";
import type { Cloud, DnsChild } from "./clouds/cloud";
import type { Network } from "./network";

export interface DnsRecordsArgs {
  cloud: Cloud;
  plan: Plan;
  network: Network;
  transform?: Transforms<DnsChild>;
}

/** The plan's records: private ones for the machines, and public ones if `dns.publicZone` is set. */
export class DnsRecords extends pulumi.ComponentResource {
  readonly records: pulumi.Resource[];

  constructor(
    name: string,
    { cloud, plan, network, transform }: DnsRecordsArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    super("shiftyard:index:DnsRecords", name, {}, opts);
    this.records = cloud.dns(plan, network, childOptions(this, transform));
    this.registerOutputs();
  }
}
