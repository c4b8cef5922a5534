// An update that has work for the bastion stops before it changes anything if the bastion does not answer.
import * as pulumi from "@pulumi/pulumi";
import { awaitOutput } from "../../components/outputs";
import { sshAccess, waitForSsh } from "../../components/ssh-access";
import type { Cluster } from "./types";

/** A bastion that has answered before should not need longer. */
const KNOWN_BASTION_SECONDS = 20;
const LOST = "To rebuild a lost bastion, run pulumi up --refresh with the last config.";

export interface BastionWork {
  digest: string;
  /** Set if there is work that the digest leaves out, since it may be secret. */
  hasMore?: boolean;
  /** A bastion that is to be rebuilt or resized is not asked. It may be broken, or off after the last attempt. */
  restarts?: boolean;
  /** What to do about a bastion that does not answer. */
  remedy?: string;
}

/** Returns the bastion's ID if it has done this work already. */
export async function requireBastionReachable(
  { plan, secrets, keys, known }: Cluster,
  { digest, hasMore, restarts, remedy = LOST }: BastionWork,
): Promise<string | undefined> {
  const bastion = known.state?.bastion;
  if (!bastion || restarts) return undefined;
  if (bastion.work === digest && !hasMore) return bastion.id;
  // A new network in adminCidrs may be what lets this update in.
  const opensFirewall = plan.adminCidrs.some((cidr) => !bastion.adminCidrs.includes(cidr));
  if (opensFirewall || pulumi.runtime.isDryRun()) return undefined;
  const access = await awaitOutput(sshAccess(plan, secrets, keys, bastion.address));
  const seconds = Math.min(KNOWN_BASTION_SECONDS, plan.timeouts.ssh);
  if (access) await waitForSsh(access, seconds, plan, `\nNothing was changed. ${remedy}`);
  return undefined;
}
