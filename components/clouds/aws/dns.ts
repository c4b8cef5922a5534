import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";
import { shortName, TTL_SECONDS } from "../../../model/plan/dns";
import { resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import type { CloudNetwork, DnsChild, ForeignRecord } from "../cloud";
import { privateRecords, type ZoneRecord } from "../private-records";
import type { Lookups } from "./lookups";
import { zoneTagsFor } from "./tags";

export function createDns(
  plan: Plan,
  lookups: Lookups,
  network: CloudNetwork,
  foreign: ForeignRecord[],
  child: ChildOptions<DnsChild>,
): pulumi.Resource[] {
  const create = (
    zoneId: pulumi.Input<string>,
    { id, type, name, value, aliasZone }: ZoneRecord,
  ): aws.route53.Record => {
    const data = aliasZone
      ? { aliases: [{ name: value, zoneId: aliasZone, evaluateTargetHealth: false }] }
      : { records: [value], ttl: TTL_SECONDS };
    return new aws.route53.Record(id, { zoneId, type, name, ...data }, child("record"));
  };
  const inside = [...privateRecords(plan, network)].flatMap(([name, records]) => {
    const id = resourceName(plan, name);
    const vpcs = [{ vpcId: network.id, vpcRegion: lookups.region }];
    const zone = new aws.route53.Zone(
      id,
      { name, vpcs, comment: "shiftyard", tags: zoneTagsFor(plan, id) },
      child("zone"),
    );
    return records.map((record) => create(zone.zoneId, record));
  });
  const outside = foreign.map((record) => {
    const id = resourceName(plan, shortName(record), "public");
    return create(lookups.publicZoneId ?? "", { ...record, id, type: "A", value: record.address });
  });
  return [...inside, ...outside];
}
