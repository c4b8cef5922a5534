// Where the routers run.
import { markingsOf, repelsPods } from "./pools";
import type { Machine, Plan } from "./types";

export interface Routers {
  onMasters: boolean;
  replicas: number;
}

/** The workers that can take a router. */
export function routerNodesOf(plan: Pick<Plan, "machines" | "workers" | "pools">): Machine[] {
  return plan.machines.filter((machine) => machine.role === "worker" && !repelsPods(markingsOf(plan, machine).taints));
}

/** The routers go where the installer puts them. With one master, the router stays there even if there are workers. */
export function routersOf(masters: number, routerNodes: number): Routers {
  const onMasters = routerNodes === 0 || masters === 1;
  return { onMasters, replicas: Math.min(2, onMasters ? masters : routerNodes) };
}
