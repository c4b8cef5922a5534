import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";
import { reverseName, reverseZone } from "../../../model/cidr";
import { shortName, TTL_SECONDS } from "../../../model/dns";
import { resourceName } from "../../../model/names";
import { entryOf, type Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import type { CloudNetwork, DnsChild, ForeignRecord } from "../cloud";
import type { Site } from "./survey";
import { tagsFor } from "./tags";

type Text = pulumi.Input<string>;

export function createDns(
  plan: Plan,
  site: Site,
  network: CloudNetwork,
  foreign: ForeignRecord[],
  child: ChildOptions<DnsChild>,
): pulumi.Resource[] {
  const zones = new Map<string, aws.route53.Zone>();
  const privateZone = (name: string): Text => {
    const id = resourceName(plan, name);
    const vpcs = [{ vpcId: network.id, vpcRegion: site.region }];
    const zone =
      zones.get(name) ??
      new aws.route53.Zone(id, { name, vpcs, comment: "shiftyard", tags: tagsFor(plan, id) }, child("zone"));
    zones.set(name, zone);
    return zone.zoneId;
  };
  const create = (id: string, zoneId: Text, type: string, name: string, value: Text): aws.route53.Record =>
    new aws.route53.Record(id, { zoneId, type, name, records: [value], ttl: TTL_SECONDS }, child("record"));

  const planned = new Map(plan.machines.map(({ name, address }) => [name, address]));
  const inside = plan.records.flatMap((record) => {
    const { name, machine } = record;
    const id = resourceName(plan, shortName(record));
    const made = [create(id, privateZone(plan.names.domain), "A", name, entryOf(network.ports, machine).address)];
    const address = planned.get(machine);
    // One zone per /24, because AWS's own reverse rules beat any zone that is less specific.
    if (record.reverse && address) {
      made.push(create(`${id}-reverse`, privateZone(reverseZone(address)), "PTR", reverseName(address), `${name}.`));
    }
    return made;
  });
  const outside = foreign.map((record) =>
    create(resourceName(plan, shortName(record), "public"), site.publicZoneId ?? "", "A", record.name, record.address),
  );
  return [...inside, ...outside];
}
