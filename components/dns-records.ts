import * as pulumi from "@pulumi/pulumi";
import { foreignRecords, shortName } from "../model/plan/dns";
import { resourceName } from "../model/names";
import { entryOf, type Plan } from "../model/plan";
import { problem, type Problem } from "../model/problems";
import type { Secrets } from "../model/secrets";
import { childOptions, type Transforms } from "./children";
import type { Cloud, DnsChild, ForeignRecord } from "./clouds/cloud";
import { localProgram } from "./local-program";
import type { Network } from "./network";
import { tryUpdate, type RecordUpdate } from "./rfc2136";

export interface DnsRecordsArgs {
  cloud: Cloud;
  plan: Plan;
  secrets: Secrets;
  network: Network;
  transform?: Transforms<DnsChild>;
}

/** The plan's records, wherever the cloud or a server of the user's holds them. The bastion's own zones are a step. */
export class DnsRecords extends pulumi.ComponentResource {
  readonly records: pulumi.Resource[];
  /** Those that the user must publish. */
  readonly unpublished: ForeignRecord[];

  constructor(name: string, args: DnsRecordsArgs, opts?: pulumi.ComponentResourceOptions) {
    super("shiftyard:index:DnsRecords", name, {}, opts);
    const { cloud, plan, secrets, network } = args;
    const child = childOptions(this, args.transform);
    const foreign = foreignRecords(plan).map((record) => ({
      ...record,
      address: entryOf(record.view === "public" ? network.publicAddresses : network.addresses, record.machine),
      aliasZone: network.balancer?.external.aliasZone,
    }));
    this.records = cloud.dns(plan, network, plan.dns.outside === "cloud" ? foreign : [], child);
    this.unpublished = plan.dns.outside === "nobody" ? foreign : [];

    const servers = updateServers(plan, secrets);
    for (const { address, ...record } of foreign) {
      const apart = record.view === "private" && servers.privateRfc2136;
      const server = apart || servers.rfc2136;
      if (!server) continue;
      const job = { ...server, name: record.name, address };
      const triggers = [`${server.server} ${server.zone} ${record.name}`, address];
      const id = resourceName(plan, shortName(record), ...(apart ? ["private"] : []), "rfc2136");
      this.records.push(localProgram(id, { program: "dns-update", job, creates: true, triggers }, child("record")));
    }
    this.registerOutputs();
  }
}

/**
 * Finds out before any resource whether the server of `dns.rfc2136` takes the stack's updates. A record that moves is
 * removed first, so a mistyped server would otherwise leave it nowhere.
 */
export async function checkDnsUpdates(plan: Plan, secrets: Secrets): Promise<Problem[]> {
  const checks = Object.entries(updateServers(plan, secrets)).map(async ([key, server]) => {
    try {
      if (server) await tryUpdate({ ...server, name: plan.names.api, address: "" });
      return [];
    } catch (error) {
      return [
        problem(`dns.${key}`, `cannot update ${server?.zone} on ${server?.server}: ${(error as Error).message}.`),
      ];
    }
  });
  return (await Promise.all(checks)).flat();
}

type UpdateServers = Record<"rfc2136" | "privateRfc2136", Omit<RecordUpdate, "name" | "address"> | undefined>;

function updateServers({ dns }: Plan, { tsigSecret, privateTsigSecret }: Secrets): UpdateServers {
  const zone = dns.publicZone ?? "";
  return {
    rfc2136: dns.rfc2136 && { ...dns.rfc2136, keySecret: tsigSecret, zone },
    privateRfc2136: dns.privateRfc2136 && { ...dns.privateRfc2136, keySecret: privateTsigSecret, zone },
  };
}
