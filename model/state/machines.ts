// The machines that an update takes away.
import { blockOf, type Machine, type Plan } from "../plan";
import { problem, type Problem } from "../problems";
import type { KnownMachine } from "./schema";

export function leavingMachines(known: KnownMachine[], plan: Plan): KnownMachine[] {
  const planned = new Set(plan.machines.map(({ name }) => name));
  return known.filter(({ name }) => !planned.has(name));
}

export function arrivingMachines(known: KnownMachine[], plan: Plan): Machine[] {
  const present = new Set(known.map(({ name }) => name));
  return plan.machines.filter(({ name }) => !present.has(name));
}

/** Pulumi deletes last, so the address of a machine that leaves is free only for the next update. */
export function addressConflicts(known: KnownMachine[], plan: Plan): Problem[] {
  const holders = new Map(leavingMachines(known, plan).map(({ address, name }) => [address, name]));
  const found = plan.machines.flatMap((machine) => {
    const holder = holders.get(machine.address ?? "");
    if (!holder) return [];
    const other = machine.pool && !plan.network.existing ? "remove this pool's slot" : "choose another address";
    return problem(
      blockOf(machine),
      `would give ${machine.name} the address ${machine.address}, which ${holder} has until the end of this update. ` +
        `Remove the old machines in an update of their own, or ${other}.`,
    );
  });
  return [...new Map(found.toReversed().map((one) => [one.path, one])).values()];
}
