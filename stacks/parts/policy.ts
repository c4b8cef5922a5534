import type { MachinePolicy } from "../../components";
import type { Machine } from "../../model/plan";
import { generationOf } from "../../model/state/operations";
import type { Cluster4 } from "../load/types";

/** Until the install is complete, only `reinstall` rebuilds nodes. From then on, only what has been drained is touched. */
export function policyFor({ plan, operations }: Cluster4, machine: Machine): MachinePolicy {
  const { last, next, pending } = operations;
  const isNode = machine.role !== "bastion";
  return {
    generation: generationOf(plan, operations, machine),
    rebuilds: last ? pending[machine.name] === "rebuild" : isNode && plan.reinstall > 0,
    resizes: pending[machine.name] === "resize",
    resized: next.rollout?.resized?.includes(machine.name),
    running: isNode && next.stopped !== undefined ? !next.stopped : undefined,
  };
}
