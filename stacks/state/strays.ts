// A preview's last check: that Pulumi is not about to make a machine which the cloud has already.
import * as pulumi from "@pulumi/pulumi";
import type { Machines } from "../../components/clouds/cloud";
import { Refusal } from "../../components/refusal";
import { awaitOutput } from "../../components/outputs";
import { entryOf, type Machine } from "../../model/plan";
import type { Cluster } from "../load/types";

/** Only a preview shows which machines Pulumi is about to make: their IDs are unknown. */
export async function refuseStrays(cluster: Cluster, machines: Machines): Promise<void> {
  if (!pulumi.runtime.isDryRun() || !cluster.identityId) return;
  const found = await Promise.all(cluster.plan.machines.map((planned) => complaintOf(cluster, planned, machines)));
  const complaints = found.filter(Boolean);
  if (complaints.length > 0) throw new Refusal(complaints.join("\n"));
}

async function complaintOf(
  { known }: Cluster,
  { name, role }: Machine,
  machines: Machines,
): Promise<string | undefined> {
  const machine = entryOf(machines, name);
  if (await awaitOutput(machine.resource.id)) return undefined;
  const found = await machine.find();
  if (!found) return undefined;
  if (!known.state?.machines.some(({ id }) => id === found.id)) {
    return (
      `${name} is in the cloud and not in Pulumi's state, since an update was killed while it made it. ` +
      `Delete it, and run pulumi up again:\n  ${found.deleteCommand}`
    );
  }
  const isNode = role !== "bastion" && known.state.operations !== undefined;
  return isNode ? `${name} would be replaced with no drain. Name it in the setting rebuild instead.` : undefined;
}
