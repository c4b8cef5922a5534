// The states of a server that the provider cannot cope with.
import { CLUSTER_TAG, clusterLabel, resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import { problem, type Problem } from "../../../model/problems";
import type { Inventory, Server } from "./inventory";

/**
 * A refresh writes such a state into the input `powerState`. If that is ignored, it goes back to the provider, which
 * refuses it. If not, the provider hides the difference itself.
 */
export function hasUnsettablePower(server?: Server): boolean {
  return server?.status === "ERROR" || server?.status === "MIGRATING";
}

export function serverProblems(plan: Plan, { servers }: Inventory): Problem[] {
  return plan.machines.flatMap(({ name }) => {
    const server = servers.get(resourceName(plan, name));
    if (server?.metadata[CLUSTER_TAG] !== clusterLabel(plan)) return [];
    const then = "Then run pulumi up --refresh.";
    if (server.status === "SHELVED")
      return problem(name, `is shelved. Run: openstack server unshelve ${server.id}. ${then}`);
    // Pulumi has it in its state, and would take it for made.
    if (server.status !== "ERROR" || server["OS-SRV-USG:launched_at"]) return [];
    const fault = server.fault?.message.trim() ?? "Nova names no fault.";
    return problem(
      name,
      `never started: ${fault} Correct that, and run: openstack server delete --wait ${server.id}. ${then}`,
    );
  });
}
