// Where the routers run.
import type { Machine, Plan } from ".";
import { repelsPods } from "./pools";

export interface Routers {
  onMasters: boolean;
  replicas: number;
}

/** The workers that can take a router. */
export function routerNodesOf({ machines, pools }: Pick<Plan, "machines" | "pools">): Machine[] {
  return machines.filter(({ role, pool }) => role === "worker" && !repelsPods(pool ? pools[pool]?.taints : []));
}

/** As the installer has it. With one master, the router stays there even if there are workers. */
export function routersOf(masters: number, routerNodes: number): Routers {
  const onMasters = routerNodes === 0 || masters === 1;
  return { onMasters, replicas: Math.min(2, onMasters ? masters : routerNodes) };
}
