// Everything that can refuse an update. It runs to its end before the first cloud resource or step is declared.
import { randomUUID } from "node:crypto";
import type * as pulumi from "@pulumi/pulumi";
import { checkDnsUpdates, openCloud, refuseAny, SshKeys, vetVolume, type Network } from "../components";
import type { VettedVolume } from "../components/nfs-volume";
import { awaitOutput } from "../components/outputs";
import { recordOnce } from "../components/record";
import { allAnsibleFiles } from "../components/step-files";
import { readUserFiles } from "../io/user-files";
import type { Config } from "../model/config/schema";
import { digest } from "../model/digest";
import { hasOwnNfs, planCluster, withClusterAddress, withoutBootstrap, type Plan } from "../model/plan";
import { secretsOf } from "../model/secrets";
import { expiredChains, servedChainsOf } from "../model/state/certificates";
import { changesSinceCreate, fixedAtCreate, fixedAtInstall } from "../model/state/fixed";
import type { FixedSettings } from "../model/state/fixed-values";
import { installationChanges } from "../model/state/installation";
import { addressConflicts } from "../model/state/machines";
import { droppedProxyEdit } from "../model/state/migrate";
import { planOperations, type Operations } from "../model/state/operations";
import { operationProblems } from "../model/state/refusals";
import type { Installation } from "../model/state/schema";
import { retreatProblems } from "../model/state/upgrade";
import { dataVolumeChanges, mirrorChanges, strandedVolumes } from "../model/state/volumes";
import { workDigest } from "../model/state/work";
import type { Identified } from "./outputs";
import { reachBastion } from "./reach";
import type { StateStore } from "./state";

export interface Admitted extends Identified {
  /** Without the bootstrap node, once that has been retired. */
  plan: Plan;
  /** With it, always. */
  whole: Plan;
  identity: pulumi.Resource;
  /** Absent unless the bastion serves NFS. */
  vetted?: VettedVolume;
  /** The user's own, by file name. */
  manifests: Record<string, string>;
  /** The settings that only the install reads. */
  atInstall: FixedSettings;
  /** Set once an update has run to its end. */
  installed?: Installation;
  upkeep: Operations;
  /** The earlier releases whose uploaded images stay. */
  keptUploads: string[];
}

export async function admit(config: Config, store: StateStore): Promise<Admitted> {
  const [asked, secrets] = [planCluster(config), secretsOf(config)];
  const { files, problems } = await readUserFiles(config, process.cwd());
  refuseAny(problems);
  const cloud = await openCloud(asked);
  refuseAny(await checkDnsUpdates(asked, secrets));
  const vetted = hasOwnNfs(asked)
    ? await vetVolume("nfs-record", cloud, asked, store.stored.state?.nfsVolumeId)
    : undefined;
  const wanted = fixedAtCreate(config, asked, cloud.zones);
  const identity = await recordOnce("identity", wanted);
  const atInstall = fixedAtInstall(config, asked, files.manifests);

  const known = store.knownOf(identity.id);
  const { installation: installed, operations, machines = [], mirrorGb } = known.state ?? {};
  const whole = withClusterAddress(asked, installed?.clusterAddress);
  const plan = installed ? { ...withoutBootstrap(whole), reinstall: installed.reinstall } : whole;
  const upkeep = planOperations(plan, known.state, randomUUID(), servedChainsOf(config.certificates));
  refuseAny([
    ...changesSinceCreate(identity.recorded, wanted),
    ...(vetted?.problems ?? []),
    ...dataVolumeChanges(known.dataVolumes, machines, plan),
    ...strandedVolumes(known.dataVolumes, plan, cloud.zones),
    ...mirrorChanges(mirrorGb, plan),
    ...addressConflicts(machines, plan),
    ...(installed ? installationChanges(installed, whole, atInstall) : []),
    ...droppedProxyEdit(known, plan, secrets),
    ...expiredChains(operations?.servedChains ?? {}, config.certificates, Date.now()),
    ...(operations ? retreatProblems(operations, known.acceptedUpgrade, plan) : []),
    ...operationProblems(upkeep, plan, Date.now(), cloud.resizeObstacle),
  ]);

  const work = digest([workDigest(asked, secrets, allAnsibleFiles()), upkeep.next.rollout?.attempt, upkeep.next.stopped]);
  const stack = { plan, secrets, keys: new SshKeys("ssh"), work };
  // A bastion is often rebuilt because it no longer answers.
  const bastion = upkeep.pending.bastion === "rebuild" ? undefined : known.state?.bastion;
  const upToDateId = await reachBastion(bastion, stack);
  const keptUploads = (await cloud.findUploads?.(upkeep.next.earlierVersions)) ?? [];
  return {
    ...stack,
    identity: identity.resource,
    identityId: identity.id ?? "",
    serial: identity.serial,
    store,
    known,
    whole,
    cloud,
    vetted,
    manifests: files.manifests,
    atInstall,
    installed,
    upToDateId,
    upkeep,
    keptUploads,
  };
}

/** Under a wildcard service, a new cluster gets its names only once the network has given it an address. */
export async function atFrontAddress(admitted: Admitted, network: Network): Promise<Admitted> {
  if (admitted.plan.dns.outside !== "wildcard" || admitted.installed) return admitted;
  const plan = withClusterAddress(admitted.plan, await awaitOutput(network.clusterAddress));
  return { ...admitted, plan, whole: plan };
}
