// What the commands that reach a cluster need, from its stack.
import * as z from "zod";
import type { SshAccess } from "../io/ssh-login";
import { BASTION_USER } from "../model/names";
import { PORTS } from "../model/plan/ports";
import { readState, UnreadableState } from "../model/state/read";
import type { State } from "../model/state/schema";
import { Failure } from "./failure";
import { resourcesIn, runPulumi } from "./pulumi";

export interface Reachable {
  access: SshAccess;
  startCommand?: string;
}

export type Target = Reachable & Omit<z.output<typeof outputs>, "jumpHost"> & { state?: State };

const PULUMI_SECONDS = 120;

const hop = z.object({
  host: z.string(),
  port: z.number(),
  user: z.string(),
  hostKey: z.string(),
  privateKey: z.string().optional(),
});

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

/** Also while the first update runs, or after it has failed. The stack then has no outputs, but its steps know the way. */
export function readReachable(stack?: string): Reachable & Partial<Target> {
  const target = findTarget(stack);
  if (target) return target;
  const resources = resourcesIn(ask(["export"], stack));
  const ways = resources.map(({ inputs }) => hop.extend({ proxy: hop.optional() }).safeParse(accessIn(inputs)).data);
  const access = ways.findLast(Boolean);
  if (!access) throw new Failure("The stack has no bastion that has finished a step yet.");
  return { access };
}

/** A step's job has it. The steps of a stack from version 0.1.0 have it as their connection. */
function accessIn({ connection, stdin }: Record<string, unknown> = {}): unknown {
  return (
    connection ??
    (typeof stdin === "string" && stdin.startsWith('{"access":')
      ? (JSON.parse(stdin) as { access?: unknown }).access
      : undefined)
  );
}

function stateIn(values: Record<string, unknown>): State | undefined {
  try {
    return readState(values).state;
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
  return {
    ...data,
    state: stateIn(values),
    access: { host, port: PORTS.ssh, user: BASTION_USER, hostKey, privateKey, proxy },
  };
}

function ask(args: string[], stack?: string): string {
  const { stdout, failure } = runPulumi(["stack", ...args, "--show-secrets"], stack, PULUMI_SECONDS);
  if (failure) throw new Failure(`Cannot read the stack's outputs: ${failure}`);
  return stdout;
}
