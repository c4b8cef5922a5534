// An update that has work for the bastion stops before it changes anything if that does not answer.
import * as pulumi from "@pulumi/pulumi";
import { awaitOutput } from "../components/outputs";
import { sshAccess, waitForSsh } from "../components/ssh-access";
import type { State } from "../model/state/schema";
import type { Identified } from "./outputs";

/** A bastion that has answered before should not need longer. */
const KNOWN_BASTION_SECONDS = 20;

/** Returns the bastion's ID if it has done this work already. `remedy` is for one that does not answer. */
export async function reachBastion(
  bastion: State["bastion"],
  { plan, secrets, keys, work }: Pick<Identified, "plan" | "secrets" | "keys" | "work">,
  remedy: string = "To rebuild a lost bastion, run pulumi up --refresh with the last config.",
): Promise<string | undefined> {
  if (!bastion || bastion.work === work) return bastion?.id;
  // A new network in adminCidrs may be what lets this update in.
  const opens = plan.adminCidrs.some((cidr) => !bastion.adminCidrs.includes(cidr));
  if (opens || pulumi.runtime.isDryRun()) return undefined;
  const access = await awaitOutput(sshAccess(plan, secrets, keys, bastion.address));
  const seconds = Math.min(KNOWN_BASTION_SECONDS, plan.timeouts.ssh);
  if (access) await waitForSsh(access, seconds, plan, `\nNothing was changed. ${remedy}`);
  return undefined;
}
