// The pools of an OpenShift 4 cluster, and the order in which their machines are resized, rebuilt, stopped and started.
import type * as pulumi from "@pulumi/pulumi";
import { NodePool, type MachinePolicy, type NodePoolArgs } from "../components";
import type { CloudMachine } from "../components/clouds/cloud";
import { machinesOf, type Machine } from "../model/plan";
import { generationOf } from "../model/state/operations";
import type { Admitted } from "./admit";
import type { After } from "./release-steps";
import type { UpkeepSteps } from "./upkeep-steps";

export interface Nodes {
  masters: NodePool;
  /** By name. */
  machines: Record<string, CloudMachine>;
  /** When these are done, every node that was resized or rebuilt is back. */
  rolled: pulumi.Resource[];
}

type Shared = Omit<NodePoolArgs, "machines"> & { after: After };

/** Until the install is complete, only `reinstall` rebuilds nodes. From then on, only what has been drained is touched. */
export function policyFor({ plan, upkeep }: Admitted, machine: Machine): MachinePolicy {
  const { last, next, pending } = upkeep;
  const { name, role } = machine;
  const isNode = role !== "bastion";
  return {
    generation: generationOf(plan, upkeep, machine),
    rebuilds: last ? pending[name] === "rebuild" : isNode && plan.reinstall > 0,
    resizes: pending[name] === "resize",
    running: isNode && next.stopped !== undefined ? !next.stopped : undefined,
  };
}

export function createNodes(admitted: Admitted, steps: UpkeepSteps, shared: Shared): Nodes {
  const { plan, upkeep } = admitted;
  let rolled: pulumi.Resource[] = [];
  const tend: NodePoolArgs["tend"] = (machine, make) => {
    const policy = policyFor(admitted, machine);
    if (!upkeep.next.rollout?.machines.includes(machine.name)) return make(policy);
    const drain = steps.drain(machine, [...shared.after, ...rolled]);
    const refusal = `${machine.name} was not drained in this update, and so was not touched.`;
    const made = make({ ...policy, after: [machine.name in upkeep.pending ? drain.required(refusal) : drain] });
    rolled = [steps.rejoin(machine, made)];
    return made;
  };
  const pool = (name: string, machines: Machine[], after: pulumi.Resource[]): NodePool =>
    new NodePool(name, { ...shared, machines, tend, after: [...shared.after, ...after] });
  const createMasters = (after: NodePool[] = []): NodePool => pool("masters", machinesOf(plan, "master"), after);
  const createWorkers = (after: NodePool[] = []): NodePool[] =>
    [undefined, ...Object.keys(plan.pools).sort()].map((name) => {
      const members = machinesOf(plan, "worker").filter((machine) => machine.pool === name);
      return pool(name ? `pool-${name}` : "workers", members, after);
    });

  // The masters stop last and start first.
  const stopping = upkeep.next.stopped ? createWorkers() : undefined;
  const masters = createMasters(stopping);
  const workers = stopping ?? createWorkers(upkeep.last?.stopped ? [masters] : []);
  const machines = Object.fromEntries([masters, ...workers].flatMap((one) => Object.entries(one.machines)));
  return { masters, machines, rolled };
}
