// The end of every update: waits for its results, and advances the state if they are whole.
import * as pulumi from "@pulumi/pulumi";
import type { Network, RemoteStep } from "../components";
import type { CloudMachine, CloudVolume, Machines } from "../components/clouds/cloud";
import { Refusal } from "../components/refusal";
import { awaitOutput } from "../components/outputs";
import { bastionOf, entryOf } from "../model/plan";
import { leavingMachines } from "../model/state/machines";
import {
  machineOutcome,
  nextState,
  overallOutcome,
  type Goal,
  type MachineResult,
  type Results,
} from "../model/state/next";
import { credentials, machine, type Credentials, type State, type Stored } from "../model/state/schema";
import type { MadeVolumes } from "./data-volumes";
import type { Identified } from "./outputs";
import { refuseStrays } from "./strays";

export interface Built {
  network: Network;
  machines: Machines;
  /** Of the machines that this update resizes or rebuilds. */
  goals?: Record<string, Goal>;
  /** Every step, on every host. */
  steps: RemoteStep[];
  credentials: RemoteStep;
  stateVolume?: CloudVolume;
  nfsVolumeId?: pulumi.Input<string>;
  dataVolumes?: MadeVolumes;
}

/** What one kind of stack adds. It is asked only once everything is done. */
export type OwnResults = () => Promise<{ state: Partial<Results>; credentials?: Partial<Credentials> }>;

export interface Finished {
  state?: State;
  /** The last good ones, if this update has got none. */
  credentials: pulumi.Output<Credentials>;
}

export async function finish(stack: Identified, built: Built, own: OwnResults): Promise<Finished> {
  const { plan, known, store } = stack;
  await refuseStrays(stack, built.machines);
  const planned = plan.machines.filter(({ role }) => role !== "bootstrap");
  const machines = await Promise.all(
    planned.map(async ({ name, role }) => ({ name, role, ...(await resultOf(built, name)) })),
  );
  const isPreview = pulumi.runtime.isDryRun();
  const outcome = overallOutcome([
    ...(await Promise.all(built.steps.map((step) => step.outcome))),
    ...machines.map((result) => machineOutcome(result, built.goals?.[result.name], isPreview)),
    (await built.dataVolumes?.result)?.outcome ?? "done",
  ]);

  if (outcome === "skipped") stopShort(stack);
  const next = outcome === "done" ? await advance(stack, built, machines, own) : undefined;
  const state = store.save(outcome, next);
  const fresh = await awaitOutput(built.credentials.result);
  const earlier = outcome === "skipped" ? known.credentials : undefined;
  const current = fresh === undefined ? earlier : credentials.parse(JSON.parse(fresh));
  return { state, credentials: pulumi.secret(current ?? (pulumi.unknown as Credentials)) };
}

export async function resultOf(
  { network, machines }: Pick<Built, "network" | "machines">,
  name: string,
): Promise<MachineResult> {
  const made: CloudMachine = entryOf(machines, name);
  const [id, address, size, generation] = await Promise.all([
    awaitOutput(made.id),
    awaitOutput(pulumi.output(entryOf(network.addresses, name))),
    awaitOutput(made.size),
    awaitOutput(made.generation),
  ]);
  return { id, address, size, generation };
}

/** Pulumi deletes only once the program has ended without an error. */
function stopShort({ plan, known }: Identified): void {
  const leaving = leavingMachines(known.state?.machines ?? [], plan).map(({ name }) => name);
  if (leaving.length > 0) {
    throw new Refusal(
      `${leaving.join(", ")} can go only in a whole update, which drains first. Run pulumi up without --target.`,
    );
  }
  void pulumi.log.warn(
    "This update leaves steps or machines undone, and records nothing. A plain pulumi up does the rest.",
  );
}

async function advance(stack: Identified, built: Built, machines: MachineResult[], own: OwnResults): Promise<Stored> {
  const { plan, known, identityId, work } = stack;
  const host = machines.find(({ name }) => name === bastionOf(plan).name);
  const added = await own();
  const state = nextState(known.state, {
    identity: identityId,
    nfsVolumeId: await awaitOutput(pulumi.output(built.nfsVolumeId)),
    machines: machine.array().parse(machines),
    dataVolumes: (await built.dataVolumes?.result)?.volumes ?? [],
    bastion: {
      id: host?.id ?? "",
      address: (await awaitOutput(built.network.publicAddress)) ?? "",
      adminCidrs: plan.adminCidrs,
      work,
      stateVolume: built.stateVolume && (await awaitOutput(built.stateVolume.uid)),
    },
    ...added.state,
  });
  const read = credentials.parse(JSON.parse((await awaitOutput(built.credentials.result)) ?? ""));
  return { state, credentials: { ...read, ...added.credentials } };
}
