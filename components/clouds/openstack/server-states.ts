// The states of a server that the provider cannot cope with.
import { CLUSTER_TAG, clusterLabel, resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import { problem, type Problem } from "../../../model/problems";
import type { Api } from "./api";
import type { Inventory, Server } from "./inventory";

/**
 * A refresh writes such a state into the input `powerState`. If that is ignored, it goes back to the provider, which
 * refuses it. If not, the provider hides the difference itself.
 */
export function hasUnsettablePower(server?: Server): boolean {
  return server?.status === "ERROR" || server?.status === "MIGRATING";
}

const THEN = "Then run pulumi up --refresh.";

export async function serverProblems(api: Api, plan: Plan, { servers }: Inventory): Promise<Problem[]> {
  const found = plan.machines.map(async ({ name }) => {
    const server = servers.get(resourceName(plan, name));
    if (server?.metadata[CLUSTER_TAG] !== clusterLabel(plan)) return [];
    const { id, status } = server;
    if (status === "SHELVED") return problem(name, `is shelved. Run: openstack server unshelve ${id}. ${THEN}`);
    // Pulumi has such a server in its state, and would take it for made.
    if (status !== "ERROR" || server["OS-SRV-USG:launched_at"]) return [];
    // Nova's list leaves out the fault of a server that got no host.
    const { fault } = (await api.find<Server>("compute", `/servers/${id}`, "server")) ?? server;
    const why = fault?.message.trim() ?? "Nova names no fault.";
    return problem(name, `never started: ${why} Correct that, and run: openstack server delete --wait ${id}. ${THEN}`);
  });
  return (await Promise.all(found)).flat();
}
