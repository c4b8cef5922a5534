// What the commands that reach a cluster need, from its stack.
import * as z from "zod";
import type { SshAccess } from "../io/ssh-login";
import { BASTION_USER } from "../model/names";
import { PORTS } from "../model/plan/ports";
import { readState, UnreadableState } from "../model/state/read";
import { revealRecords } from "../model/state/records";
import type { State } from "../model/state/schema";
import { Failure } from "./failure";
import { resourcesIn, runPulumi } from "./pulumi";
import { hop, installing, lastStepsWay, newKubeconfig, waysIn, type Installing } from "./under-way";

export interface Reachable {
  access: SshAccess;
  startCommand?: string;
  /** Set while the stack has no outputs. */
  installing?: Installing;
}

export type Target = Reachable & Omit<z.output<typeof outputs>, "jumpHost"> & { state?: State };

const PULUMI_SECONDS = 120;

const outputs = z.object({
  apiUrl: z.url(),
  consoleUrl: z.url(),
  bastionAddress: z.string(),
  sshCommand: z.string(),
  knownHosts: z.string(),
  sshPrivateKey: z.string(),
  kubeconfig: z.string(),
  machines: z
    .array(
      z.object({
        name: z.string(),
        role: z.string(),
        address: z.string(),
        publicAddress: z.string().nullish(),
        zone: z.string(),
        size: z.string(),
        id: z.string(),
        nodeName: z.string().optional(),
      }),
    )
    .default([]),
  adminPassword: z.string().optional(),
  startCommand: z.string().optional(),
  guestAddress: z.string().optional(),
  masterUrl: z.string().optional(),
  jumpHost: hop.optional(),
  keptVolumes: z
    .array(z.object({ name: z.string(), machine: z.string(), sizeGb: z.number(), id: z.string() }))
    .default([]),
});

export function readTarget(stack?: string): Target {
  const target = findTarget(stack);
  if (!target) throw new Failure("The stack's outputs have no cluster to reach yet. Run pulumi up to its end.");
  return target;
}

/** Also while the first update runs, or after it has failed. The stack then has no outputs, but its resources know the way. */
export function readReachable(stack?: string): Reachable & Partial<Target> {
  const target = findTarget(stack);
  if (target) return target;
  const resources = resourcesIn(ask(["export"], stack));
  const access = waysIn(resources).at(-1) ?? lastStepsWay(resources);
  if (!access) throw new Failure("The stack has no bastion yet.");
  return { access, installing: installing(resources) };
}

/** A program of your own may have several clusters, and no outputs. */
export function readBastionAt(address: string, stack?: string): Reachable {
  const access = waysIn(resourcesIn(ask(["export"], stack))).find(({ host }) => host === address);
  if (!access) throw new Failure(`The stack has no bastion at ${address}.`);
  return { access };
}

function stateIn(values: Record<string, unknown>): State | undefined {
  try {
    return readState(revealRecords(values)).state;
  } catch (error) {
    throw error instanceof UnreadableState ? new Failure(`The stack's state ${error.message}`) : error;
  }
}

function findTarget(stack?: string): Target | undefined {
  const values = JSON.parse(ask(["output", "--json"], stack)) as Record<string, unknown>;
  const { data } = outputs.safeParse(values);
  if (!data) return undefined;
  const { bastionAddress: host, sshPrivateKey: privateKey, jumpHost: proxy } = data;
  const hostKey = data.knownHosts.slice(host.length + 1);
  const state = stateIn(values);
  const access = { host, port: PORTS.ssh, user: BASTION_USER, hostKey, privateKey, proxy };
  if (!state?.operations) return { ...data, state, access };
  // A rotation that has not ended may have revoked what the outputs have.
  const resources = resourcesIn(ask(["export"], stack));
  const rotated = waysIn(resources).find((way) => way.host === host && way.privateKey !== privateKey);
  return { ...data, state, access: rotated ?? access, kubeconfig: newKubeconfig(resources, state) ?? data.kubeconfig };
}

function ask(args: string[], stack?: string): string {
  const { stdout, failure } = runPulumi(["stack", ...args, "--show-secrets"], stack, PULUMI_SECONDS);
  if (failure) throw new Failure(`Cannot read the stack's outputs: ${failure}`);
  return stdout;
}
