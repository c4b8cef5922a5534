// Everything that can refuse an update. It runs to its end before the first cloud resource or step is declared.
import * as pulumi from "@pulumi/pulumi";
import { openCloud, refuseAny, SshKeys, vetDnsUpdates, vetVolume, type Cloud, type Network } from "../components";
import { fixFacts } from "../components/fixed-facts";
import type { VettedVolume } from "../components/nfs-volume";
import { settled } from "../components/settled";
import { sshAccess, waitForSsh } from "../components/ssh-access";
import {
  identityChanges,
  identityOf,
  installationChanges,
  poolVolumeChanges,
  type Installation,
} from "../model/changes";
import type { Config } from "../model/config/schema";
import { planCluster, withoutBootstrap, type Plan } from "../model/plan";
import { secretsOf, type Secrets } from "../model/secrets";
import { readRecord, workDigest, type BastionRecord } from "./record";

export interface Admitted {
  /** Without the bootstrap node, once that has been retired. */
  plan: Plan;
  /** With it, always. */
  whole: Plan;
  secrets: Secrets;
  cloud: Cloud;
  keys: SshKeys;
  identity: pulumi.Resource;
  identityId: string;
  vetted: VettedVolume;
  /** Set once the bootstrap node has been retired. */
  installed?: Installation;
  /** The digest of the bastion's work under this config. */
  work: string;
  /** The ID of the bastion, if it has already done that work. */
  upToDateId?: string;
}

/** A bastion that has answered before should not need longer. */
const KNOWN_BASTION_SECONDS = 20;

export async function admit(config: Config): Promise<Admitted> {
  const [asked, secrets] = [planCluster(config), secretsOf(config)];
  const [record, cloud] = await Promise.all([readRecord(), openCloud(asked)]);
  refuseAny(await vetDnsUpdates(asked, secrets));
  const vetted = await vetVolume("nfs-record", cloud, asked, record.nfsVolumeId);
  const wanted = identityOf(asked, cloud.zones);
  const identity = await fixFacts("identity", wanted);

  // Outputs outlive a partial destroy, so they count only while the identity that they name exists.
  const ours = <T extends { identity: string }>(fact?: T): T | undefined =>
    fact?.identity === identity.id ? fact : undefined;
  const [installed, bastion] = [ours(record.installation), ours(record.bastionRecord)];
  const whole = planCluster(config, installed?.frontAddress);
  refuseAny([
    ...identityChanges(identity.recorded, wanted),
    ...vetted.problems,
    ...poolVolumeChanges(ours(record.volumeRecord) ?? {}, whole),
    ...(installed ? installationChanges(installed, whole, secrets) : []),
  ]);

  const plan = installed ? { ...withoutBootstrap(whole), reinstall: installed.reinstall } : whole;
  const keys = new SshKeys("ssh");
  const work = workDigest(asked, secrets);
  if (bastion && bastion.work !== work) await requireBastion(bastion, plan, secrets, keys);
  const upToDateId = bastion?.work === work ? bastion.id : undefined;
  const identified = { identity: identity.resource, identityId: identity.id ?? "" };
  return { plan, whole, secrets, cloud, keys, vetted, installed, work, upToDateId, ...identified };
}

/** Under a wildcard service, a new cluster gets its names only once the network has given it an address. */
export async function atFrontAddress(config: Config, admitted: Admitted, network: Network): Promise<Admitted> {
  if (admitted.plan.dns.outside !== "wildcard" || admitted.installed) return admitted;
  const plan = planCluster(config, await settled(network.frontAddress));
  return { ...admitted, plan, whole: plan };
}

async function requireBastion(bastion: BastionRecord, plan: Plan, secrets: Secrets, keys: SshKeys): Promise<void> {
  // A new network in adminCidrs may be what lets this update in.
  const opens = plan.adminCidrs.some((cidr) => !bastion.adminCidrs.includes(cidr));
  if (opens || pulumi.runtime.isDryRun()) return;
  const access = await settled(sshAccess(plan, secrets, keys, bastion.address));
  const outcome = "\nNothing was changed. To rebuild a lost bastion, run pulumi up --refresh with the last config.";
  if (access) await waitForSsh(access, Math.min(KNOWN_BASTION_SECONDS, plan.timeouts.ssh), plan, outcome);
}
