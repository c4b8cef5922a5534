// Public records in Designate. The machines' own come from the bastion, or from existing servers.
import * as openstack from "@pulumi/openstack";
import type * as pulumi from "@pulumi/pulumi";
import { shortName, TTL_SECONDS } from "../../../model/plan/dns";
import { resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import type { DnsChild, ForeignRecord } from "../cloud";
import type { Lookups } from "./lookups";

export function createDns(
  plan: Plan,
  { publicZoneId: zoneId }: Lookups,
  records: ForeignRecord[],
  child: ChildOptions<DnsChild>,
): pulumi.Resource[] {
  if (!zoneId) return [];
  return records.map((record) => {
    const args = { zoneId, name: `${record.name}.`, type: "A", ttl: TTL_SECONDS, records: [record.address] };
    return new openstack.dns.RecordSet(
      resourceName(plan, shortName(record), "public"),
      args,
      child("record", { deleteBeforeReplace: true }),
    );
  });
}
