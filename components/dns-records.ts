import * as pulumi from "@pulumi/pulumi";
import { foreignRecords, shortName } from "../model/plan/dns";
import { LOAD_BALANCER, resourceName } from "../model/names";
import { entryOf, type ForeignName, type Plan } from "../model/plan";
import { problem, type Problem } from "../model/problems";
import type { Secrets } from "../model/secrets";
import { childOptions, type Transforms } from "./children";
import type { Cloud, CloudNetwork, DnsChild, ForeignRecord } from "./clouds/cloud";
import { localProgram } from "./local-program";
import type { Network } from "./network";
import { tryUpdate, type RecordUpdate } from "./rfc2136";

export interface DnsRecordsArgs {
  cloud: Cloud;
  plan: Plan;
  secrets: Secrets;
  network: Network;
  /** The records that lead to the load balancer are declared only once this has resolved. */
  balancerServes?: Promise<void>;
  transform?: Transforms<DnsChild>;
}

/** The plan's records, wherever the cloud or a server of the user's holds them. The bastion's own zones are a step. */
export class DnsRecords extends pulumi.ComponentResource {
  readonly records: pulumi.Resource[];
  /** Those that the user must publish. */
  readonly unpublished: ForeignRecord[];

  constructor(name: string, args: DnsRecordsArgs, opts?: pulumi.ComponentResourceOptions) {
    super("shiftyard:index:DnsRecords", name, {}, opts);
    const { cloud, plan, secrets, network, balancerServes } = args;
    const child = childOptions(this, args.transform);
    const addressOf = (machine: string, view: ForeignName["view"]): pulumi.Input<string> =>
      entryOf(view === "public" ? network.publicAddresses : network.addresses, machine);
    const foreign = foreignRecords(plan).map((record) => ({
      ...record,
      address: heldUntil(
        record.machine === LOAD_BALANCER ? balancerServes : undefined,
        addressOf(record.machine, record.view),
      ),
      aliasZone: network.balancer?.external.aliasZone,
    }));
    const inside = withBalancerHeld(network, balancerServes);
    this.records = cloud.dns(plan, inside, plan.dns.outside === "cloud" ? foreign : [], child);
    this.unpublished = plan.dns.outside === "nobody" ? foreign : [];

    const servers = updateServers(plan, secrets);
    for (const { address, ...record } of foreign) {
      const apart = record.view === "private" && servers.privateRfc2136;
      const server = apart || servers.rfc2136;
      if (!server) continue;
      // A moved record is a new resource, since a replacement would remove the old address first. It takes over the
      // name in one update, and the old resource then finds nothing of its own to remove.
      const hasMoved = plan.move !== undefined && record.machine === LOAD_BALANCER;
      const replaces = hasMoved ? addressOf("bastion", record.view) : undefined;
      const job = { ...server, name: record.name, address, replaces };
      const triggers = [`${server.server} ${server.zone} ${record.name}`, address];
      const marks = [...(apart ? ["private"] : []), ...(hasMoved ? ["moved"] : [])];
      const id = resourceName(plan, shortName(record), ...marks, "rfc2136");
      this.records.push(localProgram(id, { program: "dns-update", job, creates: true, triggers }, child("record")));
    }
    this.registerOutputs();
  }
}

/** Unlike `dependsOn`, a value that is not there yet also holds a resource back under `--target`. */
function heldUntil(gate: Promise<void> | undefined, address: pulumi.Input<string>): pulumi.Input<string> {
  return gate ? pulumi.output(gate.then(() => true)).apply(() => pulumi.output(address)) : address;
}

function withBalancerHeld(network: CloudNetwork, gate?: Promise<void>): CloudNetwork {
  const { balancer } = network;
  if (!balancer) return network;
  const internal = { ...balancer.internal, address: heldUntil(gate, balancer.internal.address) };
  return { ...network, balancer: { ...balancer, internal } };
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
