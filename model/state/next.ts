// The state advances whole or not at all, and only by what the update has really done.
import { isDeepStrictEqual } from "node:util";
import * as schema from "./schema";
import type { KnownMachine, State } from "./schema";

/**
 * Whether a step or a machine has what this update asked of it. It is `skipped` if `--target` left it out, or if it
 * failed under `--continue-on-error`. Only a preview has `planned` ones.
 */
export type Outcome = "done" | "skipped" | "planned";

/** What an update that resizes or rebuilds a machine asks of it. */
export interface Goal {
  size: string;
  generation: number;
}

/** What the cloud has not reported is undefined. */
export type MachineResult = Partial<KnownMachine & Goal>;

export function machineOutcome(result: MachineResult, goal: Goal | undefined, isPreview: boolean): Outcome {
  const { id, address, size, generation } = result;
  if (!id || !address || !size) return isPreview ? "planned" : "skipped";
  if (!goal || (size === goal.size && generation === goal.generation)) return "done";
  return isPreview ? "planned" : "skipped";
}

export function overallOutcome(outcomes: Outcome[]): Outcome {
  return (["skipped", "planned"] as const).find((outcome) => outcomes.includes(outcome)) ?? "done";
}

export type Results = Omit<State, "format" | "revision">;

/** Returns the state after an update in which every step and machine is done. */
export function nextState(previous: State | undefined, results: Results): State {
  // The round trip drops undefined values, as Pulumi's state does.
  const plain = JSON.parse(JSON.stringify(results)) as Results;
  const next = schema.state.parse({ ...plain, format: schema.FORMAT, revision: previous?.revision ?? 0 });
  return isDeepStrictEqual(next, previous) ? next : { ...next, revision: next.revision + 1 };
}
