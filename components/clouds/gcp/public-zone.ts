import * as gcp from "@pulumi/gcp";
import type * as pulumi from "@pulumi/pulumi";
import { foreignRecords } from "../../../model/plan/dns";
import { resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import { problem, type Problem } from "../../../model/problems";
import { ifFound } from "./if-found";
import { publicAddressName } from "./network";
import { cloudName } from "./tags";

/** Returns the managed zone's name. The provider would overwrite a record that is there already, so that is refused. */
export async function findPublicZone(
  plan: Plan,
  region: string,
  problems: Problem[],
  opts: pulumi.InvokeOptions,
): Promise<string | undefined> {
  const { outside, publicZone } = plan.dns;
  if (outside !== "cloud") return undefined;
  const note = (fault: string): void => void problems.push(problem("dns.publicZone", `is ${publicZone}, ${fault}`));

  const zones = (await gcp.dns.getManagedZones({}, opts)).managedZones.filter((zone) => zone.visibility !== "private");
  const [managedZone, second] = zones.flatMap(({ dnsName, name = "" }) => (dnsName === `${publicZone}.` ? name : []));
  if (!managedZone) {
    const names = zones.map(({ dnsName }) => dnsName.slice(0, -1)).join(", ");
    note(`but this project's public zones are: ${names || "none"}.`);
    return undefined;
  }
  if (second) note(`which both ${managedZone} and ${second} hold in Cloud DNS. Delete the one that is not delegated.`);

  const onCloud = plan.balancer !== undefined;
  const own = findEndpointAddress(plan, onCloud, region, opts);
  const checks = foreignRecords(plan).map(async ({ name }) => {
    const lookup = ifFound(gcp.dns.getRecordSet({ managedZone, name: `${name}.`, type: "A" }, opts));
    const [record, ours] = await Promise.all([lookup, own]);
    const taken = record?.rrdatas.find((address) => address !== ours?.address);
    // Around a move to the cloud's load balancer, the record may have the address of the other one.
    const isForeign = taken && taken !== (await findEndpointAddress(plan, !onCloud, region, opts))?.address;
    if (isForeign) note(`where ${name} points to ${taken} already. Delete that record, or use another name.`);
  });
  await Promise.all(checks);
  return managedZone;
}

/** The address that an earlier update has put into those records. */
function findEndpointAddress(
  plan: Plan,
  onCloud: boolean,
  region: string,
  opts: pulumi.InvokeOptions,
): Promise<{ address: string } | undefined> {
  const internal = onCloud ? ["balancer", "inner"] : ["bastion"];
  const external = onCloud ? resourceName(plan, "balancer", "outer") : publicAddressName(plan);
  const name = cloudName(plan, plan.private ? resourceName(plan, ...internal) : external);
  const isGlobal = onCloud && !plan.private;
  return ifFound<{ address: string }>(
    isGlobal ? gcp.compute.getGlobalAddress({ name }, opts) : gcp.compute.getAddress({ name, region }, opts),
  );
}
