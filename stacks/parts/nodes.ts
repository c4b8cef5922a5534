// The pools of OpenShift 4, and the order in which their machines are resized, rebuilt, stopped and started.
import type { NodePool, RemoteStep } from "../../components";
import type { Machines } from "../../components/clouds/cloud";
import { machinesOf } from "../../model/plan";
import type { Cluster4 } from "../load/types";
import { drainNode, rejoinNode } from "../steps/rollout";
import { policyFor } from "./policy";
import { createPool, type PoolArgs } from "./pool";
import type { Bastions } from "./types";

export interface Nodes {
  masters: NodePool;
  nodes: Machines;
  /** The step that waits for the last node that is resized or rebuilt. */
  rejoined?: RemoteStep;
}

export function createNodes(cluster: Cluster4, bastions: Bastions, shared: Omit<PoolArgs, "machines">): Nodes {
  const { plan, operations } = cluster;
  const { transform } = cluster.scope;

  // A node of the rollout comes between its own drain and rejoin, and after the rejoin of the node before it.
  let rejoined: RemoteStep | undefined;
  const withPolicy: PoolArgs["withPolicy"] = (machine, create) => {
    const policy = policyFor(cluster, machine);
    if (!operations.next.rollout?.machines.includes(machine.name)) return create(policy);
    const drained = drainNode(cluster, bastions, machine, { after: [shared.after, rejoined] });
    const made = create({ ...policy, after: [drained] });
    rejoined = rejoinNode(cluster, bastions, machine, made);
    return made;
  };
  const pool = (name: string, own: Pick<PoolArgs, "machines" | "transform">, after: NodePool[] = []): NodePool =>
    createPool(cluster, name, { ...shared, ...own, withPolicy, after: [shared.after, after] });
  const workersOf = (name?: string): PoolArgs["machines"] =>
    machinesOf(plan, "worker").filter((machine) => machine.pool === name);
  const createWorkers = (after: NodePool[]): NodePool[] => [
    pool("workers", { machines: workersOf(), transform: transform.workers }, after),
    ...Object.keys(plan.pools)
      .sort()
      .map((name) => pool(`pool-${name}`, { machines: workersOf(name), transform: transform.pools?.[name] }, after)),
  ];

  // The masters stop last and start first.
  const stopping = operations.next.stopped ? createWorkers([]) : undefined;
  const masters = pool("masters", { machines: machinesOf(plan, "master"), transform: transform.masters }, stopping);
  const workers = stopping ?? createWorkers(operations.last?.stopped ? [masters] : []);
  const nodes = Object.fromEntries([masters, ...workers].flatMap(({ machines }) => Object.entries(machines)));
  return { masters, nodes, rejoined };
}
