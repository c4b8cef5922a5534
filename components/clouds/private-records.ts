// The cluster's records, for a cloud that answers the machines itself.
import type * as pulumi from "@pulumi/pulumi";
import { reverseName, reverseZone } from "../../model/cidr";
import { LOAD_BALANCER, resourceName } from "../../model/names";
import { entryOf, type Plan } from "../../model/plan";
import { shortName } from "../../model/plan/dns";
import type { CloudNetwork, Endpoint } from "./cloud";

export interface ZoneRecord {
  /** The resource's name. */
  id: string;
  type: "A" | "PTR";
  name: string;
  value: pulumi.Input<string>;
  aliasZone?: pulumi.Input<string>;
}

/** By zone. Each /24 has a reverse zone, because a cloud's own reverse answers beat any zone that is less specific. */
export function privateRecords(plan: Plan, network: CloudNetwork): Map<string, ZoneRecord[]> {
  const zones = new Map<string, ZoneRecord[]>();
  const add = (zone: string, record: ZoneRecord): void => void zones.set(zone, [...(zones.get(zone) ?? []), record]);
  const planned = new Map(plan.machines.map(({ name, address }) => [name, address]));
  for (const record of plan.records) {
    const { name, machine, reverse } = record;
    const id = resourceName(plan, shortName(record));
    const address = planned.get(machine);
    const endpoint: Endpoint =
      (machine === LOAD_BALANCER && network.balancer?.internal) || entryOf(network.ports, machine);
    add(plan.names.domain, { id, type: "A", name, value: endpoint.address, aliasZone: endpoint.aliasZone });
    if (reverse && address) {
      add(reverseZone(address), { id: `${id}-reverse`, type: "PTR", name: reverseName(address), value: `${name}.` });
    }
  }
  return zones;
}
