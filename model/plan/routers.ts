// Where the routers run.
import { repelsPods } from "./pools";
import type { Machine, Plan } from "./types";

export interface Routers {
  onMasters: boolean;
  replicas: number;
}

/** The workers that can take a router. */
export function routerNodesOf({ machines, pools }: Pick<Plan, "machines" | "pools">): Machine[] {
  return machines.filter(({ role, pool }) => role === "worker" && !repelsPods(pool ? pools[pool]?.taints : []));
}

/** The routers go where the installer puts them. With one master, the router stays there even if there are workers. */
export function routersOf(masters: number, routerNodes: number): Routers {
  const onMasters = routerNodes === 0 || masters === 1;
  return { onMasters, replicas: Math.min(2, onMasters ? masters : routerNodes) };
}
