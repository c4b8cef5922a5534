// Everything that can refuse an update of a 3.11 cluster. It runs to its end before the first cloud resource.
import * as pulumi from "@pulumi/pulumi";
import { checkDnsUpdates, openCloud, refuseAny, SshKeys, vetVolume } from "../components";
import type { VettedVolume } from "../components/nfs-volume";
import { recordOnce } from "../components/record";
import { allAnsibleFiles } from "../components/step-files";
import type { Config } from "../model/config/schema";
import { digest } from "../model/digest";
import { resourceName } from "../model/names";
import { deploymentChanges } from "../model/openshift3/changes";
import { planOpenShift3, type OpenShift3Plan } from "../model/openshift3/plan";
import { bastionOf } from "../model/plan";
import { secretsOf } from "../model/secrets";
import { changesSinceCreate, fixedAtCreate, fixedAtInstall } from "../model/state/fixed";
import { addressConflicts } from "../model/state/machines";
import type { Deployment } from "../model/state/schema";
import { dataVolumeChanges } from "../model/state/volumes";
import { workDigest } from "../model/state/work";
import type { Identified } from "./outputs";
import { reachBastion } from "./reach";
import type { StateStore } from "./state";

export interface Admitted3 extends Identified {
  plan: OpenShift3Plan;
  identity: pulumi.Resource;
  /** Absent without NFS. */
  vetted?: VettedVolume;
  installed?: Deployment;
  /** Of the settings that only the playbooks apply. It is a secret, as they may be. */
  inventoryDigest: string;
}

export async function admit3(config: Config, store: StateStore): Promise<Admitted3> {
  const [plan, secrets] = [planOpenShift3(config), secretsOf(config)];
  const cloud = await openCloud(plan);
  refuseAny(await checkDnsUpdates(plan, secrets));
  const wanted = fixedAtCreate(config, plan, cloud.zones);
  const identity = await recordOnce("identity", wanted);
  refuseAny(changesSinceCreate(identity.recorded, wanted));

  const vetted = plan.nfs.enabled
    ? await vetVolume("nfs-record", cloud, plan, store.stored.state?.nfsVolumeId)
    : undefined;
  const known = store.knownOf(identity.id);
  const { deployment: installed, machines = [] } = known.state ?? {};
  refuseAny([
    ...(vetted?.problems ?? []),
    ...dataVolumeChanges(known.dataVolumes, machines, plan),
    ...addressConflicts(machines, plan),
    ...(installed ? deploymentChanges(installed, plan, fixedAtInstall(config, plan)) : []),
  ]);

  const { serviceCatalog, metrics, logging, powerOff } = plan.openshift3;
  const inventoryDigest = digest([secrets.inventory, secrets.proxy, serviceCatalog, metrics, logging]);
  const rewritten = installed !== undefined && known.credentials?.inventoryDigest !== inventoryDigest;
  if (rewritten) {
    void pulumi.log.warn(
      "The inventory changes, for new nodes alone. To apply it to the cluster, log in to the bastion and run the " +
        "playbook for that part: sudo openshift-ansible playbooks/PART/config.yml",
    );
  }

  const bastion = bastionOf(plan);
  const last = known.state?.bastion;
  const start = cloud.startCommand?.(resourceName(plan, bastion.name), bastion, last?.id);
  const remedy = powerOff ? `It powers off after each update. Start it, and run pulumi up again: ${start}` : undefined;
  const stack = { plan, secrets, keys: new SshKeys("ssh"), work: workDigest(plan, secrets, allAnsibleFiles()) };
  const upToDateId = await reachBastion(last && rewritten ? { ...last, work: "" } : last, stack, remedy);
  const identified = {
    identity: identity.resource,
    identityId: identity.id ?? "",
    serial: identity.serial,
    store,
    known,
  };
  return { ...stack, ...identified, cloud, vetted, installed, inventoryDigest, upToDateId };
}
