import { NodePool, type NodePoolArgs } from "../../components";
import type { Cluster } from "../load/types";

export type PoolArgs = Omit<NodePoolArgs, "cloud" | "plan">;

export function createPool({ scope, cloud, plan }: Cluster, name: string, args: PoolArgs): NodePool {
  return new NodePool(scope.nameOf(name), { ...args, cloud, plan, sharedName: name }, scope.opts);
}
