import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";
import { zoneCount } from "../../../model/clouds/aws/rules";
import type { Config } from "../../../model/config/schema";

export async function offeredZones(opts: pulumi.InvokeOptions): Promise<string[]> {
  const filters = [{ name: "zone-type", values: ["availability-zone"] }];
  return (await aws.getAvailabilityZones({ filters }, opts)).names.toSorted();
}

/** Returns nothing if a subnet is missing, which opening the cloud then refuses. */
export async function findZones(config: Config, opts: pulumi.InvokeOptions): Promise<string[]> {
  const { privateSubnets } = config.aws;
  if (!privateSubnets) return (await offeredZones(opts)).slice(0, zoneCount(config));
  const { ids } = await aws.ec2.getSubnets({ filters: [{ name: "subnet-id", values: privateSubnets }] }, opts);
  if (privateSubnets.some((id) => !ids.includes(id))) return [];
  const subnets = await Promise.all(privateSubnets.map((id) => aws.ec2.getSubnet({ id }, opts)));
  return subnets.map(({ availabilityZone }) => availabilityZone);
}
